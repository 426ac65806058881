"""Progress through the items, which is also the way to jump between them."""

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from vaglio.actions.rating import RaterSession
from vaglio.domain.i18n import tr
from vaglio.gui import theme

_DOT, _WIDEST, _NARROWEST = 12, 22, 16
_SLICES, _THINNEST_SLICE = 60, 5


class ProgressStrip(QWidget):
    """A dot for each item, empty, half or full. Many items become slices of a bar."""

    chosen = Signal(int)

    def __init__(self, session: RaterSession) -> None:
        super().__init__()
        self._session = session
        self._asked = bytes(map(len, session.asked))
        self._shown = 0, -1  # The current item's cell, and how many answers it lacks.
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setToolTip(tr("Click to go to an item"))
        self.setAccessibleName(tr("Progress"))

    def sizeHint(self) -> QSize:
        return QSize(120, 28)

    def _cells(self) -> tuple[int, float]:
        """How many there are, and a cell's width."""
        items = len(self._asked)
        slices = min(items, _SLICES, max(1, self.width() // _THINNEST_SLICE))
        cells = items if items * _NARROWEST <= self.width() else slices
        return cells, min(_WIDEST, self.width() / cells)

    def _span(self, cell: int, cells: int) -> range:
        """The items that a cell stands for."""
        return range(cell * len(self._asked) // cells, (cell + 1) * len(self._asked) // cells)

    def follow(self) -> None:
        """Repaint only the current item's cell and the one before, if they have changed."""
        cells, width = self._cells()
        cell = ((self._session.position + 1) * cells - 1) // len(self._asked)
        span, before = self._span(cell, cells), self._shown
        self._shown = cell, sum(self._session.unanswered[span.start : span.stop])
        for each in {before[0], cell} if before != self._shown else ():
            self.update(QRectF(each * width, 0, width, self.height()).toAlignedRect())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.follow()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, colours = QPainter(self), theme.colours()
        accent, rule = QColor(colours.accent), QColor(colours.rule)
        (cells, width), area = self._cells(), event.rect()
        dots = cells == len(self._asked) and width >= _NARROWEST
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, dots)
        for number in range(int(area.left() / width), min(cells, int(area.right() / width) + 1)):
            span = self._span(number, cells)
            part = slice(span.start, span.stop)
            done = 1 - sum(self._session.unanswered[part]) / sum(self._asked[part])
            if dots:
                shape = QRectF((number + 0.5) * width - _DOT / 2, 7, _DOT, _DOT)
                painter.setPen(QPen(accent if done else QColor(colours.muted), 1.2))
                painter.setBrush(accent if done == 1 else Qt.BrushStyle.NoBrush)
                painter.drawEllipse(shape)
                if 0 < done < 1:
                    painter.setBrush(accent)
                    painter.drawPie(shape, 90 * 16, 180 * 16)
            else:
                shape = QRectF(number * width, 7, width - 1, _DOT)
                filled = _DOT if done == 1 else min(max(done * _DOT, 2), _DOT - 3) * (done > 0)
                painter.fillRect(shape, rule)
                painter.fillRect(shape.adjusted(0, _DOT - filled, 0, 0), accent)
            if self._session.position in span:
                painter.fillRect(QRectF(shape.left(), 23, shape.width(), 3), QColor(colours.text))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        cells, width = self._cells()
        if 0 <= (cell := int(event.position().x() / width)) < cells:
            span = self._span(cell, cells)
            self.chosen.emit(next((n for n in span if self._session.unanswered[n]), span.start))
