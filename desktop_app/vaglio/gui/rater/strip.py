"""Progress through the items, which is also the way to jump between them."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from vaglio.actions.rating import RaterSession
from vaglio.domain.i18n import tr
from vaglio.gui import theme

_DOT, _WIDEST, _NARROWEST = 12, 22, 16
_SLICES = 60


class ProgressStrip(QWidget):
    """A dot for each item, empty, half or full. Many items become slices of a bar."""

    chosen = Signal(int)

    def __init__(self, session: RaterSession) -> None:
        super().__init__()
        self._session = session
        self._asked = [len(task.criteria) for task in session.tasks]
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setToolTip(tr("Click to go to an item"))
        self.setAccessibleName(tr("Progress"))

    def sizeHint(self) -> QSize:
        return QSize(120, 28)

    def _cells(self) -> tuple[Sequence[range], float]:
        """The items that each cell stands for, and a cell's width."""
        items = len(self._asked)
        cells = items if items * _NARROWEST <= self.width() else min(items, _SLICES)
        spans = [range(n * items // cells, (n + 1) * items // cells) for n in range(cells)]
        return spans, min(_WIDEST, self.width() / cells)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, colours = QPainter(self), theme.colours()
        accent, rule = QColor(colours.accent), QColor(colours.rule)
        spans, width = self._cells()
        dots = len(spans) == len(self._asked) and width >= _NARROWEST
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, dots)
        for number, span in enumerate(spans):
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
        spans, width = self._cells()
        if 0 <= (cell := int(event.position().x() / width)) < len(spans):
            unfinished = (item for item in spans[cell] if self._session.unanswered[item])
            self.chosen.emit(next(unfinished, spans[cell].start))
