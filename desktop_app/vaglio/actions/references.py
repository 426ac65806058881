"""The answers that a class agreed on, wherever their items come again."""

from collections.abc import Callable

from vaglio.actions.handout import round_items, round_texts
from vaglio.actions.projects import rounds_for
from vaglio.domain.grid import Grid
from vaglio.domain.rounds import Identity, Purpose, Round
from vaglio.domain.training import Reference
from vaglio.store.project import training
from vaglio.store.project.database import Project


def calibrations(project: Project) -> list[Round]:
    """First votes, oldest first."""
    return [round for round in rounds_for(project, Purpose.CALIBRATION) if not round.parent]


def was_discussed(project: Project) -> Callable[[str, str | None, str], bool]:
    """Of a document, segment and original. Either its name or its text may have been changed."""
    found = [item for round in calibrations(project) for item in round_items(project, round)]
    places, texts = {i.original for i in found}, {(i.segment, i.source) for i in found}
    return lambda document, segment, source: (
        (document, segment) in places or (segment, source) in texts
    )


def references(project: Project, grid: Grid) -> dict[Identity, dict[str, Reference]]:
    """Those that `grid` still allows. A later calibration's prevail."""
    codes = {criterion.key: criterion.codes for criterion in grid.criteria}
    found: dict[Identity, dict[str, Reference]] = {}
    for round in calibrations(project):
        agreed = training.load_agreed(project, round)
        items = round_items(project, round) if agreed else []
        for number, answers in agreed.items():
            allowed = grid.keys_in(items[number].scope)
            if kept := {k: r for k, r in answers.items() if k in allowed and r.value in codes[k]}:
                found.setdefault(items[number].identity, {}).update(kept)
    return found


def references_in(project: Project, round: Round) -> dict[int, dict[str, Reference]]:
    """By item number: a training round's items, or a scored round's hidden controls."""
    if not (known := references(project, round.grid)):
        return {}
    numbered = enumerate(round_texts(project, round)[1])
    return {n: known[item.identity] for n, item in numbered if item.identity in known}
