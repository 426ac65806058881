"""How a measure of the texts goes with their ratings."""

from typing import NamedTuple

import numpy as np

from vaglio.analysis.panels import rank_correlation
from vaglio.analysis.ratings import Floats, Integers, renumbered
from vaglio.domain.readability import FEWEST_ITEMS, INTERVAL_DOCUMENTS, INTERVAL_ITEMS, Withheld

_MOST_BLOCKS = 20  # Each block costs a pass over all items, for every measure and criterion.


class Association(NamedTuple):
    items: int
    documents: int
    rho: float | None
    low: float | None
    high: float | None
    withheld: Withheld | None
    thirds: tuple[float | None, ...]


def association(measure: Floats, rating: Floats, document: Integers) -> Association | None:
    """By item, with NaN for what is missing. None if no item has both."""
    both = ~np.isnan(measure + rating)
    if not both.any():
        return None
    measure, rating = measure[both], rating[both]
    cluster, documents = renumbered(document[both])
    if len(measure) < FEWEST_ITEMS:
        return Association(
            len(measure), documents, None, None, None, Withheld.FEW_ITEMS, (None,) * 3
        )
    rho, (low, high) = rank_correlation(measure, rating, cluster % _MOST_BLOCKS)
    withheld = None
    if rho is None:
        withheld = Withheld.NO_VARIATION
    elif documents < INTERVAL_DOCUMENTS or len(measure) < INTERVAL_ITEMS:
        low, high, withheld = None, None, Withheld.SMALL_STUDY
    elif low is None:
        withheld = Withheld.ERRATIC
    return Association(len(measure), documents, rho, low, high, withheld, _thirds(measure, rating))


def _thirds(measure: Floats, rating: Floats) -> tuple[float | None, ...]:
    """Equal values stay together, in the third of their middle rank, so a third can be empty."""
    _, place, counts = np.unique(measure.round(9), return_inverse=True, return_counts=True)
    third = (3 * (counts.cumsum() - counts / 2) // len(measure))[place]
    parts = (rating[third == each] for each in range(3))
    return tuple(float(part.mean()) if len(part) else None for part in parts)
