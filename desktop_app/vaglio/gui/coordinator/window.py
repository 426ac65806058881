"""The coordinator's window: the start screen, a project, or agreement for a table."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QWidget

from vaglio import __version__
from vaglio.domain.errors import (
    VaglioError,
)
from vaglio.domain.files import BACKUP_SUFFIX, PROJECT_SUFFIX, RATER_SUFFIX
from vaglio.domain.i18n import current_locale, tr
from vaglio.gui import ask, theme, windows
from vaglio.gui.coordinator import opening
from vaglio.gui.coordinator.associating import add_double_click
from vaglio.gui.coordinator.jobs import JobBar
from vaglio.gui.coordinator.start_view import StartView, remember
from vaglio.gui.language import language_menu, use
from vaglio.gui.locking import IdleLock
from vaglio.gui.widgets import Button, Notice, column, framed

if TYPE_CHECKING:
    from vaglio.actions.projects import Project
    from vaglio.gui.coordinator.desk import Overview
    from vaglio.gui.coordinator.project_view import ProjectView


class CoordinatorWindow(QMainWindow):
    def __init__(self, path: Path | None = None) -> None:
        super().__init__()
        self.resize(1280, 760)
        self.setMinimumHeight(480)
        self.setAcceptDrops(True)
        self._rescue: Callable[[], object] | None = None
        self._resumed: tuple[Path, int | None, str] | None = None  # A project, round and page.
        self._rescuing = Button(
            tr("Restore the latest backup…"), lambda: self._rescue and self._rescue()
        )
        self.jobs, self.notice = JobBar(), Notice("", "danger", self._rescuing)
        self.lock: IdleLock | None = None
        self._locale = current_locale()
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
            use(self._locale)  # Or the running job and each new page would change at once.
            return
        successor = windows.open_window(self.project.desk.path if self.project else None)
        if self.project and isinstance(successor, CoordinatorWindow):
            page = next(key for key, step in self.project.steps.items() if step.isChecked())
            successor._resumed = self.project.desk.path, self.project.desk.round_number, page
        successor.restoreGeometry(self.saveGeometry())
        self.close()

    def show_view(self, view: QWidget, title: str = "") -> None:
        self._close_project()
        old, self.view = self.view, view
        self._layout.replaceWidget(old, view)
        self._layout.setStretchFactor(view, 1)
        old.hide()
        # Its jobs may still call back into it, so it goes after them.
        self.jobs.worker.submit(lambda: None, lambda _: old.deleteLater(), self.refuse)
        self.notice.say("")
        self.setWindowTitle(title)
        self._guard()

    def _close_project(self) -> None:
        if self.project:
            self.project.desk.close()
            self.project = None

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

    def refuse(self, error: VaglioError, rescue: Callable[[], object] | None = None) -> None:
        """`rescue` restores the latest backup of a project that could not be opened."""
        if type(self.view) is QWidget:
            self.show_start()
        self._rescue = rescue
        self._rescuing.setVisible(bool(rescue))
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
        self.show_view(StartView(offers, self.open_file))

    def new_project(self) -> None:
        from vaglio.gui.coordinator.new_form import NewProjectForm

        NewProjectForm(self, self.jobs, partial(opening.open_project, self, is_new=True)).open()

    def _choose_file(self) -> None:
        kinds = f"Vaglio (*{RATER_SUFFIX} *{PROJECT_SUFFIX} *{BACKUP_SUFFIX})"
        if path := ask.file_to_open(self, tr("Open a file"), Path.home(), kinds):
            self.open_file(path)

    def open_file(self, path: Path) -> None:
        opening.open_file(self, path)

    def _choose_backup(self) -> None:
        from vaglio.gui.coordinator.protecting.restoring import choose_backup

        if backup := choose_backup(self, Path.home()):
            opening.restore_backup(self, backup)

    def show_project(self, project: "Project", overview: "Overview") -> "ProjectView":
        from vaglio.gui.coordinator.desk import Desk
        from vaglio.gui.coordinator.project_view import ProjectView

        view = ProjectView(Desk(project, overview, self.jobs))
        view.desk.file_wanted.connect(self.open_file)
        view.desk.lock_wanted.connect(self._lock_now)
        view.desk.changed.connect(self._guard)
        self.show_view(view, view.desk.path.name)
        self.project = view
        self._guard()
        self._resume(view)
        return view

    def _resume(self, view: "ProjectView") -> None:
        """Go back to where the user was when the language changed."""
        resumed, self._resumed = self._resumed, None
        if resumed and resumed[0] == view.desk.path:
            _, round, page = resumed
            if round and round != view.desk.round_number:
                view.desk.choose_round(round)
            view.show_page(page)

    def open_sample(self, name: str) -> None:
        opening.open_sample(self, name)

    def _choose_tables(self) -> None:
        if files := ask.files_to_open(
            self, tr("Choose a ratings table"), Path.home(), ask.table_files()
        ):
            self.show_tables(files)

    def show_tables(self, files: list[Path]) -> None:
        from vaglio.gui.coordinator.table_view import TableAgreementView

        self.show_view(QWidget())  # Closes any project first, which cancels its jobs.
        self.show_view(TableAgreementView(files, self.jobs), files[0].name)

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
        self._close_project()
        self.jobs.stop()
