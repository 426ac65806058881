"""Columns of lines that flow over A4 pages, in black and white.

reportlab's tables lay a cell out again for every page that it crosses. Here a text is wrapped once.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from reportlab.lib.pagesizes import A4
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from vaglio.report.typesetting import BOLD, REGULAR, Typesetter

MARGIN, TOP = 44, 56
WIDTH, HEIGHT = A4[0] - 2 * MARGIN, A4[1] - TOP - 38
_LEADING, _PARAGRAPH_GAP = 1.28, 0.35
_TEXTS_KEPT = 2_000


class Text(NamedTuple):
    """Positions are in points from the top left; `y` is the baseline."""

    x: float
    y: float
    text: str
    size: float
    bold: bool = False


class Stroke(NamedTuple):
    """A rectangle, or a rule if it has no height."""

    x: float
    y: float
    width: float
    height: float = 0
    weight: float = 0.8
    crossed: bool = False


Mark = Text | Stroke


class Band(NamedTuple):
    """What a page never ends inside."""

    height: float
    marks: Sequence[Mark] = ()


Block = Sequence[Sequence[Band]]
"""Columns that start level with each other."""

Page = list[tuple[float, Band]]


def height_of(blocks: Iterable[Block]) -> float:
    return sum(max(sum(band.height for band in column) for column in block) for block in blocks)


def joined(*columns: Sequence[Band], least: float = 0) -> Band:
    marks: list[Mark] = []
    for column in columns:
        top = 0.0
        for band in column:
            marks += [mark._replace(y=mark.y + top) for mark in band.marks]
            top += band.height
    return Band(max(least, height_of([columns])), marks)


class Setter:
    """A class reads the same texts, so each is wrapped once."""

    def __init__(self) -> None:
        self._typesetter = Typesetter(WIDTH)
        self._sign_width = cache(lambda sign, bold: stringWidth(sign, BOLD if bold else REGULAR, 1))
        self.lines = lru_cache(_TEXTS_KEPT)(self._lines)

    @property
    def unprintable(self) -> list[str]:
        return sorted(self._typesetter.unprintable)

    def _width(self, text: str, bold: bool) -> float:
        return float(sum(self._sign_width(sign, bold) for sign in text))

    def to_the_right(self, text: str, y: float, size: float, bold: bool = False) -> Text:
        text = self._typesetter.printable(text)
        return Text(WIDTH - size * self._width(text, bold), y, text, size, bold)

    def _lines(
        self, text: str, size: float, x: float = 0, width: float = WIDTH, bold: bool = False
    ) -> list[Band]:
        bands: list[Band] = []
        for paragraph in self._typesetter.printable(text.replace("\r\n", "\n")).split("\n"):
            if bands:
                bands.append(Band(size * _PARAGRAPH_GAP))
            if paragraph.strip():
                lines = self._wrapped(paragraph, width / size, bold)
                bands += [Band(size * _LEADING, [Text(x, size, t, size, bold)]) for t in lines]
        return bands

    def _wrapped(self, paragraph: str, room: float, bold: bool) -> Iterator[str]:
        """Lines end at a space, or inside a word that is wider than the column."""
        start, space, used = 0, -1, 0.0
        for place, sign in enumerate(paragraph):
            used += self._sign_width(sign, bold)
            if sign == " ":
                space = place
            elif used > room and place > start:
                end = space + 1 if space > start else place
                yield paragraph[start:end].rstrip(" ")
                start, used = end, self._width(paragraph[end : place + 1], bold)
        yield paragraph[start:]


class Flow:
    def __init__(self) -> None:
        self.pages: list[Page] = [[]]
        self._used = 0.0

    @property
    def room(self) -> float:
        return HEIGHT - self._used

    def new_page(self) -> None:
        if self.pages[-1]:
            self.pages.append([])
        self._used = 0

    def need(self, height: float) -> None:
        if height > self.room:
            self.new_page()

    def add(self, block: Block, resumed: Band | None = None) -> None:
        """`resumed` heads each further page."""
        placed = [0] * len(block)
        while True:
            start = self._used
            for number, column in enumerate(block):
                top = start
                while placed[number] < len(column):
                    band = column[placed[number]]
                    if top + band.height > HEIGHT and top > HEIGHT / 4:
                        break
                    self.pages[-1].append((top, band))
                    top, placed[number] = top + band.height, placed[number] + 1
                self._used = max(self._used, top)
            if placed == list(map(len, block)):
                return
            self.new_page()
            if resumed:
                self.add([[resumed]])


def draw(canvas: Canvas, page: Page) -> None:
    writer, font = canvas.beginText(), None
    for top, band in page:
        for mark in band.marks:
            x, y = MARGIN + mark.x, A4[1] - TOP - top - mark.y
            if isinstance(mark, Stroke):
                _stroke(canvas, x, y, mark)
                continue
            if font != (font := (BOLD if mark.bold else REGULAR, mark.size)):
                writer.setFont(*font)
            writer.setTextOrigin(x, y)
            writer.textLine(mark.text)
    canvas.drawText(writer)
    canvas.showPage()


def _stroke(canvas: Canvas, x: float, y: float, mark: Stroke) -> None:
    right, bottom = x + mark.width, y - mark.height
    canvas.setLineWidth(mark.weight)
    if not mark.height:
        canvas.line(x, y, right, y)
        return
    canvas.rect(x, bottom, mark.width, mark.height)
    if mark.crossed:
        canvas.lines([(x, y, right, bottom), (x, bottom, right, y)])
