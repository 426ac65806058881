"""The class as tiles, as large as the window allows."""

import math
from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from vaglio.domain.i18n import tr
from vaglio.domain.names import folded
from vaglio.domain.rounds import RaterStatus, Round
from vaglio.gui import theme
from vaglio.report import class_wording

_GAP, _PADDING = 6, 9
_LEAST_WIDTH, _LEAST_HEIGHT, _MOST_HEIGHT = 160, 46, 130
_SHAPE = 3.8  # A tile's width to its height.


def _time_left(rater: RaterStatus, round: Round) -> str:
    if not round.design.minutes or not rater.started or rater.handed_in:
        return ""
    limit = round.design.minutes + round.extra_minutes + rater.extra_minutes
    left = math.ceil(limit - rater.elapsed_minutes)
    return tr("{n} min left", n=left) if left > 0 else tr("Time is up")


class Tile(QAbstractButton):
    def __init__(self, parent: QWidget, rater: RaterStatus) -> None:
        super().__init__(parent)
        self.rater, self.state, self.time = rater, "", ""
        self.setAccessibleName(rater.rater)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_rater(self, rater: RaterStatus, round: Round) -> None:
        self.rater, self.time = rater, _time_left(rater, round)
        self.state = class_wording.progress(rater)
        self.setAccessibleDescription(f"{self.state} {self.time}")
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, colours, rater = QPainter(self), theme.colours(), self.rater
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        shape, ink = QRectF(self.rect()).adjusted(1, 1, -1, -1), colours.text
        edge = QPen(QColor(colours.accent if rater.started else colours.edge), 1.5)
        fill = colours.card
        if rater.handed_in:
            fill, ink = colours.accent, colours.on_accent
        elif rater.absent:
            fill, ink = colours.window, colours.muted
            edge.setStyle(Qt.PenStyle.DashLine)
        elif not rater.started:
            fill = colours.caution
        painter.setPen(edge)
        painter.setBrush(QColor(fill))
        painter.drawRoundedRect(shape, 5, 5)
        bar = max(5, self.height() // 10)
        if not rater.handed_in:
            done = shape.width() * rater.answered / rater.expected
            painter.fillRect(QRectF(1, shape.bottom() - bar, done, bar), QColor(colours.accent))
        painter.setPen(QColor(ink))
        self._write(painter, shape.adjusted(_PADDING, 1, -_PADDING, -bar))

    def _write(self, painter: QPainter, box: QRectF) -> None:
        left, right = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight
        middle, name = Qt.AlignmentFlag.AlignVCenter, self.rater.rater
        usual = round(min(box.height() * 0.48, box.width() / 8))
        top = QRectF(box.left(), box.top(), box.width(), box.height() * 0.57)
        below = box.adjusted(0, top.height(), 0, 0)
        painter.setFont(theme.font(round(usual * 0.76)))
        group = f"{self.rater.group} · " if self.rater.group else ""
        painter.drawText(below, left | middle, group + self.state)
        painter.drawText(below, right | middle, self.time)
        needed = QFontMetrics(theme.font(usual, bold=True)).horizontalAdvance(name)
        fitting = math.floor(usual * min(1, max(0.7, (box.width() - 4) / needed)))
        painter.setFont(theme.font(fitting, bold=True))
        shown = painter.fontMetrics().elidedText(
            name, Qt.TextElideMode.ElideMiddle, int(box.width())
        )
        painter.drawText(top, left | middle, shown)


class Tiles(QWidget):
    """In alphabetical order. It asks for height, and so scrolls, only when tiles get too small."""

    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("bare")
        self.tiles: dict[str, Tile] = {}

    def show_raters(self, raters: list[RaterStatus], round: Round) -> None:
        for name in self.tiles.keys() - {rater.rater for rater in raters}:
            self.tiles.pop(name).deleteLater()
        for rater in raters:
            if rater.rater not in self.tiles:
                tile = self.tiles[rater.rater] = Tile(self, rater)
                tile.clicked.connect(partial(self._choose, tile))
                tile.show()
            self.tiles[rater.rater].show_rater(rater, round)
        self._arrange()

    def in_order(self) -> list[Tile]:
        return [self.tiles[name] for name in sorted(self.tiles, key=folded)]

    def _choose(self, tile: Tile, *_: object) -> None:
        self.chosen.emit(tile)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        count, viewport = len(self.tiles), self.parentWidget()
        if not count or not viewport:
            return
        width, height = self.width() + _GAP, viewport.height() + _GAP

        def size(columns: int) -> float:
            tall = height / math.ceil(count / columns)
            return min(width / columns / _SHAPE, tall, _MOST_HEIGHT) * (tall >= _LEAST_HEIGHT)

        columns = max(range(max(1, width // _LEAST_WIDTH), 0, -1), key=size)
        rows = math.ceil(count / columns)
        across, down = width // columns, max(_LEAST_HEIGHT, min(height // rows, _MOST_HEIGHT))
        self.setMinimumHeight(rows * down - _GAP if rows * down > height else 0)
        for place, tile in enumerate(self.in_order()):
            line, column = divmod(place, columns)
            tile.setGeometry(column * across, line * down, across - _GAP, down - _GAP)
