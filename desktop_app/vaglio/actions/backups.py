"""Backing a project up, and restoring it. It alone holds the key to its rater files."""

from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from vaglio.actions.projects import open_project
from vaglio.domain import clock, errors
from vaglio.domain.backups import (
    Backup,
    Restoring,
    Step,
    backup_path,
    backups_of,
    folder_of,
    mark_of,
)
from vaglio.domain.files import (
    BACKUP_SUFFIX,
    DRAFT_SUFFIX,
    PROJECT_SUFFIX,
    AnyPath,
    journal_of,
    os_errors,
    require_suffix,
    staged,
    unused_path,
)
from vaglio.domain.i18n import tr, trn
from vaglio.domain.rounds import UNBLINDING, Event
from vaglio.domain.sendings import SendingRecord
from vaglio.store.keys import Key
from vaglio.store.project import answers, copies, deliveries, rounds, sendings
from vaglio.store.project.database import Project
from vaglio.store.project.schema import PROJECT_FILE

_NEWEST_KEPT = 5
UNREADABLE = (errors.WrongPassphrase, errors.DamagedFile, errors.Unrecognised, errors.NotAProject)


def list_backups(project: Project | AnyPath) -> list[Backup]:
    """The automatic ones, the newest first. A path serves for a project that will not open."""
    if not isinstance(project, Project):
        return backups_of(Path(project))
    return [backup for backup in backups_of(project.path) if backup.mark == mark_of(project.id)]


def back_up_for(project: Project, step: Step, *, dry_run: bool = False) -> None:
    """For a restoring, the other backups stay as they are: one of them is being read."""
    if dry_run or not project.keeps_backups:
        return
    with copies.held(project) as file:
        drop_abandoned_backups(project)
        _back_up(project, file, step)


def drop_abandoned_backups(project: Project) -> None:
    """Drafts that a crash left. Only while other writers are kept out, or they could be theirs."""
    for draft in folder_of(project.path).glob(f".*{DRAFT_SUFFIX}"):
        with suppress(OSError):
            draft.unlink()


def _back_up(project: Project, file: BinaryIO, step: Step) -> None:
    known = list_backups(project)
    number = max((backup.number for backup in backups_of(project.path)), default=0) + 1
    path = backup_path(project.path, number, clock.now(), step, mark_of(project.id))
    if known and copies.is_same(file, known[0].file):
        # The step that it was made for changed nothing.
        if step != Step.RESTORE and known[0].step not in (step, Step.ISSUED):
            with os_errors(path, writing=True):
                known[0].file.rename(path)
        return
    with staged(path) as draft:
        copies.copy_bytes(file, draft)
    if step != Step.RESTORE:
        _prune(list_backups(project))


def _prune(known: list[Backup]) -> None:
    """The newest few are kept, and the newest for each kind of step."""
    kept = {*known[:_NEWEST_KEPT], *{backup.step: backup for backup in known[::-1]}.values()}
    for old in set(known) - kept:
        with suppress(OSError):
            old.file.unlink()


def back_up(project: Project, out: AnyPath) -> None:
    """Write a checked copy, with the project's passphrase, to keep on another drive."""
    require_suffix(path := Path(out), BACKUP_SUFFIX)
    with staged(path) as draft:
        copies.export(project, draft, path, project.key)


def restore(
    project: Project | AnyPath,
    backup: AnyPath,
    *,
    passphrase: str | None = None,
    dry_run: bool = False,
) -> Restoring:
    """Put a backup in the project's place, keeping the file that was there.

    The project keeps its passphrase. One that is missing or will not open takes the backup's.
    """
    if isinstance(project, Project):
        return _restore_open(project, Path(backup), passphrase, dry_run)
    require_suffix(path := Path(project), PROJECT_SUFFIX)
    try:
        current = open_project(path, passphrase)
    except (errors.FileMissing, *UNREADABLE) as error:
        with open_copy(Path(backup), None, passphrase) as copy:
            if isinstance(error, errors.WrongPassphrase) and not copy.is_encrypted:
                raise
            outcome = _compared(copy, None)
            if not dry_run:
                with staged(path, replace=True) as draft:
                    _write(copy, draft, path, copy.key, set(), [])
                    _set_aside(path)
        return outcome
    with current:
        return _restore_open(current, Path(backup), passphrase, dry_run)


def _restore_open(
    project: Project, backup: Path, passphrase: str | None, dry_run: bool
) -> Restoring:
    with open_copy(backup, project, passphrase) as copy:
        if project.id != copy.id:
            raise errors.ForeignBackup(path=backup)
        try:
            outcome, unblinded = _compared(copy, project), _unblinded(project)
            with project.transaction():
                sent = sendings.load_sendings(project)
        except errors.DamagedFile:  # A project can open, and still be damaged further in.
            outcome, unblinded, sent = _compared(copy, None), set(), []
        if not dry_run:
            back_up_for(project, Step.RESTORE)
            key = project.key or copy.key
            with copies.replacing(project, key) as draft:
                _write(copy, draft, project.path, key, unblinded, sent)
    return outcome


def open_copy(path: Path, project: Project | None, passphrase: str | None) -> Project:
    if project and project.key and PROJECT_FILE.salt_of(path) == project.key.salt:
        return Project(path, project.key)
    return Project(path, PROJECT_FILE.key_for(path, passphrase))


def _write(
    copy: Project,
    draft: Path,
    path: Path,
    key: Key | None,
    unblinded: set[int],
    sent: list[SendingRecord],
) -> None:
    """Going back must hide neither that results were seen, nor that texts were sent."""
    copies.export(copy, draft, path, key)
    with Project(draft, key) as restored, restored.transaction():
        kept = Counter(sendings.load_sendings(restored))
        for sending in (Counter(sent) - kept).elements():
            sendings.add_sending(restored, sending)
        undone = unblinded - _unblinded(restored)
        for round in rounds.load_rounds(restored):
            if round.number == round.items_of:
                event = Event.RESTORED_UNBLINDED if round.number in undone else Event.RESTORED
                rounds.record(restored, round, event)


def _unblinded(project: Project) -> set[int]:
    with project.transaction():
        return {
            round.number
            for round in rounds.load_rounds(project)
            for entry in rounds.journal(project, round)
            if entry.event in UNBLINDING
        }


def _set_aside(path: Path) -> None:
    aside = unused_path(path.with_stem(tr("{name} (before restoring)", name=path.stem)))
    for old, new in ((path, aside), (journal_of(path), journal_of(aside))):
        with suppress(FileNotFoundError):
            old.rename(new)


def _compared(copy: Project, current: Project | None) -> Restoring:
    copies.require_intact(copy)
    with copy.transaction():
        files, entries = deliveries.issued_files(copy), answers.count_entries(copy)
        outcome = Restoring(len(rounds.load_rounds(copy)), len(files), entries, [])
    if not current:
        warning = tr(
            "What was done after this backup is lost, such as the last merge or the closing of a "
            "round. Merge the returned files again, and check the rest."
        )
        outcome.warnings.append(warning)
        return outcome
    with current.transaction():
        if unknown := len(deliveries.issued_files(current).keys() - files):
            wording = trn(
                "{n} rater file was issued after this backup, and can no longer be merged.",
                "{n} rater files were issued after this backup, and can no longer be merged.",
                unknown,
            )
            outcome.warnings.append(wording)
        if (later := answers.count_entries(current) - entries) > 0:
            wording = trn(
                "{n} entry came after this backup. Merge the returned files again.",
                "{n} entries came after this backup. Merge the returned files again.",
                later,
            )
            outcome.warnings.append(wording)
    return outcome
