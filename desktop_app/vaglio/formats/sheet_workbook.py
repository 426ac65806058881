"""A rater's sheet as a workbook, with drop-down answers and the instructions."""

import io
import math
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import zip_longest
from typing import Any

import xlsxwriter
from xlsxwriter.utility import xl_rowcol_to_cell

from vaglio.domain.grid import Criterion, Grid
from vaglio.domain.i18n import tr
from vaglio.formats.sheet import FIRST_ANSWER, NOT_ASKED
from vaglio.formats.xlsx_writer import LONGEST_TEXT

_WIDTHS = {"task": 5, "scope": 8.5, "source": 60, "output": 60, "context": 50}  # In digits.
_WORDS_WIDTH, _INSTRUCTIONS_WIDTH = 36, 120
_LETTERS_IN_A_DIGIT = 1.1  # Of 10-point prose, with room to spare.
_LINE, _PADDING, _TALLEST_ROW = 12.75, 8, 409  # Points.
_PART_ROW = 100  # A spreadsheet scrolls by whole rows, so a long text lies over several.
_TIP_TITLE, _TIP = 32, 255
_FONT = {"font_name": "Arial", "font_size": 10}
_BASE = _FONT | {"valign": "top", "text_wrap": True}
_RULED = _BASE | {"border": 1, "border_color": "#c4c9d1"}
_ANSWER = _RULED | {"align": "center", "bg_color": "#fffbe6", "bold": True}
_LOOKS = {
    "header": _RULED | {"bold": True, "bg_color": "#e4eefa", "text_wrap": False},
    "key": _RULED | {"font_color": "#566070", "font_size": 8, "text_wrap": False},
    "text": _RULED | {"align": "left", "indent": 1},
    "number": _ANSWER,
    "code": _ANSWER | {"num_format": "@"},
    "words": _RULED | {"bg_color": "#fffbe6", "num_format": "@"},
    "unasked": _RULED | {"align": "center", "bg_color": "#d9d9d9", "font_color": "#566070"},
    "prose": _BASE,
    "heading": _BASE | {"bold": True, "font_size": 12, "valign": "bottom"},
}


def workbook(
    grid: Grid,
    headers: Sequence[str],
    rows: Iterable[Sequence[str]],
    instructions: Iterable[tuple[str, bool]],
) -> bytes:
    """Each of the `instructions` says whether it is a heading."""
    content = io.BytesIO()
    # Columns are measured in the default font.
    settings = {"in_memory": True, "default_format_properties": _FONT}
    with xlsxwriter.Workbook(content, settings) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})
        looks = {name: book.add_format(look) for name, look in _LOOKS.items()}
        _Tasks(book.add_worksheet(tr("Tasks")), looks, grid, headers).write(rows)
        sheet = book.add_worksheet(tr("Instructions"))
        sheet.hide_gridlines(2)
        sheet.fit_to_pages(1, 0)
        sheet.set_column(0, 0, _INSTRUCTIONS_WIDTH)
        for number, (text, is_heading) in enumerate(instructions):
            height = _height(text, _INSTRUCTIONS_WIDTH) + 10 * is_heading
            sheet.set_row(number, min(height, _TALLEST_ROW))
            sheet.write_string(number, 0, _inert(text), looks["heading" if is_heading else "prose"])
    return content.getvalue()


def _inert(text: str) -> str:
    """XlsxWriter would take this for its own markup."""
    return f"{text} " if text.startswith("<r>") and text.endswith("</r>") else text


def _height(text: str, width: float) -> float:
    """Capitals are wider."""
    letters = (len(line) + 0.35 * sum(map(str.isupper, line)) for line in text.split("\n"))
    lines = sum(math.ceil(n / (width * _LETTERS_IN_A_DIGIT)) or 1 for n in letters)
    return lines * _LINE + _PADDING


def _pieces(text: str) -> Iterator[str]:
    """Each fits a cell, which counts some signs twice."""
    if len(text.encode("utf-16-le")) // 2 < LONGEST_TEXT:
        yield text
        return
    start, most = 0, LONGEST_TEXT // 2
    while start < len(text):
        limit = start + most
        end = limit if limit >= len(text) else text.rfind(" ", start, limit) + 1 or limit
        yield text[start:end]
        start = end


