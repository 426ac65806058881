"""One row for each criterion, with a button for each option."""

from html import escape

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFontMetrics,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractButton, QFrame, QSizePolicy, QWidget

from vaglio.domain.grid import Criterion, Option
from vaglio.domain.practice import Feedback
from vaglio.gui import theme
from vaglio.gui.rater.keys import key_picture
from vaglio.gui.widgets import literal, row

MARK_WIDTH = 16
_TICK, _CROSS = ((0, 0, 4, 4), (4, 4, 11, -5)), ((1, -4, 9, 4), (1, 4, 9, -4))


def _faces(option: Option, digit: str) -> list[str]:
    """From the most telling to the shortest. The guide below spells out a bare digit."""
    return (
        [option.code] * 3
        if option.code.isdecimal()
        else [f"{digit}  {option.label}", option.label, digit]
    )


class OptionButton(QAbstractButton):
    """It never takes the keyboard, and a double click counts once."""

    def __init__(self, option: Option, digit: str) -> None:
        super().__init__()
        self.option, self.is_chosen = option, False
        self.setCheckable(True)  # Which tells a screen reader whether it is chosen.
        self.is_reference = False
        self.face = digit
        self.faces = _faces(option, digit)
        self.setText(literal(option.label))
        self.setAccessibleDescription(option.description)
        self.setToolTip(f"<qt>{escape(option.label)}</qt>")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def mark(self, code: str | None) -> None:
        if self.is_chosen != (code == self.option.code):
            self.is_chosen = not self.is_chosen
            self.setChecked(self.is_chosen)

    def nextCheckState(self) -> None:
        """A click only asks. The answer comes back through `mark`."""

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def paintEvent(self, event: QPaintEvent) -> None:
        size, pixels = (self.width(), self.height()), self.font().pixelSize()
        picture = key_picture(self, self.face, size, pixels, self.is_chosen, self.underMouse())
        painter = QPainter(self)
        painter.drawPixmap(0, 0, picture)
        if self.is_reference:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(theme.colours().text), 2))
            painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), 4, 4)


class CriterionRow(QFrame):
    """A criterion's name, before whatever answers it."""

    answered = Signal(str, str)
    focused = Signal(str)

    def __init__(self, criterion: Criterion, *controls: QWidget) -> None:
        super().__init__()
        self.criterion, self.is_focused = criterion, False
        self.feedback: Feedback | None = None
        self.buttons = [each for each in controls if isinstance(each, OptionButton)]
        self.setAccessibleName(criterion.label)
        self.setAccessibleDescription(criterion.question)
        self.setToolTip(f"<qt>{escape(criterion.label)}</qt>")
        self._controls, self._layout = controls, row(*controls, gap=4)
        self.setLayout(self._layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for button in self.buttons:
            code = button.option.code
            button.clicked.connect(
                lambda _=False, code=code: self.answered.emit(criterion.key, code)
            )

    def set_size(self, pixels: int, name_width: int) -> None:
        self._pixels = pixels
        for each in (self, *self._controls):
            each.setFont(theme.font(pixels))
        self._layout.setContentsMargins(name_width, 2, 3, 2)
        self.setFixedHeight(min(2 * pixels, pixels + 16))
        self._fit()

    @property
    def width_for_labels(self) -> int:
        raise NotImplementedError

    @property
    def least_width(self) -> int:
        raise NotImplementedError

    @property
    def name_room(self) -> int:
        return self._layout.contentsMargins().left() - 22 - MARK_WIDTH * bool(self.feedback)

    def _fit(self) -> None:
        raise NotImplementedError

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def sizeHint(self) -> QSize:
        return QSize(300, self.minimumHeight())

    def show_state(self, code: str | None, focused: bool) -> None:
        for button in self.buttons:
            button.mark(code)
        if focused != self.is_focused:
            self.is_focused = focused
            self.update()

    def show_feedback(self, feedback: Feedback | None) -> None:
        self.feedback = feedback
        for button in self.buttons:
            button.is_reference = bool(feedback and feedback.reference == button.option.code)
        self.update()

    def _paint_mark(self, painter: QPainter, matches: bool) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(self._layout.contentsMargins().left() - MARK_WIDTH, self.height() / 2)
        painter.setPen(QPen(QColor(theme.colours().text), 2))
        for stroke in _TICK if matches else _CROSS:
            painter.drawLine(*stroke)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.focused.emit(self.criterion.key)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.is_focused and event.rect().left() >= self._layout.contentsMargins().left():
            return  # Only an option has changed.
        painter, colours, middle = QPainter(self), theme.colours(), self.height() / 2
        if self.is_focused:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.tint))
            painter.drawRoundedRect(self.rect(), 5, 5)
            painter.setBrush(QColor(colours.accent))
            painter.drawPolygon(
                [QPointF(6, middle - 5), QPointF(13, middle), QPointF(6, middle + 5)]
            )
        painter.setPen(QColor(colours.text))
        painter.setFont(theme.font(self.font().pixelSize(), bold=self.is_focused))
        room = self.name_room
        name = painter.fontMetrics().elidedText(
            self.criterion.label, Qt.TextElideMode.ElideMiddle, room
        )
        painter.drawText(QRectF(19, 0, room, self.height()), Qt.AlignmentFlag.AlignVCenter, name)
        if self.feedback:
            self._paint_mark(painter, self.feedback.matches)


class OptionRow(CriterionRow):
    def __init__(self, criterion: Criterion, model: Criterion) -> None:
        """`model` starts with the same options. Rows that share one are laid out alike."""
        buttons = map(OptionButton, criterion.options, criterion.digits)
        blanks = [QWidget() for _ in model.options[len(criterion.options) :]]
        super().__init__(criterion, *buttons, *blanks)
        self._faces = list(map(_faces, model.options, model.digits))

    def _widths(self, face: int) -> list[int]:
        metrics = QFontMetrics(theme.font(self._pixels, bold=True))
        return [metrics.horizontalAdvance(faces[face]) + 12 for faces in self._faces]

    def _width_for(self, face: int) -> int:
        return self._layout.contentsMargins().left() + sum(w + 4 for w in self._widths(face))

    @property
    def width_for_labels(self) -> int:
        return self._width_for(0)

    @property
    def least_width(self) -> int:
        return self._width_for(2)

    def _fit(self) -> None:
        face = next((face for face in (0, 1) if self._width_for(face) <= self.width()), 2)
        spare = max(0, self.width() - self._width_for(face)) // len(self._faces)
        for place, width in enumerate(self._widths(face)):
            self._layout.setStretch(place, width + spare)
        for button in self.buttons:
            button.face = button.faces[face]
