"""One criterion's answers in the layout of the K-Alpha Calculator (Marzi, Balzano, Marchiori).

It reads items by raters, with no names: whole numbers from zero, and NA for what is missing.
"""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from pathlib import Path

import numpy as np

from vaglio.actions.round_ratings import RoundRatings, load_ratings
from vaglio.analysis.agreement import agreement
from vaglio.analysis.ratings import Ratings, Scale, on_scale, renumbered
from vaglio.domain import errors
from vaglio.domain.files import require_suffix, staged
from vaglio.domain.grid import Criterion, Grid, Level
from vaglio.domain.i18n import tr
from vaglio.domain.names import folded
from vaglio.report import agreement_wording, wording
from vaglio.store.project.database import Project

_CALCULATOR_BYTES = 500_000


def write_matrix(
    project: Project, path: Path, number: int | None, key: str | None, group: str | None
) -> list[str]:
    """Returns all that the file itself cannot say."""
    require_suffix(path, ".csv")
    ratings = load_ratings(project, number)
    criterion = _criterion(ratings.round.grid, key, path)
    given, scale = on_scale(criterion, _of_group(ratings, group, path)[criterion.key])
    if not (found := agreement(given, scale)).items:
        raise _refusal(path, tr("No item has two answers on “{name}”.", name=criterion.label))
    numbers = _whole_numbers(scale)
    content = "".join(",".join(row) + "\n" for row in _rows(given, numbers)).encode()
    with staged(path, replace=True) as draft:
        draft.write_bytes(content)
    choice = tr(
        "In the K-Alpha Calculator, choose the {level} level.",
        level=wording.level_name(scale.level),
    )
    expected = f"{agreement_wording.reading(found)}."
    if found.alpha is not None:
        expected = tr("Alpha should be {alpha}.", alpha=wording.number(found.alpha, 3))
    notes = [" ".join([choice, expected, *_coding(criterion, scale, numbers)])]
    if ratings.round.simulated:
        notes.append(tr("These answers are simulated, and the file has no place to say so."))
    if scale.level == Level.RATIO:
        notes.append(tr("Before its version 2.1, the calculator can be wrong at the ratio level."))
    if len(content) > _CALCULATOR_BYTES:
        notes.append(tr("The calculator takes files of up to 500 KB, and this one is larger."))
    return notes


def _refusal(path: Path, message: str) -> errors.BadInput:
    return errors.BadInput([errors.Finding(path.name, message)])


def _criterion(grid: Grid, key: str | None, path: Path) -> Criterion:
    if key is None and len(grid.criteria) > 1:
        keys = ", ".join(criterion.key for criterion in grid.criteria)
        raise _refusal(path, tr("A matrix holds one criterion. Name one of: {keys}.", keys=keys))
    return grid.criteria[0] if key is None else grid.criterion(grid.known_key(key))


def _of_group(ratings: RoundRatings, group: str | None, path: Path) -> dict[str, Ratings]:
    known = dict(ratings.by_group())
    for name, options in known.items():
        if folded(name or "") == folded(group or ""):
            return options
    if len(known) == 1:
        raise _refusal(path, tr("This round has no groups."))
    raise errors.UnknownChoice(what=tr("group"), name=group, choices=", ".join(filter(None, known)))


def _whole_numbers(scale: Scale) -> list[int]:
    """Changed, if they must be, only in ways that leave alpha as it is at this level."""
    exact = [Fraction(str(number)) for number in scale.numbers]
    fits = all(number >= 0 and number.denominator == 1 for number in exact)
    if scale.level in (Level.NOMINAL, Level.ORDINAL) and (not fits or len(set(exact)) < len(exact)):
        return list(range(len(exact)))
    factor, lowest = math.lcm(*(number.denominator for number in exact)), min(Fraction(0), *exact)
    return [int((number - lowest) * factor) for number in exact]


def _rows(given: Ratings, numbers: Sequence[int]) -> Iterator[list[str]]:
    """Only the items and raters that have a value."""
    (item, items), (rater, raters) = renumbered(given.item), renumbered(given.rater)
    places = np.full((items, raters), len(numbers), np.int16)
    places[item, rater] = given.value
    texts = [*map(str, numbers), "NA"]
    return ([texts[place] for place in row.tolist()] for row in places)


def _coding(criterion: Criterion, scale: Scale, numbers: list[int]) -> Iterator[str]:
    names = [option.short_name for option in criterion.scale]
    if criterion.is_pass_fail:
        names = [tr("pass"), tr("any failure")]
    pairs = ", ".join(f"{number} = {name}" for number, name in zip(numbers, names, strict=True))
    if not scale.numeric or tuple(numbers) != scale.numbers:
        yield tr("In the file, {pairs}.", pairs=pairs)
    if criterion.skips:
        yield tr("“Not applicable” is written as missing.")
