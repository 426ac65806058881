"""The editor's own fields. Each reports an edit as it is made."""

import math
from collections.abc import Callable

from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QLayout,
    QLineEdit,
    QSpinBox,
    QTextEdit,
    QWidget,
)

from vaglio.domain.i18n import tr
from vaglio.gui import theme
from vaglio.gui.widgets import Button, Part, column, framed, label, literal, row, typed_text

Typed = Callable[[str, QWidget], object]
"""It is given the text, and the field, so that one field's typing can be undone as one."""

NUMBER_WIDTH = 64
_UP = ((-4, 2, 0, -2), (0, -2, 4, 2))
_DOWN = ((-4, -2, 0, 2), (0, 2, 4, -2))
_CROSS = ((-4, -4, 4, 4), (-4, 4, 4, -4))


def lines_of(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split("\n"))))


def line(name: str, text: str, typed: Typed, hint: str = "") -> QLineEdit:
    field = QLineEdit(text, placeholderText=hint or name)
    field.setAccessibleName(name)
    field.setCursorPosition(0)
    field.textChanged.connect(lambda text: typed(text.strip(), field))
    return field


class Paragraphs(QTextEdit):
    """Plain text, as high as it needs, so that only the form scrolls."""

    def __init__(self, name: str, text: str, typed: Typed, hint: str = "", lines: int = 1) -> None:
        super().__init__(acceptRichText=False, tabChangesFocus=True, placeholderText=hint or name)
        self._lines = lines
        self.setAccessibleName(name)
        colours = theme.colours()
        self.setStyleSheet(
            f"QTextEdit {{ background: {colours.card}; border: 1px solid {colours.rule};"
            f" border-radius: 5px; padding: 2px 3px; }}"
            f" QTextEdit:focus {{ border-color: {colours.accent}; }}"
        )
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setPlainText(text)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self.textChanged.connect(lambda: typed(typed_text(self).strip(), self))
        self._fit()

    def _fit(self) -> None:
        least = self._lines * self.fontMetrics().lineSpacing() + 8
        self.setFixedHeight(math.ceil(max(self.document().size().height(), least)) + 6)


class Number(QSpinBox):
    def __init__(
        self, name: str, value: int, ends: tuple[int, int], typed: Callable[[int, QWidget], object]
    ) -> None:
        super().__init__(minimum=ends[0], maximum=ends[1], value=value)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFixedWidth(NUMBER_WIDTH)
        self.valueChanged.connect(lambda value: typed(value, self))

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling past it must not change it."""
        event.ignore()


def tick(name: str, checked: bool, toggled: Callable[[bool], object]) -> QCheckBox:
    box = QCheckBox(literal(name))
    box.setAccessibleName(name)
    box.setChecked(checked)
    box.toggled.connect(lambda on: toggled(on))
    return box


class SignButton(Button):
    """Its sign is drawn, since the bundled font has no arrows."""

    def __init__(
        self, name: str, strokes: tuple[tuple[int, ...], ...], action: Callable[[], object]
    ) -> None:
        super().__init__("", action, "quiet")
        self._strokes = strokes
        self.setAccessibleName(name)
        self.setToolTip(name)
        self.setFixedSize(24, 28)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        painter, colours = QPainter(self), theme.colours()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        colour = QColor(colours.muted if self.isEnabled() else colours.rule)
        painter.setPen(QPen(colour, 1.7, c=Qt.PenCapStyle.RoundCap))
        painter.translate(self.width() / 2, self.height() / 2)
        painter.drawLines([QLineF(*stroke) for stroke in self._strokes])


def movers(name: str, move: Callable[[int], object]) -> tuple[SignButton, SignButton]:
    return (
        SignButton(tr("Move up: {name}", name=name), _UP, lambda: move(-1)),
        SignButton(tr("Move down: {name}", name=name), _DOWN, lambda: move(1)),
    )


def remover(name: str, remove: Callable[[], object]) -> SignButton:
    return SignButton(tr("Remove: {name}", name=name), _CROSS, remove)


def badge(text: str) -> QWidget:
    made = label(text, bold=True, muted=True, wrap=False)
    made.setAlignment(Qt.AlignmentFlag.AlignCenter)
    made.setMinimumWidth(22)
    made.setFixedHeight(32)
    return made


def entry(lead: QWidget, body: QLayout, *after: QWidget) -> QBoxLayout:
    """One of a list: its number, its fields and its buttons."""
    buttons = row(*after, gap=0)
    buttons.setContentsMargins(0, 2, 0, 0)
    buttons.setAlignment(Qt.AlignmentFlag.AlignTop)
    layout = row(lead, body, buttons, gap=5)
    layout.setStretch(1, 1)
    layout.setAlignment(lead, Qt.AlignmentFlag.AlignTop)
    return layout


def section(name: str, hint: str, *parts: Part) -> QWidget:
    notes = [label(hint, 13, muted=True)] if hint else []
    heading = column(label(name, 15, bold=True), *notes, gap=2)
    return framed(column(heading, *parts, gap=8), "bare")


def adder(text: str, add: Callable[[], object], *, allowed: bool) -> Button:
    button = Button(text, add)
    button.setAccessibleName(text)
    button.setEnabled(allowed)
    return button
