"""What the project knows of the files that it sent out: their keys, and unfinished renamings."""

from contextlib import suppress
from pathlib import Path

from vaglio.domain.errors import VaglioError
from vaglio.domain.files import BACKUP_SUFFIX, os_errors, put_in_place, sync
from vaglio.domain.passphrases import Slip
from vaglio.store.keys import Key
from vaglio.store.project.answers import OF_TOKEN
from vaglio.store.project.database import Project


def add_key(project: Project, token: str, passphrase: str, key: Key) -> None:
    query = f"INSERT INTO rater_keys VALUES (?, ?, ?, {OF_TOKEN})"
    project.change(query, key.salt, key.secret, passphrase, token)


def key_of(project: Project, token: str) -> tuple[str, Key] | None:
    query = f"SELECT passphrase, salt, secret FROM rater_keys WHERE assignment = {OF_TOKEN}"
    row = project.row(query, token)
    return (row[0], Key(*row[1:])) if row else None


def key_with_salt(project: Project, salt: bytes) -> Key | None:
    row = project.row("SELECT salt, secret FROM rater_keys WHERE salt = ?", salt)
    return Key(*row) if row else None


def load_slips(project: Project) -> list[Slip]:
    query = """SELECT name, file, round, passphrase FROM rater_keys
        JOIN assignments ON assignments.id = assignment JOIN raters ON raters.id = rater
        ORDER BY assignment"""
    return [Slip(rater, Path(file).name, *rest) for rater, file, *rest in project.rows(query)]


def issued_files(project: Project) -> dict[str, Path]:
    """By token."""
    query = "SELECT token, file FROM assignments WHERE file != ''"
    return {token: Path(file) for token, file in project.rows(query)}


def add_draft(project: Project, draft: Path, file: Path) -> None:
    """Once it is whole. From the commit on, it gets its name even after a crash."""
    with os_errors(file, writing=True):
        sync(draft)
    project.change("INSERT INTO drafts VALUES (?, ?)", str(draft.absolute()), str(file.absolute()))


def settle_drafts(project: Project) -> None:
    """Finish what a crash interrupted. A file that cannot be put in place can be reissued."""
    with suppress(VaglioError), project.transaction():
        drafts = project.rows("SELECT draft, file FROM drafts")
        for draft, file in drafts:
            with suppress(OSError, VaglioError):
                put_in_place(Path(draft), Path(file), replace=file.endswith(BACKUP_SUFFIX))
        if drafts:
            project.change("DELETE FROM drafts")
