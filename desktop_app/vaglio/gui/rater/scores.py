"""A score's row: a slider that shows no value until it is given one, by mouse or by digits."""

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from vaglio.domain.grid import SKIP_KEY, Criterion, Range
from vaglio.gui import theme
from vaglio.gui.rater.criteria import CriterionRow, OptionButton
from vaglio.gui.rater.keys import key_picture

_TRACK_IN_LETTERS, _SHORTEST_TRACK = 13, 6


class Slider(QWidget):
    """Qt's own always has a handle somewhere, which would suggest an answer."""

    chosen = Signal(int)

    def __init__(self, scores: Range) -> None:
        super().__init__()
        self._scores = scores
        self.value: int | None = None
        self.typed = ""
        self._pointed: int | None = None  # Under the mouse.
        self._dragging = False
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def show_value(self, value: int | None, typed: str) -> None:
        if (value, typed) != (self.value, self.typed):
            self.value, self.typed = value, typed
            self.setAccessibleDescription("" if value is None else str(value))
            self.update()

    @property
    def _box_width(self) -> int:
        return 3 * self.font().pixelSize()

    @property
    def _ends(self) -> tuple[float, float]:
        radius = self.font().pixelSize() / 2 + 2
        return radius, max(radius + 1, self.width() - self._box_width - radius - 2)

    def x_of(self, value: float) -> float:
        (left, right), scores = self._ends, self._scores
        return left + (right - left) * (value - scores.low) / (scores.high - scores.low)

    def _point_at(self, event: QMouseEvent) -> None:
        (left, right), scores, x = self._ends, self._scores, event.position().x()
        share = max(0, min((x - left) / (right - left), 1))
        on_track = self._dragging or x < self.width() - self._box_width
        self._pointed = round(scores.low + share * (scores.high - scores.low)) if on_track else None
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._point_at(event)
        self._dragging = self._pointed is not None and event.button() == Qt.MouseButton.LeftButton
        event.setAccepted(self._dragging)  # A click on the number only moves the focus here.

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._dragging and self._pointed is not None:
            self._dragging = False
            self.chosen.emit(self._pointed)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, colours, pixels = QPainter(self), theme.colours(), self.font().pixelSize()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        value, middle = self._pointed if self._dragging else self.value, self.height() / 2

        def stroke(start: QPointF, end: QPointF, colour: str, width: float) -> None:
            painter.setPen(QPen(QColor(colour), width, c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(start, end)

        left, right = (QPointF(x, middle) for x in self._ends)
        stroke(left, right, colours.muted, 1.5)
        for anchor in self._scores.anchors:
            x = self.x_of(anchor.number or 0)
            stroke(QPointF(x, middle - 5), QPointF(x, middle + 5), colours.muted, 1)
        if value is not None:
            handle = QPointF(self.x_of(value), middle)
            stroke(left, handle, colours.accent, 4)
            painter.setPen(QPen(QColor(colours.card), 1.5))
            painter.setBrush(QColor(colours.accent))
            painter.drawEllipse(handle, pixels / 2, pixels / 2)
        text = f"{self.typed}_" if self.typed else "" if value is None else str(value)
        is_given = value is not None and not self.typed
        size = self._box_width, self.height()
        box = key_picture(self, text, size, pixels, is_given, bool(self.typed))
        painter.drawPixmap(self.width() - self._box_width, 0, box)


class ScoreRow(CriterionRow):
    """Digits gather in `typed` until no further one could follow, or the rater moves on."""

    def __init__(self, criterion: Criterion, scores: Range) -> None:
        self.slider, self._scores = Slider(scores), scores
        skips = (OptionButton(skip, SKIP_KEY) for skip in criterion.skips)
        super().__init__(criterion, self.slider, *skips)
        self.slider.setAccessibleName(criterion.label)
        self.slider.chosen.connect(lambda value: self.answered.emit(criterion.key, str(value)))
        for button in self.buttons:
            button.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)
        self._layout.setStretch(0, 1)

    @property
    def typed(self) -> str:
        return self.slider.typed

    def retype(self, typed: str) -> None:
        self.slider.show_value(self.slider.value, typed)

    def take_typed(self) -> str | None:
        """The code of the number typed so far, if it is in the range."""
        code = self.typed and str(int(self.typed))
        self.retype("")
        return code if code in self.criterion.numbers else None

    def type_sign(self, sign: str) -> None:
        """Two digits make a number, as in “07”, except that “10” waits to become “100”."""
        if sign.upper() == SKIP_KEY:
            for button in self.buttons:
                button.click()
            return
        typed, codes = self.typed + sign, self.criterion.numbers
        width = min(2, len(str(self._scores.high)))
        spellings = {*codes, *(code.zfill(width) for code in codes)}
        if any(each.startswith(typed) and each != typed for each in spellings):
            self.retype(typed)
        elif typed in spellings:
            self.answered.emit(self.criterion.key, str(int(typed)))

    def _skip_width(self, face: str) -> int:
        return QFontMetrics(theme.font(self._pixels, bold=True)).horizontalAdvance(face) + 16

    @property
    def _width_without_skip(self) -> int:
        return self._layout.contentsMargins().left() + (_TRACK_IN_LETTERS + 3) * self._pixels

    @property
    def width_for_labels(self) -> int:
        return self._width_without_skip + sum(self._skip_width(SKIP_KEY) for _ in self.buttons)

    @property
    def least_width(self) -> int:
        return self.width_for_labels - (_TRACK_IN_LETTERS - _SHORTEST_TRACK) * self._pixels

    def _fit(self) -> None:
        room = self.width() - self._width_without_skip
        for button in self.buttons:
            fitting = (face for face in button.faces if self._skip_width(face) <= room)
            button.face = next(fitting, SKIP_KEY)
            button.setFixedWidth(self._skip_width(button.face))

    def show_state(self, code: str | None, focused: bool) -> None:
        super().show_state(code, focused)
        is_score = code is not None and not self.criterion.option(code).outcome
        self.slider.show_value(int(code) if code and is_score else None, self.typed)
