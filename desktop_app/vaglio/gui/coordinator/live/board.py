"""The live board. It is projected, so it shows no answer, no system and not the project's title."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QMenu, QSizePolicy, QWidget

from vaglio.actions import issuing
from vaglio.actions.timing import Extension
from vaglio.actions.watching import ClassState, round_folder
from vaglio.domain.i18n import tr, trn
from vaglio.domain.rounds import Issue
from vaglio.gui import ask, screen, theme
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.live.board_forms import ExtendForm, LatecomerForm
from vaglio.gui.coordinator.live.board_tiles import Tile, Tiles
from vaglio.gui.coordinator.live.board_watch import Watch
from vaglio.gui.focus import set_order
from vaglio.gui.spoken import announce
from vaglio.gui.widgets import (
    STRETCH,
    Button,
    Notice,
    column,
    framed,
    label,
    literal,
    row,
    scrolling,
)
from vaglio.report import class_wording, wording


def _troubles(state: ClassState) -> Iterator[str]:
    if not state.is_reachable:
        yield class_wording.unreachable()
    if state.unreadable:
        yield class_wording.unreadable(state.unreadable)
    if state.round.closed_at:
        yield tr("The round is closed. Answers merged now are kept apart as late.")
    if state.round.simulated:
        yield wording.simulated_notice()


class Board(QWidget):
    """A window of its own, so that it stays when an encrypted project locks."""

    def __init__(self, page: QWidget, desk: Desk, round: int) -> None:
        super().__init__()
        self._desk = desk
        self.state: ClassState | None = None
        self._own: Extension | None = None
        self.watch = Watch(page, desk, round, round_folder(desk.overview.raters))
        self.setWindowTitle(tr("Live board, round {n}", n=round))
        self.resize(1366, 740)
        self.headcount, self.attendance = label("", 32, bold=True, wrap=False), label("", 20)
        self.attendance.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.folder, self.tiles = label("", 22), Tiles()
        self.folder.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.extended, self.code = label("", 22), label("", 52, bold=True, wrap=False)
        self.extended.setAlignment(self.attendance.alignment())
        self._dismiss = Button(tr("Hide"), partial(self._show_own, None))
        band = row(self.extended, self.code, self._dismiss, gap=20)
        band.setContentsMargins(14, 0, 14, 0)
        band.setStretch(0, 1)
        self._band = framed(band, "info")
        self.trouble, self.hint = Notice(), label("", 15, muted=True)
        self.trouble.message.setFont(theme.font(17))
        self._extend = Button(tr("Extend the time…"), self.extend)
        self._add = Button(tr("Add a latecomer…"), self.add_latecomer)
        self._move = Button(tr("Change folder…"), self._choose_folder)
        self._screen = Button(tr("Full screen (F11)"), partial(screen.toggle_full_screen, self))
        heading = row(self.headcount, self.attendance, gap=24)
        footer = row(self.hint, STRETCH, self._extend, self._add, self._move, self._screen)
        heading.setStretch(1, 1)
        footer.setStretch(0, 100)
        parts = heading, self.folder, self._band, self.trouble, scrolling(self.tiles), footer
        self.setLayout(layout := column(*parts, gap=6, margin=10))
        layout.setStretch(4, 1)
        self._band.hide()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFocus()
        self._connect()
        self.set_locked(False)
        self.watch.look()

    def _connect(self) -> None:
        screen.add_full_screen_keys(self)
        QShortcut(
            QKeySequence("Esc"), self, lambda: self._screen.click() if self.isFullScreen() else None
        )
        self.tiles.chosen.connect(self._offer)
        self.watch.looked.connect(self._show)
        self.watch.failed.connect(lambda text: self.trouble.say(text, "danger"))
        self.watch.project_closed.connect(self.close)

    def set_locked(self, locked: bool) -> None:
        """It goes on watching, but a passer-by can change nothing."""
        for control in (self.tiles, self._extend, self._add, self._move):
            control.setEnabled(not locked)
        usual = tr("Choose a name to mark them absent or present.")
        self.hint.setText(tr("Unlock the project to change anything.") if locked else usual)
        if locked:
            self._dismiss_dialogs()

    def _dismiss_dialogs(self) -> None:
        for dialog in filter(QWidget.isVisible, self.findChildren(QDialog)):
            dialog.reject()
        for menu in self.findChildren(QMenu):
            menu.close()

    def _show(self, state: ClassState) -> None:
        self.state, round = state, state.round
        self.headcount.setText(class_wording.headcount(state.raters))
        self.attendance.setText(class_wording.attendance(state.raters))
        # A path has no spaces to break at.
        path = str(state.folder).replace("/", "/\u200b").replace("\\", "\\\u200b")
        where = tr("Open the file with your name in {folder}", folder=path)
        self.folder.setText(
            tr("Open the file with your name.") if state.is_folder_telling else where
        )
        self.tiles.show_raters(state.raters, round)
        buttons = self._extend, self._add, self._move, self._screen
        set_order([self._dismiss, *self.tiles.in_order(), *buttons])
        self._extend.setVisible(bool(round.design.minutes) and not round.closed_at)
        self._add.setVisible(not round.closed_at)
        self.trouble.say(" ".join(_troubles(state)), "caution")
        self._show_own(self._own)

    def _show_own(self, own: Extension | None) -> None:
        """One rater's code stands in for everyone's, until it is hidden."""
        self._own = own if own and own.rater else None
        if self._own:
            total, rater, code = self._own.total, self._own.rater, self._own.code
        elif self.state and self.state.code:
            total, rater, code = self.state.round.extra_minutes, None, self.state.code
        else:
            total, rater, code = 0, None, ""
        self.extended.setText(class_wording.extension(total, rater))
        if code and code != self.code.text():
            announce(self, f"{self.extended.text()} {code}")
        self.code.setText(code)
        self._dismiss.setVisible(bool(rater))
        self._band.setVisible(bool(code))

    def _offer(self, tile: Tile) -> None:
        rater, menu = tile.rater, QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        mark = tr("Mark {rater} as absent", rater=rater.rater)
        if rater.absent:
            mark = tr("Mark {rater} as present", rater=rater.rater)
        marking = menu.addAction(literal(mark), partial(self.mark, rater.rater, not rater.absent))
        marking.setEnabled(not rater.started)
        if self._extend.isVisible():
            menu.addAction(tr("Extend their time…"), partial(self.extend, rater.rater))
        menu.popup(tile.mapToGlobal(tile.rect().center()))

    def mark(self, rater: str, absent: bool) -> None:
        mark = partial(issuing.mark_absent, rater=rater, absent=absent, round=self.watch.round)
        self._desk.change(
            tr("Saving…"),
            lambda project, _: mark(project),
            lambda _: self.watch.look(),
            lambda error: ask.tell(self, str(error)),
        )

    def extend(self, rater: str | None = None) -> None:
        if self.state:
            ExtendForm(self, self._desk, self.state, rater, self._extended).open()

    def _extended(self, extension: Extension) -> None:
        self._show_own(extension)
        text = class_wording.extension(extension.total, extension.rater)
        self._desk.say(f"{text} {extension.code}", extension.warnings)
        self.watch.look()

    def add_latecomer(self) -> None:
        """The form works on the desk's round, so that is chosen first."""

        def show_form(_: None) -> None:
            if self.isVisible():
                LatecomerForm(self, self._desk, self.watch.folder, self._added).open()

        self._desk.choose_round(self.watch.round)
        self._desk.jobs.worker.submit(lambda: None, show_form, self._desk.refuse)

    def _added(self, issue: Issue) -> None:
        text = trn("{n} rater was added.", "{n} raters were added.", len(issue.files))
        if issue.files[0].passphrase:
            text += " " + tr("Print their passphrase slips from the Raters page.")
        self._desk.say(text, issue.warnings)
        aside = tr("The project’s window has a warning about this.")
        self.hint.setText(f"{text} {aside}" if issue.warnings else text)
        announce(self, self.hint.text())
        self.watch.look()

    def _choose_folder(self) -> None:
        if folder := ask.folder(self, tr("Folder to watch"), self.watch.folder):
            self.watch.move_to(folder)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.WindowStateChange:
            leave, enter = tr("Leave full screen (F11)"), tr("Full screen (F11)")
            self._screen.setText(leave if self.isFullScreen() else enter)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._dismiss_dialogs()
        self.watch.stop()
