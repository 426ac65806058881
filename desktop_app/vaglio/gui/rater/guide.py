"""The focused criterion's question, level descriptions and guidance."""

import math

from PySide6.QtCore import QPointF, QRectF, QSize, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QTextCharFormat, QTextLayout
from PySide6.QtWidgets import QSizePolicy, QWidget

from vaglio.domain.grid import Criterion, Option
from vaglio.gui import theme
from vaglio.gui.rater.criteria import Choice
from vaglio.gui.widgets import STRETCH, column


class _Wrapped:
    """Plain text after a bold lead, laid out once for each width: painting it is then quick."""

    def __init__(self, lead: str, text: str, pixels: int) -> None:
        self._layout = QTextLayout((lead + text).replace("\n", "\u2028"), theme.font(pixels))
        self._layout.setCacheEnabled(True)
        bold = QTextLayout.FormatRange()
        bold.start, bold.length = 0, len(lead.encode("utf-16-le")) // 2
        look = QTextCharFormat()
        look.setFont(theme.font(pixels, bold=True))
        bold.format = look
        self._layout.setFormats([bold])
        self._leading, self._width, self._height = round(pixels * 1.22), 0, 0

    def height_at(self, width: int) -> int:
        if width != self._width:
            self._width, self._height = width, 0
            self._layout.beginLayout()
            while (line := self._layout.createLine()).isValid():
                line.setLineWidth(width)
                line.setPosition(QPointF(0, self._height))
                self._height += self._leading
            self._layout.endLayout()
        return self._height

    def draw(self, painter: QPainter, x: int, y: int, width: int, colour: str) -> None:
        self.height_at(width)
        painter.setPen(QColor(colour))
        self._layout.draw(painter, QPointF(x, y))


def _wrapping(widget: QWidget) -> None:
    policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    policy.setHeightForWidth(True)
    widget.setSizePolicy(policy)


class _Level(Choice):
    def __init__(self, option: Option, digit: str, pixels: int) -> None:
        super().__init__(option)
        lead = f"{option.label}. " if option.description else option.label
        self._digit, self._text = digit, _Wrapped(lead, option.description, pixels)
        self._indent = math.ceil(pixels * 2.2)
        self.setFont(theme.font(pixels))
        self.setAccessibleDescription(option.description)
        _wrapping(self)

    def heightForWidth(self, width: int) -> int:
        return self._text.height_at(width - self._indent) + 6

    def sizeHint(self) -> QSize:
        return QSize(100, self._indent - 6)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, colours = QPainter(self), theme.colours()
        if self.is_chosen or self.underMouse():
            painter.fillRect(self.rect(), QColor(colours.tint))
        self._text.draw(painter, self._indent, 3, self.width() - self._indent, colours.text)
        self.paint_key(painter, QRectF(2, 1, self._indent - 9, self._indent - 10), self._digit)


class _Passage(QWidget):
    def __init__(self, lead: str, text: str, pixels: int, *, bullet: bool = False) -> None:
        super().__init__()
        self._text, self._indent = _Wrapped(lead, text, pixels), 14 if bullet else 2
        self._bullet = _Wrapped("", "•", pixels) if bullet else None
        self.setAccessibleName(lead + text)
        _wrapping(self)

    def heightForWidth(self, width: int) -> int:
        return self._text.height_at(width - self._indent) + 3

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, colours = QPainter(self), theme.colours()
        colour = colours.muted if self._bullet else colours.text
        self._text.draw(painter, self._indent, 1, self.width() - self._indent, colour)
        if self._bullet:
            self._bullet.draw(painter, 3, 1, 20, colour)


class Guide(QWidget):
    """A click on a level gives it as the answer."""

    answered = Signal(str, str)

    def __init__(self, criterion: Criterion, reminder: str, pixels: int) -> None:
        super().__init__()
        pairs = zip(criterion.options, criterion.digits, strict=True)
        self.levels = [_Level(option, digit, pixels) for option, digit in pairs]
        for level in self.levels:
            code = level.option.code
            level.clicked.connect(
                lambda _=False, code=code: self.answered.emit(criterion.key, code)
            )
        notes = [*criterion.guidance, *filter(None, [reminder])]
        question = _Passage(criterion.question or criterion.label, "", pixels)
        points = (_Passage("", note, pixels, bullet=True) for note in notes)
        self.setLayout(
            column(question, column(*self.levels, gap=0), column(*points, gap=0), STRETCH, gap=4)
        )

    def show_answer(self, code: str | None) -> None:
        for level in self.levels:
            level.mark(code)
