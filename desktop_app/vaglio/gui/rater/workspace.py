"""Everything after the welcome page. It is built once the file has been read and verified."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QStackedLayout, QWidget

from vaglio.actions.rating import RaterSession
from vaglio.domain.errors import VaglioError
from vaglio.domain.files import unused_path
from vaglio.domain.i18n import tr
from vaglio.gui import ask, theme
from vaglio.gui.language import key_name
from vaglio.gui.rater.activity import ActiveClock
from vaglio.gui.rater.countdown import Countdown, TimeLabel
from vaglio.gui.rater.hand_in import HandInPage
from vaglio.gui.rater.saver import Saver
from vaglio.gui.rater.task_page import TaskPage
from vaglio.gui.rater.top_bar import TopBar
from vaglio.gui.rater.zoom import Zoom
from vaglio.gui.spoken import announce
from vaglio.gui.widgets import Button, Notice, column, framed
from vaglio.gui.worker import Worker


class Workspace(QWidget):
    instructions_wanted = Signal()
    full_screen_wanted = Signal()

    clock: ActiveClock
    saver: Saver
    countdown: Countdown | None

    def __init__(
        self, session: RaterSession, worker: Worker, zoom: Zoom, earlier: "Workspace | None" = None
    ) -> None:
        """It carries on the clocks and the saving of an `earlier` one, in another language."""
        super().__init__()
        self.session, self._worker = session, worker
        if earlier:
            self.clock, self.saver, self.countdown = earlier.clock, earlier.saver, earlier.countdown
        else:
            self.clock, self.saver = ActiveClock(), Saver(session, worker)
            is_timed = bool(session.cover.minutes)
            self.countdown = Countdown(session, worker, self.saver.save) if is_timed else None
        self.task = TaskPage(session, self.clock, zoom.texts)
        self.hand_in = HandInPage(session, worker, self.countdown)
        aids = self._aids_menu() if self.task.commands else None
        self._more = self._menu(aids)
        self.bar = TopBar(
            session,
            self._more,
            aids,
            zoom,
            undo=self.task.undo,
            unanswered=self.task.go_to_unanswered,
            instructions=self.instructions_wanted.emit,
            hand_in=self.show_hand_in,
            time_left=TimeLabel(self.countdown) if self.countdown else None,
        )
        elsewhere = Button(tr("Save elsewhere…"), self.save_elsewhere, "primary")
        elsewhere.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.trouble = Notice("", "danger", elsewhere)
        self._rating = framed(column(self.bar, self.task, gap=5), "bare")
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self._rating)
        self._pages.addWidget(self.hand_in)
        self.task.changed.connect(self.bar.refresh)
        self.task.changed.connect(self.saver.save)
        self.task.finished.connect(self.show_hand_in)
        self.bar.strip.chosen.connect(self.task.go_to)
        self.hand_in.resumed.connect(self._resume)
        self.saver.changed.connect(self._show_saving)
        self.saver.found_answers.connect(self._refresh)
        if self.countdown:
            self.countdown.ended.connect(self._end)
            self.countdown.resumed.connect(self._go_on)
            if self.countdown.is_up:
                self._end()
        zoom.texts_changed.connect(self.task.texts.set_size)
        zoom.controls_changed.connect(self.set_size)
        self.bar.refresh()
        self.saver.save()

    def set_size(self, pixels: int) -> None:
        self.task.set_size(pixels)
        self.hand_in.fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_F10, Qt.Key.Key_Menu) and self.bar.isVisible():
            self._more.popup(self.bar.more.mapToGlobal(self.bar.more.rect().bottomLeft()))
            self._more.setActiveAction(next(a for a in self._more.actions() if a.isEnabled()))
        else:
            event.ignore()

    def begin(self) -> None:
        """Only once the rater has confirmed their name."""
        self.session.clock.start()
        if self.countdown:
            self.countdown.start()
        elif not self.session.is_time_saved:
            self.saver.save()

    def _end(self) -> None:
        for menu in self.findChildren(QMenu):
            menu.close()
        if self._pages.currentWidget() is self.hand_in and self.hand_in.is_handed_in:
            self.hand_in.offer_resuming()
        else:
            self.show_hand_in()
        self.task.setEnabled(False)

    def _go_on(self) -> None:
        """Whoever has handed in may have left, so their window stays as it is."""
        self.task.setEnabled(True)
        self.hand_in.offer_resuming()
        if not self.hand_in.is_handed_in:
            self._resume(self.session.position)

    def _menu(self, aids: QMenu | None) -> QMenu:
        menu = QMenu(self)
        menu.addAction(tr("Hand in"), self.show_hand_in)
        menu.addAction(tr("Instructions (F1)"), self.instructions_wanted.emit)
        menu.addAction(f"{tr('Undo')}\t{key_name('Ctrl+Z')}", self.task.undo)
        menu.addAction(tr("Unanswered") + "\tU", self.task.go_to_unanswered)
        if aids:
            menu.addMenu(aids)
        menu.addSeparator()
        linked = menu.addAction(tr("Scroll the texts together"))
        linked.setCheckable(True)
        linked.setChecked(True)
        linked.toggled.connect(lambda on: setattr(self.task.texts.pair, "linked", on))
        menu.addAction(tr("Switch between light and dark"), self._toggle_dark)
        menu.addAction(tr("Full screen, or back") + "\tF11", self.full_screen_wanted.emit)
        if countdown := self.countdown:
            menu.addAction(tr("Type a code for extra time…"), lambda: countdown.ask_for_code(self))
        menu.addSeparator()
        menu.addAction(tr("Save elsewhere…"), self.save_elsewhere)
        sheet = menu.addMenu(tr("Write a sheet to fill in"))
        sheet.addAction(tr("Excel workbook (.xlsx)…"), lambda: self.write_sheet(".xlsx"))
        sheet.addAction(tr("Plain table (.csv)…"), lambda: self.write_sheet(".csv"))
        menu.addAction(tr("Read a filled-in sheet…"), self.read_sheet)
        return menu

    def _aids_menu(self) -> QMenu:
        menu = QMenu(tr("Aids"), self)
        for keys, name, run in self.task.commands:
            spelt = keys.toString(keys.SequenceFormat.NativeText)
            menu.addAction(f"{name}\t{spelt}", partial(self.task.use_aid, run))
        return menu

    def offer_lock(self, lock: Callable[[], object]) -> None:
        self._more.addSeparator()
        self.addAction(self._more.addAction(tr("Lock now"), "Ctrl+L", lock))

    def _toggle_dark(self) -> None:
        theme.toggle_dark()
        self.task.restyle()

    def take_keyboard(self) -> None:
        (self.task if self._pages.currentWidget() is self._rating else self.hand_in).setFocus()

    def show_hand_in(self) -> None:
        self.task.flush()
        self.hand_in.refresh()
        self._pages.setCurrentWidget(self.hand_in)
        self.take_keyboard()
        self.clock.run(False)

    def _resume(self, position: int) -> None:
        if not self.session.clock.is_up:
            self._pages.setCurrentWidget(self._rating)
            self.task.go_to(position)
            self.clock.run(True)

    def _refresh(self) -> None:
        self.task.refresh()
        self.bar.refresh()
        self.bar.strip.update()

    def _show_saving(self) -> None:
        error = self.saver.error
        self.bar.show_saving(failed=error is not None)
        if not error:
            if not self.trouble.isHidden():
                self.trouble.say("")
                announce(self, tr("Saved"))
            return
        advice = tr("Your answers are kept while this window stays open. Save them elsewhere now.")
        if self.session.is_saved:
            advice = tr("New answers cannot be saved there. Save the file elsewhere to carry on.")
        self.trouble.say(f"{error} {advice}", "danger")

    def _tell(self, error: VaglioError) -> None:
        ask.tell(self, str(error))

    def save_elsewhere(self, then: Callable[[], object] = lambda: None) -> None:
        def moved(_: None) -> None:
            self.saver.save()
            wording = tr(
                "Your answers are now saved in “{path}”. Open that file next time: the earlier one "
                "is out of date.",
                path=self.session.path,
            )
            ask.tell(self, wording)
            then()

        self.task.flush()
        proposed = unused_path(Path.home() / self.session.path.name)
        if path := ask.file_to_save(self, tr("Save elsewhere"), proposed, replace=False):
            self._worker.submit(lambda: self.session.save_as(path), moved, self._tell)

    def write_sheet(self, suffix: str = ".csv") -> None:
        from vaglio.actions import sheets

        proposed = self.session.path.with_suffix(suffix)
        if path := ask.file_to_save(self, tr("Write a sheet"), proposed, replace=True):
            done = tr("Wrote {path}.", path=path)
            self._worker.submit(
                lambda: sheets.write_sheet(self.session, path),
                lambda warnings: ask.tell(self, " ".join([done, *warnings])),
                self._tell,
            )

    def read_sheet(self) -> None:
        from vaglio.actions import sheets

        def previewed(filling: sheets.Filling) -> None:
            if ask.confirm(self, str(filling), tr("Record them")) and self.task.isEnabled():
                self._worker.submit(record, recorded, recorded)

        def recorded(outcome: object) -> None:
            self._refresh()
            self.saver.save()
            if isinstance(outcome, VaglioError):
                self._tell(outcome)

        title = tr("Read a filled-in sheet")
        if path := ask.file_to_open(self, title, self.session.path.parent, ask.table_files()):
            record = partial(sheets.fill, self.session, path)
            self._worker.submit(partial(record, dry_run=True), previewed, self._tell)
