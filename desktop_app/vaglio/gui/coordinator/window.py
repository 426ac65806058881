"""The coordinator's window: the start screen, a project, or agreement for a table."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QWidget

from vaglio import __version__
from vaglio.domain import places
from vaglio.domain.backups import backups_of, project_of
from vaglio.domain.errors import (
    Cancelled,
    FileBusy,
    NewerFile,
    PassphraseNeeded,
    VaglioError,
    WrongPassphrase,
)
from vaglio.domain.files import BACKUP_SUFFIX, PROJECT_SUFFIX, RATER_SUFFIX
from vaglio.domain.i18n import tr
from vaglio.domain.progress import Progress
from vaglio.gui import ask, theme, windows
from vaglio.gui.coordinator.associating import add_double_click
from vaglio.gui.coordinator.jobs import JobBar
from vaglio.gui.coordinator.start_view import StartView, remember
from vaglio.gui.language import language_menu
from vaglio.gui.locking import IdleLock, UnlockPage
from vaglio.gui.widgets import Button, Notice, column, framed

if TYPE_CHECKING:
    from vaglio.actions.projects import Project
    from vaglio.actions.rating import Key
    from vaglio.gui.coordinator.desk import Overview
    from vaglio.gui.coordinator.project_view import ProjectView


class CoordinatorWindow(QMainWindow):
    """What only a project needs is imported on the worker, while this is already on screen."""

    def __init__(self, path: Path | None = None) -> None:
        super().__init__()
        self.resize(1280, 760)
        self.setMinimumHeight(480)
        self.setAcceptDrops(True)
        self._rescue = Button(tr("Restore the latest backup…"), lambda: self._rescue_action())
        self._rescue_action: Callable[[], object] = lambda: None
        self.jobs, self.notice = JobBar(), Notice("", "danger", self._rescue)
        self.lock: IdleLock | None = None
        self.view = QWidget()
        self.project: ProjectView | None = None
        self._layout = column(self.notice, self.view, self.jobs, margin=10)
        self.setCentralWidget(framed(self._layout, "bare"))
        self._add_menus()
        if path:
            self.open_file(path)
        else:
            self.show_start()

    def _add_menus(self) -> None:
        key = QKeySequence.StandardKey
        file = self.menuBar().addMenu(tr("&File"))
        file.addAction(tr("New project…"), key.New, self.new_project)
        file.addAction(tr("Open…"), key.Open, self._choose_file)
        file.addAction(tr("Open the clarity sample"), partial(self.open_sample, "clarity"))
        file.addAction(tr("Open the legal sample"), partial(self.open_sample, "swiss-legal"))
        file.addAction(tr("Agreement for a table…"), self._choose_tables)
        file.addAction(tr("Restore a backup…"), self._choose_backup)
        add_double_click(file)
        file.addSeparator()
        self._locking = file.addAction(tr("Lock now"), "Ctrl+L", self._lock_now)
        file.addAction(tr("Back to the start"), key.Close, self.show_start)
        file.addAction(tr("Quit"), key.Quit, self.close)
        view = self.menuBar().addMenu(tr("&View"))
        view.addAction(tr("Switch between light and dark"), theme.toggle_dark)
        self.menuBar().addMenu(language_menu(self.menuBar(), self._change_language))
        about = tr(
            "Vaglio {version}. Free software under the GNU GPL, version 3 or later.",
            version=__version__,
        )
        self.menuBar().addMenu(tr("&Help")).addAction(tr("About"), lambda: ask.tell(self, about))

    def _change_language(self) -> None:
        """A window is worded as it is built, so another takes this one's place."""
        if self.jobs.worker.pending:
            self.notice.say(tr("The language changes when Vaglio is next started."))
            return
        successor = windows.open_window(self.project.desk.path if self.project else None)
        successor.restoreGeometry(self.saveGeometry())
        self.close()

    def _show(self, view: QWidget, title: str = "") -> None:
        if self.project:
            self.project.desk.close()
            self.project = None
        old, self.view = self.view, view
        self._layout.replaceWidget(old, view)
        self._layout.setStretchFactor(view, 1)
        old.hide()
        # Its jobs may still call back into it, so it goes after them.
        self.jobs.worker.submit(lambda: None, lambda _: old.deleteLater(), self._refuse)
        self.notice.say("")
        self.setWindowTitle(title)
        self._guard()

    def _guard(self) -> None:
        """Again after every change, since a plain project can become an encrypted one."""
        desk = self.project.desk if self.project else None
        if self.lock and not desk:
            self.lock.deleteLater()
            self.lock = None
        elif desk and desk.is_encrypted and not self.lock:
            self.lock = IdleLock(self, desk.opens, lambda: bool(self.jobs.worker.pending))
        if desk:
            remember(desk.path, listed=not desk.is_encrypted)
        self._locking.setEnabled(bool(self.lock))

    def _lock_now(self) -> None:
        if self.lock:
            self.lock.lock()

    def _refuse(self, error: VaglioError) -> None:
        if type(self.view) is QWidget:
            self.show_start()
        self._rescue.hide()
        self.notice.say(str(error), "danger")

    def show_start(self) -> None:
        offers: list[tuple[str, str, Callable[[], object]]] = [
            (
                tr("Open a file…"),
                tr("A rater file that you were given, or a project of yours."),
                self._choose_file,
            ),
            (tr("New project…"), tr("Prepare a study from your own texts."), self.new_project),
            (
                tr("Open the clarity sample"),
                tr("A finished study of rewritten notices, with simulated answers."),
                partial(self.open_sample, "clarity"),
            ),
            (
                tr("Open the legal sample"),
                tr("A finished review of translation engines, with simulated answers."),
                partial(self.open_sample, "swiss-legal"),
            ),
            (
                tr("Agreement for a table…"),
                tr("Krippendorff’s alpha for ratings that you already have."),
                self._choose_tables,
            ),
        ]
        self._show(StartView(offers, self.open_file))

    def new_project(self) -> None:
        from vaglio.gui.coordinator.new_form import NewProjectForm

        NewProjectForm(self, self.jobs, partial(self._open_project, is_new=True)).open()

    def _choose_file(self) -> None:
        kinds = f"Vaglio (*{RATER_SUFFIX} *{PROJECT_SUFFIX} *{BACKUP_SUFFIX})"
        if path := ask.file_to_open(self, tr("Open a file"), Path.home(), kinds):
            self.open_file(path)

    def open_file(self, path: Path) -> None:
        if path.suffix.lower() == BACKUP_SUFFIX:
            self._restore(path)
        elif path.suffix.lower() != RATER_SUFFIX:
            self._open_project(path, None)
        elif self.project and self.project.desk.is_encrypted:
            from vaglio.actions.encryption import rater_key

            job = partial(self._open_rater_file, path)
            self.project.desk.run(tr("Opening…"), lambda p, _: rater_key(p, path), job)
        else:
            self._open_rater_file(path, None)

    def _open_rater_file(self, path: Path, key: "Key | None") -> None:
        try:
            windows.open_window(path, key)
        except VaglioError as error:
            self._refuse(error)

    def _open_project(self, path: Path, passphrase: str | None, *, is_new: bool = False) -> None:
        def opened(found: "tuple[Project, Overview]") -> None:
            view = self._show_project(found)
            if is_new and passphrase:
                from vaglio.gui.coordinator.protecting.passphrase_forms import offer_recovery_sheet

                offer_recovery_sheet(view, view.desk, passphrase)
            if places.is_temporary(path):
                text = tr("This project is in a temporary folder, which the computer may empty.")
                view.desk.say(text, [tr("Close it, and move it to a folder of your own.")])

        def failed(error: VaglioError) -> None:
            if not isinstance(error, PassphraseNeeded | WrongPassphrase):
                self._offer_rescue(path, error)
            elif passphrase and isinstance(self.view, UnlockPage):
                self.view.refuse(error)
            else:
                text = tr("This project is encrypted. Type its passphrase.")
                self._show(UnlockPage(path.name, text, partial(self._open_project, path)))
                self.view.setFocus()

        self.jobs.run(tr("Opening…"), lambda _: _read(path, passphrase), opened, failed)

    def _offer_rescue(self, path: Path, error: VaglioError) -> None:
        if isinstance(self.view, UnlockPage):
            self.show_start()
        self._refuse(error)
        if not isinstance(error, FileBusy | NewerFile | Cancelled) and (found := backups_of(path)):
            self._rescue_action = partial(self._restore, found[0].file)
            self._rescue.show()

    def _choose_backup(self) -> None:
        from vaglio.gui.coordinator.protecting.restoring import choose_backup

        if backup := choose_backup(self, Path.home()):
            self._restore(backup)

    def _restore(self, backup: Path) -> None:
        """Into the project that it was made from, or else into a file of the user's choice."""
        from vaglio.actions import backups
        from vaglio.gui.coordinator.protecting.restoring import restore

        proposed = backup.with_suffix(PROJECT_SUFFIX)
        title = tr("Save the restored project")
        if path := project_of(backup) or ask.file_to_save(self, title, proposed, replace=True):
            self.show_start()
            restore(
                self,
                lambda settings, done, failed: self.jobs.run(
                    tr("Restoring…"),
                    lambda _: backups.restore(path, backup, **settings),
                    done,
                    failed,
                ),
                partial(self._open_project, path),
                self._refuse,
            )

    def _show_project(self, opened: "tuple[Project, Overview]") -> "ProjectView":
        from vaglio.gui.coordinator.desk import Desk
        from vaglio.gui.coordinator.project_view import ProjectView

        view = ProjectView(Desk(*opened, self.jobs))
        view.desk.file_wanted.connect(self.open_file)
        view.desk.lock_wanted.connect(self._lock_now)
        view.desk.changed.connect(self._guard)
        self._show(view, view.desk.path.name)
        self.project = view
        self._guard()
        return view

    def open_sample(self, name: str) -> None:
        build = partial(_build_sample, name)
        self.jobs.run(tr("Building the sample…"), build, self.open_file, self._refuse)

    def _choose_tables(self) -> None:
        if files := ask.files_to_open(
            self, tr("Choose a ratings table"), Path.home(), ask.table_files()
        ):
            self.show_tables(files)

    def show_tables(self, files: list[Path]) -> None:
        from vaglio.gui.coordinator.table_view import TableAgreementView

        self._show(QWidget())  # Closes any project first, which cancels its jobs.
        self._show(TableAgreementView(files, self.jobs), files[0].name)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        suffix = paths[0].suffix.lower()
        if self.project and suffix not in (PROJECT_SUFFIX, BACKUP_SUFFIX):
            self.project.take_files(paths)
        elif suffix in (PROJECT_SUFFIX, RATER_SUFFIX, BACKUP_SUFFIX):
            self.open_file(paths[0])
        else:
            self.show_tables(paths)
        # A copy, or the file manager might take the files to have moved.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def closeEvent(self, event: QCloseEvent) -> None:
        question = tr("A form is open behind the lock, and what was typed in it is not saved.")
        if self.lock and self.lock.hides_a_form and not ask.confirm(self, question, tr("Close")):
            event.ignore()
            return
        if self.project:
            self.project.desk.close()
            self.project = None
        self.jobs.stop()


def _read(path: Path, passphrase: str | None) -> "tuple[Project, Overview]":
    import vaglio.actions.reporting  # noqa: F401  (The statistics, which the pages import.)
    from vaglio.actions.projects import open_project
    from vaglio.gui.coordinator.desk import read_overview

    project = open_project(path, passphrase)
    try:
        return project, read_overview(project, None)
    except BaseException:
        project.close()
        raise


def _build_sample(name: str, progress: Progress) -> Path:
    from vaglio.actions.demo import build_demo

    return build_demo(name, progress=progress).project
