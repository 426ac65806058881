"""Under the grid: the comment, and the buttons that change item."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from vaglio.domain.i18n import tr, trn
from vaglio.gui import theme
from vaglio.gui.rater.comment import CommentBox
from vaglio.gui.spoken import named
from vaglio.gui.widgets import Button, restyle, row

_AROUND_WORDS, _GAP = 32, 6


def _to_answer(left: int) -> str:
    return trn("{n} to answer", "{n} to answer", left)


class Footer(QWidget):
    def __init__(
        self, most_asked: int, step: Callable[[int], None], advance: Callable[[], None]
    ) -> None:
        super().__init__()
        self._most_asked, self._names = most_asked, (tr("Back"), tr("Skip"))
        self.comment = CommentBox(tr("Comment (C)"))
        self.back = named(Button("", lambda: step(-1), repeats=True), self._names[0])
        self.skip = named(Button("", lambda: step(1), repeats=True), self._names[1])
        self.next = Button("", advance)
        layout = row(self.comment, self.back, self.skip, self.next, gap=_GAP)
        for button in (self.back, self.skip, self.next):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.setToolTip(button.accessibleName())
            layout.setAlignment(button, Qt.AlignmentFlag.AlignBottom)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.comment.opened.connect(self._make_room)
        self.fit()

    def show_state(self, *, is_first: bool, is_last: bool, left: int) -> None:
        self.back.setEnabled(not is_first)
        self.skip.setEnabled(not is_last)
        self.next.setText(_to_answer(left) if left else tr("Finish") if is_last else tr("Next"))
        restyle(self.next, "" if left else "primary")

    def _make_room(self, typing: bool) -> None:
        for button in (self.back, self.skip):
            button.setVisible(not typing)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()

    def fit(self) -> None:
        """Back and Skip become arrows where their names would squeeze the comment."""
        metrics = QFontMetrics(theme.font(max(14, self.next.font().pixelSize())))

        def width(text: str) -> int:
            return metrics.horizontalAdvance(text) + _AROUND_WORDS

        widest = max(map(width, (_to_answer(self._most_asked), tr("Finish"), tr("Next"))))
        self.next.setFixedSize(max(88, widest), metrics.height() + 15)
        others = sum(map(width, (*self._names, self.comment.accessibleName()))) + 3 * _GAP - 16
        faces = self._names if others + self.next.width() <= self.width() else "‹›"
        for button, face in zip((self.back, self.skip), faces, strict=True):
            button.setText(face)
