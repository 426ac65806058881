"""CSV and TSV as people save them, and cells as spreadsheets copy them."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from itertools import islice

from vaglio.domain import errors, limits
from vaglio.domain.i18n import tr
from vaglio.formats.table_rows import (
    HEADER_SEARCH_ROWS,
    Table,
    by_columns,
    find_header,
    unguarded,
)

_SEPARATORS = ",;\t|"
_GUARDED = re.compile(r"'[=+\-@\t\r\n]")
_COPIED_CELL = re.compile(r'("(?:[^"]++|"")*+"|[^\t\n]*+)(\t|\n|\Z)')


def read_delimited(file: str, text: str, known: Collection[str]) -> Table:
    csv.field_size_limit(limits.TABLE_BYTES)
    # StringIO would take four bytes for each character.
    content = io.BytesIO(text.encode(errors="surrogatepass"))
    stream = io.TextIOWrapper(content, "utf-8", "surrogatepass")
    _, separator, start, padded = max(
        (_try_separator(stream, separator, known) for separator in _SEPARATORS),
        key=lambda candidate: candidate[0],
    )
    stream.seek(0)
    # A title is not held to the rules of quoting.
    list(islice(csv.reader(stream, delimiter=separator), start))
    reader = csv.reader(stream, delimiter=separator, strict=True, skipinitialspace=padded)
    findings: list[errors.Finding] = []

    def numbered() -> Iterator[tuple[int, list[str]]]:
        number = start
        try:
            for number, row in enumerate(reader, start + 1):
                yield number, row
        except csv.Error:
            message = tr("A quotation mark is left open, or is not doubled inside a quoted cell.")
            findings.append(errors.Finding(file, message, number + 1))

    records = numbered()
    table = by_columns(file, next(records, (0, []))[1], records, findings)
    for column in [table.headers, *table.columns] if _GUARDED.search(text) else []:
        column[:] = map(unguarded, column)
    return table


def _try_separator(
    stream: io.TextIOWrapper, separator: str, known: Collection[str]
) -> tuple[tuple[int, int], str, int, bool]:
    """How well this separator fits, the header's row, and whether spaces pad its cells."""
    stream.seek(0)
    rows = list(islice(csv.reader(stream, delimiter=separator), HEADER_SEARCH_ROWS))
    known_names, regular_rows, start = find_header(rows, known)
    padded = bool(rows) and any(cell.startswith(" ") for cell in rows[start][1:])
    return (known_names, regular_rows), separator, start, padded


def read_copied(name: str, text: str, known: Collection[str]) -> Table:
    """A spreadsheet quotes a copied cell only if it must, so other quotation marks are text."""
    rows: list[list[str]] = [[]]
    for cell, end in _COPIED_CELL.findall(text):
        if "\n" in cell or "\t" in cell or (cell[:1] == cell[-1:] == '"' and '""' in cell[1:-1]):
            cell = cell[1:-1].replace('""', '"')
        rows[-1].append(unguarded(cell))
        if end != "\t":
            rows.append([])
    start = find_header(rows[:HEADER_SEARCH_ROWS], known).position
    return by_columns(name, rows[start], enumerate(rows[start + 1 :], start + 2), [])
