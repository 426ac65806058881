"""How long work reports, and how it is stopped."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

Progress = Callable[[int, int], None]
"""Called with steps done and steps in all (0 if unknown). It cancels by raising `Cancelled`."""


def silent(done: int, total: int) -> None:
    """The default: report to nobody."""


def tracked(steps: Sequence[T], progress: Progress, every: int = 1) -> Iterator[T]:
    for done, step in enumerate(steps):
        if done % every == 0:
            progress(done, len(steps))
        yield step
