"""Which items each rater gets. Items are numbers; `slots` gives each one's runs."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from random import Random


def balanced_shares(
    slots: Sequence[list[int]], raters: int, per_item: int, random: Random
) -> list[list[int]]:
    """Every item goes to `per_item` raters, and loads differ by one at most."""
    shares: list[list[int]] = [[] for _ in range(raters)]
    queue = [(0, random.random(), rater) for rater in range(raters)]
    heapq.heapify(queue)
    # Dealing run by run also gives every rater an even share of each run.
    for item in sorted(range(len(slots)), key=lambda item: (slots[item], random.random())):
        for load, _, rater in [heapq.heappop(queue) for _ in range(per_item)]:
            shares[rater].append(item)
            heapq.heappush(queue, (load + 1, random.random(), rater))
    return shares


def counterbalanced_shares(
    slots: Sequence[list[int]],
    originals: Sequence[Hashable],
    blocks: Sequence[Hashable],
    groups: int,
    random: Random,
) -> list[list[int]]:
    """Each group gets one item per original, and the runs equally often.

    Originals in one block go to a group from the same run. Every so many blocks, as many as
    there are runs, form a fresh Latin square.
    """
    runs = 1 + max(map(max, slots))
    offers: dict[Hashable, dict[Hashable, dict[int, int]]] = defaultdict(lambda: defaultdict(dict))
    for item, item_slots in enumerate(slots):
        offers[blocks[item]][originals[item]].update(dict.fromkeys(item_slots, item))
    shuffled = list(offers.values())
    random.shuffle(shuffled)
    shares: list[list[int]] = [[] for _ in range(groups)]
    square = list(range(runs))
    for number, block in enumerate(shuffled):
        if number % runs == 0:
            random.shuffle(square)
        for by_slot in block.values():
            wanted = [square[(number + group) % runs] for group in range(groups)]
            shown = Counter(wanted)
            for share, slot in zip(shares, wanted, strict=True):
                if slot not in by_slot:  # A missing output: stand in the one shown least.
                    slot = min(by_slot, key=lambda other: (shown[other], random.random()))
                    shown[slot] += 1
                share.append(by_slot[slot])
    return shares


def least_rated(raters_by_item: Sequence[int], load: int, random: Random) -> list[int]:
    """A late joiner's share."""
    items = range(len(raters_by_item))
    return heapq.nsmallest(load, items, key=lambda item: (raters_by_item[item], random.random()))
