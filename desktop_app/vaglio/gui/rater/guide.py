"""The focused criterion's question, level descriptions and guidance."""

import math
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPalette,
    QPixmap,
    QResizeEvent,
    QTextLayout,
)
from PySide6.QtWidgets import QWidget

from vaglio.domain.grid import Criterion, Grid
from vaglio.domain.i18n import tr
from vaglio.gui import theme
from vaglio.gui.instructions import how_to_score, option_lead
from vaglio.gui.rater.keys import key_picture
from vaglio.gui.rater.wrapping import wrapped

_BULLET = "•"


class _Passage(NamedTuple):
    """A level has its digit and code; a point of guidance has a bullet for a sign."""

    box: QRect
    text: QTextLayout
    indent: int
    words: str
    sign: str = ""
    code: str | None = None


def _passages(criterion: Criterion, reminder: str, pixels: int, width: int) -> list[_Passage]:
    passages: list[_Passage] = []

    def add(
        lead: str, text: str, indent: int, gap: int, sign: str = "", code: str | None = None
    ) -> None:
        layout, height = wrapped(lead, text, pixels, width - indent, 1.22)
        top = passages[-1].box.bottom() + 1 if passages else 0
        words = f"{sign}: " * (code is not None) + lead + text
        box = QRect(0, top, width, height + gap)
        passages.append(_Passage(box, layout, indent, words, sign, code))

    add(criterion.question or criterion.label, "", 2, 7)
    if criterion.range:
        add("", how_to_score(criterion.range), 2, 7)
    indent = math.ceil(pixels * (3.2 if criterion.range else 2.2))
    for option, digit in zip(criterion.worded, criterion.digits, strict=True):
        add(option_lead(option, digit), option.description, indent, 6, digit, option.code)
    for rule in criterion.rules:
        add(tr("Rule.") + " ", rule, 2, 4)
    for point in filter(None, [*criterion.guidance, reminder]):
        add("", point, pixels + 1, 3, _BULLET)
    return passages


class Guide(QWidget):
    """One widget that lays each criterion out once, since it changes with every key.

    A click on a level gives it as the answer.
    """

    answered = Signal(str, str)

    def __init__(self, grid: Grid, pixels: int) -> None:
        super().__init__()
        self._first, self._grid, self._pixels = grid, grid, pixels
        self._key = grid.criteria[0].key
        self._chosen: str | None = None
        self._hovered: str | None = None
        self._laid_out: dict[str, list[_Passage]] = {}
        self._opening: tuple[object, QPixmap] | None = None
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setMouseTracking(True)

    @property
    def passages(self) -> list[_Passage]:
        if self._key not in self._laid_out:
            criterion, reminder = self._grid.criterion(self._key), self._grid.reminder
            self._laid_out[self._key] = _passages(criterion, reminder, self._pixels, self.width())
        return self._laid_out[self._key]

    def in_words(self, *, with_guidance: bool) -> str:
        """For a screen reader."""
        return "\n".join(
            each.words for each in self.passages if with_guidance or each.sign != _BULLET
        )

    def set_size(self, pixels: int) -> None:
        self._pixels = pixels
        self._laid_out.clear()
        self._refit()

    def add_rules(self, key: str, rules: list[str]) -> None:
        """An arbiter's own, after those of earlier rounds."""
        known = self._first.criterion(key).rules
        merged = tuple(dict.fromkeys([*known, *rules]))
        if merged != self._grid.criterion(key).rules:
            others = {criterion.key: criterion.rules for criterion in self._grid.criteria}
            self._grid = self._grid.with_rules(others | {key: merged})
            self._laid_out.pop(key, None)

    def show_criterion(self, key: str, chosen: str | None) -> None:
        self._key, self._chosen, self._hovered = key, chosen, None
        self._refit()

    def _refit(self) -> None:
        """It asks for height only when it lacks some, which is what makes it scroll."""
        needed, viewport = self.passages[-1].box.bottom(), self.parentWidget()
        self.setMinimumHeight(needed if viewport and needed > viewport.height() else 0)
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._laid_out.clear()
        self._refit()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        if (self._key, self._chosen, self._hovered) == (self._grid.criteria[0].key, None, None):
            painter.drawPixmap(0, 0, self._opening_picture())
        else:
            self._draw(painter)

    def _opening_picture(self) -> QPixmap:
        """Every new item opens on the first criterion, so that one is drawn only once."""
        state = self.passages, theme.colours(), self.devicePixelRatio()
        if not self._opening or self._opening[0] != state:
            size = QSize(self.width(), self.passages[-1].box.bottom() + 4)
            picture = QPixmap(size * self.devicePixelRatio())
            picture.setDevicePixelRatio(self.devicePixelRatio())
            picture.fill(QColor(theme.colours().card))
            with QPainter(picture) as painter:
                self._draw(painter)
            self._opening = state, picture
        return self._opening[1]

    def _draw(self, painter: QPainter) -> None:
        colours = theme.colours()
        for box, text, indent, _, sign, code in self.passages:
            if code is not None:
                chosen, hovered = code == self._chosen, code == self._hovered
                if chosen or hovered:
                    painter.fillRect(box, QColor(colours.tint))
                size = indent - 9, round(self._pixels * 1.22) + 3
                painter.drawPixmap(
                    2, box.top() + 1, key_picture(self, sign, size, self._pixels, chosen, hovered)
                )
            painter.setPen(QColor(colours.muted if sign and code is None else colours.text))
            if sign and code is None:
                painter.setFont(theme.font(self._pixels))
                painter.drawText(QPointF(3, box.top() + 3 + text.lineAt(0).ascent()), sign)
            text.draw(painter, QPointF(indent, box.top() + 3))

    def _level_at(self, event: QMouseEvent) -> str | None:
        point = event.position().toPoint()
        return next((each.code for each in self.passages if each.box.contains(point)), None)

    def _hover(self, code: str | None) -> None:
        if code != self._hovered:
            self._hovered = code
            self.setCursor(
                Qt.CursorShape.PointingHandCursor if code else Qt.CursorShape.ArrowCursor
            )
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self._level_at(event))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (code := self._level_at(event)):
            self.answered.emit(self._key, code)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Its second half would answer the next criterion."""
