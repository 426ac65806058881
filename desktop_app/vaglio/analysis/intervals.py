"""95% intervals that hold at the sizes of real studies. docs/statistics.md says why these."""

import math

import numpy as np
from scipy.special import ndtri, stdtr, stdtrit

from vaglio.analysis.alpha import alphas
from vaglio.analysis.ratings import Floats, Integers, Scale, renumbered, sums
from vaglio.analysis.tally import Tally
from vaglio.domain.results import BOOTSTRAP_DRAWS, BOOTSTRAP_SEED

Interval = tuple[float, float]

_Z = float(ndtri(0.975))
_NO_SPREAD = 1e-12
_PATTERNS_AT_ONCE = 500


def jackknife_error(left_out: Floats) -> float | None:
    """None where the values do not vary, since an interval of no width would mislead."""
    error = float(np.sqrt((len(left_out) - 1) * left_out.var()))
    return error if error > _NO_SPREAD else None


def t_interval(value: float, error: float, clusters: int) -> Interval:
    reach = float(stdtrit(clusters - 1, 0.975)) * error
    return value - reach, value + reach


def mean_with_error(values: Floats, document: Integers) -> tuple[float, float | None, int]:
    """The mean, its leave-one-document-out error, and the number of clusters behind that.

    A single document's segments stand in for documents.
    """
    cluster, clusters = renumbered(document)
    if clusters == 1:
        cluster, clusters = np.arange(len(values)), len(values)
    if clusters == 1:
        return float(values[0]), None, 1
    left_out = (values.sum() - sums(cluster, values)) / (len(values) - np.bincount(cluster))
    return float(values.mean()), jackknife_error(left_out), clusters


def cautious_mean(values: Floats, document: Integers) -> tuple[float, float | None, int]:
    """As `mean_with_error`, but never surer than if the segments were independent.

    A few documents can happen to agree more closely than their segments warrant.
    """
    found = [mean_with_error(values, cluster) for cluster in (document, np.arange(len(values)))]
    return max(found, key=lambda each: t_interval(0, each[1], each[2])[1] if each[1] else 0)


def two_sided_p(value: float, error: float, clusters: int) -> float:
    return float(2 * stdtr(clusters - 1, -abs(value / error)))


def log_f_jackknife(tally: Tally, scale: Scale) -> Interval | None:
    # With all disagreement in one document, leaving that out gives an alpha of 1 or none.
    if np.count_nonzero(tally.by_document(tally.unequal_pairs)) < 2:
        return None
    found, m = alphas(tally, scale), tally.sizes.mean()
    f_ratios = (1 + (m - 1) * found) / (1 - found)
    if not (f_ratios > 0).all() or not (error := jackknife_error(np.log(f_ratios[1:]))):
        return None
    logs = np.clip(t_interval(np.log(f_ratios[0]), error, tally.documents), -100, 100)
    low, high = (np.exp(logs) - 1) / (np.exp(logs) + m - 1)
    return float(low), float(high)


def jeffreys_bootstrap(tally: Tally, point: float) -> Interval:
    """For two values. A row holds a document's counts of each, and its unequal coincidences."""
    ones, m = tally.by_item(tally.count * tally.value), round(tally.sizes.mean())
    by_item = [tally.sizes - ones, ones, tally.unequal_pairs / (tally.sizes - 1)]
    documents = np.column_stack([tally.by_document(column) for column in by_item])
    # k equal documents share one Gamma(k) draw, which also makes their order irrelevant.
    patterns, shapes = np.unique(documents.round(9), axis=0, return_counts=True)
    j = np.arange(m + 1)
    patterns = np.vstack([patterns, np.column_stack([m - j, j, 2 * j * (m - j) / (m - 1)])])
    shapes = np.append(shapes, np.full(m + 1, 0.5))
    random, drawn = np.random.default_rng(BOOTSTRAP_SEED), np.zeros((BOOTSTRAP_DRAWS, 3))
    for start in range(0, len(shapes), _PATTERNS_AT_ONCE):
        part = slice(start, start + _PATTERNS_AT_ONCE)
        drawn += random.gamma(shapes[part], size=(len(drawn), len(shapes[part]))) @ patterns[part]
    zeros, ones, unequal = drawn.T
    low, high = np.quantile(1 - (zeros + ones) * unequal / (2 * zeros * ones), [0.025, 0.975])
    return min(float(low), point), max(float(high), point)


def wilson(share: float, size: float) -> Interval:
    pull = _Z**2 / size
    reach = _Z * math.sqrt(share * (1 - share) / size + pull / (4 * size))
    low, high = ((share + pull / 2 + sign * reach) / (1 + pull) for sign in (-1, 1))
    return (low if share > 0 else 0.0), (high if share < 1 else 1.0)


def effective_size(items: int, independent: float, clusters: int) -> float:
    """`independent` items would give the same variance; few clusters leave that in doubt."""
    return min(items, independent * (_Z / float(stdtrit(clusters - 1, 0.975))) ** 2)


def rate_interval(failures: Floats, document: Integers) -> Interval:
    """Wilson's, on the size that the rate's variation between documents warrants."""
    share, error, clusters = mean_with_error(failures, document)
    if error is None:
        return wilson(share, len(failures))
    return wilson(share, effective_size(len(failures), share * (1 - share) / error**2, clusters))


def planned_interval(share: float, items: int, documents: int) -> Interval:
    """What `rate_interval` gives if failures do not cluster in documents."""
    clusters = documents if documents > 1 else items
    return wilson(share, effective_size(items, items, clusters) if clusters > 1 else 1)
