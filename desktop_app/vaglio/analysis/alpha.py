"""Krippendorff's alpha, with every document left out in turn.

alpha = 1 - (n - 1) * observed / expected. `observed` sums the distances within items, each
item weighted by 1 / (its ratings - 1); `expected` sums them over all pairs of the n ratings.
Each level below returns both for the whole tally (row 0) and without each document.
"""

from dataclasses import replace

import krippendorff
import numpy as np

from vaglio.analysis.ratings import Floats, Scale
from vaglio.analysis.tally import Tally
from vaglio.domain import limits
from vaglio.domain.grid import Level

# The library holds an items-by-values-by-values array, too large for wide scales.
_LIBRARY_CELLS = 2_000_000


def alpha(tally: Tally, scale: Scale) -> float | None:
    if np.count_nonzero(tally.totals) < 2:
        return None
    if tally.values > limits.OPTIONS or tally.items * tally.values**2 > _LIBRARY_CELLS:
        # As one document, so that no time goes into leaving each out.
        return float(alphas(replace(tally, document=np.zeros_like(tally.document)), scale)[0])
    ((_, _, counts),) = tally.blocks()
    by_place = scale.level in (Level.NOMINAL, Level.ORDINAL)
    return float(
        krippendorff.alpha(
            value_counts=counts.astype(np.int64),
            value_domain=np.arange(tally.values) if by_place else scale.points,
            level_of_measurement=scale.level.value,
        )
    )


def alphas(tally: Tally, scale: Scale) -> Floats:
    """The whole tally's alpha, then one without each document. NaN where undefined."""
    observed, expected = _LEVELS[scale.level](tally, scale.points)
    n = _without_each(tally.by_document(tally.sizes))
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.asarray(1 - (n - 1) * observed / expected)


def distances(tally: Tally, scale: Scale) -> Floats:
    """Between every two values. Ordinal ones are those of the whole tally."""
    if scale.level == Level.NOMINAL:
        return 1 - np.eye(tally.values)
    if scale.level == Level.RATIO:
        return _ratio_distances(scale.points)
    ranks = tally.totals.cumsum() - tally.totals / 2
    scores = ranks if scale.level == Level.ORDINAL else scale.points
    return np.asarray((np.subtract.outer(scores, scores) / np.ptp(scores)) ** 2)


def spread(counts: Floats, apart: Floats) -> Floats:
    """For each row of counts by value, the distances summed over ordered pairs."""
    return np.asarray(np.einsum("ij,ij->i", counts @ apart, counts))


def _without_each(by_document: Floats) -> Floats:
    return np.asarray(by_document.sum() - np.append(0, by_document))


def _observed(tally: Tally, distances_by_item: Floats) -> Floats:
    return _without_each(tally.by_document(distances_by_item / (tally.sizes - 1)))


def _nominal(tally: Tally, numbers: Floats) -> tuple[Floats, Floats]:
    totals = tally.totals
    equal = [np.array([totals @ totals])]
    equal += [((totals - own) ** 2).sum(1) for _, _, own in tally.blocks(by_document=True)]
    expected = _without_each(tally.by_document(tally.sizes)) ** 2 - np.concatenate(equal)
    return _observed(tally, tally.unequal_pairs), expected


def _interval(tally: Tally, numbers: Floats) -> tuple[Floats, Floats]:
    scores = (numbers - np.average(numbers, weights=tally.totals))[tally.value]
    n, first, second = (
        _without_each(tally.by_document(tally.by_item(tally.count * scores**power)))
        for power in range(3)
    )
    return _observed(tally, tally.squared_gaps(scores)), 2 * (n * second - first**2)


def _ratio_distances(numbers: Floats) -> Floats:
    both = np.add.outer(numbers, numbers)
    return np.asarray((np.subtract.outer(numbers, numbers) / np.where(both, both, 1)) ** 2)


def _ratio(tally: Tally, numbers: Floats) -> tuple[Floats, Floats]:
    apart = _ratio_distances(numbers)
    within = np.concatenate([spread(counts, apart) for _, _, counts in tally.blocks()])
    rests = [spread(tally.totals - own, apart) for _, _, own in tally.blocks(by_document=True)]
    return _observed(tally, within), np.concatenate([spread(tally.totals[None], apart), *rests])


def _ordinal(tally: Tally, numbers: Floats) -> tuple[Floats, Floats]:
    """The interval level on midranks, which shift with every document that is left out."""
    coincidences = np.zeros((tally.values, tally.values))
    for rows, _, counts in tally.blocks():
        coincidences += counts.T @ (counts / (tally.sizes[rows, None] - 1))

    def spreads(totals: Floats) -> tuple[Floats, Floats, Floats]:
        below = totals.cumsum(1)
        ranks = below - (totals + below[:, -1:]) / 2
        squares = ranks**2
        within = squares @ coincidences.sum(1) - spread(ranks, coincidences)
        return ranks, 2 * within, 2 * below[:, -1] * np.einsum("ij,ij->i", totals, squares)

    parts = [spreads(tally.totals[None])[1:]]
    own_ranks = np.empty(len(tally.value))
    for rows, cells, own in tally.blocks(by_document=True):
        ranks, within, between = spreads(tally.totals - own)
        own_ranks[cells] = ranks[tally.document[tally.item[cells]] - rows.start, tally.value[cells]]
        parts.append((within, between))
    observed, expected = map(np.concatenate, zip(*parts, strict=True))
    observed[1:] -= tally.by_document(tally.squared_gaps(own_ranks) / (tally.sizes - 1))
    return observed, expected


_LEVELS = {
    Level.NOMINAL: _nominal,
    Level.ORDINAL: _ordinal,
    Level.INTERVAL: _interval,
    Level.RATIO: _ratio,
}
