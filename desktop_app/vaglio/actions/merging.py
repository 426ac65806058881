"""Taking rater files back: merging, progress, conflicts and late answers."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from vaglio.actions.backups import back_up_for
from vaglio.actions.handout import round_texts
from vaglio.actions.projects import find_round
from vaglio.actions.receiving import MERGING, Receiver
from vaglio.actions.returned import Returned, in_folder, kind_of
from vaglio.domain import errors
from vaglio.domain.answers import AnswerLog, Origin
from vaglio.domain.backups import Step
from vaglio.domain.files import AnyPath, draft_beside, drop_drafts, paths_of
from vaglio.domain.i18n import tr
from vaglio.domain.progress import Progress, silent, tracked
from vaglio.domain.rounds import Conflict, Event, MergedFile, Purpose, RaterStatus, Round
from vaglio.store.project import answers, arbitration, copies, rounds
from vaglio.store.project.database import Project


def merge(
    project: Project,
    files: AnyPath | Iterable[AnyPath],
    *,
    dry_run: bool = False,
    progress: Progress = silent,
) -> list[MergedFile]:
    """Merge rater files and sheets, also from folders and ZIP files. A refusal stops no other."""
    given = paths_of(files)
    found = [(path, *each) for path in given for each in _returned_in(path)]
    found += [(top, path, Returned.TABLES_IN_ZIP) for top, path, k in found if k == Returned.ZIP]
    # A sheet is compared with its rater's file, so it comes after it.
    found.sort(key=lambda each: each[2].value)
    if found:
        back_up_for(project, Step.MERGE, dry_run=dry_run)
    drop_drafts(project.path, MERGING)
    outcomes, empty = list[MergedFile](), dict.fromkeys(given)
    with _stand_in(project) if dry_run else nullcontext(project) as target:
        receiver = Receiver(target, project.path)
        for chosen, path, kind in tracked(found, progress):
            if rows := receiver.take(path, kind, is_chosen=path == chosen):
                outcomes += rows
                empty.pop(chosen, None)
    return [MergedFile(p, refused=str(errors.NoRaterFiles(path=p))) for p in empty] + outcomes


def _returned_in(path: Path) -> list[tuple[Path, Returned]]:
    return in_folder(path) if path.is_dir() else [(path, kind_of(path) or Returned.RATER_FILE)]


@contextmanager
def _stand_in(project: Project) -> Iterator[Project]:
    """A copy to try a merge on, since what a file adds depends on the files before it."""
    with draft_beside(project.path, MERGING) as draft:
        copies.export(project, draft, project.path, project.key)
        with Project(draft, project.key) as copy:
            yield copy


def status(project: Project, *, round: int | None = None) -> list[RaterStatus]:
    with project.transaction():
        return answers.rater_statuses(project, find_round(project, round))


def conflicts(project: Project, *, round: int | None = None) -> list[Conflict]:
    """Where two copies of one rater's file differ. These count as missing until resolved."""
    with project.transaction():
        chosen = find_round(project, round)
        rows = answers.conflict_rows(project, chosen)
        items = round_texts(project, chosen)[1] if rows else []
    return [
        Conflict(
            rater=rater,
            task=token,
            position=position + 1,
            criterion=key,
            values=[code for code in chosen.grid.criterion(key).codes if code in given.split()],
            source=items[item].source,
            output=items[item].output,
        )
        for rater, token, position, item, key, given in rows
    ]


def resolve(
    project: Project, task: str, criterion: str, value: str, *, round: int | None = None
) -> None:
    """Settle a conflict with one of the values that the rater gave."""
    back_up_for(project, Step.AMEND)
    with project.transaction():
        chosen = find_round(project, round)
        rows = answers.conflict_rows(project, chosen)
        conflict = next((row for row in rows if (row[1], row[4]) == (task, criterion)), None)
        if conflict is None:
            raise errors.NoSuchConflict(task=task, criterion=criterion)
        rater, _, position, _, _, given = conflict
        if value not in given.split():
            choices = ", ".join(sorted(set(given.split())))
            raise errors.UnknownChoice(what=tr("conflicting value"), name=value, choices=choices)
        token = next(row[3] for row in rounds.roster(project, chosen) if row[1] == rater)
        log = AnswerLog(answers.answers_of(project, token, with_late=False))
        settled = log.give(task, position, criterion, value, Origin.COORDINATOR)
        answers.add_answers(project, token, [settled])
        _note_change(project, chosen, Event.CONFLICT_RESOLVED, 1)


def admit_late(project: Project, *, round: int | None = None, dry_run: bool = False) -> int:
    """Let the answers that came after closing count. The report says that this was done."""
    back_up_for(project, Step.AMEND, dry_run=dry_run)
    with project.transaction(dry_run=dry_run):
        chosen = find_round(project, round)
        if admitted := answers.admit_late(project, chosen):
            _note_change(project, chosen, Event.LATE_ADMITTED, admitted)
    return admitted


def _note_change(project: Project, round: Round, event: Event, count: int) -> None:
    rounds.record(project, round, event, count)
    if round.purpose == Purpose.ARBITRATION:
        arbitration.refresh_digest(project, round)
    elif round.closed_at:
        rounds.fix_closure(project, round, answers.closure_digest(project, round))
