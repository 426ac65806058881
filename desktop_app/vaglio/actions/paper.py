"""Booklets and sheets for a whole round, from the project's own records."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

from vaglio.actions import sheets
from vaglio.actions.backups import back_up_for
from vaglio.actions.entering import Cell, Differing, Entered, Owner, owners_in, read_booklet, record
from vaglio.actions.handout import round_texts
from vaglio.actions.projects import find_round, in_the_clear
from vaglio.domain import errors
from vaglio.domain.answers import COMMENT, RULE, Cover, Origin, Response
from vaglio.domain.backups import Step
from vaglio.domain.files import (
    SHEET_SUFFIXES,
    AnyPath,
    paths_of,
    require_absent,
    require_suffix,
    staged,
)
from vaglio.domain.i18n import tr
from vaglio.domain.names import first_few, folded
from vaglio.domain.progress import Progress, silent, tracked
from vaglio.domain.rounds import Round
from vaglio.formats import sheet
from vaglio.planning.tasks import BlindTasks
from vaglio.report.booklet_text import Papers
from vaglio.report.wording import simulated_notice
from vaglio.store.project import answers, arbitration, entering, rounds
from vaglio.store.project.database import Project

_USUAL_SHEET_BYTES = 2**21  # A larger table is not read twice to find out what it is.


@dataclass(frozen=True)
class Written:
    raters: list[str]
    warnings: list[str]
    pages: int = 0


class _Shelf:
    """A round's blind tasks. It is built without a practice round's references."""

    def __init__(self, project: Project, number: int) -> None:
        self._project = project
        with project.transaction():
            self._round = round = find_round(project, number)
            corpus, items = round_texts(project, round)
            briefs = arbitration.load_briefs(project, round)
            self._assigned = {each.token: each for each in rounds.load_assignments(project, round)}
        self._blind = BlindTasks(items, corpus, round.grid, briefs, {})

    def papers(self, owner: Owner) -> Papers:
        booklet = read_booklet(self._project, owner)
        pairs = zip(self._blind.of(self._assigned[owner.token]), booklet.lines, strict=True)
        tasks = [(task._replace(criteria=line.criteria), line.recorded) for task, line in pairs]
        grid = self._round.grid
        cover = Cover(owner.token, owner.rater, grid, len(tasks), arbitrates=booklet.arbitrates)
        is_simulated = self._round.simulated and any(given.options for _, given in tasks)
        name = tr("Round {n}", n=self._round.number)
        return Papers(cover, tasks, simulated_notice() if is_simulated else "", name)


def _recipients(
    project: Project, raters: Iterable[str], number: int | None
) -> tuple[Round, list[Owner], list[str]]:
    """Those named, or else all but the absent; and a warning that names these."""
    with project.transaction():
        round = find_round(project, number)
        owners = {folded(owner.rater): owner for owner in owners_in(project, round)}
        absent = [each.rater for each in answers.rater_statuses(project, round) if each.absent]
    names = [raters] if isinstance(raters, str) else list(raters)
    for name in names:
        if folded(name) not in owners:
            choices = first_few([owner.rater for owner in owners.values()], 30)
            raise errors.UnknownChoice(what=tr("rater"), name=name, choices=choices)
    if names:
        return round, [owners[name] for name in dict.fromkeys(map(folded, names))], []
    if not (present := [owner for owner in owners.values() if owner.rater not in absent]):
        raise errors.EveryoneAbsent(number=round.number)
    warning = tr("Left out as absent: {names}.", names=first_few(absent, 10))
    return round, present, [warning] if absent else []


def write_booklets(
    project: Project,
    out: AnyPath,
    *,
    raters: Iterable[str] = (),
    round: int | None = None,
    progress: Progress = silent,
) -> Written:
    """One PDF for two-sided printing, with a booklet for each rater who is not absent."""
    require_suffix(Path(out), ".pdf")
    chosen, owners, warnings = _recipients(project, raters, round)
    with project.transaction():
        tasks = sum(len(entering.asked(project, chosen, owner.token)) for owner in owners)
    sheets.require_printable(tasks)
    papers = map(_Shelf(project, chosen.number).papers, tracked(owners, progress))
    pages, unprintable = sheets.print_booklets(Path(out), papers, two_sided=len(owners) > 1)
    warnings += unprintable + in_the_clear(project, out)
    return Written([owner.rater for owner in owners], warnings, pages)


def write_sheets(
    project: Project,
    out: AnyPath,
    *,
    raters: Iterable[str] = (),
    round: int | None = None,
    progress: Progress = silent,
) -> Written:
    """Write NAME.xlsx into a folder for each rater who is not absent. None is written over."""
    chosen, owners, warnings = _recipients(project, raters, round)
    files = [(owner, Path(out) / f"{owner.rater}.xlsx") for owner in owners]
    for _, path in files:
        require_absent(path)
    shelf = _Shelf(project, chosen.number)
    with ExitStack() as drafts:
        for owner, path in tracked(files, progress):
            content = sheets.workbook_of(shelf.papers(owner))
            drafts.enter_context(staged(path)).write_bytes(content)
    return Written([owner.rater for owner in owners], warnings + in_the_clear(project, out))


def merge_sheets(
    project: Project,
    files: AnyPath | Iterable[AnyPath],
    *,
    differing: Differing = Differing.REFUSE,
    dry_run: bool = False,
    progress: Progress = silent,
) -> list[Entered]:
    """Record filled-in sheets, and all those in a folder. One that is refused stops no other."""
    found, outcomes = list[Path](), []
    for path in paths_of(files):
        found += (inside := _sheets_in(path) if path.is_dir() else [path])
        if not inside:
            reason = tr("There are no sheets in “{path}”.", path=path)
            outcomes.append(Entered(file=path, refused=reason))
    if found:
        back_up_for(project, Step.MERGE, dry_run=dry_run)
    reader = SheetReader(project)
    return outcomes + [
        reader.record(path, differing, dry_run=dry_run) for path in tracked(found, progress)
    ]


class SheetReader:
    """Finds whose a sheet is by its tasks, in any round."""

    def __init__(self, project: Project) -> None:
        with project.transaction():
            tokens = entering.task_tokens(project)
        self._owners = {token: owner for owner, own in tokens.items() for token in own}
        self._project, self._shelf = project, cache(partial(_Shelf, project))

    def may_be_sheet(self, path: Path, content: bytes | None) -> bool:
        return sheet.may_be_sheet(path, content, self._owners)

    def record(
        self,
        path: Path,
        differing: Differing = Differing.REFUSE,
        *,
        dry_run: bool = False,
        content: bytes | None = None,
    ) -> Entered:
        project, owners = self._project, self._owners
        try:
            table = sheet.open_sheet(path, content)
            owner = _owner([owners[token] for token in sheet.tokens_in(table, owners)], path)
            cover, tasks, *_ = self._shelf(owner.round).papers(owner)
            by_token = {task.token: task for task, _ in tasks}
            responses, _ = sheet.read_sheet(table, cover, by_token)
            entries = dict(
                entry
                for token, response in responses.items()
                for entry in _entries(by_token[token].position, response)
            )
            with project.transaction(dry_run=dry_run):
                return replace(record(project, owner, entries, Origin.SHEET, differing), file=path)
        except errors.VaglioError as error:
            if error.details.get("path") == project.path:
                raise
            differs = isinstance(error, errors.DifferentAnswers)
            return Entered(file=path, refused=str(error), differs=differs)


def are_sheets(project: Project, paths: Iterable[Path]) -> bool:
    """Whether the first table among these lists tasks of the project, and so is no corpus."""
    found = (file for path in paths for file in (_sheets_in(path) if path.is_dir() else [path]))
    first = next((file for file in found if file.suffix.lower() in SHEET_SUFFIXES), None)
    if not (first and first.is_file()) or first.stat().st_size > _USUAL_SHEET_BYTES:
        return False
    with project.transaction():
        tokens = {token for own in entering.task_tokens(project).values() for token in own}
    return bool(tokens) and sheet.is_sheet_of(first, tokens)


def _sheets_in(folder: Path) -> list[Path]:
    # Office programs and macOS leave files of their own beside a sheet.
    files = (path for path in folder.rglob("*") if not path.name.startswith((".", "~$")))
    return sorted(path for path in files if path.suffix.lower() in SHEET_SUFFIXES)


def _owner(found: Sequence[Owner], path: Path) -> Owner:
    owners = list(dict.fromkeys(found))
    if len(owners) == 1:
        return owners[0]
    names = first_few([owner.rater for owner in owners], 5)
    message = tr("It mixes the tasks of several sheets: {names}.", names=names)
    reason = message if owners else tr("None of its rows is a task of this project.")
    raise errors.BadInput([errors.Finding(path.name, reason)])


def _entries(position: int, response: Response) -> Iterator[tuple[Cell, str]]:
    rules = {RULE + key: text for key, text in response.rules.items()}
    for key, value in (response.options | {COMMENT: response.comment} | rules).items():
        if value:
            yield (position, key), value
