"""How long a rater has been at work."""

import time
from collections.abc import Callable

# Two long texts can be read without touching anything. Past this, the rater has left.
_LONGEST_PAUSE_SECONDS = 300


class ActiveClock:
    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now, self._since, self._seconds, self._running = now, now(), 0.0, False

    def touch(self) -> None:
        """Note a sign of life."""
        now = self._now()
        if self._running:
            self._seconds += min(now - self._since, _LONGEST_PAUSE_SECONDS)
        self._since = now

    def run(self, running: bool) -> None:
        self.touch()
        self._running = running

    def spend(self, record: Callable[[int], object]) -> None:
        """Offer the milliseconds so far to `record`. They are kept if it records nothing."""
        self.touch()
        if record(round(self._seconds * 1000)):
            self._seconds = 0
