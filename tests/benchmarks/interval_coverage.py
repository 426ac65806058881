"""How often the 95% intervals hold the true value, in simulated studies.

python tests/benchmarks/interval_coverage.py [KIND...] [--studies N] [--seed N] [--random N]

`--random` draws N settings of each kind, in place of the named ones.
"""

import argparse
from dataclasses import replace

import numpy as np
from simulated_studies import Failing, Rated, as_ratings

from vaglio.analysis import intervals
from vaglio.analysis.agreement import agreement
from vaglio.analysis.variation import against_variation, noise
from vaglio.domain.grid import Level
from vaglio.domain.results import Difference

GOAL = 0.93, 0.98
CLASS = Rated()
FIVES = Rated(centre=4.95)
SCORES = Rated(values=101, level=Level.INTERVAL, documents=30, raters=3)
LONG = Rated(segments=(2, 30), raters=3, by_document=0.5, by_item=0.7)
FIRM = Failing(documents=10, segments=(5, 29), rate=0.2, correlation=0.1)
RARE = replace(FIRM, rate=0.05, correlation=0.3, imagined=0.01)
# No interval allows for the choice of raters. These rows show what that leaves out.
NEW_RATERS = Rated(documents=40, severity=0.5, new_raters=True)
SETTINGS = {
    "scale": {
        "8 texts x 7 raters": CLASS,
        "30% of the ratings missing": replace(CLASS, missing=0.3),
        "2 to 7 raters a text": replace(CLASS, fewest_raters=2),
        "Raters differ in severity": replace(CLASS, severity=0.5),
        "60% fives": replace(CLASS, centre=3.8),
        "90% fives": FIVES,
        "90% fives, 150 texts x 3": replace(FIVES, documents=150, raters=3),
        "3 documents of 2 to 30 segments": replace(LONG, documents=3),
        "100 such documents": replace(LONG, documents=100),
        "40 texts, new raters in each study": NEW_RATERS,
    },
    "score": {
        "30 texts x 3 raters": SCORES,
        "Severity, and 30% missing": replace(SCORES, severity=0.5, missing=0.3),
        "60% of the scores are 100": replace(SCORES, centre=4.2),
    },
    "binary": {
        "40 segments x 2 raters, 90% pass": Failing(documents=40),
        "40 x 5, 30% missing": Failing(documents=40, raters=5, missing=0.3),
        "8 texts x 25 raters": Failing(raters=25, rate=0.3),
        "3 documents of 5 to 29 segments": replace(FIRM, documents=3),
        "10 such documents": FIRM,
        "10 documents, rare clustered failures": RARE,
    },
    "mean": {
        "8 texts x 7 raters": CLASS,
        "2 to 7 raters who differ in severity": replace(CLASS, fewest_raters=2, severity=0.5),
        "75% fives": replace(CLASS, centre=4.3),
        "90% fives": FIVES,
        "90% fives, 8 documents of 2 to 30 segments": replace(LONG, centre=4.95),
        "0-100, 30 texts, 60% of the scores are 100": replace(SCORES, centre=4.2),
        "40 texts, new raters in each study": NEW_RATERS,
    },
    "rate": {
        "20%, 3 documents of 5 to 29 segments": replace(FIRM, documents=3),
        "20%, 10 documents": FIRM,
        "20%, 5 documents of 5 to 79, clustered": replace(
            RARE, rate=0.2, documents=5, segments=(5, 79)
        ),
        "5%, 10 documents, not clustered": replace(RARE, correlation=0),
        "5%, 10 documents, clustered": RARE,
        "5%, 30 documents, clustered": replace(RARE, documents=30),
        "2%, 100 documents, clustered": replace(RARE, documents=100, rate=0.02),
    },
    "difference": {
        "None, 8 texts x 7 raters, 30% missing": replace(CLASS, missing=0.3),
        "None, 8 documents of 5 to 79 segments": replace(LONG, segments=(5, 79)),
        "90% fives against 75%": replace(FIVES, lead=0.7),
        "20% against 20%, 10 documents": FIRM,
        "5% against 1%, 10 documents, clustered": replace(RARE, other_rate=0.01),
        "5% against 1%, 30 documents, clustered": replace(RARE, documents=30, other_rate=0.01),
    },
    "variation": {
        "10 of 200 segments again, 30% unstable": (200, 10, 0.3),
        "40 of 200, 30% unstable": (200, 40, 0.3),
        "20 of 200, 5% unstable": (200, 20, 0.05),
    },
}


