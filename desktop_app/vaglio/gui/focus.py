"""The keyboard's focus: showing it, and moving it in reading order."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QFormLayout,
    QLayout,
    QLineEdit,
    QScrollArea,
    QTabBar,
    QWidget,
)

FIELDS = QAbstractScrollArea | QAbstractSpinBox | QComboBox | QLineEdit
_CONTROLS = FIELDS | QAbstractButton | QTabBar


class Ring(QWidget):
    """It lies over a control. Its two colours make it show on any fill."""

    def __init__(self, control: QWidget) -> None:
        super().__init__(control)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.resize(control.size())
        control.installEventFilter(self)
        if isinstance(control, QTabBar):
            control.currentChanged.connect(self.update)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self.resize(watched.size())
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        control, palette = self.parentWidget(), QApplication.palette()
        area = QRectF(self.rect())
        if isinstance(control, QTabBar):
            area = QRectF(control.tabRect(control.currentIndex()))
        # The accent is already the fill of some buttons.
        outer = palette.text() if isinstance(control, QAbstractButton) else palette.accent()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for brush, inset, width in ((palette.base(), 2.5, 1), (outer, 1, 2)):
                painter.setPen(QPen(brush, width))
                painter.drawRoundedRect(area.adjusted(inset, inset, -inset, -inset), 4, 4)


def move_ring(old: QWidget | None, new: QWidget | None) -> None:
    """A click needs no ring, and a page that takes the keys itself marks its own place."""
    for ring in _rings(old):
        ring.hide()
    if not new or QApplication.mouseButtons() or QApplication.activePopupWidget():
        return
    if isinstance(new, _CONTROLS) or new.focusPolicy() == Qt.FocusPolicy.TabFocus:
        ring = next(_rings(new), None) or Ring(new)
        ring.raise_()
        ring.show()


def _rings(control: QWidget | None) -> Iterator[Ring]:
    return (child for child in (control.children() if control else ()) if isinstance(child, Ring))


def reading_order(part: QWidget | QLayout) -> Iterator[QWidget]:
    """The widgets of a layout, and of the layouts and scroll areas within it."""
    if isinstance(part, QWidget):
        yield part
        if inside := part.widget() if isinstance(part, QScrollArea) else part.layout():
            yield from reading_order(inside)
        return
    places = list(range(part.count()))
    if isinstance(part, QFormLayout):  # It counts a row that was inserted later as its last.
        places.sort(key=lambda place: part.getItemPosition(place)[0])  # type: ignore[index]
    for item in filter(None, map(part.itemAt, places)):
        if child := item.widget() or item.layout():
            yield from reading_order(child)


def stops(part: QWidget | QLayout) -> list[QWidget]:
    """Where Tab can stop, once they are shown and enabled."""
    return [each for each in reading_order(part) if each.focusPolicy() & Qt.FocusPolicy.TabFocus]


def set_order(controls: list[QWidget]) -> None:
    """Tab follows this order. Qt would put whatever was added later at the end."""
    for first, second in pairwise(controls):
        QWidget.setTabOrder(first, second)


def reveal(control: QWidget) -> None:
    """Scroll to it, or in a table to its current cell."""
    around = control.parentWidget()
    while around and not around.isWindow():
        if isinstance(around, QScrollArea):
            around.ensureWidgetVisible(control, 0, 30)
        around = around.parentWidget()
