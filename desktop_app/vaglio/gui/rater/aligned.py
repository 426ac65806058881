"""A whole document beside its output, segment by segment. Only what shows is laid out."""

import math
import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple, cast

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextCharFormat,
    QTextLayout,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from vaglio.domain.marks import Side
from vaglio.domain.terms import Span
from vaglio.gui import theme
from vaglio.gui.rater.wrapping import from_utf16, utf16, wrapped
from vaglio.gui.shading import Positions

SOURCE, OUTPUT = Side
_PADDING, _LINE = 7, 1.4
_LAYOUTS_KEPT = 400

Marks = Callable[[int, int], list[Span]]
"""What to highlight in a segment, on one side."""
Looks = Callable[[int, int], Iterable[tuple[int, int, QTextCharFormat]]]


class Selection(NamedTuple):
    segment: int
    side: int
    anchor: int
    end: int


class AlignedTexts(QAbstractScrollArea):
    """The scroll bar runs over guessed heights, so no length of document delays it."""

    selected = Signal()
    clicked = Signal(QPoint)  # On the screen, where a click or a drag ended.
    all_wanted = Signal()  # A segment must show that `show_only` hides.

    def __init__(self, pixels: int) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.viewport().setCursor(Qt.CursorShape.IBeamCursor)
        self.bar, self.pixels = self.verticalScrollBar(), pixels
        self._layouts: dict[int, tuple[list[QTextLayout], int]] = {}
        self._tops = [0]
        self.show_segments([])

    def show_segments(self, segments: Sequence[tuple[str, str]], first: int = 0) -> None:
        self.segments, self.shown = segments, list(range(len(segments)))
        self.marks: Marks = lambda segment, side: []
        self.looks: Looks = lambda segment, side: []
        self._titles: Mapping[tuple[int, int], str] = {}
        self.selection: Selection | None = None
        self.current: int | None = None
        self._measure(first)

    def show_only(self, numbers: Sequence[int] | None) -> None:
        shown = list(range(len(self.segments)) if numbers is None else numbers)
        if shown != self.shown:
            reading, self.shown = self.first_segment(), shown
            self._measure(reading)

    def show_titles(self, titles: Mapping[tuple[int, int], str]) -> None:
        """By segment and side."""
        if titles != self._titles:
            self._titles, shown = titles, self.bar.value()
            self._measure(0)
            self.bar.setValue(shown)

    def _title_height(self, segment: int) -> int:
        has_title = any((segment, side) in self._titles for side in Side)
        return round(self.pixels * _LINE) * has_title

    def set_size(self, pixels: int) -> None:
        self.pixels = pixels
        self._measure(self.first_segment())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._measure(self.first_segment())

    def go_to(self, segment: int) -> None:
        self.current = segment
        whole = (n for n, top, height in self._visible() if 0 <= top <= self.height() - height)
        if segment not in whole:
            self._bring_up(segment, SOURCE, min(self.marks(segment, SOURCE), default=(0, 0))[0])
        self.viewport().update()

    def scroll_to(self, segment: int, side: int, offset: int) -> None:
        if segment not in self.shown:
            self.all_wanted.emit()
        line = self.line_at(segment, side, offset)
        if not line or not 0 <= line.top() <= self.viewport().height() - line.height():
            self._bring_up(segment, side, offset)

    def _bring_up(self, segment: int, side: int, offset: int) -> None:
        index, height = self.shown.index(segment), self._laid_out(segment)[1]
        start, following = self._tops[index : index + 2]
        down = round((following - start) * self._caret(segment, side, offset).y() / height)
        self.bar.setValue(start + down - self.height() // 4)

    def _caret(self, segment: int, side: int, offset: int) -> QPointF:
        position = utf16(self.segments[segment][side][:offset])
        line = self._laid_out(segment)[0][side].lineForTextPosition(position)
        if not line.isValid():
            return QPointF()
        return QPointF(cast(tuple[float, int], line.cursorToX(position))[0], line.y())

    def line_at(self, segment: int, side: int, offset: int) -> QRectF | None:
        """From that offset, one line high. None unless the segment is on screen."""
        for top in (top for number, top, _ in self._visible() if number == segment):
            corner = self._origin(segment, side, top) + self._caret(segment, side, offset)
            return QRectF(corner.x(), corner.y(), 1, self.pixels * _LINE)
        return None

    @property
    def selected_text(self) -> str:
        if not self.selection:
            return ""
        segment, side, *ends = self.selection
        return self.segments[segment][side][min(ends) : max(ends)]

    @property
    def gutter(self) -> int:
        """The width of the segments' numbers."""
        return max(44, 2 * self.pixels + 12)

    @property
    def _column(self) -> int:
        return max(60, (self.viewport().width() - self.gutter) // 2)

    def first_segment(self) -> int:
        index = bisect_right(self._tops, self.bar.value()) - 1
        return self.shown[min(index, len(self.shown) - 1)] if self.shown else 0

    def _measure(self, first_segment: int) -> None:
        self._layouts.clear()
        letter = QFontMetricsF(theme.font(self.pixels)).horizontalAdvance("Sentence ") / 9
        per_line, line = (self._column - 2 * _PADDING) / letter, round(self.pixels * _LINE)
        lengths = (max(map(len, self.segments[number])) for number in self.shown)
        guesses = (2 * _PADDING + line * math.ceil((n or 1) / per_line) for n in lengths)
        self._tops = list(accumulate(guesses, initial=0))
        self.bar.setRange(0, self._last_position())
        self.bar.setPageStep(round(0.85 * self.viewport().height()))
        self.bar.setSingleStep(line)
        self.bar.setValue(self._tops[bisect_right(self.shown, first_segment - 1)])
        self.viewport().update()

    def _last_position(self) -> int:
        """Where the last segment's end meets the bottom."""
        room = self.viewport().height()
        for index in reversed(range(len(self.shown))):
            height = self._laid_out(self.shown[index])[1]
            if height >= room:
                guessed = self._tops[index + 1] - self._tops[index]
                return self._tops[index] + math.ceil(guessed * (height - room) / height)
            room -= height
        return 0

    def _laid_out(self, segment: int) -> tuple[list[QTextLayout], int]:
        if segment not in self._layouts:
            if len(self._layouts) > _LAYOUTS_KEPT:
                self._layouts.clear()
            width = self._column - 2 * _PADDING
            sides = [wrapped("", t, self.pixels, width, _LINE) for t in self.segments[segment]]
            height = 2 * _PADDING + self._title_height(segment) + max(height for _, height in sides)
            self._layouts[segment] = [layout for layout, _ in sides], height
        return self._layouts[segment]

    def _visible(self) -> Iterator[tuple[int, int, int]]:
        """Each segment on screen, with its top and height."""
        first, top = bisect_right(self._tops, self.bar.value()) - 1, 0
        for index in range(first, len(self.shown)):
            height = self._laid_out(self.shown[index])[1]
            if index == first:
                start, following = self._tops[index : index + 2]
                top = -round(height * (self.bar.value() - start) / (following - start))
            if top > self.viewport().height():
                return
            yield self.shown[index], top, height
            top += height

    def _origin(self, segment: int, side: int, top: int) -> QPointF:
        left = self.gutter + side * self._column + _PADDING
        return QPointF(left, top + _PADDING + self._title_height(segment))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, colours, width = QPainter(self.viewport()), theme.colours(), self.width()
        for segment, top, height in self._visible():
            painter.setFont(theme.font(self.pixels * 6 // 7))
            if segment == self.current:
                painter.fillRect(0, top, width, height, QColor(colours.tint))
            painter.setPen(QColor(colours.rule))
            painter.drawLine(0, top, width, top)
            painter.setPen(QColor(colours.muted))
            number = QRectF(0, top + _PADDING + 1, self.gutter - 6, 2 * self.pixels)
            painter.drawText(number, Qt.AlignmentFlag.AlignRight, str(segment + 1))
            for side, layout in enumerate(self._laid_out(segment)[0]):
                origin = self._origin(segment, side, top)
                if title := self._titles.get((segment, side)):
                    self._paint_title(painter, title, origin)
                painter.setPen(QColor(colours.text))
                layout.draw(painter, origin, self._highlights(segment, side))

    def _paint_title(self, painter: QPainter, title: str, origin: QPointF) -> None:
        painter.setPen(QColor(theme.colours().accent))
        painter.setFont(theme.font(self.pixels - 1, bold=True))
        room = self._column - 2 * _PADDING
        shown = painter.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, room)
        painter.drawText(origin - QPointF(0, self.pixels / 2), shown)

    def _highlights(self, segment: int, side: int) -> list[QTextLayout.FormatRange]:
        colours, text = theme.colours(), self.segments[segment][side]
        spans = [(span, colours.marker, colours.text) for span in self.marks(segment, side)]
        if self.selection and self.selection[:2] == (segment, side):
            start, end = sorted(self.selection[2:])
            spans.append(((start, end), colours.accent, colours.on_accent))
        looks = list(self.looks(segment, side))
        for span, behind, ink in spans:
            looks.append((*span, look := QTextCharFormat()))
            look.setBackground(QColor(behind))
            look.setForeground(QColor(ink))
        ranges, in_qt = [], Positions(text if looks else "", joins=False).in_qt
        for start, end, look in looks:
            ranges.append(found := QTextLayout.FormatRange())
            found.start, found.length, found.format = in_qt(start), in_qt(end) - in_qt(start), look
        return ranges

    def _offset_at(self, point: QPointF, segment: int, side: int) -> int:
        top = next((top for number, top, _ in self._visible() if number == segment), 0)
        layout, point = self._laid_out(segment)[0][side], point - self._origin(segment, side, top)
        number = int(point.y() // round(self.pixels * _LINE))
        line = layout.lineAt(max(0, min(number, layout.lineCount() - 1)))
        return from_utf16(self.segments[segment][side], line.xToCursor(point.x()))

    def select(self, selection: Selection | None) -> None:
        self.selection = selection
        self.viewport().update()
        self.selected.emit()

    def place_at(self, point: QPointF) -> Selection | None:
        side = int(point.x() >= self.gutter + self._column)
        segment = next((n for n, top, height in self._visible() if point.y() < top + height), None)
        if segment is None:
            return None
        offset = self._offset_at(point, segment, side)
        return Selection(segment, side, offset, offset)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.select(self.place_at(event.position()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit(event.globalPosition().toPoint())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.selection and not event.buttons() & Qt.MouseButton.RightButton:
            end = self._offset_at(event.position(), *self.selection[:2])
            self.select(self.selection._replace(end=end))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)
        if self.selection:
            segment, side, offset, _ = self.selection
            words = (word.span() for word in re.finditer(r"\w+", self.segments[segment][side]))
            span = next((span for span in words if span[0] <= offset <= span[1]), (offset, offset))
            self.select(Selection(segment, side, *span))
