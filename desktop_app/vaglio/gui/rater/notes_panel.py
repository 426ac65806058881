"""Beside the texts: what the marks add up to, the list of what is noted, and one entry's words."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame

from vaglio.domain import limits
from vaglio.domain.i18n import tr
from vaglio.domain.marks import Mark, Title
from vaglio.gui import theme
from vaglio.gui.passage_list import Entry, PassageList
from vaglio.gui.rater.comment import CommentBox
from vaglio.gui.widgets import Button, column, framed, label, row

Key = Qt.Key


class _List(PassageList):
    """It leaves all keys but its own to the page, so that digits still answer."""

    removing = Signal()
    left = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Key.Key_Up, Key.Key_Down, Key.Key_Home, Key.Key_End):
            super().keyPressEvent(event)
            event.accept()
        elif event.key() in (Key.Key_Delete, Key.Key_Backspace):
            if not event.isAutoRepeat():
                self.removing.emit()
        elif event.key() == Key.Key_Escape:
            self.left.emit()
        else:
            event.ignore()

    def focusNextPrevChild(self, forward: bool) -> bool:
        self.left.emit()
        return True


class NotesPanel(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("bare")
        self.tallies, self.caution = label(bold=True), label(muted=True)
        self.list = _List(tr("Marks, titles and hints"))
        self.list.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.note = CommentBox(tr("Note (E)"), limits.NOTE_CHARACTERS)
        self.title = CommentBox(tr("Title (E)"), limits.TITLE_CHARACTERS, is_one_line=True)
        self.retie, self.remove = Button(tr("Criterion…")), Button(tr("Remove"))
        layout = row(self.note, self.title, self.retie, self.remove, gap=6)
        for button in (self.retie, self.remove):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            layout.setAlignment(button, Qt.AlignmentFlag.AlignTop)
        self._editing = framed(layout, "bare")
        self.setLayout(column(self.tallies, self.caution, self.list, self._editing, gap=4))
        self.hide()

    def set_size(self, pixels: int) -> None:
        self.tallies.setFont(theme.font(pixels - 1, bold=True))
        self.caution.setFont(theme.font(pixels - 1))
        self.list.set_size(pixels - 1)

    def show_notes(
        self, entries: Sequence[Entry], current: int, tallies: Sequence[str], caution: str
    ) -> None:
        for part, text in ((self.tallies, "\n".join(tallies)), (self.caution, caution)):
            part.setText(text)
            part.setVisible(bool(text))
        self.setVisible(bool(entries))
        self.list.show_entries(entries, current)
        own = entries[current].own if current >= 0 else None
        self._editing.setVisible(own is not None)
        self.title.setVisible(isinstance(own, Title))
        for control in (self.note, self.retie):
            control.setVisible(isinstance(own, Mark))
        box = self.note if isinstance(own, Mark) else self.title
        if own and not box.hasFocus():
            box.show_comment(own[-1])

    def flush(self) -> None:
        self.note.flush()
        self.title.flush()
