"""Harmonising after a calibration: the disputed items, the class's answers, and the second vote."""

from dataclasses import replace

import numpy as np

from vaglio.actions.handout import round_items
from vaglio.actions.marks import marks_by_item
from vaglio.actions.projects import rounds_for
from vaglio.actions.references import calibrations
from vaglio.actions.round_plans import first_vote
from vaglio.actions.round_ratings import load_ratings
from vaglio.actions.verdicts import Judged, remarks_by_item
from vaglio.analysis import training as analysis
from vaglio.analysis.agreement import grid_agreement
from vaglio.domain import errors, limits
from vaglio.domain.i18n import tr
from vaglio.domain.results import Agreement
from vaglio.domain.rounds import Purpose, Round
from vaglio.domain.training import Progression, Reference, Topic, Training
from vaglio.store.project import answers, rounds, training
from vaglio.store.project.database import Project

_DOCUMENTS_NEEDED = 4


def topics(project: Project, *, round: int | None = None) -> list[Topic]:
    """A calibration's items, from the most disputed to the least."""
    with project.transaction():
        chosen = first_vote(project, round)
        ratings, items = load_ratings(project, chosen.number), round_items(project, chosen)
        remarks = remarks_by_item(project, Judged(ratings, {}), items)
        marks = marks_by_item(project, ratings, items)
        agreed = training.load_agreed(project, chosen)
    criteria = chosen.grid.criteria
    counts = {c.key: analysis.vote_counts(c, ratings.options[c.key], len(items)) for c in criteria}
    discord = {c.key: analysis.discord(c, counts[c.key]) for c in criteria}
    found = [
        Topic(
            *(number + 1, item.document, item.segment, item.source, item.output),
            votes={
                c.key: {
                    code: n
                    for code, n in zip(c.codes, counts[c.key][number].tolist(), strict=True)
                    if n
                }
                for c in criteria
                if c.scope == item.scope
            },
            discord={key: float(discord[key][number]) for key in chosen.grid.keys_in(item.scope)},
            remarks=remarks.get(number, []),
            agreed=agreed.get(number, {}),
            marks=marks.get(number, []),
        )
        for number, item in enumerate(items)
    ]
    return sorted(found, key=lambda topic: -sum(topic.discord.values()) / len(topic.discord))


def agree(
    project: Project,
    item: int,
    criterion: str,
    value: str | None,
    *,
    reason: str = "",
    is_rule: bool = False,
    round: int | None = None,
) -> None:
    """Record the class's answer on an item of `topics`, or with None withdraw it.

    Practice files give it with its `reason`. One that `is_rule` also guides later rounds.
    """
    if len(reason) > limits.COMMENT_CHARACTERS:
        raise errors.LongComment(limit=limits.COMMENT_CHARACTERS)
    with project.transaction():
        chosen = first_vote(project, round)
        items = round_items(project, chosen)
        asked = chosen.grid.criterion(chosen.grid.known_key(criterion))
        if not 1 <= item <= len(items):
            raise errors.UnknownChoice(what=tr("item"), name=item, choices=f"1–{len(items)}")
        if asked.scope != items[item - 1].scope or value not in [*asked.codes, None]:
            raise errors.NotAnOption(value=value, criterion=criterion)
        reference = None if value is None else Reference(value, reason.strip(), is_rule)
        training.save_agreed(project, chosen, item - 1, criterion, reference)


def progression(project: Project, *, round: int | None = None) -> list[Progression]:
    """Agreement at a calibration and at its latest second vote, on the answers given both times."""
    with project.transaction():
        first = first_vote(project, round)
        if not (rows := _progression(project, first)):
            raise errors.NoSecondVote(number=first.number)
    return rows


def _progression(project: Project, first: Round) -> list[Progression]:
    second_votes = rounds_for(project, Purpose.CALIBRATION, first)
    if not (again := [each for each in second_votes if _answerers(project, each)]):
        return []
    one, two = load_ratings(project, first.number), load_ratings(project, again[-1].number)
    numbers = {name: number for number, name in enumerate(one.raters)}
    same_rater = np.array([numbers.get(name, -1) for name in two.raters])
    shared = {
        k: analysis.given_both_times(v, two.options[k], same_rater) for k, v in one.options.items()
    }
    before, after = (
        map(_guarded, grid_agreement(first.grid, {k: both[side] for k, both in shared.items()}))
        for side in (0, 1)
    )
    return [
        Progression(
            criterion=old.criterion,
            raters=max(old.raters, new.raters),
            items=max(old.items, new.items),
            alpha_before=old.alpha,
            low_before=old.low,
            high_before=old.high,
            raw_before=old.raw_agreement,
            alpha_after=new.alpha,
            low_after=new.low,
            high_after=new.high,
            raw_after=new.raw_agreement,
        )
        for old, new in zip(before, after, strict=True)
        if old.items or new.items
    ]


def _guarded(row: Agreement) -> Agreement:
    """From two or three documents, an interval spans everything or is narrow by luck."""
    return replace(row, low=None, high=None) if 1 < row.documents < _DOCUMENTS_NEEDED else row


def _answerers(project: Project, round: Round) -> set[str]:
    return {status.rater for status in answers.rater_statuses(project, round) if status.answered}


def training_before(project: Project, round: Round) -> Training | None:
    earlier = [each for each in rounds.load_rounds(project) if each.number < round.number]
    if not (firsts := [each for each in calibrations(project) if each.number < round.number]):
        return None
    raters = _answerers(project, round)

    def took_part(purpose: Purpose) -> int:
        found = (_answerers(project, each) for each in earlier if each.purpose == purpose)
        return len(raters.intersection(set[str]().union(*found)))

    items = (item for each in firsts for item in round_items(project, each))
    return Training(
        originals=len({item.original for item in items if item.segment}),
        calibrated=took_part(Purpose.CALIBRATION),
        practised=took_part(Purpose.PRACTICE),
        agreed=sum(len(a) for each in firsts for a in training.load_agreed(project, each).values()),
        controls=len(rounds.item_originals(project, round, controls=True)) - round.scored,
        progression=_progression(project, firsts[-1]),
    )
