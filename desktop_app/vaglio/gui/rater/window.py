"""The rater's window. The welcome page shows at once, while the file is read behind it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeyEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QStackedLayout, QWidget

from vaglio.actions.rating import Key, RaterSession, files_beside, unlock
from vaglio.domain import places
from vaglio.domain.answers import Cover
from vaglio.domain.errors import PassphraseNeeded, VaglioError, WrongPassphrase
from vaglio.domain.i18n import tr
from vaglio.gui import ask, screen
from vaglio.gui.rater.welcome import WelcomePage
from vaglio.gui.rater.zoom import Zoom, preferences
from vaglio.gui.spoken import announce
from vaglio.gui.widgets import STRETCH, Button, Notice, column, framed, row
from vaglio.gui.worker import Worker

if TYPE_CHECKING:
    from vaglio.gui.locking import IdleLock
    from vaglio.gui.rater.workspace import Workspace


class RaterWindow(QMainWindow):
    def __init__(
        self, path: Path, key: Key | None = None, open_other: Callable[[Path], object] | None = None
    ) -> None:
        """With `open_other`, whoever has opened a classmate's file can go to their own."""
        try:
            opened = unlock(path, key)
        except (PassphraseNeeded, WrongPassphrase):
            opened = None
        super().__init__()
        self._path, self._is_due = path, False
        self._early_keys: list[QKeyEvent] | None = None
        self.work: Workspace | None = None
        self.lock: IdleLock | None = None
        self.worker = Worker(self)
        roomy = self.screen().availableGeometry().height() >= 1000
        self.resize(*((1640, 900) if roomy else (1366, 740)))
        self.setMinimumSize(800, 440)  # Below what large text asks for, which then gives way.
        self.zoom = Zoom(self, 16 if roomy else 14)
        self._refusal: VaglioError | None = None
        self.notice = Notice()
        self._pages = QStackedLayout()
        self._layout = column(self.notice, self._pages, gap=6)
        self._layout.setContentsMargins(8, 5, 8, 8)
        self.setCentralWidget(framed(self._layout, "bare"))
        self.setWindowTitle(path.name)
        self._is_confirmed = False
        self._leave = partial(self._find_own_file, open_other) if open_other else None
        self.leave_full_screen: Button | None = None
        screen.add_full_screen_keys(self)
        if opened:
            self._greet(*opened)
        else:
            self._ask_passphrase()

    def _ask_passphrase(self, typed: str = "") -> None:
        from vaglio.gui.locking import UnlockPage

        def opened(found: tuple[Cover, Key | None]) -> None:
            self._drop(*filter(None, [self._pages.currentWidget()]))
            self._greet(*found)
            self._load()

        def reword() -> None:
            self._ask_passphrase(page.field.text())
            self._drop(holder)

        def attempt(passphrase: str) -> None:
            self.worker.submit(lambda: unlock(self._path, passphrase), opened, page.refuse)

        text = tr(
            "This file is encrypted. Type the passphrase that the coordinator gave you. Capitals "
            "and hyphens do not matter."
        )
        page = UnlockPage(self._path.name, text, attempt)
        other = Button(tr("This is not my file…"), self._leave)
        other.setEnabled(bool(self._leave))
        page.field.setText(typed)
        language, sizes = preferences(self.zoom, reword)
        holder = framed(column(page, row(language, sizes, STRETCH, other), margin=8), "bare")
        holder.setFocusProxy(page)
        self._show(holder)

    def _greet(self, cover: Cover, key: Key | None) -> None:
        self._cover, self._key, self._is_due = cover, key, True
        self._welcome()

    def _welcome(self) -> None:
        chosen = preferences(self.zoom, self._reword)
        self.welcome = WelcomePage(self._cover, self.zoom.texts, self.start, self._leave, chosen)
        self.zoom.texts_changed.connect(self.welcome.set_size)
        self._show(self.welcome)

    def _reword(self) -> None:
        """A page is worded as it is built. The session, its clocks and its saving go on."""
        self._drop(self.welcome)
        self._welcome()
        if self._is_confirmed:
            self.welcome.confirm()
        if self.leave_full_screen:
            self.leave_full_screen.setText(tr("Leave full screen (F11)"))
        if self._refusal:
            self._refused(self._refusal)
        elif earlier := self.work:
            self._drop(earlier, earlier.trouble)
            self._build(earlier.session, earlier)

    def _drop(self, *parts: QWidget) -> None:
        """Their jobs may still call back into them, so they go after those."""
        for part in parts:
            self._pages.removeWidget(part)
            part.hide()

        def delete(_: object) -> None:
            for part in parts:
                part.deleteLater()

        self.worker.submit(lambda: None, delete, delete)

    def _find_own_file(self, open_other: Callable[[Path], object]) -> None:
        from vaglio.gui.rater.classmates import ClassmatesPage

        def offer(files: list[Path]) -> None:
            def back() -> None:
                self._show(before or self.welcome)
                page.deleteLater()

            def choose(path: Path) -> None:
                try:
                    open_other(path)
                except VaglioError as error:
                    page.notice.say(str(error), "danger")
                else:
                    self.close()

            before = self._pages.currentWidget()
            self._show(page := ClassmatesPage(self._path.absolute().parent, files, choose, back))

        self.worker.submit(lambda: files_beside(self._path), offer, lambda _: offer([]))

    def toggle_full_screen(self) -> None:
        screen.toggle_full_screen(self)

    def _offer_way_out(self) -> None:
        """In a bar of the window's own, so that every page has it, and a locked window too."""
        if self.isFullScreen() and not self.leave_full_screen:
            leave = Button(tr("Leave full screen (F11)"), self.toggle_full_screen, "quiet")
            leave.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self.statusBar().addPermanentWidget(leave)
            self.leave_full_screen = leave
        if self.leave_full_screen:
            self.statusBar().setVisible(self.isFullScreen())
            self.statusBar().raise_()

    def _show(self, page: QWidget) -> None:
        if self._pages.indexOf(page) < 0:
            self._pages.addWidget(page)
        self._pages.setCurrentWidget(page)
        page.setFocus()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._is_due:
            QTimer.singleShot(0, self, self._load)

    def _load(self) -> None:
        if self._is_due:
            self._is_due = False
            self.worker.submit(self._read, self._loaded, self._refused)

    def _read(self) -> RaterSession:
        session = RaterSession(self._path, self._key)
        if places.is_attachment(self._path):
            with suppress(VaglioError):  # It is then as any other temporary place.
                session.keep_in(places.lasting_folder())
        return session

    def _refused(self, error: VaglioError) -> None:
        self.notice.say(f"{error} {tr('Ask the coordinator to issue it again.')}", "danger")
        self.welcome.start.setEnabled(False)
        self._refusal, self._early_keys = error, None

    def _loaded(self, session: RaterSession) -> None:
        if session.key:
            self._guard(session.key)
        work = self._build(session, None)
        if work.countdown:
            work.countdown.changed.connect(lambda left, _: self.welcome.show_time(left))
            work.countdown.warned.connect(lambda left: announce(self, left, urgent=True))
            work.countdown.ended.connect(self._show_work)
        work.saver.changed.connect(lambda: self.setWindowTitle(session.path.name))
        if self._early_keys is not None:
            self.start()
            for event in self._early_keys if work.task.isEnabled() else ():
                work.task.keyPressEvent(event)
            self._early_keys = None

    def _build(self, session: RaterSession, earlier: "Workspace | None") -> "Workspace":
        from vaglio.gui.rater.countdown import time_left
        from vaglio.gui.rater.workspace import Workspace

        work = self.work = Workspace(session, self.worker, self.zoom, earlier)
        work.instructions_wanted.connect(self.show_instructions)
        work.full_screen_wanted.connect(self.toggle_full_screen)
        self._pages.addWidget(work)
        self._layout.insertWidget(0, work.trouble)
        if self.styleSheet() or self.zoom.controls != self.zoom.texts:
            work.ensurePolished()
            work.set_size(self.zoom.controls)
        if work.countdown and session.clock.read().started:
            self.welcome.show_time(time_left(session.clock.left_ms))
        if not self._is_confirmed:
            self._tell_place(session.path)
        if self.lock:
            work.offer_lock(self.lock.lock)
        if session.position or session.response(0).options or session.clock.read().started:
            self._show_progress(session)
        return work

    def _tell_place(self, path: Path) -> None:
        if path != self._path:
            wording = tr(
                "This file was opened from a message or an archive, where answers would not last. "
                "They are saved in “{path}” instead. Open either one to carry on.",
                path=path,
            )
            self.notice.say(wording)
        elif places.is_temporary(path):
            wording = tr(
                "This file is in a temporary folder, which the computer may empty. To keep your "
                "answers safe, start and choose More > Save elsewhere."
            )
            self.notice.say(wording, "caution")

    def _guard(self, key: Key) -> None:
        from vaglio.gui.locking import IdleLock

        lock = self.lock = IdleLock(self, key.comes_from, lambda: False)
        lock.changed.connect(self._resume)

    def _resume(self) -> None:
        self._offer_way_out()
        self._time()
        if self.work and self.work.isVisible():
            self.work.take_keyboard()
        elif self.welcome.isVisible():
            self.welcome.setFocus()

    def _show_progress(self, session: RaterSession) -> None:
        self.welcome.show_progress(session.unanswered.count(0), len(session.tasks))

    def start(self) -> None:
        if self.work:
            if not self._is_confirmed:
                self._is_confirmed = True
                self.welcome.confirm()
                if self.work.session.cover.full_screen and not self.isFullScreen():
                    self.toggle_full_screen()
            self.notice.say("")
            self.work.begin()
            self._show_work()
        else:  # Keys pressed from now on are meant for the first item, which is on its way.
            self._early_keys = []
            self.setFocus()

    def _show_work(self) -> None:
        if self.work:
            self._pages.setCurrentWidget(self.work)
            self.work.take_keyboard()
            self._time()

    def show_instructions(self) -> None:
        if self.work:
            self.work.task.flush()
            self._show_progress(self.work.session)
            self._pages.setCurrentWidget(self.welcome)
            self.welcome.instructions.scroll_to(self.work.task.focus)
            self.welcome.setFocus()
            self._time()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.zoom.fit()

    def _time(self) -> None:
        if self.work:
            self.work.clock.run(self.isActiveWindow() and self.work.task.isVisible())

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange:
            self._time()
        elif event.type() == QEvent.Type.WindowStateChange:
            self._offer_way_out()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.zoom.take_key(event):
            return
        if self._early_keys is not None:
            self._early_keys.append(event.clone())
        elif not self.work or (self.lock and self.lock.page):
            event.ignore()
        elif event.key() == Qt.Key.Key_F1:
            self.show_instructions()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.work and not self._may_close(self.work):
            event.ignore()
        else:
            if self.work and self.work.countdown:
                self.work.countdown.stop()
            self.worker.stop()
            self.work = None

    def _may_close(self, work: "Workspace") -> bool:
        work.task.flush()
        if not (work.session.is_saved and work.session.is_time_saved):
            work.saver.save()
        self.worker.wait()
        if work.session.is_saved and work.session.has_outdated_copy:
            question = tr("The copy that you handed in lacks your latest answers.")
            choice = ask.choose(self, question, tr("Hand in again…"), tr("Close anyway"))
            if choice == 0:
                work.show_hand_in()
            return choice == 1
        if work.session.is_saved:
            return True
        question = tr("Some answers could not be saved, and would be lost if you closed now.")
        choice = ask.choose(self, question, tr("Save elsewhere…"), tr("Close and lose them"))
        if choice == 0:
            work.save_elsewhere(then=self.close)
        return choice == 1
