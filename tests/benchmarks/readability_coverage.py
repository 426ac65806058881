"""How often the 95% interval of a correlation with the ratings holds the true value.

Run it as `python tests/benchmarks/readability_coverage.py [STUDIES]`.
"""

import sys

import numpy as np
from scipy.stats import spearmanr

from vaglio.analysis.readability import association

# Documents, items in each, raters, the share of variance between documents, the mean before
# rounding to 1-5, and whether documents differ in length.
SETTINGS = {
    "6 x 2": (6, 2, 7, 0.5, 3.8, False),
    "12 x 1": (12, 1, 7, 0.5, 3.8, False),
    "8 x 2": (8, 2, 7, 0.5, 3.8, False),
    "8 x 2, no clustering": (8, 2, 7, 0.0, 3.8, False),
    "8 x 2, strong clustering": (8, 2, 7, 0.8, 3.8, False),
    "8 x 2, 1 rater": (8, 2, 1, 0.5, 3.8, False),
    "8 x 2, mostly 5s": (8, 2, 7, 0.5, 5.2, False),
    "6 x 40": (6, 40, 3, 0.3, 3.8, False),
    "8 x 40": (8, 40, 3, 0.3, 3.8, False),
    "8 x 40, uneven": (8, 40, 3, 0.3, 3.8, True),
    "12 x 40, uneven": (12, 40, 3, 0.3, 3.8, True),
    "30 x 4": (30, 4, 3, 0.5, 3.8, False),
    "30 x 20, uneven": (30, 20, 3, 0.3, 3.8, True),
    "200 x 4": (200, 4, 3, 0.5, 3.8, False),
}
LATENT_CORRELATIONS = (0, 0.4, 0.8)


def study(random, link, documents, each, raters, clustering, centre, uneven):
    sizes = np.ceil(each * random.lognormal(0, 0.6 * uneven, documents)).astype(int)
    document = np.repeat(np.arange(documents), sizes)

    def varied():
        shared = random.normal(0, clustering**0.5, documents)[document]
        return shared + random.normal(0, (1 - clustering) ** 0.5, len(document))

    measure = varied()
    quality = centre + 0.7 * (link * measure + (1 - link**2) ** 0.5 * varied())
    given = quality + random.normal(0, 0.6, (raters, len(document)))
    return measure, given.round().clip(1, 5).mean(0), document


def main(studies):
    print(f"Coverage (share with an interval) at latent correlations of {LATENT_CORRELATIONS}")
    for name, (documents, each, *rest) in SETTINGS.items():
        random, cells = np.random.default_rng(1), []
        for link in LATENT_CORRELATIONS:
            truth = spearmanr(*study(random, link, 200_000, 1, *rest[:-1], False)[:2]).statistic
            found = [
                association(*study(random, link, documents, each, *rest)) for _ in range(studies)
            ]
            held = [one.low <= truth <= one.high for one in found if one.low is not None]
            cells.append(f"{np.mean(held):.1%} ({len(held) / studies:.0%})" if held else "withheld")
        print(f"{name:26}", *cells, sep="  ", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000)
