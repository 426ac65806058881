"""Ratings as parallel arrays of whole numbers, which every statistic works from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vaglio.domain.grid import Criterion, Level, Outcome

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]
Booleans = NDArray[np.bool_]


@dataclass(frozen=True)
class Scale:
    """`numbers` has one entry for each value, in order. Unless `numeric`, they only name it."""

    level: Level
    numbers: tuple[float, ...]
    numeric: bool

    @property
    def is_binary(self) -> bool:
        return len(self.numbers) == 2

    @property
    def points(self) -> Floats:
        return np.array(self.numbers)


@dataclass(frozen=True)
class Ratings:
    """One entry for each rating given. `value` is a place in the scale, or among the options."""

    item: Integers
    document: Integers
    rater: Integers
    value: Integers

    def __len__(self) -> int:
        return len(self.item)

    def where(self, chosen: NDArray[Any]) -> "Ratings":
        return Ratings(*(column[chosen] for column in vars(self).values()))

    def recoded(self, places: Sequence[int]) -> "Ratings":
        """With each value replaced by its entry in `places`, or left out where that is -1."""
        value = np.array(places, dtype=np.int64)[self.value]
        return replace(self, value=value).where(value >= 0)


def pooled(parts: Sequence[Ratings]) -> Ratings:
    """Several criteria as one, each item of each criterion being a unit of its own."""
    apart = [replace(part, item=part.item * len(parts) + n) for n, part in enumerate(parts)]
    columns = zip(*(vars(part).values() for part in apart), strict=True)
    return Ratings(*map(np.concatenate, columns))


def on_scale(criterion: Criterion, options: Ratings) -> tuple[Ratings, Scale]:
    """Without "not applicable". A pass/fail criterion is reduced to its outcome."""
    if criterion.is_pass_fail:
        outcomes = {Outcome.PASS: 0, Outcome.FAIL: 1}
        places = [outcomes.get(o.outcome or Outcome.NOT_APPLICABLE, -1) for o in criterion.options]
        return options.recoded(places), Scale(Level.NOMINAL, (0.0, 1.0), numeric=False)
    codes = [option.code for option in criterion.scale]
    places = [codes.index(code) if code in codes else -1 for code in criterion.codes]
    numbers = tuple(map(float, criterion.numbers.values() or range(len(codes))))
    return options.recoded(places), Scale(criterion.level, numbers, bool(criterion.numbers))


def renumbered(labels: Integers) -> tuple[Integers, int]:
    """The same labels counted from 0 with no gaps, and how many there are."""
    present = np.bincount(labels) > 0
    return (np.cumsum(present) - 1)[labels], int(present.sum())


def sums(owner: Integers, weights: NDArray[Any], owners: int = 0) -> Floats:
    return np.bincount(owner, weights, owners).astype(np.float64, copy=False)
