"""Rows as a table of text, the same in the window, the terminal and the PDF."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from vaglio.report.wording import number


@dataclass(frozen=True)
class TextTable:
    headers: list[str]
    rows: list[list[str]]
    numeric: list[bool]
    section_starts: set[int] = field(default_factory=set)
    links: dict[tuple[int, int], Any] = field(default_factory=dict)  # By row and column.


class Column(NamedTuple):
    """It is left out if no row has anything for it."""

    header: str
    cell: Callable[[Any], str | int | None]
    numeric: bool = False
    link: Callable[[Any], object] | None = None  # The figure that a click on the cell opens.


def figure(header: str, cell: Callable[[Any], str | int | None]) -> Column:
    return Column(header, cell, numeric=True)


def if_any(rows: Sequence[Any], name: str, *columns: Column) -> tuple[Column, ...]:
    return columns if any(getattr(row, name) is not None for row in rows) else ()


def table_of(
    rows: Sequence[Any], *columns: Column, section: Callable[[Any], object] = lambda row: None
) -> TextTable:
    filled = [(column, [_text(column.cell(row)) for row in rows]) for column in columns]
    filled = [(column, cells) for column, cells in filled if any(cells) or not rows]
    return TextTable(
        headers=[column.header for column, _ in filled],
        rows=list(map(list, zip(*(cells for _, cells in filled), strict=True))),
        numeric=[column.numeric for column, _ in filled],
        section_starts={n for n in range(1, len(rows)) if section(rows[n]) != section(rows[n - 1])},
        links={
            (n, place): target
            for place, (column, _) in enumerate(filled)
            if column.link
            for n, target in enumerate(map(column.link, rows))
            if target
        },
    )


def _text(cell: str | int | None) -> str:
    return number(cell, 0) if isinstance(cell, int) else cell or ""
