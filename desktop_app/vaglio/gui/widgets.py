"""Small parts of both windows. Whatever text they are given is shown as plain text."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent, QPalette
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QWidget,
)

from vaglio.gui import theme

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

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._repeats:
            super().mouseDoubleClickEvent(event)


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
    area.viewport().setObjectName("bare")
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    if content:
        area.setWidget(content)
    return area


def restyle(widget: QWidget, look: str) -> None:
    if widget.objectName() != look:
        widget.setObjectName(look)
        widget.style().polish(widget)
        widget.update()


class Notice(QFrame):
    """A message in a band of colour: "info", "caution" or "danger". Hidden while empty."""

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
        self.message.setText(text)
        restyle(self, look)
        if not text or self.parent():
            self.setVisible(bool(text))
