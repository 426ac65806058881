"""Finding what raters sent back, in a folder or a ZIP file that holds other things too."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import Enum, auto
from itertools import chain, islice
from pathlib import Path, PurePath, PurePosixPath
from tempfile import TemporaryDirectory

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


class Zip:
    """Its members go by paths such as “mail.zip/Anna.vrate”, which only name them."""

    def __init__(self, path: Path) -> None:
        require_size(path, limits.TABLE_BYTES)
        with os_errors(path):
            self._archive = Archive(path.name, path.read_bytes())
        self._parts = {
            Path(f"{path}/{_spelt(member.filename)}"): part
            for part, member in sorted(self._archive.parts.items())
            if not member.is_dir()
        }

    def members(self) -> list[tuple[Path, Returned]]:
        found = [(path, kind) for path in self._parts if (kind := kind_of(path))]
        found.sort(key=lambda each: each[1].value)
        return [(path, Returned.PARCEL if kind == Returned.ZIP else kind) for path, kind in found]

    @contextmanager
    def unpacked(self, member: Path, folder: Path) -> Iterator[Path]:
        """A passing copy under a name of ours, so that no member chooses where it is written."""
        suffix = member.suffix if kind_of(member) == Returned.TABLE else RATER_SUFFIX
        with os_errors(folder, writing=True), TemporaryDirectory(prefix=".", dir=folder) as place:
            copy = Path(place, os.urandom(8).hex() + suffix)
            with self._archive.open(self._parts[member]) as packed, copy.open("wb") as file:
                shutil.copyfileobj(packed, file)
            yield copy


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
            if any(kind == Returned.RATER_FILE for _, kind in Zip(path).members()):
                return True
    return False
