"""Each panel's answers, lined up with the reference's items."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from vaglio.actions.handout import round_items
from vaglio.actions.projects import main_round
from vaglio.actions.verdicts import Judged, load_verdicts
from vaglio.analysis.ratings import Booleans, Floats, Integers
from vaglio.domain import errors
from vaglio.domain.corpus import Cell
from vaglio.domain.grid import Criterion, Grid
from vaglio.domain.i18n import tr
from vaglio.domain.names import folded
from vaglio.domain.panels import (
    UNGROUPED,
    compared_rounds,
    default_reference,
    pool_of,
    scale_of,
    values_of,
)
from vaglio.domain.progress import Progress, tracked
from vaglio.domain.rounds import Item, Round
from vaglio.store.project import corpora, rounds
from vaglio.store.project.database import Project


@dataclass(frozen=True)
class Answers:
    """`numbers` has its own number for each of the reference's items, or -1.

    `directions` and `within` are by its own items. Only those `within` are compared.
    """

    judged: Judged
    items: list[Item]
    numbers: Integers
    directions: list[str | None]
    within: Booleans

    @property
    def round(self) -> Round:
        return self.judged.ratings.round

    def narrowed(self, direction: str | None, wanted: Booleans) -> "Answers":
        """`wanted` marks the reference's items in that direction. It prevails on shared items."""
        within = np.array([own == direction for own in self.directions])
        shared = self.numbers >= 0
        within[self.numbers[shared]] = wanted[shared]
        return replace(self, numbers=np.where(wanted, self.numbers, -1), within=within)

    def asked(self, criterion: Criterion) -> bool:
        """Whether its grid has this criterion, on the same scale."""
        own = self.judged.verdicts.get(criterion.key)
        return own is not None and scale_of(own.criterion) == scale_of(criterion)

    def values(self, criterion: Criterion) -> Floats:
        if not self.asked(criterion):
            return np.full(len(self.numbers), np.nan)
        verdicts = self.judged.verdicts[criterion.key]
        means, _ = verdicts.means(values_of(verdicts.criterion))
        return np.append(means, np.nan)[self.numbers]

    def groups(self) -> dict[int, str]:
        """By the reference's item. There are none unless they divide the items."""
        ratings, found = self.judged.ratings, dict[int, str]()
        for group, options in ratings.by_group():
            rated = np.concatenate([given.item for given in options.values()])
            for item in np.flatnonzero(np.isin(self.numbers, rated)).tolist():
                if group and found.setdefault(item, group) != group:
                    return {}
        return found if len(set(found.values())) > 1 else {}


def load_answers(
    project: Project, reference: str | None, number: int | None, progress: Progress
) -> list[Answers]:
    """The reference first. The round `number` stands for its panel, in place of the latest."""
    preferred = None if number is None else main_round(project, number)
    if preferred and preferred.is_training:
        raise errors.NotScored(number=preferred.number)
    if preferred and not preferred.closed_at:
        raise errors.RoundOpen(number=preferred.number)
    known = compared_rounds(rounds.load_rounds(project), preferred.number if preferred else None)
    if len(known) < 2:
        raise errors.TooFewPanels(names=", ".join(each.panel for each in known) or tr("none"))
    named = [each for each in known if folded(each.panel) == folded(reference or "")]
    if reference is not None and not named:
        choices = ", ".join(each.panel for each in known)
        raise errors.UnknownChoice(what=tr("closed panel"), name=reference, choices=choices)
    first = named[0] if named else default_reference(known)
    wanted, found = [item.identity for item in round_items(project, first)], []
    for round in tracked([first, *(each for each in known if each is not first)], progress):
        items = round_items(project, round)
        own = {item.identity: n for n, item in enumerate(items)}
        numbers = np.array([own.get(identity, -1) for identity in wanted], np.int64)
        judged = load_verdicts(project, round.number)
        directions = _directions(project, round, items)
        found.append(Answers(judged, items, numbers, directions, np.ones(len(items), bool)))
    return found


def _directions(project: Project, round: Round, items: Sequence[Item]) -> list[str | None]:
    facets = corpora.load_facets(project, round.facts_version)
    found = [Cell.of(facets.get(item.document, {})).direction for item in items]
    return [direction or UNGROUPED for direction in found] if any(found) else found


def by_direction(panels: Sequence[Answers], asked: str | None) -> dict[str | None, list[Answers]]:
    """The panels within each of the reference's directions, or within the one asked for."""
    own = panels[0].directions
    known = sorted(set(own), key=str)
    chosen = [each for each in known if asked is None or folded(each or "") == folded(asked)]
    if not chosen:
        choices = ", ".join(filter(None, known)) or tr("none")
        raise errors.UnknownChoice(what=tr("direction"), name=asked, choices=choices)
    wanted = {each: np.array([direction == each for direction in own]) for each in chosen}
    return {each: [panel.narrowed(each, wanted[each]) for panel in panels] for each in chosen}


def common_groups(panels: Sequence[Answers]) -> tuple[str | None, dict[int, str]]:
    """One division for all panels: the one that covers most items, the reference's if equal."""
    name, groups = max(((p.round.panel, p.groups()) for p in panels), key=lambda e: len(e[1]))
    return name if groups else None, groups


def chosen_criteria(grid: Grid, keys: Sequence[str]) -> list[Criterion]:
    """Those asked for, or all, in the grid's order."""
    asked = {grid.known_key(key.strip()) for key in keys}
    return [criterion for criterion in grid.criteria if criterion.key in asked or not asked]


def pooled_criteria(grid: Grid, keys: Sequence[str]) -> list[Criterion]:
    """Those asked for, or else as many as share one scale, scope and severity."""
    chosen, scales = chosen_criteria(grid, keys), dict[object, list[Criterion]]()
    for criterion in filter(values_of, chosen):
        scales.setdefault(pool_of(criterion), []).append(criterion)
    if (worded := [c.key for c in chosen if not values_of(c)]) and (keys or not scales):
        raise errors.NoPanelMeans(criteria=", ".join(worded))
    if keys and len(scales) > 1:
        sets = (",".join(criterion.key for criterion in same) for same in scales.values())
        raise errors.MixedScales(sets="; ".join(sets))
    return max(scales.values(), key=len)
