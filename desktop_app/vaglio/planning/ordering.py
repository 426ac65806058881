"""The order in which one rater meets their items."""

from collections import defaultdict
from collections.abc import Container, Hashable, Sequence
from random import Random

# Large shares are balanced by chance alone, so they get fewer tries.
_TRIED_POSITIONS = 2_000
_MOST_TRIES = 30
_JITTER = 0.2


def arrange(
    share: Sequence[int],
    slots: Sequence[list[int]],
    originals: Sequence[Hashable],
    taken: Container[tuple[int, ...]],
    random: Random,
) -> list[int]:
    """A random order that keeps an original's outputs apart and favours no run by position.

    It is the best of several draws rather than a fixed rotation, which a rater could learn.
    """
    if not share:
        return []
    siblings: dict[Hashable, list[int]] = defaultdict(list)
    for item in sorted(share, key=lambda item: (slots[item], item)):
        siblings[originals[item]].append(item)
    tries = max(1, min(_MOST_TRIES, _TRIED_POSITIONS // len(share)))
    draws = [_draw(list(siblings.values()), random) for _ in range(tries)]
    if tries == 1:
        return draws[0]
    return min(draws, key=lambda order: (tuple(order) in taken, _imbalance(order, slots)))


def _draw(families: list[list[int]], random: Random) -> list[int]:
    """Pass through the originals several times, in roughly the same order each time."""
    random.shuffle(families)
    turns = list(range(len(families)))
    random.shuffle(turns)
    times = {}
    cycles: dict[tuple[int, int], list[int]] = {}
    for place, (family, turn) in enumerate(zip(families, turns, strict=True)):
        phase, size = (place + 0.5) / len(families), len(family)
        # Rotating by turn puts each run equally often in each pass. Every full rotation has a
        # cycle of its own, or one output would tell which run comes next.
        if (size, turn // size) not in cycles:
            cycles[size, turn // size] = random.sample(range(size), size)
        for index, item in zip(cycles[size, turn // size], family, strict=True):
            lap = (index + turn) % size
            times[item] = (lap + phase + _JITTER * (2 * random.random() - 1)) / len(family)
    return sorted(times, key=times.__getitem__)


def _imbalance(order: list[int], slots: Sequence[list[int]]) -> float:
    """How far the worst run's mean position lies from the middle."""
    positions = defaultdict(list)
    for position, item in enumerate(order):
        for slot in slots[item]:
            positions[slot].append(position)
    middle = (len(order) - 1) / 2
    return max(abs(sum(found) / len(found) - middle) for found in positions.values())
