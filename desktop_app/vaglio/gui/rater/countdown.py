"""A timed file's countdown: calm until the last minute, and saved as it goes."""

import math
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QWidget

from vaglio.actions.rating import RaterSession
from vaglio.domain.i18n import tr, trn
from vaglio.gui import ask
from vaglio.gui.fitting import SteadyLabel
from vaglio.gui.widgets import restyle
from vaglio.gui.worker import Worker

_TICK_MS = 250
_TICKS_BETWEEN_SAVES = 20
_NEWS_MS = 8_000
_SECONDS_SHOWN = 60
_LAST_MINUTES = 5
_WARNINGS_MS = (_LAST_MINUTES * 60_000, 60_000, 10_000, 0)


def time_left(left_ms: int) -> str:
    seconds = math.ceil(left_ms / 1000)
    if seconds > _SECONDS_SHOWN:
        return tr("{n} min left", n=math.ceil(seconds / 60))
    return tr("{n} s left", n=seconds) if seconds else tr("Time is up")


class TimeLabel(SteadyLabel):
    def __init__(self, countdown: "Countdown") -> None:
        super().__init__(*map(time_left, (10**7, 58_000, 0)), bold=True, spare=12)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        countdown.changed.connect(self._show)
        if countdown.shown:
            self._show(time_left(countdown.left_ms), countdown.shown[1])

    def _show(self, text: str, is_pressing: bool) -> None:
        self.setText(text)
        restyle(self, "caution" if is_pressing else "info")


class Countdown(QObject):
    changed = Signal(str, bool)  # The time left, and whether it calls for attention.
    warned = Signal(str)  # At a few moments only, and when time is added.
    ended = Signal()
    resumed = Signal()

    def __init__(self, session: RaterSession, worker: Worker, save: Callable[[], None]) -> None:
        super().__init__(worker)
        self._session, self._worker, self._save = session, worker, save
        self.is_up, self._ticks, self.left_ms = False, 0, session.clock.left_ms
        self._timer = QTimer(self, interval=_TICK_MS)
        self._timer.timeout.connect(self._tick)
        self._news = QTimer(self, singleShot=True, interval=_NEWS_MS)
        self.shown: tuple[str, bool] | None = None

    def start(self) -> None:
        if not self._timer.isActive():
            self._timer.start()
            self.sync()
        self.check()

    def stop(self) -> None:
        self._timer.stop()

    def _tick(self) -> None:
        self._ticks += 1
        # A stalled drive must not gather a queue.
        if self._ticks >= _TICKS_BETWEEN_SAVES and not self._worker.pending:
            self.sync()
        self.check()

    def sync(self) -> None:
        """Take any codes from the folder, and save the time."""
        self._ticks = 0
        self._worker.submit(self._session.take_posted_codes, self._synced, self._synced)

    def _synced(self, _: object) -> None:
        self.check()
        if not self._session.is_time_saved:
            self._save()

    def check(self) -> None:
        left = self._session.clock.left_ms
        if left > self.left_ms:
            self._news.start()
        if left > self.left_ms or any(left <= moment < self.left_ms for moment in _WARNINGS_MS):
            self.warned.emit(time_left(left))
        self.left_ms = left
        shown = time_left(left), left <= _LAST_MINUTES * 60_000 or self._news.isActive()
        if shown != self.shown:
            self.shown = shown
            self.changed.emit(*shown)
        if self.is_up != (not left):
            self.is_up = not left
            (self.ended if self.is_up else self.resumed).emit()
            self._save()

    def ask_for_code(self, parent: QWidget) -> None:
        question = asked = tr("Type the code for extra time that you were given.")
        while code := ask.text(parent, question):
            gained = self._session.clock.extend(code)
            if gained is None:
                wrong = tr("“{code}” is not a code for this file.", code=code[:20])
                question = f"{wrong} {asked}"
                continue
            self.check()
            self._save()
            added = trn("You have {n} more minute.", "You have {n} more minutes.", gained)
            ask.tell(parent, added if gained else tr("You already have the time of this code."))
            return
