"""Keeping a folder watched on the desk's worker, and the project's pages up to date."""

from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from vaglio.actions.watching import SECONDS_BETWEEN_LOOKS, ClassState, Watcher
from vaglio.domain.errors import VaglioError
from vaglio.domain.i18n import tr
from vaglio.gui.coordinator.desk import Desk

_PAUSE_MS, _BUSY_MS = int(1000 * SECONDS_BETWEEN_LOOKS), 100


class Watch(QObject):
    looked = Signal(object)
    failed = Signal(str)
    project_closed = Signal()

    def __init__(self, page: QWidget, desk: Desk, round: int, folder: Path) -> None:
        super().__init__(page)
        self._page, self._desk, self.round, self.folder = page, desk, round, folder
        self._watcher: Watcher | None = None
        self._is_on, self._has_news, self._is_looked_at = True, False, False
        self._progress: object = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.look)
        self._window, self._view = page.window(), desk.parent()
        for watched in filter(None, (self._window, self._view)):
            watched.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The project's view is put away when it closes. A lock hides only what is around it."""
        ending = QEvent.Type.Close if watched is self._window else QEvent.Type.HideToParent
        if event.type() == ending and self._is_on:
            self._is_on = self._has_news = False
            self.project_closed.emit()
        elif event.type() == QEvent.Type.WindowActivate:
            self._is_looked_at = True
        return False

    def move_to(self, folder: Path) -> None:
        self.folder, self._watcher = folder, None
        self.look()

    def look(self) -> None:
        desk, folder = self._desk, self.folder
        if not self._is_on:
            return
        if desk.jobs.worker.pending:  # The coordinator's own work comes first.
            self._timer.start(_BUSY_MS)
        elif self._watcher:
            # Another page would compute its figures afresh at every answer.
            if self._page.isVisible() or self._is_looked_at:
                self._refresh_pages()
            desk.jobs.worker.submit(self._watcher.look, self._show, self._fail)
        else:
            desk.run(
                tr("Backing up…"),
                lambda project, _: (folder, Watcher(project, folder, round=self.round)),
                self._begin,
                self._fail,
            )

    def _begin(self, made: tuple[Path, Watcher]) -> None:
        if made[0] == self.folder:
            self._watcher = made[1]
        self.look()

    def _show(self, state: ClassState) -> None:
        if self._is_on:
            progress = [
                (r.answered, r.conflicts, r.late, r.handed_in, r.started) for r in state.raters
            ]
            self._has_news |= progress != self._progress
            self._progress = progress
            self.looked.emit(state)
            self._timer.start(0 if state.waiting else _PAUSE_MS)

    def _fail(self, error: VaglioError) -> None:
        if self._is_on:
            self.failed.emit(str(error))
            self._timer.start(_PAUSE_MS)

    def _refresh_pages(self) -> None:
        is_pressing = QApplication.mouseButtons() != Qt.MouseButton.NoButton
        if self._has_news and not (is_pressing or QApplication.activeModalWidget()):
            self._has_news = self._is_looked_at = False
            self._desk.choose_round(self._desk.round_number)

    def stop(self) -> None:
        if self._is_on:
            self._is_on = False
            self._desk.choose_round(self._desk.round_number)
