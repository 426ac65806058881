"""From a corpus to the items of a round."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence

from vaglio.domain.corpus import Corpus, RunKey
from vaglio.domain.grid import Grid, Scope
from vaglio.domain.rounds import Item


def build_items(corpus: Corpus, grid: Grid) -> list[Item]:
    """In an order that owes nothing to the systems' names or to the order of import."""
    items: list[Item] = []
    documents = sorted(corpus.documents().items())
    for scope in filter(grid.keys_in, Scope):
        for document, keys in documents:
            for parts in [[key] for key in keys] if scope == Scope.SEGMENT else [keys]:
                makers = defaultdict(list)
                for run, outputs in sorted(corpus.runs.items()):
                    if all(key in outputs for key in parts):
                        makers[corpus.texts(parts, run)].append(run)
                segment = parts[0].segment if scope == Scope.SEGMENT else None
                items += [
                    Item(document, segment, source, output, tuple(runs))
                    for (source, output), runs in sorted(makers.items())
                ]
    return items


def run_slots(items: Sequence[Item]) -> list[list[int]]:
    """Each item's runs as numbers, given by what the runs wrote and not by their names.

    Planning sees only these, so renaming the systems cannot change a rater file.
    """
    written: dict[RunKey, list[int]] = defaultdict(list)
    for number, item in enumerate(items):
        for run in item.runs:
            written[run].append(number)
    # Hashed, or the first slot would go to whichever output sorts first.
    ranked = sorted(written, key=lambda run: hashlib.sha256(repr(written[run]).encode()).digest())
    slots = {run: slot for slot, run in enumerate(ranked)}
    return [sorted(slots[run] for run in item.runs) for item in items]
