"""Small parts of both windows. Whatever text they are given is shown as plain text.

In a row or column, a bold or one-line label names the field that follows it.
"""

from collections.abc import Callable
from itertools import pairwise
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPalette, QShowEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QWidget,
)

from vaglio.gui import theme
from vaglio.gui.focus import FIELDS
from vaglio.gui.spoken import announce, caption

if TYPE_CHECKING:
    from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

STRETCH = None
Part = QWidget | QLayout | None


def label(
    text: str = "", size: int = 14, *, bold: bool = False, muted: bool = False, wrap: bool = True
) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setFont(theme.font(size, bold=bold))
    made.setWordWrap(wrap)
    made.setProperty("heading", size > 20)
    if muted:
        made.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    return made


def elided(text: str, width: int, *, bold: bool = False) -> QLabel:
    """One line, shortened to `width` pixels."""
    made = label(bold=bold, wrap=False)
    line = " ".join(text[:width].split())
    made.setText(made.fontMetrics().elidedText(line, Qt.TextElideMode.ElideRight, width))
    return made


def literal(text: str) -> str:
    """For a button, tab or menu, where & would mark a shortcut."""
    return text.replace("&", "&&")


class Button(QPushButton):
    """A double click counts once, unless it `repeats`. `look` is "primary", "quiet" or empty."""

    def __init__(
        self,
        text: str,
        action: Callable[[], object] | None = None,
        look: str = "",
        *,
        repeats: bool = False,
    ) -> None:
        super().__init__(literal(text))
        self._repeats = repeats
        self.setObjectName(look)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        if action:
            self.clicked.connect(lambda: action())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Qt leaves Enter to a dialog's default button, and elsewhere ignores it."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not event.isAutoRepeat():
            self.click()
        else:
            super().keyPressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._repeats:
            super().mouseDoubleClickEvent(event)


class MenuButton(Button):
    """Its menu is built when it is pressed."""

    def __init__(self, text: str, menu: Callable[[QWidget], QMenu]) -> None:
        super().__init__(text, self._open, "quiet")
        self._menu = menu

    def _open(self) -> None:
        self.opened = self._menu(self)
        self.opened.aboutToHide.connect(self.opened.deleteLater)
        self.opened.popup(self.mapToGlobal(self.rect().bottomLeft()))
        for action in self.opened.actions():
            if action.isChecked():
                self.opened.setActiveAction(action)


def _box(
    direction: QBoxLayout.Direction, parts: tuple[Part, ...], gap: int, margin: int
) -> QBoxLayout:
    layout = QBoxLayout(direction)
    layout.setSpacing(gap)
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is STRETCH:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    for words, field in pairwise(parts):
        is_caption = isinstance(words, QLabel) and (words.font().bold() or not words.wordWrap())
        if is_caption and isinstance(field, FIELDS):
            caption(cast(QLabel, words), field)
    return layout


def row(*parts: Part, gap: int = 8, margin: int = 0) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, parts, gap, margin)


def column(*parts: Part, gap: int = 8, margin: int = 0) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, parts, gap, margin)


def framed(layout: QLayout, look: str = "card") -> QFrame:
    frame = QFrame()
    frame.setObjectName(look)
    frame.setLayout(layout)
    return frame


def scrolling(content: QWidget | None = None) -> QScrollArea:
    area = QScrollArea()
    area.setObjectName("bare")
    viewport = QWidget()  # Asking for Qt's own would load many classes.
    viewport.setObjectName("bare")
    area.setViewport(viewport)
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    if content:
        area.setWidget(content)
    return area


def typed_text(field: "QPlainTextEdit | QTextEdit") -> str:
    """`toPlainText` would turn no-break spaces into ordinary ones."""
    return field.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")


def restyle(widget: QWidget, look: str) -> None:
    if widget.objectName() != look:
        widget.setObjectName(look)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().polish(widget)
            widget.update()


class Notice(QFrame):
    """A message in a band of colour: "info", "caution" or "danger". Hidden while empty.

    It is announced when it appears or changes.
    """

    def __init__(self, text: str = "", look: str = "info", *buttons: QPushButton) -> None:
        super().__init__()
        self.message = label()
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.message.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        layout = row(self.message, *buttons, margin=10)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.say(text, look)

    def say(self, text: str, look: str = "info") -> None:
        is_news = self.isVisible() and text != self.message.text()
        self.message.setText(text)
        restyle(self, look)
        if not text or self.parent():
            self.setVisible(bool(text))
        if is_news:
            self._announce()

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self._announce()

    def _announce(self) -> None:
        if text := self.message.text():
            announce(self, text, urgent=self.objectName() == "danger")
