"""Reading tables as people save them. Every cell stays text."""

import re
from collections.abc import Collection
from pathlib import Path

from vaglio.domain import errors, limits
from vaglio.domain.files import require_suffix
from vaglio.domain.i18n import quoted, tr
from vaglio.formats.columns import plain
from vaglio.formats.delimited import read_copied, read_delimited
from vaglio.formats.file_kinds import decode, read_content, refusal, with_newlines
from vaglio.formats.json_lines import read_json
from vaglio.formats.table_rows import Table, as_text
from vaglio.formats.workbook import WORKBOOK_SUFFIXES, Workbook, sheets_of

__all__ = ["TABLE_SUFFIXES", "Table", "as_text", "read_table", "read_tables", "table_from_text"]

_JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
TABLE_SUFFIXES = (".csv", ".tsv", *WORKBOOK_SUFFIXES, *_JSON_SUFFIXES)


def read_table(path: Path, known: Collection[str], content: bytes | None = None) -> Table:
    """`known` holds the plain header names that tell the header from a title above it."""
    if path.suffix.lower() not in WORKBOOK_SUFFIXES:
        return _text_table(path, known, content)
    workbook = Workbook(path, _content(path, content), known)
    if len(workbook.chosen) > 1:
        message = tr(
            "Several sheets could be the table: {sheets}. Hide the others, or save the one you "
            "mean as a file of its own.",
            sheets=", ".join(quoted(sheet.name) for sheet in workbook.chosen),
        )
        raise refusal(path.name, message)
    return workbook.tables()[0]


def read_tables(path: Path, known: Collection[str]) -> tuple[list[Table], list[str]]:
    """The sheets with a recognised header, or failing that all of them, and warnings."""
    if path.suffix.lower() not in WORKBOOK_SUFFIXES:
        return [_text_table(path, known, None)], []
    workbook = Workbook(path, _content(path, None), known)
    return workbook.tables(), workbook.warnings


def table_from_text(name: str, text: str, known: Collection[str]) -> Table:
    """Cells pasted from a spreadsheet, or the text of a CSV file."""
    if len(text) > limits.TABLE_BYTES:
        raise errors.FileTooLarge(path=name, megabytes=limits.TABLE_BYTES // 1_000_000)
    text = _unfenced(with_newlines(text.removeprefix("\ufeff")))
    is_one_column = plain(text.lstrip().partition("\n")[0]) in known
    return (read_copied if "\t" in text or is_one_column else read_delimited)(name, text, known)


def loose_cells(path: Path, content: bytes | None = None) -> set[str]:
    """In lower case, whatever a file holds that makes no table. Text is cut at every separator."""
    require_suffix(path, *TABLE_SUFFIXES)
    content = _content(path, content)
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        rows = (row for sheet in sheets_of(path, content) for row in sheet.rows.values())
        return {cell.strip().lower() for row in rows for cell in row.values()}
    text = content.decode("ascii", "ignore").replace("\0", "")  # Enough for codes, even in UTF-16.
    return {cell.strip().lower() for cell in re.split(r'[,;"\t\r\n]', text)}


def _content(path: Path, content: bytes | None) -> bytes:
    limit = limits.XLS_BYTES if path.suffix.lower() == ".xls" else limits.TABLE_BYTES
    return read_content(path, limit, TABLE_SUFFIXES, content)


def _text_table(path: Path, known: Collection[str], content: bytes | None) -> Table:
    if path.suffix.lower() in _JSON_SUFFIXES:
        otherwise = tr("This is not a JSON file. Save it as UTF-8.")
        return read_json(path.name, _text(path, content, otherwise))
    otherwise = tr("This is not a CSV file. In a spreadsheet, save it as “CSV UTF-8”.")
    text = _text(path, content, otherwise)
    if text.startswith(('{"', '[{"', "<?xml")):
        message = tr("This is JSON or XML, not CSV. Give it its own ending, such as .jsonl.")
        raise refusal(path.name, message)
    return read_delimited(path.name, text, known)


def _text(path: Path, content: bytes | None, otherwise: str) -> str:
    return _unfenced(decode(path.name, _content(path, content), otherwise))


def _unfenced(text: str) -> str:
    """A chat assistant puts ``` around a table. Rows keep their numbers."""
    if fence := re.match(r"```\w*(?=[\r\n])", text):
        return text[fence.end() :].rstrip().removesuffix("```")
    return text
