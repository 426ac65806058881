"""How a class answered one criterion, large enough for a projector."""

from collections import Counter
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from vaglio.domain.grid import Criterion, Option
from vaglio.domain.i18n import labelled, tr
from vaglio.gui import theme

Align = Qt.AlignmentFlag
_BINS, _NAME_HEIGHT, _MOST_HEIGHT = 10, 22, 118


class _Bar(NamedTuple):
    name: str
    codes: list[str]
    votes: int


def _name(criterion: Criterion, option: Option) -> str:
    """Led by the digit that records it."""
    digit = [] if criterion.range else [criterion.digits[criterion.codes.index(option.code)]]
    return " ".join(dict.fromkeys([*digit, option.short_name]))


def _bars(criterion: Criterion, votes: Mapping[str, int]) -> list[_Bar]:
    """A score's numbers are gathered into bands."""
    scale, counts = [option.code for option in criterion.scale], Counter(votes)
    if criterion.range and len(scale) > _BINS + 1:
        ends = [band * (len(scale) - 1) // _BINS for band in range(_BINS)] + [len(scale)]
        groups = [(f"{scale[a]}+", scale[a:b]) for a, b in pairwise(ends)]
    else:
        groups = [(_name(criterion, option), [option.code]) for option in criterion.scale]
    groups += [(_name(criterion, option), [option.code]) for option in criterion.skips]
    return [_Bar(name, codes, sum(counts[code] for code in codes)) for name, codes in groups]


class Spread(QWidget):
    """The criterion's name on the left, and a column for each option. A click agrees on one."""

    focused = Signal(str)
    chosen = Signal(str, str)

    def __init__(self, criterion: Criterion) -> None:
        super().__init__()
        self.criterion, self._bars = criterion, _bars(criterion, {})
        self._agreed: str | None = None
        self._is_focused = False
        self.setMinimumHeight(70)
        self.setMaximumHeight(_MOST_HEIGHT)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName(criterion.label)

    def show_votes(self, votes: Mapping[str, int], agreed: str | None, is_focused: bool) -> None:
        self._bars = _bars(self.criterion, votes)
        self._agreed, self._is_focused = agreed, is_focused
        counts = (labelled(bar.name, bar.votes) for bar in self._bars)
        self.setAccessibleDescription(", ".join(counts))
        self.update()

    def _cell(self, number: int) -> QRectF:
        left = 0.31 * self.width()
        width = (self.width() - left - 6) / len(self._bars)
        return QRectF(left + number * width + 2, 4, width - 4, self.height() - 8)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """The first click only brings the criterion up, so that pointing records nothing."""
        hit = [bar for n, bar in enumerate(self._bars) if self._cell(n).contains(event.position())]
        if self._is_focused and hit and len(hit[0].codes) == 1:
            self.chosen.emit(self.criterion.key, hit[0].codes[0])
        else:
            self.focused.emit(self.criterion.key)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, colours = QPainter(self), theme.colours()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self._is_focused:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.tint))
            painter.drawRoundedRect(self.rect(), 6, 6)
        agreed = self._agreed and self.criterion.option(self._agreed).short_name
        name = QRectF(10, 0, self._cell(0).left() - 14, self.height() - _NAME_HEIGHT * bool(agreed))
        painter.setPen(QColor(colours.text))
        painter.setFont(theme.font(17, bold=self._is_focused))
        painter.drawText(name, Align.AlignVCenter | Qt.TextFlag.TextWordWrap, self.criterion.label)
        if agreed:
            painter.setPen(QColor(colours.accent))
            painter.setFont(theme.font(15, bold=True))
            line = QRectF(10, name.bottom() - 6, name.width(), _NAME_HEIGHT)
            painter.drawText(line, Align.AlignVCenter, tr("Agreed: {answer}", answer=agreed))
        for number, bar in enumerate(self._bars):
            self._draw(painter, self._cell(number), bar)

    def _draw(self, painter: QPainter, cell: QRectF, bar: _Bar) -> None:
        colours, is_agreed = theme.colours(), self._agreed in bar.codes
        key = QRectF(cell.left(), cell.bottom() - _NAME_HEIGHT, cell.width(), _NAME_HEIGHT)
        share = bar.votes / max(1, *(each.votes for each in self._bars))
        height = share * (cell.height() - _NAME_HEIGHT - 21)
        top = key.top() - 2 - height
        painter.fillRect(
            QRectF(cell.left() + 3, top, cell.width() - 6, height), QColor(colours.muted)
        )
        painter.setPen(QColor(colours.text))
        painter.setFont(theme.font(16, bold=True))
        if bar.votes:
            painter.drawText(
                QRectF(cell.left(), top - 20, cell.width(), 20), Align.AlignCenter, str(bar.votes)
            )
        painter.setPen(QPen(QColor(colours.accent if is_agreed else colours.rule), 1))
        painter.setBrush(QColor(colours.accent if is_agreed else colours.card))
        painter.drawRoundedRect(key, 4, 4)
        painter.setPen(QColor(colours.on_accent if is_agreed else colours.text))
        is_roomy = len(self._bars) <= _BINS // 2 + 1 and max(len(b.name) for b in self._bars) < 7
        painter.setFont(theme.font(15 if is_roomy else 12, bold=is_agreed))
        text = painter.fontMetrics().elidedText(
            bar.name, Qt.TextElideMode.ElideRight, int(key.width())
        )
        painter.drawText(key, Align.AlignCenter, text)