def alpha_studies(design, random, studies):
    document, parts = design.layout(random, studies)
    given = design.ratings(random, document)
    rows = (agreement(as_ratings(given[p], document[p]), design.scale) for p in parts)
    truth = agreement(as_ratings(given, document // design.documents), design.scale).alpha
    return truth, [(row.low, row.high) for row in rows if row.low is not None]


def item_studies(interval, values_of):
    def simulate(design, random, studies):
        document, parts = design.layout(random, studies)
        values = values_of(design, random, document)
        known = (np.flatnonzero(~np.isnan(values[p])) + p.start for p in parts)
        found = (
            interval(design, values[k], document[k] % design.documents) for k in known if k.size
        )
        return np.nanmean(values), list(filter(None, found))

    return simulate


def mean(design, values, document):
    value, error, clusters = intervals.mean_with_error(values, document)
    return error and intervals.mean_interval(value, error, clusters, (0, design.values - 1))


def difference(design, gaps, document):
    _, error, clusters = intervals.cautious_mean(gaps, document)
    return error and intervals.difference_interval(gaps, document, error, clusters)


def variation_studies(design, random, studies):
    return 0, [variation(random, *design) for _ in range(studies)]


def variation(random, segments, subset, unstable):
    """Two equal systems. On a share of the segments, each run fails at the toss of a coin."""
    chances = np.where(random.random(segments) < unstable, 0.5, random.random(segments) < 0.1)
    first, later = (random.random((2, 2, segments)) < chances).astype(float)
    noises = [
        noise(np.arange(subset), a[:subset], b[:subset], (a != b)[:subset], 1)
        for a, b in zip(first, later, strict=True)
    ]
    facts = dict.fromkeys(["system", "other", "direction", "measure", "low", "high", "p", "p_holm"])
    gap = Difference(n=segments, value=np.mean(first[0] - first[1]), documents=1, **facts)
    reach = against_variation(gap, *noises).variation
    return gap.value - reach, gap.value + reach


SIMULATE = {
    **dict.fromkeys(["scale", "score", "binary"], alpha_studies),
    "mean": item_studies(mean, Rated.item_values),
    "rate": item_studies(lambda _, *study: intervals.rate_interval(*study), Failing.item_values),
    "difference": item_studies(difference, lambda design, *at: np.subtract(*design.pairs(*at))),
    "variation": variation_studies,
}


def random_design(kind, random):
    def pick(*choices):
        return choices[random.integers(len(choices))]

    if kind == "variation":
        return pick(100, 200, 1000), pick(5, 10, 20, 50), random.uniform(0.05, 0.5)
    segments = pick((1, 1), (1, 1), (2, 8), (5, 29), (3, 60))
    documents = pick(6, 8, 12, 25, 60, 150) if segments == (1, 1) else pick(3, 4, 6, 9, 15, 40)
    raters = pick(2, 2, 3, 4, 6, 12)
    shape = {"documents": documents, "segments": segments, "raters": raters}
    shape["missing"] = pick(0, 0, 0.1, 0.3)
    if kind in ("binary", "rate") or (kind == "difference" and pick(True, False)):
        rate = pick(0.03, 0.06, 0.12, 0.25, 0.45)
        return Failing(
            rate=rate,
            other_rate=rate * pick(1, 0.6, 0.25),
            correlation=pick(0, 0.03, 0.08, 0.15, 0.35),
            seen=random.uniform(0.5, 0.95),
            imagined=random.uniform(0.005, 0.08),
            **shape,
        )
    values = {"scale": pick(3, 4, 5, 7), "score": 101}.get(kind) or pick(3, 5, 7, 101)
    return Rated(
        values=values,
        level=Level.INTERVAL if values > 10 else pick(Level.ORDINAL, *Level),
        fewest_raters=pick(None, 2),
        centre=random.uniform(2, 4.8),
        by_document=random.uniform(0, 0.6),
        by_item=random.uniform(0.3, 1),
        noise=random.uniform(0.3, 0.9),
        severity=pick(0, 0.2, 0.5),
        lead=pick(0, 0.3, 0.8),
        **shape,
    )


def coverage(kind, design, studies, seed):
    """Among the studies with an interval; the simulation's error; the share with none."""
    truth, shown = SIMULATE[kind](design, np.random.default_rng(seed), studies)
    held = np.mean([low <= truth <= high for low, high in shown])
    return held, np.sqrt(held * (1 - held) / len(shown)), 1 - len(shown) / studies


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", metavar="KIND", help=", ".join(SETTINGS))
    parser.add_argument("--studies", type=int, default=2_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--random", type=int, default=0)
    given = parser.parse_args()
    for kind in given.kinds or SETTINGS:
        random, shares = np.random.default_rng(given.seed), []
        drawn = [random_design(kind, random) for _ in range(given.random)]
        for name, design in [(d, d) for d in drawn] or SETTINGS[kind].items():
            held, error, withheld = coverage(kind, design, given.studies, given.seed)
            shares.append(held)
            print(f"{kind:10} {held:6.1%} ± {error:.1%}  withheld {withheld:6.1%}  {name}")
        below, above = np.sum(np.less(shares, GOAL[0])), np.sum(np.greater(shares, GOAL[1]))
        least, median, most = np.quantile(shares, [0, 0.5, 1])
        print(
            f"{kind}: {least:.1%} to {most:.1%}, median {median:.1%}; of {len(shares)} settings, "
            f"{below} below the goal and {above} above\n",
            flush=True,
        )


if __name__ == "__main__":
    main()
