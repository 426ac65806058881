"""Starting a round, adding raters to it, and replacing a lost file."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from vaglio.actions import round_aids, round_plans
from vaglio.actions.backups import back_up_for
from vaglio.actions.clues import names_outside_outputs, output_clues
from vaglio.actions.handout import (
    handing_out,
    planner_for,
    round_texts,
    seed_or_new,
    spelt_as_known,
    travelling_rules,
)
from vaglio.actions.interests import interest_warnings
from vaglio.actions.projects import find_round, main_round, rating_round
from vaglio.actions.pseudonyms import veil
from vaglio.actions.references import references_in
from vaglio.domain import errors, limits
from vaglio.domain.backups import Step
from vaglio.domain.files import AnyPath
from vaglio.domain.grid import Grid
from vaglio.domain.i18n import tr, trn
from vaglio.domain.names import folded, tidy
from vaglio.domain.progress import Progress, silent
from vaglio.domain.rounds import Assignment, Design, Event, Issue, Item, Purpose, Round
from vaglio.domain.training import Reference
from vaglio.planning.clues import Names, named_outputs
from vaglio.report.clue_views import clue_warnings
from vaglio.store.project import corpora, database, rounds, training
from vaglio.store.project.database import Project

_CLUES_SHOWN = 8


def start_round(
    project: Project,
    raters: Iterable[str],
    out: AnyPath,
    *,
    groups: int | None = None,
    per_item: int | None = None,
    same_order: bool = False,
    minutes: int | None = None,
    full_screen: bool = False,
    aids: Iterable[str] | None = None,
    panel: str = "main",
    seed: str | None = None,
    allow_named: bool = False,
    rules: bool = True,
    all_runs: bool = False,
    controls: int = 0,
    replication: bool = False,
    calibration: bool = False,
    originals: int | None = None,
    documents: Collection[str] = (),
    second_vote: bool = False,
    practice: bool = False,
    round: int | None = None,
    dry_run: bool = False,
    progress: Progress = silent,
) -> Issue:
    """Freeze the corpus and write one file for each rater into the folder `out`.

    It scores each system's first run, with so many hidden `controls` mixed in. Instead, it can be
    - a `replication` of the main round `round`: what later runs changed, among repeated items;
    - a `calibration` on some `originals` drawn at random, or on named `documents`;
    - a `second_vote` on a calibration's items; or
    - `practice` on the items with an agreed answer, with feedback.

    `aids` names the raters' reading aids: "marks", "titles", "find", "changes", "swiss-hints". The
    default is the first three, or those of the round that a replication or second vote repeats.
    """
    is_main = not (replication or calibration or second_vote or practice)
    if sum([replication, calibration, second_vote, practice]) > 1 or (controls and not is_main):
        raise errors.TwoKindsOfRound()
    if (originals is not None or documents) and not calibration:
        raise errors.TwoKindsOfRound()
    if minutes is not None and not 1 <= minutes <= limits.MINUTES:
        raise errors.BadDesign(what=tr("minutes"), most=limits.MINUTES, asked=minutes)
    seed = seed_or_new(seed)
    back_up_for(project, Step.ROUND, dry_run=dry_run)
    with handing_out(project, out, dry_run, progress) as handout:
        names, corpus = spelt_as_known(project, raters), corpora.load_corpus(project)
        grid = database.latest_grid(project)
        if is_main:
            plan = round_plans.main_plan(project, corpus, grid, all_runs, controls, seed)
        elif replication:
            plan = round_plans.replication_plan(project, corpus, main_round(project, round), seed)
        elif calibration:
            _require_no_scored_round(project)
            plan = round_plans.calibration_plan(corpus, grid, originals, documents, seed)
        elif second_vote:
            plan = round_plans.second_vote_plan(project, round)
        else:
            plan = round_plans.practice_plan(project, corpus, grid)
        corpus, items = plan.corpus, plan.items + plan.controls
        named = named_output_count(items, allow_named)
        chosen = round_aids.chosen_aids(aids, plan.parent, corpus, items)
        design = Design(
            groups, per_item, same_order, minutes=minutes, full_screen=full_screen, aids=chosen
        )
        if not corpus.frozen_at:
            corpora.freeze(project, corpus)
        open_rounds = _open_rounds(project)
        started = rounds.add_round(
            *(project, corpus.version, tidy(panel), design, seed, items),
            rules=travelling_rules(project, items) if rules else {},
            purpose=plan.purpose,
            parent=plan.parent,
            controls=len(plan.controls),
        )
        rounds.record(project, started, Event.OPENED, len(names))
        if named:
            rounds.record(project, started, Event.NAMED_OUTPUTS_ALLOWED, named)
        round_aids.fix_hints(project, started, items, progress)
        if practice:
            training.copy_agreed(project, started, _feedback(project, started, items))
        planned = handout.add(
            started, corpus, items, names, planner_for(project, started, items).assign(names)
        )
        handout.warnings += plan.warnings + round_aids.cautions(started, plan.parent)
        if not started.is_training:
            found = output_clues(project, items, [], progress)
            found += names_outside_outputs(items, started.grid, project.title)
            interests = interest_warnings(project, names, corpus.systems)
            handout.warnings[:0] = interests + clue_warnings(found)
            handout.warnings += open_rounds
            handout.warnings += _thin_cover(planned, len(items), started.grid)
    return handout.issue(started)


def _feedback(
    project: Project, round: Round, items: Sequence[Item]
) -> dict[int, dict[str, Reference]]:
    names, veiled = Names(items, rounds.people(project), with_care=True), veil(project).text
    return {
        number: {
            key: each._replace(reason=names.masked(veiled(each.reason)))
            for key, each in found.items()
        }
        for number, found in references_in(project, round).items()
    }


def named_output_count(items: Sequence[Item], allowed: bool) -> int:
    clues = named_outputs(items)
    if clues and not allowed:
        listed = [f"  {clue.run.system}, {clue.place}: “{clue.name}”" for clue in clues]
        more = ["  …"] * (len(clues) > _CLUES_SHOWN)
        raise errors.OutputsNameSystems(clues="\n".join(listed[:_CLUES_SHOWN] + more))
    return len(clues)


def _require_no_scored_round(project: Project) -> None:
    for each in rounds.load_rounds(project):
        if each.purpose == Purpose.MAIN and each.has_files and not each.closed_at:
            raise errors.CalibrationTooLate(number=each.number)


def _open_rounds(project: Project) -> list[str]:
    return [
        tr("Round {number} is still open. Its answers stay apart.", number=earlier.number)
        for earlier in rounds.load_rounds(project)
        if not earlier.closed_at and earlier.purpose in (Purpose.MAIN, Purpose.REPLICATION)
    ]


def _thin_cover(assignments: Sequence[Assignment], items: int, grid: Grid) -> list[str]:
    raters = Counter(item for assignment in assignments for item in assignment.items)
    warnings, least = [], grid.requirements.raters_per_item or 0
    if unrated := items - len(raters):
        count = trn("{n} item goes to nobody.", "{n} items go to nobody.", unrated)
        warnings.append(f"{count} {tr('As many groups as systems would cover them all.')}")
    if max(raters.values()) < 2:
        warnings.append(tr("No item has two raters, so agreement cannot be measured."))
    elif min(raters.values()) < least:
        warnings.append(tr("Some items have fewer than the {n} raters required.", n=least))
    return warnings


def _require_files(round: Round) -> None:
    if not round.has_files:
        raise errors.RoundWithoutFiles(number=round.number, panel=round.panel)


def add_raters(
    project: Project,
    raters: Iterable[str],
    out: AnyPath,
    *,
    like: str | None = None,
    round: int | None = None,
    dry_run: bool = False,
    progress: Progress = silent,
) -> Issue:
    """Add raters to an open round: where it needs them most, or with the items of `like`."""
    with handing_out(project, out, dry_run, progress) as handout:
        chosen = rating_round(project, round)
        if chosen.closed_at:
            raise errors.RoundClosed(number=chosen.number)
        _require_files(chosen)
        assigned = rounds.load_assignments(project, chosen)
        names = spelt_as_known(project, raters, [assignment.rater for assignment in assigned])
        if arbiter := next(filter(rounds.arbiters_of(project, chosen).__contains__, names), None):
            raise errors.RaterArbitrates(name=arbiter)
        model = assignment_of(like, assigned) if like else None
        corpus, items = round_texts(project, chosen)
        planner = planner_for(project, chosen, items, assigned)
        handout.warnings += interest_warnings(project, names, corpus.systems)
        handout.add(chosen, corpus, items, names, (planner.join(name, model) for name in names))
        rounds.record(project, chosen, Event.RATERS_ADDED, len(names))
    return handout.issue(chosen)


def reissue(project: Project, rater: str, out: AnyPath, *, round: int | None = None) -> Issue:
    """Write a lost file again, with the same tasks and the answers merged so far."""
    with handing_out(project, out, False, silent) as handout:
        _require_files(chosen := find_round(project, round))
        handout.again(chosen, assignment_of(rater, rounds.load_assignments(project, chosen)))
        rounds.record(project, chosen, Event.REISSUED, 1)
    return handout.issue(chosen)


def mark_absent(
    project: Project, rater: str, *, absent: bool = True, round: int | None = None
) -> None:
    """Nobody waits for them, and a latecomer takes their place. Their file stays valid."""
    with project.transaction():
        assigned = rounds.load_assignments(project, rating_round(project, round))
        training.set_absent(project, assignment_of(rater, assigned).token, absent)


def assignment_of(rater: str, assigned: Sequence[Assignment]) -> Assignment:
    for assignment in assigned:
        if folded(assignment.rater) == folded(rater):
            return assignment
    choices = ", ".join(assignment.rater for assignment in assigned)
    raise errors.UnknownChoice(what=tr("rater"), name=rater, choices=choices)
