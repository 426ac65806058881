"""Committing answers behind the window, and trying again when that fails."""

from PySide6.QtCore import QObject, QTimer, Signal

from vaglio.actions.rating import RaterSession
from vaglio.domain.errors import VaglioError
from vaglio.gui.worker import Worker

_RETRY_MS = 3_000


class Saver(QObject):
    changed = Signal()
    found_answers = Signal()  # Another window or a sheet wrote to the same file.

    def __init__(self, session: RaterSession, worker: Worker) -> None:
        super().__init__(worker)
        self._session, self._worker = session, worker
        self.error: VaglioError | None = None
        self._queued = False
        self._retry = QTimer(self, singleShot=True, interval=_RETRY_MS)
        self._retry.timeout.connect(self.save)

    def save(self) -> None:
        if not self._queued:
            self._queued = True
            self._worker.submit(self._commit, self._saved, self._failed)
        self.changed.emit()

    def _commit(self) -> bool:
        self._queued = False  # From here on, a new answer needs a commit of its own.
        return self._session.save()

    def _saved(self, found_answers: bool) -> None:
        self.error = None
        self.changed.emit()
        if found_answers:
            self.found_answers.emit()

    def _failed(self, error: VaglioError) -> None:
        self.error = error
        self._retry.start()
        self.changed.emit()
