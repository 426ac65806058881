"""95% intervals that hold at the sizes of real studies. docs/statistics.md says why these."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vaglio.analysis.ratings import Floats, Integers, renumbered, sums
from vaglio.analysis.student import Z, critical, tails

Interval = tuple[float, float]

_NO_SPREAD = 1e-12
_DECIMALS = 9  # Equal means must tie, however they were summed.
_ASSUMED_CORRELATION = 0.1
_TOO_FEW_TO_MEASURE = 5
_ENOUGH_TO_MEASURE = 20


def jackknife_error(left_out: Floats) -> float | None:
    """None where the values do not vary, since an interval of no width would mislead."""
    error = float(np.sqrt((len(left_out) - 1) * left_out.var()))
    return error if error > _NO_SPREAD else None


def t_interval(value: float, error: float, clusters: int) -> Interval:
    reach = critical(clusters - 1) * error
    return value - reach, value + reach


def _clusters(document: Integers) -> tuple[Integers, int]:
    """A single document's segments stand in for documents."""
    cluster, clusters = renumbered(document)
    return (cluster, clusters) if clusters > 1 else (np.arange(len(cluster)), len(cluster))


def mean_with_error(values: Floats, document: Integers) -> tuple[float, float | None, int]:
    """The mean, its leave-one-document-out error, and the number of clusters behind that."""
    cluster, clusters = _clusters(document)
    if clusters == 1:
        return float(values[0]), None, 1
    apart = values - values.mean()  # Or rounding in large sums would pass for variation.
    left_out = (apart.sum() - sums(cluster, apart)) / (len(values) - np.bincount(cluster))
    return float(values.mean()), jackknife_error(left_out), clusters


def cautious_mean(values: Floats, document: Integers) -> tuple[float, float | None, int]:
    """As `mean_with_error`, but never surer than if the segments were independent.

    A few documents can happen to agree more closely than their segments warrant.
    """
    found = [mean_with_error(values, cluster) for cluster in (document, np.arange(len(values)))]
    return max(found, key=lambda each: t_interval(0, each[1], each[2])[1] if each[1] else 0)


def two_sided_p(value: float, error: float, clusters: int) -> float:
    return tails(value / error, clusters - 1)


def mean_interval(value: float, error: float, clusters: int, ends: Interval) -> Interval:
    """On the logit of the mean's place in its scale, with a longer arm towards the middle.

    Near an end, a study that missed the rare far ratings also underrates its own error.
    No mean varies more than a share of whole documents does, so Wilson's interval is the limit.
    """
    span = ends[1] - ends[0]
    place = (value - ends[0]) / span
    logit, spread = math.log(place / (1 - place)), error / span / (place * (1 - place))
    arms = np.array(t_interval(0, spread, clusters))
    arms[int(place < 0.5)] *= 1 + spread * abs(place - 0.5)
    places = (1 + np.tanh((logit + arms) / 2)) / 2
    low, high = ends[0] + span * places.clip(*wilson(place, clusters - 1))
    return float(low), float(high)


def difference_interval(gaps: Floats, document: Integers, error: float, clusters: int) -> Interval:
    """The t interval. Where most pairs tie, the end away from nought allows for missed gaps.

    The other end stays, so the interval leaves out nought exactly when the t test rejects it.
    """
    value = float(gaps.mean())
    low, high = t_interval(value, error, clusters)
    sizes = np.abs(gaps).round(_DECIMALS)
    if 2 * np.count_nonzero(sizes) >= len(gaps):
        return low, high
    cluster, _ = _clusters(document)
    tied = np.mean(sums(cluster, sizes) == 0)
    one_more = max(
        _typical(np.abs(sums(cluster, gaps))),
        _typical(sizes) * assumed_design_effect(np.bincount(cluster)),
    )
    pull = Z**2 / 2 * float(tied) * one_more / len(gaps)
    reach, side = pull + math.hypot(pull, high - value), round(value, _DECIMALS)
    return (value - reach if side <= 0 else low), (value + reach if side >= 0 else high)


def _typical(sizes: NDArray[Any]) -> float:
    """Their mean, with each weighted by itself."""
    return float(sizes @ sizes / sizes.sum()) if sizes.any() else 0.0


def assumed_design_effect(sizes: Integers, doubt: float = 1) -> float:
    """For documents of these sizes, where too little happened in them to measure it."""
    return 1 + (_typical(sizes) - 1) * _ASSUMED_CORRELATION * doubt


def wilson(share: float, size: float) -> Interval:
    pull = Z**2 / size
    reach = Z * math.sqrt(share * (1 - share) / size + pull / (4 * size))
    low, high = ((share + pull / 2 + sign * reach) / (1 + pull) for sign in (-1, 1))
    return (low if share > 0 else 0.0), (high if share < 1 else 1.0)


def effective_size(items: int, independent: float, clusters: int) -> float:
    """`independent` items would give the same variance; few clusters leave that in doubt."""
    return min(items, independent * (Z / critical(clusters - 1)) ** 2)


def rate_interval(failures: Floats, document: Integers) -> Interval:
    """Wilson's, on the size that the rate's variation between documents warrants.

    Where few documents hold the rarer outcome, the study may have missed the worst ones.
    """
    share, error, clusters = mean_with_error(failures, document)
    items, effect, excess = len(failures), 1.0, 0.0
    if error is not None:
        independent = share * (1 - share) / error**2
        effect = items / effective_size(items, independent, clusters)
        excess = max(0, (items - 1) / independent - 1)
    cluster, _ = _clusters(document)
    telling = min(np.count_nonzero(sums(cluster, each)) for each in (failures, 1 - failures))
    doubt = max(0, 1 - 2 * int(telling) / clusters) if telling < _ENOUGH_TO_MEASURE else 0
    if telling < _TOO_FEW_TO_MEASURE:
        effect = max(effect, assumed_design_effect(np.bincount(cluster), doubt))
    return wilson(share, items / (effect + doubt * excess))


def planned_interval(share: float, items: int, documents: int) -> Interval:
    """What `rate_interval` gives if failures are spread over the documents, as by chance."""
    clusters = documents if documents > 1 else items
    return wilson(share, effective_size(items, items, clusters) if clusters > 1 else 1)
