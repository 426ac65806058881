"""A comment, a note or an arbiter's rule: one line high until it is typed in."""

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from vaglio.domain.i18n import tr
from vaglio.domain.limits import COMMENT_CHARACTERS
from vaglio.gui.widgets import typed_text

_OPEN, _AROUND_A_LINE = 96, 15
_SAVED_WITHIN_MS = 500


class CommentBox(QPlainTextEdit):
    edited = Signal(str)
    opened = Signal(bool)
    left = Signal()
    quoting = Signal()  # Copy was pressed with nothing selected here.

    def __init__(
        self, name: str, limit: int = COMMENT_CHARACTERS, *, is_one_line: bool = False
    ) -> None:
        super().__init__()
        self._name, self._limit, self._is_one_line = name, limit, is_one_line
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._saving = QTimer(self, singleShot=True, interval=_SAVED_WITHIN_MS)
        self._saving.timeout.connect(self.flush)
        self.textChanged.connect(self._typed)
        self._shape(typing=False)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._shape(typing=self.hasFocus())

    def _shape(self, *, typing: bool) -> None:
        typing = typing and not self._is_one_line
        line = self.fontMetrics().height()
        self.setFixedHeight(
            max(_OPEN, 3 * line + _AROUND_A_LINE) if typing else line + _AROUND_A_LINE
        )
        bar = (
            Qt.ScrollBarPolicy.ScrollBarAsNeeded
            if typing
            else Qt.ScrollBarPolicy.ScrollBarAlwaysOff
        )
        self.setVerticalScrollBarPolicy(bar)
        self.opened.emit(typing)
        hint = tr("Enter ends it; Shift+Enter starts a new line.")
        self.setPlaceholderText(hint if typing else self._name)

    def show_comment(self, text: str) -> None:
        if text or not self.document().isEmpty():
            self.blockSignals(True)
            self.setPlainText(text)
            self.blockSignals(False)

    def _typed(self) -> None:
        if len(typed_text(self)) > self._limit:
            self.show_comment(typed_text(self)[: self._limit])
            self.moveCursor(QTextCursor.MoveOperation.End)
        self.document().setModified(True)
        if not self._saving.isActive():  # Steady typing is saved too.
            self._saving.start()

    def flush(self) -> None:
        if self.document().isModified():
            self._saving.stop()
            self.document().setModified(False)
            self.edited.emit(typed_text(self))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        breaks = event.modifiers() & Qt.KeyboardModifier.ShiftModifier and not self._is_one_line
        if event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Tab, Qt.Key.Key_F6) or (
            enter and not breaks
        ):
            self.flush()
            self.left.emit()
        elif event.matches(QKeySequence.StandardKey.Copy) and not self.textCursor().hasSelection():
            self.quoting.emit()
        else:
            super().keyPressEvent(event)
        event.accept()  # No key reaches the page's shortcuts from here.

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._shape(typing=True)
        if event.reason() == Qt.FocusReason.OtherFocusReason:
            self.moveCursor(QTextCursor.MoveOperation.End)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.flush()
        self._shape(typing=False)
        self.verticalScrollBar().setValue(0)
