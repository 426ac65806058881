"""Reading CSV as people save it. Every cell stays text."""

import csv
import io
import math
import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import charset_normalizer

from vaglio.domain import errors, limits
from vaglio.domain.files import os_errors, require_size
from vaglio.domain.i18n import tr
from vaglio.formats.columns import plain

_SEPARATORS = ",;\t|"
_HEADER_SEARCH_ROWS = 40
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


_GUARDED = re.compile(r"'[=+\-@\t\r\n]")
_ROWS_AT_ONCE = 256


def as_text(cell: str) -> str:
    """Keep a spreadsheet from running the cell. `read_table` undoes this."""
    return f"'{cell}" if cell[:1] in "'=+-@\t\r" and _FORMULA.match(cell) else cell


@dataclass(frozen=True)
class Table:
    file: str
    headers: list[str]
    columns: list[list[str]]
    row_numbers: list[int]

    def __len__(self) -> int:
        return len(self.row_numbers)

    def keys(self, columns: list[int] | None) -> list[str]:
        """Each row's cells in these columns, trimmed and joined; empty with no columns."""
        if not columns:
            return [""] * len(self)
        cells = [list(map(str.strip, self.columns[column])) for column in columns]
        if len(columns) == 1:
            return cells[0]
        return [
            "+".join(part.replace("+", "++") for part in parts) if any(parts) else ""
            for parts in zip(*cells, strict=True)
        ]

    def finding(
        self, message: str, index: int | None = None, column: int | None = None
    ) -> errors.Finding:
        row = None if index is None else self.row_numbers[index]
        return errors.Finding(
            self.file, message, row, None if column is None else self.headers[column]
        )

    def refusal(self, message: str) -> errors.BadInput:
        return errors.BadInput([self.finding(message)])


def read_table(path: Path, known: Collection[str]) -> Table:
    """`known` holds the plain header names that tell the header from a title above it."""
    csv.field_size_limit(limits.TABLE_BYTES)
    text = _read_text(path)
    stream = io.StringIO(text, newline=None)
    _, separator, start, padded = max(
        (_find_header(stream, separator, known) for separator in _SEPARATORS),
        key=lambda candidate: candidate[0],
    )
    stream.seek(0)
    # A title is not held to the rules of quoting.
    list(islice(csv.reader(stream, delimiter=separator), start))
    records = csv.reader(stream, delimiter=separator, strict=True, skipinitialspace=padded)
    table = _by_columns(path.name, records, start + 1)
    for column in [table.headers, *table.columns] if _GUARDED.search(text) else []:
        column[:] = [_unguarded(cell) if cell[:1] == "'" else cell for cell in column]
    return table


def _unguarded(cell: str) -> str:
    return cell[1:] if _FORMULA.match(cell) else cell


def _read_text(path: Path) -> str:
    require_size(path, limits.TABLE_BYTES)
    with os_errors(path):
        content = path.read_bytes()
    readings = charset_normalizer.from_bytes(
        content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=math.inf
    )
    # Not `best()`, which takes valid UTF-8 for cp1252 when the text has many symbols.
    decoded = max(readings, key=lambda reading: reading.multi_byte_usage, default=None)
    if decoded is None or "\0" in str(decoded):
        message = tr("This is not a CSV file. In a spreadsheet, save it as “CSV UTF-8”.")
        raise errors.BadInput([errors.Finding(path.name, message)])
    return str(decoded)


def _find_header(
    stream: io.StringIO, separator: str, known: Collection[str]
) -> tuple[tuple[int, int], str, int, bool]:
    """How well this separator fits, the header's row, and whether spaces pad its cells."""
    stream.seek(0)
    rows = list(islice(csv.reader(stream, delimiter=separator), _HEADER_SEARCH_ROWS))
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    widths = Counter(len(row) for row, cells in zip(rows, filled, strict=True) if cells > 1)
    width, regular_rows = widths.most_common(1)[0] if widths else (1, 0)
    named = [len({plain(c) for c in row if len(c) < 80}.intersection(known)) for row in rows]
    # A header fills the table's width, but for one empty corner; a title does not.
    wide = [cells >= max(max(filled) - 1, min(width, 2)) for cells in filled]
    ranks = [(n if n > 1 or w else 0, w) for n, w in zip(named, wide, strict=True)]
    start = ranks.index(max(ranks)) if rows else 0
    padded = bool(rows) and any(cell.startswith(" ") for cell in rows[start][1:])
    return (ranks[start][0] if rows else 0, regular_rows), separator, start, padded


def _by_columns(file: str, records: Iterator[list[str]], header_row: int) -> Table:
    """Rows are dropped as they are read and equal cells are shared, which keeps big files light."""
    table, findings, cells = Table(file, [], [], []), [], dict[str, str]()
    rows: list[list[str]] = []
    number = header_row - 1

    def take_rows() -> None:
        for column, found in zip(table.columns, zip(*rows, strict=True), strict=False):
            column.extend(map(cells.setdefault, found, found))
        rows.clear()

    try:
        header = next(records, [])
        table.headers.extend(map(str.strip, header))
        table.columns.extend([] for _ in header)
        width, number = len(header), header_row
        for number, row in enumerate(records, header_row + 1):
            if not any(map(str.strip, row)) or row == header:
                continue
            if len(row) != width:
                if "".join(row[width:]).strip():
                    message = tr("The row has more cells than the header. Is a text left unquoted?")
                    findings.append(errors.Finding(file, message, number))
                row = (row + [""] * width)[:width]
            rows.append(row)
            table.row_numbers.append(number)
            if len(rows) == _ROWS_AT_ONCE:
                take_rows()
    except csv.Error:
        message = tr("A quotation mark is left open, or is not doubled inside a quoted cell.")
        findings.append(errors.Finding(file, message, number + 1))
    take_rows()
    if findings or not table:
        raise errors.BadInput(
            findings or [table.finding(tr("The file has no rows below a header."))]
        )
    return table
