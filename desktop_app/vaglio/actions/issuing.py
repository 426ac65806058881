"""Starting a round and writing its rater files."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from vaglio.actions.corpus import missing_outputs
from vaglio.actions.projects import find_round
from vaglio.domain import errors
from vaglio.domain.answers import AnswerLog, Cover
from vaglio.domain.files import RATER_SUFFIX, AnyPath, require_absent, staged
from vaglio.domain.i18n import tr, trn
from vaglio.domain.names import checked_names, folded, tidy
from vaglio.domain.progress import Progress, silent
from vaglio.domain.rounds import Assignment, Design, Event, Issue, IssuedFile, Item, Round
from vaglio.planning.clues import named_outputs
from vaglio.planning.items import build_items
from vaglio.planning.plan import Planner, blind_tasks
from vaglio.store.project import answers, corpora, database, rounds
from vaglio.store.project.database import Project
from vaglio.store.rater_file import build_rater_file

_CLUES_SHOWN = 8


def start_round(
    project: Project,
    raters: Iterable[str],
    out: AnyPath,
    *,
    groups: int | None = None,
    per_item: int | None = None,
    same_order: bool = False,
    panel: str = "main",
    seed: str | None = None,
    allow_named: bool = False,
    dry_run: bool = False,
    progress: Progress = silent,
) -> Issue:
    """Freeze the corpus and write one file for each rater into the folder `out`."""
    design = Design(groups, per_item, same_order)
    with _handout(project, out, dry_run, progress) as handout:
        names = [rounds.known_spelling(project, name) for name in checked_names(raters)]
        corpus = corpora.load_corpus(project)
        items = build_items(corpus, database.latest_grid(project))
        if not items:
            raise errors.EmptyCorpus()
        clues = named_outputs(items)
        if clues and not allow_named:
            listed = [f"  {clue.system}, {clue.place}: “{clue.name}”" for clue in clues]
            more = ["  …"] * (len(clues) > _CLUES_SHOWN)
            raise errors.OutputsNameSystems(clues="\n".join(listed[:_CLUES_SHOWN] + more))
        warnings = [
            tr("Round {number} is still open. Its answers stay apart.", number=earlier.number)
            for earlier in rounds.load_rounds(project)
            if not earlier.closed_at
        ]
        if not corpus.frozen_at:
            corpora.freeze(project, corpus)
        seed = os.urandom(8).hex() if seed is None else str(seed)
        round = rounds.add_round(project, corpus.version, tidy(panel), design, seed, items)
        rounds.record(project, round, Event.OPENED, len(names))
        if clues:
            rounds.record(project, round, Event.NAMED_OUTPUTS_ALLOWED, len(clues))
        planned = handout.add(round, items, names, _planner(project, round, items).assign(names))
    warnings += missing_outputs(corpus) + _thin_cover(planned, len(items))
    return Issue(round.number, handout.files, warnings)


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
    with _handout(project, out, dry_run, progress) as handout:
        chosen = find_round(project, round)
        if chosen.closed_at:
            raise errors.RoundClosed(number=chosen.number)
        assigned = rounds.load_assignments(project, chosen)
        taken = [assignment.rater for assignment in assigned]
        names = [rounds.known_spelling(project, name) for name in checked_names(raters, taken)]
        model = assignment_of(like, assigned) if like else None
        items = round_items(project, chosen)
        planner = _planner(project, chosen, items, assigned)
        handout.add(chosen, items, names, (planner.join(name, model) for name in names))
        rounds.record(project, chosen, Event.RATERS_ADDED, len(names))
    return Issue(chosen.number, handout.files)


def reissue(project: Project, rater: str, out: AnyPath, *, round: int | None = None) -> Issue:
    """Write a lost file again, with the same tasks and the answers merged so far."""
    with _handout(project, out, False, silent) as handout:
        chosen = find_round(project, round)
        assignment = assignment_of(rater, rounds.load_assignments(project, chosen))
        tasks = blind_tasks(assignment, round_items(project, chosen), chosen.grid)
        log = AnswerLog(answers.answers_of(project, assignment.token, with_late=True))
        unfinished = (t for t in tasks if len(log.response(t.position).options) < len(t.criteria))
        resume_at = next(unfinished, tasks[0]).position
        cover = Cover(assignment.token, assignment.rater, chosen.grid, len(tasks), resume_at)
        path = handout.announce(assignment)
        build_rater_file(handout.draft(path), path, cover, tasks, log.answers)
        rounds.move_file(project, assignment, path)
        rounds.record(project, chosen, Event.REISSUED, 1)
    return Issue(chosen.number, handout.files)


def round_items(project: Project, round: Round) -> list[Item]:
    return rounds.load_items(project, round, corpora.load_corpus(project, round.corpus_version))


def assignment_of(rater: str, assigned: Sequence[Assignment]) -> Assignment:
    for assignment in assigned:
        if folded(assignment.rater) == folded(rater):
            return assignment
    choices = ", ".join(assignment.rater for assignment in assigned)
    raise errors.UnknownChoice(what=tr("rater"), name=rater, choices=choices)


def _planner(
    project: Project, round: Round, items: Sequence[Item], assigned: Sequence[Assignment] = ()
) -> Planner:
    return Planner(items, round.design, round.seed, f"{project.id}/{round.number}", assigned)


def _thin_cover(assignments: Sequence[Assignment], items: int) -> list[str]:
    raters = Counter(item for assignment in assignments for item in assignment.items)
    warnings = []
    if unrated := items - len(raters):
        count = trn("{n} item goes to nobody.", "{n} items go to nobody.", unrated)
        warnings.append(f"{count} {tr('As many groups as systems would cover them all.')}")
    if max(raters.values()) < 2:
        warnings.append(tr("No item has two raters, so agreement cannot be measured."))
    return warnings


class _Handout:
    """The files of one action. They stay drafts until the project has recorded them."""

    def __init__(
        self, project: Project, folder: Path, drafts: ExitStack, dry_run: bool, progress: Progress
    ) -> None:
        self.project, self.folder, self.drafts = project, folder, drafts
        self.dry_run, self.progress = dry_run, progress
        self.files: list[IssuedFile] = []

    def path(self, rater: str) -> Path:
        return self.folder / (rater + RATER_SUFFIX)

    def draft(self, path: Path) -> Path:
        return self.drafts.enter_context(staged(path))

    def add(
        self, round: Round, items: Sequence[Item], names: Sequence[str], plan: Iterable[Assignment]
    ) -> list[Assignment]:
        for name in names:
            require_absent(self.path(name))
        planned: list[Assignment] = []
        for assignment in plan:
            self.progress(len(planned), len(names))
            planned.append(assignment)
            path = self.announce(assignment)
            if not self.dry_run:
                tasks = blind_tasks(assignment, items, round.grid)
                cover = Cover(assignment.token, assignment.rater, round.grid, len(tasks))
                fingerprint = build_rater_file(self.draft(path), path, cover, tasks)
                rounds.add_assignment(self.project, round, assignment, tasks, fingerprint, path)
        return planned

    def announce(self, assignment: Assignment) -> Path:
        path = self.path(assignment.rater)
        self.files.append(
            IssuedFile(assignment.rater, assignment.group, path, len(assignment.items))
        )
        return path


@contextmanager
def _handout(
    project: Project, out: AnyPath, dry_run: bool, progress: Progress
) -> Iterator[_Handout]:
    with ExitStack() as drafts, project.transaction(dry_run=dry_run):
        yield _Handout(project, Path(out), drafts, dry_run, progress)
