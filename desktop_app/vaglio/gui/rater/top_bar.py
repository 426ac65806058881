"""The rater's name, progress and saving, above the item."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QPalette, QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from vaglio.actions.rating import RaterSession
from vaglio.domain.i18n import tr
from vaglio.gui.fitting import SteadyLabel
from vaglio.gui.rater.narrator import item_of
from vaglio.gui.rater.strip import ProgressStrip
from vaglio.gui.rater.zoom import SizeButtons, Zoom
from vaglio.gui.widgets import Button, elided, row

_NAME_WIDTH, _GAP = 180, 10


class TopBar(QWidget):
    """Where room is short its buttons give way, one by one. The menu has them all."""

    def __init__(
        self,
        session: RaterSession,
        menu: QMenu,
        aids: QMenu | None,
        zoom: Zoom,
        *,
        undo: Callable[[], None],
        unanswered: Callable[[], None],
        instructions: Callable[[], None],
        hand_in: Callable[[], None],
        time_left: QWidget | None,
    ) -> None:
        super().__init__()
        self._session = session
        name = elided(session.cover.rater, _NAME_WIDTH, bold=True)
        self.place = SteadyLabel(item_of(len(session.tasks) - 1, len(session.tasks)) + "0")
        self.saved = SteadyLabel(tr("Saved"), tr("Saving…"), tr("Not saved"), size=13)
        self.saved.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        self.saved.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.strip = ProgressStrip(session)
        self.undo = Button(tr("Undo"), undo, "quiet", repeats=True)
        self.unanswered = Button(tr("Unanswered"), unanswered, "quiet")
        self.unanswered.setToolTip(tr("Go to the next item with a missing answer (U)"))
        self.more = Button(tr("More"), look="quiet")
        self.more.setMenu(menu)
        self.more.setToolTip("F10")
        offered = [Button(tr("Aids"), look="quiet")] if aids else []
        if aids:
            offered[0].setMenu(aids)
        reading = Button(tr("Instructions (F1)"), instructions, "quiet")
        handing, sizes = Button(tr("Hand in"), hand_in), SizeButtons(zoom)
        buttons = self.unanswered, self.undo, *offered, reading, sizes, self.more, handing
        told = [part for part in (name, self.place, self.strip, time_left, self.saved) if part]
        layout = row(*told, row(*buttons, gap=2), gap=_GAP)
        layout.setContentsMargins(4, 0, 0, 0)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for button in self.findChildren(Button):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._gaps = dict.fromkeys(told, _GAP) | dict.fromkeys(buttons, 2)
        self._dispensable = [self.unanswered, self.undo, name, *offered, reading, handing, sizes]

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QResizeEvent) or event.type() == QEvent.Type.LayoutRequest:
            self._fit()
        return super().event(event)

    def _fit(self) -> None:
        widths = {
            part: max(part.sizeHint().width(), part.minimumWidth()) + gap
            for part, gap in self._gaps.items()
        }
        lacking = sum(widths.values()) + 4 - self.width()
        for part in self._dispensable:
            if part.isHidden() != (lacking > 0):
                part.setHidden(lacking > 0)
            lacking -= widths[part]

    def refresh(self) -> None:
        self.place.setText(item_of(self._session.position, len(self._session.tasks)))
        self.undo.setEnabled(self._session.can_undo)
        self.unanswered.setEnabled(any(self._session.unanswered))
        self.strip.follow()

    def show_saving(self, *, failed: bool) -> None:
        unsaved = tr("Not saved") if failed else tr("Saving…")
        self.saved.setText(tr("Saved") if self._session.is_saved else unsaved)
