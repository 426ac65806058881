"""Parts that make room for long words and large text."""

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt
from PySide6.QtWidgets import QFrame, QLabel, QLayout, QLayoutItem, QWidget

from vaglio.gui import theme
from vaglio.gui.widgets import STRETCH, column, framed, row, scrolling


class Flow(QLayout):
    """A row that carries on in further lines. What follows a STRETCH keeps to the right."""

    def __init__(self, *parts: QWidget | None, gap: int = 8) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._first_right = parts.index(STRETCH) if STRETCH in parts else len(parts)
        self._gap = gap
        self.setContentsMargins(0, 0, 0, 0)
        for part in filter(None, parts):
            self.addWidget(part)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((box.bottom() + 1 for _, box in self._places(width)), default=0)

    def sizeHint(self) -> QSize:
        size = QSize(0, 0)
        for item in self._items:
            size = size.expandedTo(item.sizeHint())
        return size

    def minimumSize(self) -> QSize:
        return self.sizeHint()

    def setGeometry(self, area: QRect) -> None:
        super().setGeometry(area)
        for item, box in self._places(area.width()):
            item.setGeometry(box.translated(area.topLeft()))

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        lines: list[dict[int, QSize]] = [{}]
        for number, item in enumerate(self._items):
            if not item.isEmpty():
                size = item.sizeHint()
                if lines[-1] and self._used(lines[-1]) + self._gap + size.width() > width:
                    lines.append({})
                lines[-1][number] = size
        places, top = [], 0
        for line in filter(None, lines):
            height, left = max(size.height() for size in line.values()), 0
            spare = max(0, width - self._used(line))
            for number, size in line.items():
                corner = QPoint(left + spare * (number >= self._first_right), top)
                places.append((self._items[number], QRect(corner, QSize(size.width(), height))))
                left += size.width() + self._gap
            top += height + self._gap
        return places

    def _used(self, line: dict[int, QSize]) -> int:
        return sum(size.width() + self._gap for size in line.values()) - self._gap


class CentredCard(QFrame):
    """It widens with its text, and scrolls if it is too high for the window."""

    def __init__(self, content: QLayout, width: int) -> None:
        super().__init__()
        self._card, self._width = framed(content), width
        across = row(STRETCH, self._card, STRETCH, gap=0)
        across.setStretch(1, 1000)
        self.setLayout(column(scrolling(framed(column(STRETCH, across, STRETCH, gap=0), "bare"))))
        self._card.setMaximumWidth(width)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._card.setMaximumWidth(self._width * max(14, self.font().pixelSize()) // 14)


class SteadyLabel(QLabel):
    """As wide as the widest of some texts, so that a change of text lays nothing out again."""

    def __init__(self, *widest: str, size: int = 14, bold: bool = False, spare: int = 4) -> None:
        super().__init__()
        self._widest, self._spare = widest, spare
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setFont(theme.font(size, bold=bold))
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit()

    def _fit(self) -> None:
        metrics = self.fontMetrics()
        width = max(map(metrics.horizontalAdvance, self._widest))
        self.setFixedSize(width + self._spare, metrics.height() + self._spare)