class _Tasks:
    def __init__(
        self, sheet: Any, looks: dict[str, Any], grid: Grid, headers: Sequence[str]
    ) -> None:
        self._sheet, self._looks, self._headers = sheet, looks, headers
        self._criteria = dict(enumerate(grid.criteria, FIRST_ANSWER))
        self._widths = [
            max(7, len(name) + 2) if n in self._criteria else _WIDTHS.get(name, _WORDS_WIDTH)
            for n, name in enumerate(headers)
        ]
        self._asked: dict[int, list[list[int]]] = {column: [] for column in self._criteria}
        self._next = 1

    def write(self, rows: Iterable[Sequence[str]]) -> None:
        sheet = self._sheet
        sheet.freeze_panes(1, 0)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        sheet.repeat_rows(0)
        for column, name in enumerate(self._headers):
            sheet.set_column(column, column, self._widths[column])
            sheet.write_string(0, column, name, self._looks["header"])
        for row in rows:
            first, *more = zip_longest(*map(_pieces, row), fillvalue="")
            self._add(first)
            for part in more:
                cells = [NOT_ASKED if n in self._criteria else c for n, c in enumerate(part)]
                self._add([*row[:2], *cells[2:]])
        for column, spans in self._asked.items():
            for top, bottom in spans:
                rule = _validation(self._criteria[column], xl_rowcol_to_cell(top, column))
                sheet.data_validation(top, column, bottom, column, rule)

    def _add(self, cells: Sequence[str]) -> None:
        height = max(map(_height, cells[2:], self._widths[2:]))
        rows = 1 if height <= _TALLEST_ROW else math.ceil(height / _PART_ROW)
        top, bottom = self._next, self._next + rows - 1
        for number in range(top, bottom + 1):
            self._sheet.set_row(number, height / rows)
        for column, cell in enumerate(cells):
            name = self._look(column, cell)
            if rows > 1:
                self._sheet.merge_range(top, column, bottom, column, "", self._looks[name])
            if not cell:
                self._sheet.write_blank(top, column, None, self._looks[name])
            elif name == "number" and _is_whole(cell):
                self._sheet.write_number(top, column, int(cell), self._looks[name])
            else:
                self._sheet.write_string(top, column, _inert(cell), self._looks[name])
            if name in ("number", "code"):
                spans = self._asked[column]
                follows = spans and spans[-1][1] == top - 1
                spans.append([spans.pop()[0] if follows else top, bottom])
        self._next = bottom + 1

    def _look(self, column: int, cell: str) -> str:
        if criterion := self._criteria.get(column):
            if cell == NOT_ASKED:
                return "unasked"
            return "number" if all(_is_whole(o.code) for o in criterion.scale) else "code"
        looks = {"task": "key", "scope": "key", "comment": "words", "rule": "words"}
        return looks.get(self._headers[column], "text")


def _is_whole(code: str) -> bool:
    return code.isascii() and code.isdigit() and str(int(code)) == code


def _validation(criterion: Criterion, cell: str) -> dict[str, object]:
    scores, skips = criterion.range, [skip.code for skip in criterion.skips]
    levels = [f"{o.code}: {o.label}" if o.label != o.code else o.code for o in criterion.worded]
    allowed = ", ".join([str(scores), *skips] if scores else criterion.codes)
    told: dict[str, object] = {
        "input_title": criterion.label[:_TIP_TITLE],
        "input_message": "\n".join([allowed, *levels] if scores else levels)[:_TIP],
        "error_message": tr("Choose from: {choices}.", choices=allowed)[:_TIP],
    }
    if not scores:
        return told | {"validate": "list", "source": criterion.codes}
    if not skips:
        limits = {"minimum": scores.low, "maximum": scores.high}
        return told | {"validate": "integer", "criteria": "between", **limits}
    whole = f"AND({cell}=INT({cell}),{cell}>={scores.low},{cell}<={scores.high})"
    words = ",".join(f'{cell}="{code}"' for code in skips)
    return told | {"validate": "custom", "value": f"=IF(ISNUMBER({cell}),{whole},OR({words}))"}
