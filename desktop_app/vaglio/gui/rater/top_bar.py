"""The rater's name, progress and saving, above the item."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from vaglio.actions.rating import RaterSession
from vaglio.domain.i18n import tr
from vaglio.gui.rater.strip import ProgressStrip
from vaglio.gui.widgets import Button, elided, label, row

_NAME_WIDTH = 180


class TopBar(QWidget):
    def __init__(
        self,
        session: RaterSession,
        menu: QMenu,
        aids: QMenu | None,
        *,
        undo: Callable[[], None],
        unanswered: Callable[[], None],
        instructions: Callable[[], None],
        resize_text: Callable[[int], None],
        hand_in: Callable[[], None],
        time_left: QWidget | None,
    ) -> None:
        super().__init__()
        self._session = session
        name = elided(session.cover.rater, _NAME_WIDTH, bold=True)
        self.place, self.saved = label(wrap=False), label(size=13, muted=True, wrap=False)
        # Fixed widths, so that a change of text moves and repaints nothing else.
        widest = self._place(len(session.tasks) - 1) + "0"
        self.place.setFixedSize(self.place.fontMetrics().horizontalAdvance(widest), 28)
        self.saved.setFixedSize(70, 28)
        self.saved.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.strip = ProgressStrip(session)
        self.undo = Button(tr("Undo"), undo, "quiet", repeats=True)
        self.unanswered = Button(tr("Unanswered"), unanswered, "quiet")
        self.unanswered.setToolTip(tr("Go to the next item with a missing answer (U)"))
        smaller = Button("A−", lambda: resize_text(-1), "quiet", repeats=True)
        larger = Button("A+", lambda: resize_text(1), "quiet", repeats=True)
        smaller.setToolTip(tr("Smaller text (Ctrl+−)"))
        larger.setToolTip(tr("Larger text (Ctrl++)"))
        more = Button(tr("More"), look="quiet")
        more.setMenu(menu)
        buttons = [
            self.unanswered,
            self.undo,
            Button(tr("Instructions (F1)"), instructions, "quiet"),
        ]
        if aids:
            buttons.insert(2, Button(tr("Aids"), look="quiet"))
            buttons[2].setMenu(aids)
        buttons += [smaller, larger, more, Button(tr("Hand in"), hand_in)]
        for button in buttons:
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        parts = name, self.place, self.strip, time_left, self.saved, row(*buttons, gap=2)
        layout = row(*(part for part in parts if part), gap=12)
        layout.setContentsMargins(4, 0, 0, 0)
        self.setLayout(layout)

    def _place(self, position: int) -> str:
        return tr("Item {n:,} of {items:,}", n=position + 1, items=len(self._session.tasks))

    def refresh(self) -> None:
        self.place.setText(self._place(self._session.position))
        self.undo.setEnabled(self._session.can_undo)
        self.unanswered.setEnabled(any(self._session.unanswered))
        self.strip.update()

    def show_saving(self, *, failed: bool) -> None:
        unsaved = tr("Not saved") if failed else tr("Saving…")
        self.saved.setText(tr("Saved") if self._session.is_saved else unsaved)
