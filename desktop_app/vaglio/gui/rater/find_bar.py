"""Finding words in both texts."""

from bisect import bisect_left

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QSizePolicy

from vaglio.domain.grid import Grid
from vaglio.domain.i18n import tr
from vaglio.domain.limits import TERM_CHARACTERS
from vaglio.domain.marks import Passage, Side, Texts
from vaglio.domain.terms import Finder
from vaglio.gui.spoken import announce, named
from vaglio.gui.widgets import Button, column, label, row

Key = Qt.Key


class FindBar(QFrame):
    found = Signal(object)  # The current hit, or None. `hits` may have changed too.
    left = Signal()

    def __init__(self, grid: Grid) -> None:
        super().__init__()
        self.setObjectName("card")
        self._names = grid.source_label, grid.output_label
        self._texts: Texts = ("", "")
        self.hits: list[Passage] = []
        self._current = 0
        self.field = QLineEdit(maxLength=TERM_CHARACTERS, placeholderText=tr("Find in both texts"))
        self.field.setAccessibleName(self.field.placeholderText())
        self.field.textChanged.connect(lambda: self._search())
        self.count = label("", 13, muted=True)
        buttons = (
            Button(tr("Previous"), lambda: self.step(-1), "quiet", repeats=True),
            Button(tr("Next (F3)"), lambda: self.step(1), "quiet", repeats=True),
            Button(tr("Close"), self.put_away, "quiet"),
        )
        for button in buttons:
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._steps = dict(zip(buttons, "‹›×", strict=True))
        for button in buttons:
            named(button, button.text()).setToolTip(button.text())
        self.setLayout(column(row(self.field, *buttons, gap=2), self.count, gap=3, margin=6))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.hide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Signs take the place of names that would squeeze the field."""
        words = "".join(button.accessibleName() for button in self._steps)
        has_room = self.field.fontMetrics().horizontalAdvance(words) + 60 < 0.65 * self.width()
        for button, sign in self._steps.items():
            button.setText(button.accessibleName() if has_room else sign)

    def open_on(self, texts: Texts, selection: Passage | None) -> None:
        """It looks for the selected words, or else for what it looked for last."""
        self._texts, words = texts, selection.text(texts).split() if selection else []
        if 0 < len(phrase := " ".join(words)) <= TERM_CHARACTERS:
            self.field.setText(phrase)
        self.show()
        self._search(selection)

    def take_keyboard(self) -> None:
        self.field.setFocus()
        self.field.selectAll()

    def put_away(self) -> None:
        """The current hit stays selected, so that it can be marked."""
        self.left.emit()
        self.hide()
        self.hits = []
        self.found.emit(None)

    def _search(self, near: Passage | None = None) -> None:
        finder = Finder([f"*{self.field.text()}"])
        self.hits = [Passage(s, *span) for s in Side for span in finder.spans(self._texts[s])]
        self._current = bisect_left(self.hits, near) if near else 0
        self.step(0)

    def step(self, offset: int) -> None:
        """Through the original, then the output, and round again."""
        if not self.hits:
            self.count.setText(tr("Not found") if self.field.text().strip() else "")
            self.found.emit(None)
            return
        self._current = (self._current + offset) % len(self.hits)
        in_source = sum(hit.side == Side.SOURCE for hit in self.hits)
        wording = tr(
            "{n:,} of {all:,} · {source}: {in_source:,} · {output}: {in_output:,}",
            n=self._current + 1,
            all=len(self.hits),
            source=self._names[0],
            output=self._names[1],
            in_source=in_source,
            in_output=len(self.hits) - in_source,
        )
        self.count.setText(wording)
        announce(self, wording)
        self.found.emit(self.hits[self._current])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """No key reaches the page's shortcuts from here."""
        if event.key() in (Key.Key_Return, Key.Key_Enter, Key.Key_F3):
            self.step(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        elif event.key() == Key.Key_Escape:
            self.put_away()
        elif event.matches(QKeySequence.StandardKey.Find):
            self.take_keyboard()

    def focusNextPrevChild(self, forward: bool) -> bool:
        self.left.emit()
        return True
