"""The passages that raters and arbiters marked, with nothing to show who marked which."""

from collections.abc import Sequence

from vaglio.actions.pseudonyms import veil
from vaglio.actions.round_ratings import RoundRatings
from vaglio.domain.marks import Mark
from vaglio.domain.rounds import Item
from vaglio.planning.clues import Names
from vaglio.store.project import arbitration, marks, rounds
from vaglio.store.project.database import Project


def marks_by_item(
    project: Project, ratings: RoundRatings, items: Sequence[Item]
) -> dict[int, list[Mark]]:
    """Of those whose answers count. They are in the texts' order, which names nobody."""
    found: dict[int, list[Mark]] = {}
    for each in (ratings.round, *arbitration.arbitrations(project, ratings.round.number)):
        for (assignment, _, item), response in marks.annotations(project, each).items():
            if response.marks and assignment not in ratings.left_out:
                found.setdefault(item, []).extend(response.marks)
    if not found:
        return {}
    names, veiled = Names(items, rounds.people(project)), veil(project).text

    def masked(mark: Mark, item: Item) -> Mark:
        note = mark.note and names.masked(veiled(mark.note), f"{item.source}\n{item.output}")
        return mark._replace(note=note)

    return {n: sorted(masked(mark, items[n]) for mark in own) for n, own in found.items()}
