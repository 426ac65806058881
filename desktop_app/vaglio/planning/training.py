"""The items of calibration and practice, and the hidden controls of a scored round."""

from collections.abc import Collection, Sequence
from random import Random

from vaglio.domain import errors
from vaglio.domain.grid import Scope
from vaglio.domain.i18n import tr
from vaglio.domain.names import first_few
from vaglio.domain.rounds import Item
from vaglio.domain.training import USUAL_ORIGINALS


def calibration_items(
    items: Sequence[Item], originals: int | None, documents: Collection[str], seed: str
) -> list[Item]:
    """Every output of the named documents, or of some originals drawn at random."""
    known = list(dict.fromkeys(item.document for item in items))
    for name in set(documents).difference(known):
        raise errors.UnknownChoice(what=tr("document"), name=name, choices=first_few(known, 20))
    if documents:
        return [item for item in items if item.document in documents]
    parts = [item for item in items if item.scope == Scope.SEGMENT] or items
    offered = list(dict.fromkeys(item.original for item in parts))
    size = min(USUAL_ORIGINALS, len(offered)) if originals is None else originals
    if not 1 <= size <= len(offered):
        raise errors.BadDesign(what=tr("originals"), most=len(offered), asked=size)
    drawn = set(Random(f"{seed}/calibration").sample(offered, size))
    return [item for item in parts if item.original in drawn]


def control_items(known: Sequence[Item], count: int, seed: str) -> list[Item]:
    """From items with a reference."""
    offered = [item for item in known if item.scope == Scope.SEGMENT]
    if count and not offered:
        raise errors.NoControlItems()
    if not 0 <= count <= len(offered):
        raise errors.BadDesign(what=tr("control items"), most=len(offered), asked=count)
    return Random(f"{seed}/controls").sample(offered, count)
