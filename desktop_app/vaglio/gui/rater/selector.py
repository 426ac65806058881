"""Selecting a passage with the keyboard alone."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QFrame, QWidget

from vaglio.domain.i18n import tr
from vaglio.domain.marks import Passage, Side, Texts
from vaglio.domain.selecting import Words
from vaglio.domain.terms import Span
from vaglio.gui.pair_markup import PairMarkup
from vaglio.gui.rater.aligned_markup import AlignedMarkup
from vaglio.gui.spoken import announce
from vaglio.gui.widgets import column, label

Key = Qt.Key
Markup = PairMarkup | AlignedMarkup
_ARROWS: dict[int, dict[str, bool]] = {
    Key.Key_Left: {"forward": False, "by_sentence": False},
    Key.Key_Right: {"forward": True, "by_sentence": False},
    Key.Key_Up: {"forward": False, "by_sentence": True},
    Key.Key_Down: {"forward": True, "by_sentence": True},
}


class Selector(QFrame):
    """It shows while it has the keyboard, and leaves all keys but its own to the `page`."""

    def __init__(self, page: QWidget) -> None:
        super().__init__()
        self._page = page
        self.setObjectName("info")
        keys = tr(
            "Left and Right go by words, Up and Down by sentences; with Shift they select more or "
            "less. Tab changes text, and Esc ends selecting."
        )
        self.setAccessibleName(tr("Select a passage"))
        self.setAccessibleDescription(keys)
        self.setLayout(column(label(keys, 13), margin=7))
        self.hide()

    def begin(self, markup: Markup, texts: Texts, start: Passage | None) -> None:
        """On the selection; or else at `start`, or at the first word on screen."""
        self._markup, self._texts = markup, texts
        self._words = {side: Words(texts[side]) for side in Side if texts[side].strip()}
        self._last = {side: (markup.first_shown(side),) * 2 for side in Side}
        if not self._words:
            return
        self._side = next(iter(self._words))
        if (start := markup.selection or start) and start.side in self._words:
            self._side = Side(start.side)
            self._last[self._side] = start[1:]
        self.show()
        self.setFocus()
        self._resume()

    def _resume(self) -> None:
        start, end = self._last[self._side]
        self._select((start, end) if start < end else self._words[self._side].at(start))

    def _select(self, span: Span) -> None:
        self._markup.select(Passage(self._side, *span))
        if made := self._markup.selection:
            self._last[self._side] = made[1:]
            announce(self, made.quoted(self._texts))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if way := _ARROWS.get(event.key()):
            if (now := self._markup.selection) and now.side in self._words:  # The mouse's too.
                self._side = Side(now.side)
                self._last[self._side] = now[1:]
            words = self._words[self._side]
            stretches = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            move = words.stretched if stretches else words.moved
            self._select(move(self._last[self._side], **way))
        elif event.key() in (Key.Key_Escape, Key.Key_Return, Key.Key_Enter):
            self._page.setFocus()
        else:
            event.ignore()

    def focusNextPrevChild(self, forward: bool) -> bool:
        self._side = next((side for side in self._words if side != self._side), self._side)
        self._resume()
        return True

    def focusOutEvent(self, event: QFocusEvent) -> None:
        passing = Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason
        if event.reason() not in passing:
            self.hide()
