"""A table on screen as the clipboard carries it, to a spreadsheet or a word processor."""

import csv
import io
import re
from decimal import Decimal
from html import escape

from vaglio.domain.i18n import separators
from vaglio.formats.table_rows import as_text
from vaglio.report.tables import TextTable

_SIGNED = re.compile(r"[+-]\d")
# Excel would take “3/12” for a date.
_STAYS_TEXT = r"mso-number-format:'\@'"
_ENGLISH = 1033  # The language in which a number's pattern is written.


def _plain_number(text: str) -> str | None:
    """Without the thousands separator, which a spreadsheet may take for its decimal one."""
    thousands, decimal = separators()
    bare = text.replace(thousands, "").replace("\xa0%", "%")
    return bare if re.fullmatch(rf"[+-]?\d+([{decimal}]\d+)?%?", bare) else None


def copied_cell(text: str, is_figure: bool = False) -> str:
    """On one line, with ASCII minus signs, and never a formula."""
    text = text.replace("−", "-")
    if is_figure and (number := _plain_number(text.strip())):
        return number
    text = " ".join(text.split())
    # Brackets guard an interval as well as an apostrophe does, and read better.
    return f"[{text}]" if is_figure and _SIGNED.match(text) else as_text(text)


def _cells(table: TextTable) -> list[list[str]]:
    body = (list(map(copied_cell, row, table.numeric)) for row in table.rows)
    return [list(map(copied_cell, table.headers)), *body]


def tab_separated(table: TextTable, signature: str = "") -> str:
    text, below = io.StringIO(), [[], [copied_cell(signature)]] if signature else []
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows([*_cells(table), *below])
    return text.getvalue()


def _value_of(number: str) -> str:
    """For LibreOffice and Excel, which in another language would read “0,119” as 119."""
    value = Decimal(number.removesuffix("%").replace(separators()[1], "."))
    is_share = number.endswith("%")
    places = "0" * len(f"{value:f}".partition(".")[2])
    pattern = f"0.{places}".rstrip(".") + "%" * is_share
    bare = f"{value.scaleb(-2 * is_share):f}"
    return f'sdval="{bare}" sdnum="{_ENGLISH};{_ENGLISH};{pattern}" x:num="{bare}"'


def html_table(table: TextTable, signature: str = "") -> str:
    def cell(tag: str, text: str, is_figure: bool) -> str:
        side = "right" if is_figure else "left"
        number = _plain_number(text) if is_figure else None
        kind = _value_of(number) if number else f'style="{_STAYS_TEXT}"'
        return f'<{tag} align="{side}" {kind}>{escape(text)}</{tag}>'

    def line(tag: str, texts: list[str]) -> str:
        cells = (cell(tag, *each) for each in zip(texts, table.numeric, strict=True))
        return f"<tr>{''.join(cells)}</tr>"

    headers, *rows = _cells(table)
    lines = line("th", headers) + "".join(line("td", row) for row in rows)
    below = f"<p>{escape(copied_cell(signature))}</p>" if signature else ""
    start = '<html xmlns:x="urn:schemas-microsoft-com:office:excel"><meta charset="utf-8">'
    return f"{start}<table>{lines}</table>{below}</html>"
