"""The one thread that touches a window's file."""

from collections.abc import Callable
from queue import SimpleQueue
from threading import Event, Thread
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from vaglio.domain.errors import VaglioError

T = TypeVar("T")
Failed = Callable[[VaglioError], object]


class _Fault(VaglioError):
    wording = "{fault}"


class Worker(QObject):
    """Runs jobs in order. Each one's value or error comes back on the window's thread."""

    _finished = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.pending = 0
        self._stopped = False
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._thread = Thread(target=self._work, daemon=True)
        self._thread.start()

    def submit(self, job: Callable[[], T], done: Callable[[T], object], failed: Failed) -> None:
        def run() -> None:
            try:
                self._finished.emit(done, (job(),))
            except VaglioError as error:
                self._finished.emit(failed, (error,))
            except Exception as fault:
                self._finished.emit(failed, (_Fault(fault=repr(fault)),))
                self._finished.emit(_raise, (fault,))

        self.pending += 1
        self._jobs.put(run)
        self._jobs.put(lambda: self._finished.emit(self._count_down, ()))

    def wait(self) -> None:
        """Until all jobs have run. Their outcomes are delivered later, as usual."""
        reached = Event()
        self._jobs.put(reached.set)
        reached.wait()

    def stop(self) -> None:
        """After the jobs already submitted, whose outcomes are dropped."""
        self._stopped = True
        self._jobs.put(None)
        self._thread.join()

    def _work(self) -> None:
        while job := self._jobs.get():
            job()

    def _count_down(self) -> None:
        self.pending -= 1

    def _deliver(self, callback: Callable[..., object], arguments: tuple[Any, ...]) -> None:
        if not self._stopped:
            callback(*arguments)


def _raise(fault: Exception) -> None:
    raise fault
