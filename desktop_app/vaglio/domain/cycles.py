"""How often Python looks for reference cycles.

At its default, a third of a large job goes to that. Each search also holds up the window, so the
middle ones are kept small and the full ones rare.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_SELDOM = 50_000, 1, 1_000


def collect_seldom() -> None:
    gc.set_threshold(*_SELDOM)


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """For a job within someone else's program, whose setting comes back afterwards."""
    usual = gc.get_threshold()
    if not 0 < usual[0] < _SELDOM[0]:
        yield
        return
    collect_seldom()
    try:
        yield
    finally:
        gc.set_threshold(*usual)
