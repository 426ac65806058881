"""The steps of the work, each with its state."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from vaglio.domain.i18n import tr
from vaglio.gui import theme

_TWO_LINES = 37


class StepButton(QAbstractButton):
    """A step that is done shows a tick in place of its number.

    Where the steps lack room for two lines each, the summary is left to the tool tip.
    """

    def __init__(self, number: int, name: str) -> None:
        super().__init__()
        self._number, self._done, self.summary = number, False, ""
        self.is_padlock = False  # For the one page that is no step.
        self.keys = ""  # Those that open its page.
        self.setText(name)
        self.setCheckable(True)
        self.setAutoExclusive(True)
        self.setMinimumHeight(28)
        self.setMaximumHeight(52)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def sizeHint(self) -> QSize:
        return QSize(200, self.maximumHeight())

    def show_state(self, done: bool, summary: str) -> None:
        self._done, self.summary = done, summary
        self.setAccessibleDescription(tr("Done: {state}", state=summary) if done else summary)
        self.setToolTip("\n".join(filter(None, [summary, self.keys])))
        self.update()

    @property
    def shows_summary(self) -> bool:
        """The same for all steps, though their heights can differ by a pixel."""
        steps = (self.parent() or self).findChildren(StepButton)
        return min(step.height() for step in steps) >= _TWO_LINES

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, colours = QPainter(self), theme.colours()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.isChecked() or self.underMouse():
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.tint if self.isChecked() else colours.window))
            painter.drawRoundedRect(self.rect(), 6, 6)
        painter.translate(0, (self.height() - self.maximumHeight()) // 2)
        badge = QRectF(10, 14, 24, 24)
        painter.setPen(QColor(colours.accent if self._done else colours.muted))
        painter.setBrush(QColor(colours.accent) if self._done else Qt.BrushStyle.NoBrush)
        painter.setFont(theme.font(12))
        if self.is_padlock:
            painter.drawRoundedRect(QRectF(14, 24, 16, 12), 2, 2)
            painter.setPen(QPen(painter.pen().color(), 1.6))
            painter.drawArc(QRectF(17 if self._done else 24, 16, 10, 16), 0, 180 * 16)
        elif self._done:
            painter.drawEllipse(badge)
            painter.setPen(QPen(QColor(colours.on_accent), 2))
            painter.drawPolyline([QPointF(16.5, 26.5), QPointF(20.5, 30.5), QPointF(27.5, 22)])
        else:
            painter.drawEllipse(badge)
            painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, str(self._number))
        painter.setPen(QColor(colours.muted))
        summary = painter.fontMetrics().elidedText(
            self.summary, Qt.TextElideMode.ElideRight, self.width() - 50
        )
        if has_room := self.shows_summary:
            painter.drawText(46, 41, summary)
        painter.setPen(QColor(colours.text))
        painter.setFont(theme.font(15, bold=self.isChecked()))
        painter.drawText(46, 23 if has_room else 31, self.text())
