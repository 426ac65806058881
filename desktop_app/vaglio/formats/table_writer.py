"""Writing CSV and XLSX in which no text runs as a formula."""

import csv
import io
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path

from vaglio.domain import errors
from vaglio.domain.files import require_suffix, staged
from vaglio.domain.i18n import tr
from vaglio.formats.table import as_text

Rows = Iterable[Sequence[object]]


def write_table(path: Path, headers: Sequence[str], rows: Rows) -> None:
    require_suffix(path, ".csv", ".xlsx")
    with staged(path, replace=True) as draft:
        if path.suffix.lower() == ".xlsx":
            draft.write_bytes(_workbook(path, chain([headers], rows)))
            return
        with draft.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(
                [as_text(cell) if isinstance(cell, str) else cell for cell in row]
                for row in chain([headers], rows)
            )


def _workbook(path: Path, rows: Rows) -> bytes:
    import xlsxwriter

    content = io.BytesIO()
    # In memory, so that no text passes through the system's temporary folder.
    with xlsxwriter.Workbook(content, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        sheet.freeze_panes(1, 0)
        for number, row in enumerate(rows):
            for column, cell in enumerate(row):
                write = sheet.write_string if isinstance(cell, str) else sheet.write
                if write(number, column, cell):
                    message = tr("This is more than a workbook can hold. Export CSV instead.")
                    raise errors.BadInput([errors.Finding(path.name, message, number + 1)])
    return content.getvalue()
