"""A round's verdicts and disputes, item by item. No system is named."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from vaglio.actions.handout import round_items
from vaglio.actions.marks import marks_by_item
from vaglio.actions.pseudonyms import veil
from vaglio.actions.round_ratings import RoundRatings, load_ratings
from vaglio.analysis.ratings import Booleans
from vaglio.analysis.verdicts import Ruling, Verdicts
from vaglio.domain.answers import Response
from vaglio.domain.review import Arbiter, Arbitration, Case
from vaglio.domain.rounds import Item, Round
from vaglio.planning.clues import Names
from vaglio.store.project import answers, arbitration, rounds
from vaglio.store.project.database import Project


@dataclass(frozen=True)
class Judged:
    """`verdicts` is by criterion."""

    ratings: RoundRatings
    verdicts: dict[str, Verdicts]

    @property
    def open(self) -> Booleans:
        """By item: whether any of its disputes is."""
        return np.asarray(np.any([found.open for found in self.verdicts.values()], 0))


def load_verdicts(project: Project, number: int | None, *, with_excluded: bool = False) -> Judged:
    with project.transaction():
        ratings = load_ratings(project, number, with_excluded=with_excluded)
        criteria = ratings.round.grid.criteria
        rulings: dict[str, list[Ruling]] = {criterion.key: [] for criterion in criteria}
        for round in arbitration.arbitrations(project, ratings.round.number):
            briefs = arbitration.load_briefs(project, round)
            for _, key, code, packed in answers.packed_options(project, round):
                numbers = map(int, packed.split(","))
                rulings[key] += (Ruling(item, code, briefs[item].given[key]) for item in numbers)
        others = {}
        if ratings.round.excluded and any(rulings.values()):
            others = load_ratings(project, number, with_excluded=not with_excluded).options
    items = len(ratings.originals)
    verdicts = {
        c.key: Verdicts.of(c, ratings.options[c.key], items, rulings[c.key], others.get(c.key))
        for c in criteria
    }
    return Judged(ratings, verdicts)


def counted_words(project: Project, judged: Judged, round: Round) -> Iterator[tuple[int, Response]]:
    """With their items: what was written in the round or its arbitration, by those who count."""
    for (assignment, _, item), response in answers.words(project, round).items():
        if assignment not in judged.ratings.left_out:
            yield item, response


def remarks_by_item(
    project: Project, judged: Judged, items: Sequence[Item]
) -> dict[int, list[str]]:
    """Raters' and arbiters' comments and key terms. Neither words nor order name anybody."""
    found: dict[int, list[str]] = {}
    round = judged.ratings.round
    for each in (round, *arbitration.arbitrations(project, round.number)):
        for item, response in counted_words(project, judged, each):
            found.setdefault(item, []).extend(response.remarks)
    names, veiled = Names(items, rounds.people(project)), veil(project).text
    return {
        number: [
            names.masked(veiled(text), f"{items[number].source}\n{items[number].output}")
            for text in sorted(set(remarks))
        ]
        for number, remarks in found.items()
    }


def cases_of(project: Project, judged: Judged, numbers: Iterable[int]) -> list[Case]:
    items = round_items(project, judged.ratings.round)
    remarks = remarks_by_item(project, judged, items)
    marks = marks_by_item(project, judged.ratings, items)
    return [
        Case(
            *items[number][:4],
            verdicts=[v for found in judged.verdicts.values() if (v := found.at(number))],
            remarks=remarks.get(number, []),
            marks=marks.get(number, []),
        )
        for number in numbers
    ]


def disputes(
    project: Project, *, criterion: str | None = None, round: int | None = None
) -> list[Case]:
    """The items on which raters differ, the most disputed first, with any verdicts."""
    with project.transaction():
        judged = load_verdicts(project, round)
        grid = judged.ratings.round.grid
        keys = [grid.known_key(criterion)] if criterion else list(judged.verdicts)
        discord = np.sum([judged.verdicts[key].discord for key in keys], 0)
        order = np.argsort(-discord, kind="stable")[: np.count_nonzero(discord)]
        return cases_of(project, judged, order.tolist())


def arbitration_state(project: Project, *, round: int | None = None) -> Arbitration:
    """How many disputes there are and how many are settled, by whom, and under which rules."""
    with project.transaction():
        return state_of(project, load_verdicts(project, round))


def state_of(project: Project, judged: Judged) -> Arbitration:
    number = judged.ratings.round.number
    arbiters = [
        Arbiter(s.rater, round.number, round.design.joint, s.file, s.answered, s.expected)
        for round in arbitration.arbitrations(project, number)
        for s in answers.rater_statuses(project, round)
    ]
    rules = [rule for rule in arbitration.load_rules(project) if rule.round == number]
    return Arbitration([found.count() for found in judged.verdicts.values()], arbiters, rules)
