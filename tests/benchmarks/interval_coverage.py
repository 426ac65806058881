"""How often the 95% intervals hold the true value, in simulated studies.

python tests/benchmarks/interval_coverage.py
"""

import numpy as np

from vaglio.analysis.agreement import agreement
from vaglio.analysis.intervals import cautious_mean, rate_interval, t_interval
from vaglio.analysis.ratings import Ratings, Scale
from vaglio.analysis.variation import against_variation, noise
from vaglio.domain.grid import Level
from vaglio.domain.results import Difference

STUDIES = 2_000
FIVE = Scale(Level.ORDINAL, (1.0, 2.0, 3.0, 4.0, 5.0), numeric=True)
TWO = Scale(Level.NOMINAL, (0.0, 1.0), numeric=False)
random = np.random.default_rng(1)


def scale(centre=2.0, severity=0.0, missing=0.0):
    def simulate(items):
        # The true value is taken over all possible raters, and a study has only seven.
        raters = random.normal(0, severity, (items if items > 1000 else 1, 7))
        scores = random.normal(centre, 0.9, (items, 1)) + random.normal(0, 0.7, (items, 7)) + raters
        return np.where(random.random((items, 7)) < missing, -1, scores.round().clip(0, 4))

    return simulate


def pass_fail(items):
    failing = random.random((items, 1)) < 0.1
    return random.random((items, 2)) < np.where(failing, 0.75, 0.03)


def alpha_of(matrix, values):
    item, rater = np.nonzero(matrix >= 0)
    return agreement(Ratings(item, item, rater, matrix[item, rater].astype(np.int64)), values)


def show(name, truth, intervals):
    given = [(low, high) for low, high in intervals if low is not None]
    covered = np.mean([low <= truth <= high for low, high in given])
    print(f"{name:58} covers {covered:6.1%}   has an interval {len(given) / STUDIES:6.1%}")


def difference():
    """No true difference, but each document leans its own way."""
    documents = np.repeat(np.arange(8), random.integers(5, 80, 8))
    gaps = random.normal(0, 0.3, 8)[documents] + random.normal(0, 1, len(documents))
    return t_interval(*cautious_mean(gaps, documents))


def rate(documents, share, clustering):
    """Each document has a failure rate of its own, and 5 to 29 segments."""
    spread = (1 - clustering) / clustering
    document = np.repeat(np.arange(documents), random.integers(5, 30, documents))
    own = random.beta(share * spread, (1 - share) * spread, documents)
    return rate_interval((random.random(len(document)) < own[document]).astype(float), document)


def variation(segments, subset, unstable):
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


if __name__ == "__main__":
    for name, simulate, items, values in [
        ("Alpha, 8 texts x 7 raters, 1-5", scale(), 8, FIVE),
        ("  with 30% of the ratings missing", scale(missing=0.3), 8, FIVE),
        ("  with raters of differing severity", scale(severity=0.5), 8, FIVE),
        ("  with about 90% fives", scale(centre=4.95), 8, FIVE),
        ("Alpha, 40 segments x 2 raters, 90% pass", pass_fail, 40, TWO),
    ]:
        rows = (alpha_of(simulate(items), values) for _ in range(STUDIES))
        show(name, alpha_of(simulate(200_000), values).alpha, [(r.low, r.high) for r in rows])
    show("Difference, 8 documents of 5 to 79 segments", 0, [difference() for _ in range(STUDIES)])
    for documents, share, clustering in [(3, 0.2, 0.1), (10, 0.2, 0.1), (10, 0.05, 0.3)]:
        name = f"Rate of {share:.0%}, {documents} documents, correlation {clustering} within each"
        show(name, share, [rate(documents, share, clustering) for _ in range(STUDIES)])
    for subset, unstable in [(10, 0.3), (40, 0.3), (20, 0.05)]:
        name = f"Variation, {subset} of 200 segments again, {unstable:.0%} unstable"
        show(name, 0, [variation(200, subset, unstable) for _ in range(STUDIES)])
