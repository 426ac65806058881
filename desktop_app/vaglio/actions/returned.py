"""Finding what raters sent back, in a folder or a ZIP file that holds other things too."""

from contextlib import suppress
from enum import Enum, auto
from itertools import chain, islice
from pathlib import Path, PurePath, PurePosixPath
from typing import NamedTuple
from zipfile import ZipInfo

from vaglio.domain import errors, limits
from vaglio.domain.files import RATER_SUFFIX, SHEET_SUFFIXES, os_errors, require_size
from vaglio.formats.archive import Archive

ZIP_SUFFIX = ".zip"
_TABLES = (*SHEET_SUFFIXES, ".xls", ".xlsm", ".numbers")
_PARCELS = (".7z", ".rar", ".tar", ".gz", ".tgz", ".eml", ".msg")
_FILES_SEARCHED = 5_000


class Returned(Enum):
    """In the order of merging."""

    RATER_FILE = auto()
    ZIP = auto()
    TABLES_IN_ZIP = auto()
    TABLE = auto()
    PARCEL = auto()  # It may hold answers, but cannot be opened.


def kind_of(path: PurePath) -> Returned | None:
    name, suffix = path.name.lower(), path.suffix.lower()
    # macOS, Office and SQLite leave files of their own beside the real ones.
    if name.startswith(("._", "~$", ".~lock")) or name.endswith("-journal"):
        return None
    if suffix == ZIP_SUFFIX:
        return Returned.ZIP
    if suffix in _TABLES:
        return Returned.TABLE
    if suffix in _PARCELS or name == "winmail.dat":
        return Returned.PARCEL
    # Also “Anna.vrate (1)”, and the “Anna.vrate.txt” that gets past a mail filter.
    return Returned.RATER_FILE if RATER_SUFFIX in name else None


def in_folder(folder: Path) -> list[tuple[Path, Returned]]:
    found = ((path, kind_of(path)) for path in sorted(folder.rglob("*")))
    return [(path, kind) for path, kind in found if kind and path.is_file()]


class Member(NamedTuple):
    path: Path  # Such as “mail.zip/Anna.vrate”. It only names it, and two may share it.
    kind: Returned
    entry: ZipInfo


class Zip:
    def __init__(self, path: Path) -> None:
        require_size(path, limits.TABLE_BYTES)
        with os_errors(path):
            self._archive = Archive(path.name, path.read_bytes())
        entries = sorted(self._archive.members, key=lambda entry: entry.filename.lower())
        self.members = [
            Member(Path(f"{path}/{name}"), Returned.PARCEL if kind == Returned.ZIP else kind, entry)
            for entry in entries
            if (kind := kind_of(name := _spelt(entry.filename))) and not entry.is_dir()
        ]

    def content(self, member: Member) -> bytes:
        with self._archive.open(member.entry) as packed:
            return packed.read(member.entry.file_size)


def _spelt(name: str) -> PurePosixPath:
    """macOS writes names in UTF-8 without saying so."""
    with suppress(UnicodeError):
        name = name.encode("cp437").decode()
    return PurePosixPath(name.replace("\\", "/"))


def holds_rater_files(paths: list[Path]) -> bool:
    """A quick look, which tells returned files from a corpus."""
    inside = (islice(path.rglob("*"), _FILES_SEARCHED) for path in paths)
    kinds = {path: kind_of(path) for path in chain(paths, *inside)}
    if Returned.RATER_FILE in kinds.values():
        return True
    for path in (path for path, kind in kinds.items() if kind == Returned.ZIP):
        with suppress(errors.VaglioError):
            if any(member.kind == Returned.RATER_FILE for member in Zip(path).members):
                return True
    return False
