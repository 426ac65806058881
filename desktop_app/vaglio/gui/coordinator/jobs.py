"""Long work behind a window: progress, cancelling, and what came of it."""

import time
from collections.abc import Callable
from threading import Event
from typing import TypeVar

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QFrame, QProgressBar

from vaglio.domain.errors import Cancelled, VaglioError
from vaglio.domain.i18n import tr
from vaglio.domain.progress import Progress
from vaglio.gui.widgets import Button, label, row
from vaglio.gui.worker import Failed, Worker

T = TypeVar("T")
_SHOWN_AFTER_MS = 250
_SECONDS_BETWEEN_REPORTS = 0.05


class JobBar(QFrame):
    """It appears only for work that takes a noticeable time."""

    _advanced = Signal(str, int, int)

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("card")
        self.worker = Worker(self)
        self._running: list[Event] = []
        self._title, self._bar = label(wrap=False), QProgressBar(textVisible=False)
        self.cancel = Button(tr("Cancel"), self.cancel_all)
        self.setLayout(row(self._title, self._bar, self.cancel, gap=16, margin=8))
        self._delay = QTimer(self, singleShot=True, interval=_SHOWN_AFTER_MS)
        self._delay.timeout.connect(self.show)
        self._advanced.connect(self._advance)
        self.hide()

    def run(
        self, title: str, job: Callable[[Progress], T], done: Callable[[T], object], failed: Failed
    ) -> None:
        cancelled, reported = Event(), 0.0

        def progress(step: int, steps: int) -> None:
            nonlocal reported
            if cancelled.is_set():
                raise Cancelled()
            if time.monotonic() - reported > _SECONDS_BETWEEN_REPORTS:
                reported = time.monotonic()
                self._advanced.emit(title, step, steps)

        def work() -> T:
            progress(0, 0)
            return job(progress)

        def succeed(value: T) -> None:
            self._finish(cancelled)
            done(value)

        def fail(error: VaglioError) -> None:
            self._finish(cancelled)
            failed(error)

        if not self._running:
            self._delay.start()
        self._running.append(cancelled)
        self.cancel.setEnabled(True)
        self.worker.submit(work, succeed, fail)

    def _advance(self, title: str, step: int, steps: int) -> None:
        self._title.setText(title)
        self._bar.setRange(0, steps if steps > 1 else 0)
        self._bar.setValue(step)

    def _finish(self, job: Event) -> None:
        self._running.remove(job)
        if not self._running:
            self._delay.stop()
            self.hide()

    def cancel_all(self) -> None:
        self.cancel.setEnabled(False)
        for job in self._running:
            job.set()

    def stop(self) -> None:
        self.cancel_all()
        self.worker.stop()
