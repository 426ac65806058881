"""Paragraphs, tables and charts for reportlab. All text passes through `Typesetter.markup`."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import Any
from xml.sax.saxutils import escape

from reportlab.lib.colors import HexColor
from reportlab.lib.enums import TA_RIGHT
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Flowable, Paragraph, Table

from vaglio.domain.bundled import FONTS
from vaglio.report.drawing import FONT_SIZE, Chart, Ink
from vaglio.report.tables import TextTable

REGULAR, BOLD = "Roboto", "Roboto-Bold"
INK = Ink()
ALL_CELLS = (0, 0), (-1, -1)
_CHUNK_ROWS = 200  # reportlab's time for one table grows faster than its length.
_CHART_LINES = 22  # Two such parts fill a page.
_LINES_KEPT_TOGETHER = 20
_SECTION_ROWS = 8
_PADDING = 4
_GUTTER = 8
_CELL_SIZE = 8.5


@cache
def _printable() -> frozenset[str]:
    fonts = [TTFont(REGULAR, FONTS["regular"]), TTFont(BOLD, FONTS["bold"])]
    for font in fonts:
        pdfmetrics.registerFont(font)
    return frozenset(map(chr, fonts[0].face.charToGlyph))


def _style(name: str, size: float, colour: str = INK.text, **more: Any) -> ParagraphStyle:
    settings = {"fontName": REGULAR, "bulletFontName": REGULAR, "leading": size * 1.4, **more}
    return ParagraphStyle(name, fontSize=size, textColor=HexColor(colour), **settings)


STYLES = {
    style.name: style
    for style in [
        _style("title", 22, fontName=BOLD, leading=27, spaceAfter=6),
        _style("subtitle", 11, INK.muted, spaceAfter=16),
        _style("section", 15, INK.accent, fontName=BOLD, spaceBefore=18, spaceAfter=6),
        _style("subsection", 11, fontName=BOLD, spaceBefore=12, spaceAfter=4),
        _style("label", 11, fontName=BOLD, spaceBefore=12, spaceAfter=4),
        _style("body", 9.5, spaceAfter=6),
        _style("bullet", 9.5, spaceAfter=3, leftIndent=12),
        _style(
            *("notice", 9.5),
            fontName=BOLD,
            backColor=HexColor("#fdf1d6"),
            borderPadding=7,
            leftIndent=7,
            rightIndent=7,
            spaceBefore=7,
            spaceAfter=16,
        ),
        _style("example", 8.5, INK.muted, spaceBefore=3, leftIndent=12),
        _style("caption", 8.5, INK.muted, spaceBefore=10, spaceAfter=4),
        _style("signature", 6.5, INK.muted, spaceBefore=3, spaceAfter=8),
        _style("cell", _CELL_SIZE, leading=11),
        _style("figure", _CELL_SIZE, leading=11, alignment=TA_RIGHT),
        _style("head", _CELL_SIZE, leading=11, fontName=BOLD),
        _style("figure head", _CELL_SIZE, leading=11, fontName=BOLD, alignment=TA_RIGHT),
        _style("contents", 10, leading=13, spaceBefore=3),
        _style("contents below", 9, INK.muted, leading=11, leftIndent=14),
    ]
}


def _width(text: str, font: str = REGULAR) -> float:
    return pdfmetrics.stringWidth(text, font, _CELL_SIZE)


class Typesetter:
    def __init__(self, width: float) -> None:
        self.width = width
        self.unprintable: set[str] = set()
        self._printable = _printable()

    def printable(self, text: str) -> str:
        """A sign that the font lacks would print as a blank box, so its code point stands in."""
        text = re.sub(r"[^\S\n\xa0]", " ", unicodedata.normalize("NFC", text))
        lacking = set(text) - self._printable - {"\n"}
        self.unprintable |= lacking
        return text.translate({ord(sign): f"[U+{ord(sign):04X}]" for sign in lacking})

    def markup(self, text: str) -> str:
        return escape(self.printable(text)).replace("\n", "<br/>")

    def paragraph(self, text: str, style: str = "body", lead: str = "") -> Paragraph:
        opening = f'<font name="{BOLD}">{self.markup(lead)}</font> ' if lead else ""
        bullet = "•" if style == "bullet" else None
        return Paragraph(opening + self.markup(text), STYLES[style], bulletText=bullet)

    def tables(self, table: TextTable) -> list[Table]:
        rows = [list(map(self.printable, row)) for row in table.rows]
        widths = self._column_widths(table, rows)
        heads = [
            self.paragraph(header, "figure head" if numeric else "head")
            for header, numeric in zip(table.headers, table.numeric, strict=True)
        ]
        # Only a cell that could outgrow a page may be cut in two.
        split = 30 * any(
            _width(cell) / width + cell.count("\n") > _LINES_KEPT_TOGETHER
            for row in rows
            for cell, width in zip(row, widths, strict=True)
            if len(cell) > _LINES_KEPT_TOGETHER
        )
        chunks = []
        for start in range(0, len(rows), _CHUNK_ROWS):
            body = [
                [self._cell(*cell) for cell in zip(row, widths, table.numeric, strict=True)]
                for row in rows[start : start + _CHUNK_ROWS]
            ]
            rules = [n - start + 1 for n in table.section_starts if 0 < n - start < _CHUNK_ROWS]
            style = _table_style(table.numeric, sorted(rules))
            style += [] if split else _unbroken(sorted(rules), len(body))
            chunks.append(
                Table([heads, *body], widths, style=style, repeatRows=1, splitInRow=split)
            )
        return chunks

    def _cell(self, text: str, width: float, numeric: bool) -> str | Paragraph:
        """A bare string is not parsed, and is many times quicker to set."""
        if "\n" not in text and _width(text) + 2 * _PADDING + _GUTTER * (not numeric) <= width:
            return text
        return self.paragraph(text, "figure" if numeric else "cell")

    def _column_widths(self, table: TextTable, rows: list[list[str]]) -> list[float]:
        """Headers wrap before cells do, and the widest columns give way first."""
        needs, wishes = [], []
        for column, header in enumerate(map(self.printable, table.headers)):
            cells = max(map(_width, {row[column] for row in rows}), default=0)
            word = max((_width(word, BOLD) for word in header.split()), default=0)
            margins = 2 * _PADDING + 0.5 + _GUTTER * (column in _after_figures(table.numeric))
            needs.append(max(cells, word) + margins)
            wishes.append(max(cells, _width(header, BOLD)) + margins)
        if (spare := self.width - sum(wishes)) >= 0:
            if not any(table.numeric):
                return [*wishes[:-1], wishes[-1] + spare]
            return [wish + spare / len(wishes) for wish in wishes]
        if (spare := self.width - sum(needs)) >= 0:
            share = spare / (sum(wishes) - sum(needs))
            return [need + (wish - need) * share for need, wish in zip(needs, wishes, strict=True)]
        ordered = sorted(needs)
        cap = max((self.width - sum(ordered[:n])) / (len(needs) - n) for n in range(len(needs)))
        return [min(need, cap) for need in needs]

    def charts(self, chart: Chart) -> list[Flowable]:
        return [_PrintedChart(part, self) for part in chart.parts(_CHART_LINES)]


def _after_figures(numeric: Sequence[bool]) -> list[int]:
    """Columns of text that would touch the right-aligned figures before them."""
    return [n for n in range(1, len(numeric)) if numeric[n - 1] and not numeric[n]]


def padding(across: float, down: float) -> list[Any]:
    """The commands for all of a table's cells."""
    sides = {"LEFT": across, "RIGHT": across, "TOP": down, "BOTTOM": down}
    return [(f"{side}PADDING", *ALL_CELLS, points) for side, points in sides.items()]


