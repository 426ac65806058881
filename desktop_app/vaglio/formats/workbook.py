"""Choosing among a workbook's sheets, and making tables of them."""

from bisect import bisect_right
from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path

from vaglio.domain import errors
from vaglio.domain.i18n import tr
from vaglio.formats.cells import Sheet
from vaglio.formats.file_kinds import malformed_is_damaged, require_characters
from vaglio.formats.table_rows import (
    HEADER_SEARCH_ROWS,
    Table,
    by_columns,
    find_header,
    no_rows,
    place_of,
    require_cells,
)

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")


class _FilledSheet:
    def __init__(self, sheet: Sheet, known: Collection[str]) -> None:
        self.name, self._sheet = sheet.name, sheet
        numbers = sorted(n for n, row in sheet.rows.items() if any(map(str.strip, row.values())))
        top = numbers[:HEADER_SEARCH_ROWS]
        columns = self._columns_in(top)
        header = find_header([self._cells(number, columns) for number in top], known)
        self._numbers = numbers[header.position :]
        self.has_rows = len(self._numbers) > 1
        # One known word beside one other cell is a sheet of notes: “Date”, then the date.
        self.is_recognised = self.has_rows and (
            header.known_names > 1
            or (header.known_names == 1 and len(sheet.rows[self._numbers[0]]) > 2)
        )
        self.size = len(self._numbers) * len(self._columns_in(self._numbers))

    def _columns_in(self, numbers: Iterable[int]) -> list[int]:
        return sorted({column for number in numbers for column in self._sheet.rows[number]})

    def _cells(self, number: int, columns: list[int]) -> list[str]:
        row = self._sheet.rows[number]
        return [row.get(column, "") for column in columns]

    def table(self, place: str) -> Table:
        first, *body = self._numbers
        columns, names = self._columns_in(self._numbers), self._sheet.rows[first]
        findings = [
            errors.Finding(place, message, row, names.get(column))
            for (row, column), message in self._sheet.faults.items()
            if row >= first
        ]
        self._fill_merged(body)
        require_characters(place, self._sheet.characters())
        records = ((number, self._cells(number, columns)) for number in body)
        return by_columns(place, self._cells(first, columns), records, findings)

    def _fill_merged(self, body: list[int]) -> None:
        """A cell that spans rows belongs to each of them, unless the row has nothing else."""
        rows, reached = self._sheet.rows, (0, 0)
        for column, top, bottom in sorted(self._sheet.merges):
            if top >= body[0] and (column, top) > reached and column in rows.get(top, ()):
                for number in body[bisect_right(body, top) : bisect_right(body, bottom)]:
                    rows[number][column] = rows[top][column]
                reached = (column, bottom)


class Workbook:
    def __init__(self, path: Path, content: bytes, known: Collection[str]) -> None:
        self._file = path.name
        sheets = sheets_of(path, content)
        shown = [_FilledSheet(sheet, known) for sheet in sheets if sheet.rows and not sheet.hidden]
        self._names_sheets = len(sheets) > 1
        self.chosen = [s for s in shown if s.is_recognised] or [s for s in shown if s.has_rows]
        if not self.chosen:
            raise no_rows(path.name)
        require_cells(path.name, sum(sheet.size for sheet in self.chosen))
        chosen = set(self.chosen)
        self.warnings = [
            tr("{place} is left out: it is hidden.", place=place_of(path.name, sheet.name))
            for sheet in sheets
            if sheet.hidden
        ] + [
            tr(
                "{place} is left out: it has no rows below a recognised header.",
                place=place_of(path.name, sheet.name),
            )
            for sheet in shown
            if sheet not in chosen
        ]

    def tables(self) -> list[Table]:
        tables, findings = [], []
        for sheet in self.chosen:
            try:
                table = sheet.table(place_of(self._file, sheet.name if self._names_sheets else ""))
            except errors.BadInput as error:
                findings += error.findings
            else:
                name = sheet.name if len(self.chosen) > 1 else ""
                tables.append(replace(table, file=self._file, sheet=name))
        if findings:
            raise errors.BadInput(findings)
        return tables


def sheets_of(path: Path, content: bytes) -> list[Sheet]:
    with malformed_is_damaged(path.name):
        sheets = _read_sheets(path, content)
    require_characters(path.name, sum(sheet.characters() for sheet in sheets))
    return sheets


def _read_sheets(path: Path, content: bytes) -> list[Sheet]:
    """The readers are imported here, so that reading CSV starts no slower."""
    if path.suffix.lower() == ".xls":
        from vaglio.formats.xls import read_xls

        return read_xls(path.name, content)
    from vaglio.formats.archive import Archive
    from vaglio.formats.ods import read_ods
    from vaglio.formats.xlsx import read_xlsx

    return (read_ods if path.suffix.lower() == ".ods" else read_xlsx)(Archive(path.name, content))
