"""A criterion's verdicts: the raters' common answer, or else the arbiter's."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vaglio.analysis.ratings import Booleans, Floats, Integers, Ratings
from vaglio.domain.grid import Criterion
from vaglio.domain.review import Basis, DisputeCount, Verdict

NONE = -1


class Ruling(NamedTuple):
    """An arbiter's option for an item, and the raters' options that the arbiter was shown."""

    item: int
    code: str
    given: list[str]


def _tolerated(criterion: Criterion, options: Ratings, items: int) -> Booleans:
    """By item: whether its answers are all scores, and within the criterion's tolerance."""
    if not (scores := criterion.range):
        return np.zeros(items, bool)
    lowest, highest = np.full(items, len(criterion.options)), np.zeros(items, np.int64)
    np.minimum.at(lowest, options.item, options.value)
    np.maximum.at(highest, options.item, options.value)
    all_scores = highest <= scores.high - scores.low
    return np.asarray(all_scores & (highest - lowest <= scores.tolerance))


def _counts(given: Ratings, items: int, options: int) -> tuple[NDArray[np.int16], Integers]:
    """Items by options, and the cells that are not zero."""
    counts = np.zeros((items, options), np.int16)
    cells, given_by = np.unique(given.item * options + given.value, return_counts=True)
    counts.flat[cells] = given_by
    return counts, cells


@dataclass(frozen=True)
class Verdicts:
    """Everything is by item. `value` is a place among the options, or `NONE`.

    Scores that differ within their tolerance are no dispute, and have no one value either.
    """

    criterion: Criterion
    counts: NDArray[np.int16]  # Items by options, of which a score has a hundred.
    value: Integers
    disputed: Booleans
    stale: Booleans
    overruled: int  # Verdicts that a later arbiter's replaced with another option.

    @classmethod
    def of(
        cls,
        criterion: Criterion,
        options: Ratings,
        items: int,
        rulings: Iterable[Ruling],
        other_side: Ratings | None = None,
    ) -> "Verdicts":
        """A later ruling replaces an earlier one. One holds only for the answers that it saw.

        Those can be the `other_side` of an exclusion, as long as a dispute remains.
        """
        codes = criterion.codes
        counts, cells = _counts(options, items, len(codes))
        others = counts if other_side is None else _counts(other_side, items, len(codes))[0]
        kinds = np.bincount(cells // len(codes), minlength=items)
        disputed = (kinds > 1) & ~_tolerated(criterion, options, items)
        value, ruled = np.where(kinds == 1, counts.argmax(1), NONE), np.zeros(items, bool)
        overruled = 0
        for item, code, given in rulings:
            ruled[item] = True
            seen = list(map(given.count, codes))
            if seen == counts[item].tolist() or (disputed[item] and seen == others[item].tolist()):
                overruled += int(value[item] not in (NONE, codes.index(code)))
                value[item] = codes.index(code)
        stale = ruled & (value == NONE) & disputed
        return cls(criterion, counts, value, disputed, stale, overruled)

    @cached_property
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
        """The share of a dispute's raters who are outside its largest camp.

        On a score it is the share of the range that lies between them.
        """
        share = (self.raters - self.counts.max(1)) / self.raters.clip(1)
        if scores := self.criterion.range:
            chosen = self.counts > 0
            apart = chosen.shape[1] - 1 - chosen[:, ::-1].argmax(1) - chosen.argmax(1)
            skipped = chosen[:, scores.high - scores.low + 1 :].any(1)
            share = np.where(skipped, 1, apart / (scores.high - scores.low))
        return np.asarray(share * self.disputed)

    def means(self, numbers: Mapping[str, float]) -> tuple[Floats, Integers]:
        """The raters' mean or else the arbiter's option, and how many ratings have a number."""
        by_option = np.array([numbers.get(code, np.nan) for code in self.criterion.codes], float)
        ratings = self.raters - self.counts[:, np.isnan(by_option)].sum(1)
        # Unlike `@`, this makes no copy of the counts in floats.
        totals = np.einsum("ij,j", self.counts, np.nan_to_num(by_option))
        means = totals / np.where(ratings, ratings, np.nan)
        return np.where(self.arbitrated, by_option[self.value], means), ratings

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
        """Items that were answered and settled alike share one."""
        state = self.counts[item].tobytes(), self.value.item(item), self.stale.item(item)
        if state not in self._by_state:
            self._by_state[state] = self._verdict(item)
        return self._by_state[state]

    @cached_property
    def _by_state(self) -> dict[tuple[bytes, int, bool], Verdict | None]:
        return {}

    def _verdict(self, item: int) -> Verdict | None:
        codes, value = self.criterion.codes, int(self.value[item])
        counted = zip(codes, self.counts[item].tolist(), strict=True)
        if not (given := [code for code, count in counted for _ in range(count)]):
            return None
        if self.disputed[item] and value == NONE:
            basis = Basis.STALE if self.stale[item] else Basis.OPEN
        elif self.disputed[item]:
            basis = Basis.ARBITRATED
        else:
            basis = Basis.AGREED if len(given) > 1 else Basis.ONE_RATER
        return Verdict(self.criterion.key, given, None if value == NONE else codes[value], basis)
