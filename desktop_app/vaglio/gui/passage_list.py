"""A list of what was noted on two texts: marks, titles or hints."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QListWidget

from vaglio.domain.grid import Grid
from vaglio.domain.marks import Mark, Passage, Texts, Title
from vaglio.gui import theme

_SHEET = "QListView::item { padding: 0 4px; }"
_HIGHEST = 100
_SIDES, _ABOVE_AND_BELOW = 32, 6  # Pixels around an entry's text, the scroll bar's included.


class Entry(NamedTuple):
    text: str
    passages: tuple[Passage, ...]
    own: Mark | Title | None = None  # What the reader may change.


def mark_entries(marks: Iterable[Mark], grid: Grid, texts: Texts) -> list[Entry]:
    """Other people's. A mark that several made is listed once, with their number."""
    return [
        Entry(mark.wording(grid, texts) + f" ×{times}" * (times > 1), (mark.passage,))
        for mark, times in Counter(marks).items()
    ]


class PassageList(QListWidget):
    """As high as its entries need, up to a few lines. Larger text gets no more room."""

    chosen = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.entries: Sequence[Entry] = ()
        self.setAccessibleName(name)
        self.setStyleSheet(_SHEET)
        self.setMaximumHeight(0)
        self.setWordWrap(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.currentRowChanged.connect(lambda: self.chosen.emit())

    @property
    def entry(self) -> Entry | None:
        return self.entries[self.currentRow()] if self.currentRow() >= 0 else None

    def show_entries(self, entries: Sequence[Entry], current: int = -1) -> None:
        self.blockSignals(True)
        if entries != self.entries:
            shown = self.verticalScrollBar().value()
            self.clear()
            self.entries = entries
            self.addItems([entry.text for entry in entries])
            self._fit()
            self.doItemsLayout()
            self.verticalScrollBar().setValue(shown)
        self.setCurrentRow(current)
        self.blockSignals(False)
        self.setHidden(not entries)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()
        self.scrollTo(self.currentIndex())

    def set_size(self, pixels: int) -> None:
        self.setFont(theme.font(pixels))
        self._fit()

    def _fit(self) -> None:
        """Qt's own heights for wrapped entries can be a line short."""
        metrics, heights = self.fontMetrics(), []
        room = QRect(0, 0, max(60, self.width() - _SIDES), 0)
        for row, entry in enumerate(self.entries):
            wrapped = metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, entry.text)
            heights.append(wrapped.height() + _ABOVE_AND_BELOW)
            self.item(row).setSizeHint(QSize(0, heights[-1]))
        self.setMaximumHeight(min(sum(heights), _HIGHEST) + 2 * self.frameWidth())

    def sizeHint(self) -> QSize:
        return QSize(0, self.maximumHeight())

    def minimumSizeHint(self) -> QSize:
        """Where room is short it gives way, down to one line."""
        return QSize(0, self.fontMetrics().lineSpacing() + _ABOVE_AND_BELOW)
