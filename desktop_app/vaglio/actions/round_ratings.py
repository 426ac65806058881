"""A round's current answers, arranged for the statistics. No system is named."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from vaglio.actions.projects import rating_round
from vaglio.analysis.ratings import Integers, Ratings, Scale, on_scale
from vaglio.domain.rounds import Round
from vaglio.store.project import answers, rounds
from vaglio.store.project.database import Project


@dataclass(frozen=True)
class RoundRatings:
    """`options` is by criterion. `raters` and `groups` are by the ratings' rater numbers."""

    round: Round
    options: dict[str, Ratings]
    raters: list[str]
    groups: list[str | None]
    originals: list[tuple[str, str | None]]
    documents: Integers

    def by_group(self) -> Iterator[tuple[str | None, dict[str, Ratings]]]:
        """Each group's options, then everyone's."""
        for group in sorted(filter(None, set(self.groups))):
            member = np.array([own == group for own in self.groups])
            yield group, {key: all.where(member[all.rater]) for key, all in self.options.items()}
        yield None, self.options

    def raters_by_item(self) -> Integers:
        items = len(self.originals)
        counts = [np.bincount(given.item, minlength=items) for given in self.options.values()]
        return np.array(np.max(counts, 0), np.int64)

    def scaled(self, options: dict[str, Ratings]) -> list[tuple[str, Ratings, Scale]]:
        return [(c.key, *on_scale(c, options[c.key])) for c in self.round.grid.criteria]


def numbered(labels: list[object]) -> Integers:
    numbers: dict[object, int] = {}
    return np.array([numbers.setdefault(label, len(numbers)) for label in labels], np.int64)


def load_ratings(project: Project, number: int | None) -> RoundRatings:
    with project.transaction():
        round = rating_round(project, number)
        roster = rounds.roster(project, round)
        originals = rounds.item_originals(project, round)
        places = {row[0]: place for place, row in enumerate(roster)}
        codes = {criterion.key: criterion.codes for criterion in round.grid.criteria}
        parts = {key: [np.empty((3, 0), np.int64)] for key in codes}
        for assignment, key, code, packed in answers.packed_options(project, round):
            items = np.fromstring(packed, np.int64, sep=",")
            columns = np.broadcast_arrays(items, places[assignment], codes[key].index(code))
            parts[key].append(np.stack(columns))
    documents = numbered([document for document, _ in originals])
    options = {}
    for key, found in parts.items():
        item, rater, value = np.hstack(found)
        options[key] = Ratings(item, documents[item], rater, value)
    raters, groups = [row[1] for row in roster], [row[2] for row in roster]
    return RoundRatings(round, options, raters, groups, originals, documents)
