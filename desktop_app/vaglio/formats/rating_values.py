"""What a table's cells mean as ratings: a number, a label or nothing."""

import re
from collections.abc import Callable

import numpy as np

from vaglio.domain import errors
from vaglio.domain.grid import Level
from vaglio.domain.i18n import tr
from vaglio.formats.numbers import number_in

MISSING = {"", "na", "n/a", "n.a", "#n/a", "<na>", "nan", "null", "-", "–", "—", "/", "*"}
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")


def numbers_of(
    labels: list[str], level: Level, order: list[str], place_of: Callable[[str], str]
) -> tuple[np.ndarray, bool]:
    """A number for each label, NaN where missing, and whether the numbers are a scale."""
    present = [label for label in labels if label in order or label not in MISSING]
    numbers = {label: number_in(label) for label in present}
    words = [label for label in present if numbers[label] is None]
    if order:
        if unknown := set(present) - set(order):
            raise errors.UnknownChoice(
                what=tr("label"), name=min(unknown), choices=", ".join(order)
            )
        numbers = {label: order.index(label) + 1.0 for label in present}
    elif words and level != Level.NOMINAL:
        raise errors.NotNumbers(level=level, value=words[0][:40], place=place_of(words[0]))
    elif words:
        names = {label: label if n is None else repr(n) for label, n in numbers.items()}
        ranks = {name: float(rank) for rank, name in enumerate(sorted(set(names.values())))}
        numbers = {label: ranks[name] for label, name in names.items()}
    elif (commas := [n for n in present if "," in n]) and all(map(_THOUSANDS.fullmatch, commas)):
        raise errors.AmbiguousNumber(value=commas[0])
    values = np.array([numbers.get(label) for label in labels], dtype=float)
    if level == Level.RATIO and (values < 0).any():
        raise errors.NegativeRatio(value=np.nanmin(values))
    return values, bool(order) or not words
