"""How people write a grid's criteria and options in a table."""

from vaglio.domain import errors
from vaglio.domain.grid import Criterion, Grid
from vaglio.domain.i18n import tr
from vaglio.domain.names import folded
from vaglio.formats.columns import plain
from vaglio.formats.numbers import number_in


def option_spellings(criterion: Criterion) -> dict[str, str]:
    labels = [folded(option.label) for option in criterion.worded]
    numbers = {code: number_in(code) for code in criterion.codes}
    return (
        ({"n/a": criterion.skips[0].code} if criterion.skips else {})
        | {repr(number): code for code, number in numbers.items() if number is not None}
        | {folded(o.label): o.code for o in criterion.worded if labels.count(folded(o.label)) == 1}
        | {folded(code): code for code in criterion.codes}
    )


def criterion_spellings(grid: Grid) -> dict[str, Criterion]:
    """By plain key or label. A key wins."""
    return {plain(c.label): c for c in grid.criteria} | {plain(c.key): c for c in grid.criteria}


def unknown_option(criterion: Criterion, cell: str) -> str:
    listed = criterion.codes
    if criterion.range:
        listed = [str(criterion.range), *(skip.code for skip in criterion.skips)]
    return str(errors.UnknownChoice(what=tr("option"), name=cell[:40], choices=", ".join(listed)))
