"""A project's passphrase, its raters' slips, and the papers that carry them."""

from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path

from vaglio.actions.backups import UNREADABLE, drop_abandoned_backups, list_backups, open_copy
from vaglio.actions.projects import find_round, list_rounds
from vaglio.domain import errors
from vaglio.domain.backups import folder_of
from vaglio.domain.files import RATER_SUFFIX, AnyPath, require_suffix, staged
from vaglio.domain.i18n import tr, trn
from vaglio.domain.passphrases import Slip, canonical, checked_new
from vaglio.domain.progress import Progress, silent, tracked
from vaglio.report import cards
from vaglio.report.wording import lacking_signs
from vaglio.store.keys import Key
from vaglio.store.project import copies, deliveries
from vaglio.store.project.database import Project
from vaglio.store.rater_file import RATER_FILE

_CARDS_BYTES = 2**20  # More than the slips of the most raters allowed take.


def set_passphrase(project: Project, passphrase: str, *, progress: Progress = silent) -> list[str]:
    """Encrypt a project, or change its passphrase; its automatic backups too. Returns warnings."""
    key, was_encrypted = Key.derive(checked_new(passphrase)), project.is_encrypted
    with ExitStack() as drafts:  # The backups change only once the project has.
        try:
            unread = _convert(project, key, drafts, progress)
        finally:
            if project.key is key:  # Even if it could not be opened again.
                drafts.close()
    with project.transaction():
        plain = len(deliveries.issued_files(project)) - len(deliveries.load_slips(project))
    return list(_unchanged(was_encrypted, plain, unread))


def _unchanged(was_encrypted: bool, plain_files: int, unread_backups: int) -> Iterator[str]:
    if was_encrypted:
        yield tr("Copies that you made yourself keep the old passphrase.")
    else:
        yield tr("Copies that you made yourself stay plain.")
    if plain_files:
        yield trn(
            "{n} rater file that is already out stays plain. Reissuing encrypts it.",
            "{n} rater files that are already out stay plain. Reissuing encrypts them.",
            plain_files,
        )
    if unread_backups:
        yield trn(
            "{n} backup could not be read, and is left as it was.",
            "{n} backups could not be read, and are left as they were.",
            unread_backups,
        )


def _convert(project: Project, key: Key, drafts: ExitStack, progress: Progress) -> int:
    """The project, and a draft of each backup. Returns how many backups could not be read."""
    with Project(project.path, project.key) as source, copies.replacing(project, key) as draft:
        drop_abandoned_backups(project)
        backups, converted = list_backups(project), {}
        for backup in tracked(backups, progress):
            with suppress(*UNREADABLE), open_copy(backup.file, project, "") as copy:
                copies.require_intact(copy)
                converted[backup.file] = drafts.enter_context(staged(backup.file, replace=True))
                copies.export(copy, converted[backup.file], backup.file, key)
        copies.export(source, draft, project.path, key)
        source.close()
        with Project(draft, key) as changed, changed.transaction():
            for file, waiting in converted.items():  # After a crash, opening it finishes them.
                deliveries.add_draft(changed, waiting, file)
    return len(backups) - len(converted)


def check_passphrase(project: Project, passphrase: str) -> None:
    if not project.key:
        raise errors.NotEncrypted(path=project.path)
    if not project.key.comes_from(passphrase):
        raise errors.WrongPassphrase(path=project.path)


def slips(project: Project, *, round: int | None = None) -> list[Slip]:
    """The passphrases of a round's raters, and of its arbiters."""
    if not project.is_encrypted:
        raise errors.NotEncrypted(path=project.path)
    with project.transaction():
        number = find_round(project, round).number
        own = {r.number for r in list_rounds(project) if number in (r.number, r.items_of)}
        if not (found := [slip for slip in deliveries.load_slips(project) if slip.round in own]):
            raise errors.NoSlips(number=number)
    return found


def rater_key(project: Project, file: AnyPath) -> Key | None:
    """For opening one of the project's rater files without its slip."""
    salt = RATER_FILE.salt_of(Path(file))
    with project.transaction():
        return deliveries.key_with_salt(project, salt) if salt else None


def require_apart_from_rater_files(project: Project, out: AnyPath) -> None:
    """Not in a folder that is handed out, nor in one below it."""
    folder = Path(out).resolve().parent
    with project.transaction():
        issued = {file.resolve().parent for file in deliveries.issued_files(project).values()}
    if issued.intersection([folder, *folder.parents]) or any(folder.glob(f"*{RATER_SUFFIX}")):
        raise errors.BesideItsFile(folder=folder)


def require_apart_from_project(project: Project, out: AnyPath) -> None:
    require_apart_from_rater_files(project, out)
    folder, own = Path(out).resolve().parent, project.path.resolve()
    if folder in (own.parent, folder_of(own)):
        raise errors.BesideItsFile(folder=folder)


def require_no_passphrases_in(folder: Path) -> None:
    for file in folder.glob("*.[pP][dD][fF]"):
        with suppress(OSError):
            if file.stat().st_size < _CARDS_BYTES and cards.MARK.encode() in file.read_bytes():
                raise errors.BesidePassphrases(path=file)


def write_slips(project: Project, out: AnyPath, *, round: int | None = None) -> list[str]:
    """Write the slips as a PDF to print and cut up. Returns warnings."""
    found = cards.slip_cards(slips(project, round=round))
    require_apart_from_rater_files(project, out)
    return _write_cards(found, Path(out))


def write_recovery_sheet(project: Project, passphrase: str, out: AnyPath) -> list[str]:
    """Write the project's passphrase as a PDF to print and lock away. Returns warnings."""
    check_passphrase(project, passphrase)
    require_apart_from_project(project, out)
    return _write_cards([cards.recovery_card(project.path.name, canonical(passphrase))], Path(out))


def _write_cards(found: list[cards.Card], path: Path) -> list[str]:
    from vaglio.report.card_pages import render

    require_suffix(path, ".pdf")
    content, unprintable = render(found)
    with staged(path, replace=True) as draft:
        draft.write_bytes(content)
    return [cards.plain_passphrases(path), *lacking_signs(unprintable)]
