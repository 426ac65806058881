"""How often each item got each value. Only combinations that occur take memory."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vaglio.analysis.ratings import Floats, Integers, Ratings, renumbered, sums

_BLOCK_CELLS = 2_000_000


@dataclass(frozen=True)
class Tally:
    """A cell is an item, a value and a count. Cells are sorted by item, and items by document."""

    item: Integers
    value: Integers
    count: Floats
    document: Integers  # One entry for each item.
    values: int

    @classmethod
    def of(cls, ratings: Ratings, values: int, least: int = 2) -> "Tally":
        """Of the items with at least `least` ratings."""
        enough = np.bincount(ratings.item)[ratings.item] >= least
        kept = ratings if enough.all() else ratings.where(enough)
        item, items = renumbered(kept.item)
        document = np.zeros(items, np.int64)
        document[item] = renumbered(kept.document)[0]
        order = np.argsort(document, kind="stable")
        cells, count = np.unique(np.argsort(order)[item] * values + kept.value, return_counts=True)
        return cls(cells // values, cells % values, count.astype(float), document[order], values)

    @property
    def items(self) -> int:
        return len(self.document)

    @property
    def documents(self) -> int:
        return int(self.document[-1]) + 1 if self.items else 0

    @cached_property
    def sizes(self) -> Floats:
        """Ratings by item."""
        return self.by_item(self.count)

    @cached_property
    def totals(self) -> Floats:
        """Ratings by value."""
        return sums(self.value, self.count, self.values)

    @cached_property
    def unequal_pairs(self) -> Floats:
        """By item, counting each pair in both orders."""
        return self.sizes**2 - self.by_item(self.count**2)

    @property
    def raw_agreement(self) -> float:
        return float(np.mean(1 - self.unequal_pairs / (self.sizes * (self.sizes - 1))))

    def by_item(self, by_cell: Floats) -> Floats:
        return sums(self.item, by_cell, self.items)

    def by_document(self, by_item: Floats) -> Floats:
        return sums(self.document, by_item, self.documents)

    def squared_gaps(self, scores: Floats) -> Floats:
        """By item, the squared differences summed over ordered pairs. `scores` is by cell."""
        means = self.by_item(self.count * scores) / self.sizes
        return 2 * self.sizes * self.by_item(self.count * (scores - means[self.item]) ** 2)

    def blocks(self, *, by_document: bool = False) -> Iterator[tuple[slice, slice, Floats]]:
        """Rows, their cells, and their counts as a rows-by-values matrix of bounded size."""
        owner = self.document[self.item] if by_document else self.item
        owners = self.documents if by_document else self.items
        step = max(1, _BLOCK_CELLS // self.values)
        for start in range(0, owners, step):
            stop = min(start + step, owners)
            cells = slice(*np.searchsorted(owner, [start, stop]))
            places = (owner[cells] - start) * self.values + self.value[cells]
            counts = sums(places, self.count[cells], (stop - start) * self.values)
            yield slice(start, stop), cells, counts.reshape(-1, self.values)