def _table_style(numeric: Sequence[bool], rules: Sequence[int]) -> list[Any]:
    dark, light = HexColor(INK.text), HexColor(INK.rule)
    return [
        ("FONT", *ALL_CELLS, REGULAR, _CELL_SIZE, 11),
        ("TEXTCOLOR", *ALL_CELLS, dark),
        ("VALIGN", *ALL_CELLS, "TOP"),
        ("VALIGN", (0, 0), (-1, 0), "BOTTOM"),
        *padding(_PADDING, 2),
        *(("LEFTPADDING", (n, 0), (n, -1), _PADDING + _GUTTER) for n in _after_figures(numeric)),
        *(("ALIGN", (n, 0), (n, -1), "RIGHT") for n, right in enumerate(numeric) if right),
        ("LINEABOVE", (0, 0), (-1, 0), 0.8, dark),
        ("LINEBELOW", (0, 0), (-1, 0), 0.4, dark),
        ("LINEBELOW", (0, -1), (-1, -1), 0.8, dark),
        *(("LINEABOVE", (0, row), (-1, row), 0.4, light) for row in rules),
    ]


def _unbroken(section_starts: list[int], rows: int) -> list[Any]:
    """A page does not end inside a short section, nor just before the last row."""
    spans = [*pairwise([1, *section_starts, rows + 1]), (max(1, rows - 1), rows + 1)]
    return [("NOSPLIT", (0, a), (-1, b - 1)) for a, b in spans if 1 < b - a <= _SECTION_ROWS]


class _PrintedChart(Flowable):
    """The chart's canvas on a PDF page, whose y runs upwards."""

    ink = INK

    def __init__(self, chart: Chart, typesetter: Typesetter) -> None:
        super().__init__()
        self.chart, self.printable = chart, typesetter.printable
        self.width, self.height = typesetter.width, chart.height

    def draw(self) -> None:
        self.chart.draw(self, self.width)

    def width_of(self, text: str, bold: bool = False) -> float:
        return pdfmetrics.stringWidth(self.printable(text), BOLD if bold else REGULAR, FONT_SIZE)

    def text(self, x: float, middle: float, text: str, colour: str, bold: bool = False) -> None:
        self.canv.setFont(BOLD if bold else REGULAR, FONT_SIZE)
        self.canv.setFillColor(HexColor(colour))
        self.canv.drawString(x, self.height - middle - FONT_SIZE * 0.35, self.printable(text))

    def line(
        self, start: tuple[float, float], end: tuple[float, float], colour: str, width: float
    ) -> None:
        self.canv.setStrokeColor(HexColor(colour))
        self.canv.setLineWidth(width)
        self.canv.line(start[0], self.height - start[1], end[0], self.height - end[1])

    def box(self, x: float, y: float, width: float, height: float, colour: str) -> None:
        self.canv.setFillColor(HexColor(colour))
        self.canv.rect(x, self.height - y - height, width, height, stroke=0, fill=1)

    def dot(self, x: float, y: float, radius: float, colour: str) -> None:
        self.canv.setFillColor(HexColor(colour))
        self.canv.circle(x, self.height - y, radius, stroke=0, fill=1)
