"""A table of text, and finding it among rows: the same for every kind of file."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from vaglio.domain import errors, limits
from vaglio.domain.i18n import tr
from vaglio.formats.columns import plain
from vaglio.formats.file_kinds import refusal
from vaglio.formats.numbers import number_in

HEADER_SEARCH_ROWS = 40
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_ROWS_AT_ONCE = 256


def as_text(cell: str) -> str:
    """Keep a spreadsheet from running the cell. `read_table` undoes this."""
    return f"'{cell}" if cell[:1] in "'=+-@\t\r" and _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell


def place_of(file: str, sheet: str) -> str:
    return tr("{file}, sheet “{sheet}”", file=file, sheet=sheet) if sheet else file


def require_cells(file: str, count: int) -> None:
    if count > limits.TABLE_CELLS:
        message = tr("The file has more than {limit:,} cells. Split it.", limit=limits.TABLE_CELLS)
        raise refusal(file, message)


def no_rows(file: str) -> errors.BadInput:
    return refusal(file, tr("The file has no rows below a header."))


@dataclass(frozen=True)
class Table:
    file: str
    headers: list[str]
    columns: list[list[str]]
    row_numbers: list[int]
    sheet: str = ""

    def __len__(self) -> int:
        return len(self.row_numbers)

    @property
    def place(self) -> str:
        """The file and sheet, as findings name them."""
        return place_of(self.file, self.sheet)

    def keys(self, columns: list[int] | None) -> list[str]:
        """Each row's cells in these columns, trimmed and joined; empty with no columns."""
        if not columns:
            return [""] * len(self)
        cells = [list(map(str.strip, self.columns[column])) for column in columns]
        if len(columns) == 1:
            return cells[0]
        escaped = ([cell.replace("+", "++") for cell in column] for column in cells)
        keys, blank = map("+".join, zip(*escaped, strict=True)), "+" * (len(columns) - 1)
        return ["" if key == blank else key for key in keys]

    def finding(
        self, message: str, index: int | None = None, column: int | None = None
    ) -> errors.Finding:
        row = None if index is None else self.row_numbers[index]
        return errors.Finding(
            self.place, message, row, None if column is None else self.headers[column]
        )

    def refusal(self, message: str) -> errors.BadInput:
        return errors.BadInput([self.finding(message)])


class Header(NamedTuple):
    known_names: int
    regular_rows: int
    position: int


def find_header(rows: Sequence[Sequence[str]], known: Collection[str]) -> Header:
    if not rows:
        return Header(0, 0, 0)
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    widths = Counter(len(row) for row, cells in zip(rows, filled, strict=True) if cells > 1)
    width, regular_rows = widths.most_common(1)[0] if widths else (1, 0)
    named = [len({plain(c) for c in row if len(c) < 80}.intersection(known)) for row in rows]
    # A header fills the table's width, but for one empty corner; a title does not.
    wide = [cells >= max(max(filled) - 1, min(width, 2)) for cells in filled]
    ranks = [(n if n > 1 or w else 0, w) for n, w in zip(named, wide, strict=True)]
    return Header(max(ranks)[0], regular_rows, ranks.index(max(ranks)))


def by_columns(
    file: str,
    header: list[str],
    records: Iterable[tuple[int, list[str]]],
    findings: list[errors.Finding],
) -> Table:
    """Rows are dropped as they are read and equal cells are shared, which keeps big files light.

    `findings` is refused at the end, so `records` can add to it.
    """
    table = Table(file, list(map(str.strip, header)), [[] for _ in header], [])
    width, cells = len(header), dict[str, str]()
    rows: list[list[str]] = []
    # A matrix of bare numbers has no header to repeat: a row like its first is another unit.
    is_named = any(plain(c) not in ("", "na") and number_in(c) is None for c in table.headers)

    def take_rows() -> None:
        for column, found in zip(table.columns, zip(*rows, strict=True), strict=False):
            column.extend(map(cells.setdefault, found, found))
        rows.clear()

    for number, row in records:
        if not any(map(str.strip, row)) or (is_named and row == header):
            continue
        if len(row) != width:
            if "".join(row[width:]).strip():
                message = tr("The row has more cells than the header. Is a text left unquoted?")
                findings.append(errors.Finding(file, message, number))
            # Only padding lets a small file fill much memory.
            require_cells(file, width * len(table))
            row = (row + [""] * width)[:width]
        rows.append(row)
        table.row_numbers.append(number)
        if len(rows) == _ROWS_AT_ONCE:
            take_rows()
    take_rows()
    if findings:
        raise errors.BadInput(findings)
    if not table:
        raise no_rows(file)
    return table
