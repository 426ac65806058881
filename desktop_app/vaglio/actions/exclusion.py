"""Leaving a rater's answers out of one round's figures, and counting them again."""

from collections.abc import Iterator

import numpy as np

from vaglio.actions.backups import back_up_for
from vaglio.actions.projects import main_round, rating_round
from vaglio.actions.replication import replication_rounds
from vaglio.actions.verdicts import Judged, load_verdicts
from vaglio.domain import errors
from vaglio.domain.backups import Step
from vaglio.domain.diagnostics import REASON_CHARACTERS, Exclusion
from vaglio.domain.i18n import tr, trn
from vaglio.domain.names import tidy
from vaglio.domain.rounds import UNBLINDING, Event, JournalEntry, Round, code_number
from vaglio.planning.clues import Names
from vaglio.store.project import answers, diagnostics, rounds
from vaglio.store.project.database import Project


def exclude_rater(
    project: Project, rater: str, reason: str, *, round: int | None = None, dry_run: bool = False
) -> list[str]:
    """Their answers stay in the project and leave its figures. Returns what follows from that."""
    if not (reason := tidy(reason)):
        raise errors.NoReason()
    if len(reason) > REASON_CHARACTERS:
        raise errors.OverLimit(count=len(reason), what=tr("characters"), limit=REASON_CHARACTERS)
    return _change(project, rater, reason, round, dry_run)


def readmit_rater(
    project: Project, rater: str, *, round: int | None = None, dry_run: bool = False
) -> list[str]:
    """Undo an exclusion. The journal keeps both steps. Returns what follows from that."""
    return _change(project, rater, None, round, dry_run)


def _change(
    project: Project, rater: str, reason: str | None, number: int | None, dry_run: bool
) -> list[str]:
    back_up_for(project, Step.AMEND, dry_run=dry_run)
    with project.transaction(dry_run=dry_run):
        round = rating_round(project, number)
        roster, before = rounds.roster(project, round), load_verdicts(project, round.number)
        assignment, name = roster[before.ratings.number_of(rater)][:2]
        if (assignment in before.ratings.left_out) != (reason is None):
            refusal = errors.ExcludedAlready if reason else errors.NotExcluded
            raise refusal(name=name, number=round.number)
        diagnostics.set_excluded(project, assignment, reason)
        after = load_verdicts(project, round.number)
        is_empty = round.closed_at and not after.ratings.answers
        if is_empty or len(after.ratings.left_out) == len(roster):
            raise errors.NobodyLeft(name=name, number=round.number)
        event = Event.EXCLUDED if reason else Event.READMITTED
        rounds.record(project, round, event, rounds.codes(project, round)[assignment])
        return [
            *_too_late(project, round),
            *_thinner(before, after),
            *_unsettled(before, after),
            *(_elsewhere(project, round, name) if reason else ()),
        ]


def _too_late(project: Project, round: Round) -> Iterator[str]:
    if _after_results(project, round, rounds.journal(project, round)):
        yield tr("Results by system have been seen. The report will say that this came after.")


def _thinner(before: Judged, after: Judged) -> Iterator[str]:
    had, has = before.ratings.raters_by_item(), after.ratings.raters_by_item()
    for group in sorted(_groups(before) - _groups(after)):
        yield tr("Group {name} is left with no answers.", name=group)
    if unrated := int(((had > 0) & (has == 0)).sum()):
        yield trn(
            "{n} item is left with no answer, and leaves the results.",
            "{n} items are left with no answer, and leave the results.",
            unrated,
        )
    if alone := int(((had > 1) & (has == 1)).sum()):
        yield trn(
            "{n} item is left with one rater, whom nobody checks.",
            "{n} items are left with one rater, whom nobody checks.",
            alone,
        )


def _groups(judged: Judged) -> set[str]:
    found = judged.ratings.by_group()
    return {group for group, options in found if group and any(map(len, options.values()))}


def _unsettled(before: Judged, after: Judged) -> Iterator[str]:
    pairs = [(found, after.verdicts[key]) for key, found in before.verdicts.items()]
    if lapsed := int(sum(np.sum(old.arbitrated & ~new.arbitrated) for old, new in pairs)):
        yield trn(
            "{n} arbiter’s verdict lapses, since the answers behind it change.",
            "{n} arbiter’s verdicts lapse, since the answers behind them change.",
            lapsed,
        )
    reopened = int(sum(np.sum(new.open & ~old.open) for old, new in pairs))
    if reopened and (lapsed or after.ratings.round.grid.has_rates):
        yield trn("{n} dispute opens.", "{n} disputes open.", reopened)


def _elsewhere(project: Project, round: Round, name: str) -> Iterator[str]:
    """A main round and its replications feed one report."""
    main = main_round(project, round.number)
    for other in (main, *replication_rounds(project, main)):
        left_out = diagnostics.exclusion_reasons(project, other)
        if any(row[1] == name and row[0] not in left_out for row in rounds.roster(project, other)):
            yield tr("{name} still counts in round {n}.", name=name, n=other.number)


def _after_results(project: Project, round: Round, journal: list[JournalEntry]) -> bool:
    """Of the last entry. A replication's results are its parent's."""
    main = main_round(project, round.number)
    earlier = journal
    if main.number != round.number:
        earlier = [e for e in rounds.journal(project, main) if e.at <= journal[-1].at]
    return any(entry.event in UNBLINDING for entry in earlier)


def exclusions_in(project: Project, round: Round) -> list[Exclusion]:
    """Those in force, with people's names taken out of the reasons."""
    if not round.excluded:
        return []
    journal, people = rounds.journal(project, round), Names([], rounds.people(project))
    latest = {e.count: n for n, e in enumerate(journal) if e.event == Event.EXCLUDED}
    return [
        Exclusion(
            round=round.number,
            code=rater.code,
            reason=people.masked(rater.excluded),
            at=journal[latest[number]].at,
            answers=rater.answered,
            after_results=_after_results(project, round, journal[: latest[number] + 1]),
        )
        for number, rater in sorted(
            (code_number(r.code), r) for r in answers.rater_statuses(project, round)
        )
        if rater.excluded is not None
    ]
