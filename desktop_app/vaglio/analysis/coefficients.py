"""Fleiss' kappa, Gwet's AC1 and AC2, and the intraclass correlations."""

import numpy as np

from vaglio.analysis.ratings import Ratings, Scale, renumbered, sums
from vaglio.analysis.tally import Tally
from vaglio.domain.grid import Level
from vaglio.domain.results import Coefficients

_NEGLIGIBLE = 1e-12


def ratio(above: float, below: float) -> float | None:
    return float(above / below) if abs(below) > _NEGLIGIBLE else None


def coefficients(ratings: Ratings, scale: Scale) -> Coefficients:
    ordered = scale.level != Level.NOMINAL
    ac1, ac1_se = gwet(ratings, scale)
    ac2, ac2_se = gwet(ratings, scale, quadratic=True) if ordered else (None, None)
    complete = _complete(ratings)
    measured = ordered and scale.numeric
    icc_1_1, icc_1_k = one_way_icc(ratings, scale) if measured else (None, None)
    two_way = two_way_icc(complete, scale) if measured else (None,) * 4
    return Coefficients(
        fleiss_kappa=fleiss_kappa(ratings, scale),
        ac1=ac1,
        ac1_se=ac1_se,
        ac2=ac2,
        ac2_se=ac2_se,
        icc_1_1=icc_1_1,
        icc_1_k=icc_1_k,
        icc_2_1=two_way[0],
        icc_2_k=two_way[1],
        icc_3_1=two_way[2],
        icc_3_k=two_way[3],
        complete_items=renumbered(complete.item)[1],
    )


def fleiss_kappa(ratings: Ratings, scale: Scale) -> float | None:
    """In Gwet's form, which allows unequal numbers of raters."""
    shared, rated = (Tally.of(ratings, len(scale.numbers), least) for least in (2, 1))
    if not shared.items:
        return None
    shares = sums(rated.value, rated.count / rated.sizes[rated.item]) / rated.items
    chance = float(shares @ shares)
    return ratio(shared.raw_agreement - chance, 1 - chance)


def gwet(
    ratings: Ratings, scale: Scale, *, quadratic: bool = False
) -> tuple[float | None, float | None]:
    """AC1, or AC2 with quadratic weights, and its standard error over independent items."""
    q, points = len(scale.numbers), scale.points
    tally = Tally.of(ratings, q, least=1)
    shared = tally.sizes > 1
    if q < 2 or not shared.any():
        return None, None
    distances, all_distances = tally.unequal_pairs, q * (q - 1.0)
    if quadratic:
        points = points / np.ptp(points)
        distances, all_distances = tally.squared_gaps(points[tally.value]), 2 * q**2 * points.var()
    agreeing = shared - distances / np.maximum(tally.sizes * (tally.sizes - 1), 1)
    own_shares = tally.count / tally.sizes[tally.item]
    shares = sums(tally.value, own_shares, q) / tally.items
    weight = (q**2 - all_distances) / (q * (q - 1))
    chances = weight * tally.by_item(own_shares * (1 - shares[tally.value]))
    chance = chances.mean()
    by_item = (agreeing - chance * shared) / (1 - chance) / shared.mean()
    value = float(by_item.mean())
    if tally.items == 1:
        return value, None
    influence = by_item - 2 * (1 - value) * (chances - chance) / (1 - chance)
    return value, float(influence.std(ddof=1) / np.sqrt(tally.items))


def one_way_icc(ratings: Ratings, scale: Scale) -> tuple[float | None, float | None]:
    """ICC(1,1) and ICC(1,k), on every item with two ratings or more."""
    tally = Tally.of(ratings, len(scale.numbers))
    if tally.items < 2:
        return None, None
    scores, sizes, n = scale.points[tally.value], tally.sizes, tally.sizes.sum()
    means = tally.by_item(tally.count * scores) / sizes
    between = sizes @ (means - sizes @ means / n) ** 2 / (tally.items - 1)
    within = (tally.squared_gaps(scores) / (2 * sizes)).sum() / (n - tally.items)
    k = (n - sizes @ sizes / n) / (tally.items - 1)
    return ratio(between - within, between + (k - 1) * within), ratio(between - within, between)


def two_way_icc(complete: Ratings, scale: Scale) -> tuple[float | None, ...]:
    """Shrout and Fleiss' ICC(2,1), ICC(2,k), ICC(3,1) and ICC(3,k)."""
    (item, n), (rater, k) = renumbered(complete.item), renumbered(complete.rater)
    if min(n, k) < 2:
        return (None,) * 4
    table = np.empty((n, k))
    table[item, rater] = scale.points[complete.value]
    items, raters = k * table.mean(1).var(ddof=1), n * table.mean(0).var(ddof=1)
    residuals = table - table.mean(1, keepdims=True) - table.mean(0) + table.mean()
    error = (residuals**2).sum() / ((n - 1) * (k - 1))
    return (
        ratio(items - error, items + (k - 1) * error + k * (raters - error) / n),
        ratio(items - error, items + (raters - error) / n),
        ratio(items - error, items + (k - 1) * error),
        ratio(items - error, items),
    )


def _complete(ratings: Ratings) -> Ratings:
    """The items that every rater rated."""
    return ratings.where(np.bincount(ratings.item)[ratings.item] == renumbered(ratings.rater)[1])
