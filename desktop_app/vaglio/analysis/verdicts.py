"""A criterion's verdicts: the raters' common answer, or else the arbiter's."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from vaglio.analysis.ratings import Booleans, Floats, Integers, Ratings
from vaglio.domain.grid import Criterion
from vaglio.domain.review import Basis, DisputeCount, Verdict

NONE = -1


class Ruling(NamedTuple):
    """An arbiter's option for an item, and the raters' options that the arbiter was shown."""

    item: int
    code: str
    given: list[str]


@dataclass(frozen=True)
class Verdicts:
    """Everything is by item. `value` is a place among the options, or `NONE`."""

    criterion: Criterion
    counts: Integers  # Items by options.
    value: Integers
    disputed: Booleans
    stale: Booleans
    overruled: int  # Verdicts that a later arbiter's replaced with another option.

    @classmethod
    def of(
        cls, criterion: Criterion, options: Ratings, items: int, rulings: Iterable[Ruling]
    ) -> "Verdicts":
        """A later ruling replaces an earlier one. One holds only for the answers that it saw."""
        codes = criterion.codes
        cells = np.bincount(options.item * len(codes) + options.value, minlength=items * len(codes))
        counts = cells.reshape(items, len(codes))
        kinds = np.count_nonzero(counts, axis=1)
        value, ruled = np.where(kinds == 1, counts.argmax(1), NONE), np.zeros(items, bool)
        overruled = 0
        for item, code, given in rulings:
            ruled[item] = True
            if counts[item].tolist() == list(map(given.count, codes)):
                overruled += int(value[item] not in (NONE, codes.index(code)))
                value[item] = codes.index(code)
        return cls(
            criterion, counts, value, kinds > 1, ruled & (value == NONE) & (kinds > 1), overruled
        )

    @property
    def raters(self) -> Integers:
        return np.asarray(self.counts.sum(1))

    @property
    def open(self) -> Booleans:
        return np.asarray(self.disputed & (self.value == NONE))

    @property
    def arbitrated(self) -> Booleans:
        return self.disputed & ~self.open

    @property
    def discord(self) -> Floats:
        """The share of an item's raters who are outside its largest camp."""
        return np.asarray((self.raters - self.counts.max(1)) / self.raters.clip(1))

    def count(self) -> DisputeCount:
        return DisputeCount(
            criterion=self.criterion.key,
            items=int((self.raters > 1).sum()),
            disputes=int(self.disputed.sum()),
            settled=int(self.arbitrated.sum()),
            open=int(self.open.sum()),
            stale=int(self.stale.sum()),
            overruled=self.overruled,
            one_rater=int((self.raters == 1).sum()),
        )

    def at(self, item: int) -> Verdict | None:
        codes, value = self.criterion.codes, int(self.value[item])
        counted = zip(codes, self.counts[item].tolist(), strict=True)
        if not (given := [code for code, count in counted for _ in range(count)]):
            return None
        if value == NONE:
            basis = Basis.STALE if self.stale[item] else Basis.OPEN
        elif self.disputed[item]:
            basis = Basis.ARBITRATED
        else:
            basis = Basis.AGREED if len(given) > 1 else Basis.ONE_RATER
        return Verdict(self.criterion.key, given, None if value == NONE else codes[value], basis)
