"""Writing a file whole or not at all, and naming what the system refused."""

import errno
import os
import sys
import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path

from vaglio.domain import errors
from vaglio.domain.i18n import tr

PROJECT_SUFFIX = ".vaglio"
RATER_SUFFIX = ".vrate"
SHEET_SUFFIXES = (".xlsx", ".ods", ".csv")
BACKUP_SUFFIX = ".vbackup"
DRAFT_SUFFIX = ".part"

# Windows' own numbers for an error.
_DENIED, _IN_USE = 5, (32, 33)
_LONGEST_WINDOWS_FOLDER = 247
_RENAMING_PAUSES = (0.02, 0.05, 0.1, 0.3, 0.5, 1, 0)

AnyPath = str | os.PathLike[str]


def paths_of(files: AnyPath | Iterable[AnyPath]) -> list[Path]:
    return [Path(files)] if isinstance(files, str | os.PathLike) else list(map(Path, files))


def unused_path(path: Path) -> Path:
    """`path`, or the first of "name 2", "name 3", … that is free."""
    numbered = (path.with_stem(f"{path.stem} {number}") for number in count(2))
    return next(free for free in chain([path], numbered) if not os.path.lexists(free))


@contextmanager
def os_errors(path: Path, *, writing: bool = False) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise errors.DiskFull(path=path) from error
        if getattr(error, "winerror", None) in _IN_USE:
            raise errors.FileBusy(path=path) from error
        if _is_too_long(error):
            reason = tr("its path is too long for Windows; choose a folder with a shorter one")
            raise errors.FileUnusable(path=path, reason=reason) from error
        if writing and error.errno in (errno.EROFS, errno.EACCES, errno.EPERM):
            raise errors.ReadOnlyPlace(path=path) from error
        if error.errno == errno.ENOENT:
            raise errors.FileMissing(path=path) from error
        raise errors.FileUnusable(path=path, reason=error.strerror or error) from error


def _is_too_long(error: OSError) -> bool:
    """Windows says that such a file is missing."""
    tried = (name for name in (error.filename, error.filename2) if isinstance(name, str))
    return (
        sys.platform == "win32"
        and error.errno == errno.ENOENT
        and any(len(str(Path(name).absolute())) > _LONGEST_WINDOWS_FOLDER for name in tried)
    )


def require_size(path: Path, limit: int) -> None:
    with os_errors(path):
        if path.stat().st_size > limit:
            raise errors.FileTooLarge(path=path, megabytes=limit // 1_000_000)


def require_absent(path: Path) -> None:
    if os.path.lexists(path):
        raise errors.FileExists(path=path)


def require_suffix(path: Path, *suffixes: str) -> None:
    if path.suffix.lower() not in suffixes:
        raise errors.WrongFormat(path=path, suffixes=" / ".join(suffixes))


def journal_of(path: Path) -> Path:
    """What SQLite keeps beside a file during a write, and what a crash leaves there."""
    return path.with_name(f"{path.name}-journal")


def _draft_prefix(path: Path) -> str:
    """Short however long the name is, and the same for every attempt at one file."""
    return f".{zlib.crc32(os.fsencode(path.name)):08x}-"


@contextmanager
def draft_beside(path: Path, purpose: str = "") -> Iterator[Path]:
    """An empty file, in the same folder so that nothing strays to another drive."""
    draft = path.with_name(f"{_draft_prefix(path)}{purpose}{os.urandom(4).hex()}{DRAFT_SUFFIX}")
    try:
        with os_errors(path, writing=True):
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.touch()
            yield draft
    except errors.VaglioError as error:
        if error.details.get("path") == draft:
            error.details["path"] = path
        raise
    finally:
        with suppress(OSError):
            draft.unlink()


def drop_drafts(path: Path, purpose: str = "", *, kept: Path | None = None) -> None:
    """A crash left them, with texts that nobody knows are there."""
    prefix = _draft_prefix(path) + purpose
    with suppress(OSError), os.scandir(path.parent) as entries:
        for name in [entry.name for entry in entries if entry.name.startswith(prefix)]:
            if DRAFT_SUFFIX in name and not (kept and name == kept.name):
                path.with_name(name).unlink()


def sync(path: Path, mode: int = os.O_RDWR) -> None:
    # Opened as text, Windows cuts off a last byte of 26, as one encrypted file in 256 has.
    handle = os.open(path, mode | getattr(os, "O_BINARY", 0))
    try:
        os.fsync(handle)
        if sys.platform == "darwin":  # There, fsync leaves the data in the drive's own cache.
            import fcntl

            with suppress(OSError):  # Network drives refuse.
                fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
    finally:
        os.close(handle)


def _rename(draft: Path, path: Path) -> None:
    """Windows renames nothing that is open: briefly in a virus scanner, or for long in a viewer."""
    for pause in _RENAMING_PAUSES:
        try:
            draft.replace(path)
            return
        except PermissionError as error:
            is_read_only = path.is_dir() or (path.exists() and not os.access(path, os.W_OK))
            if is_read_only or getattr(error, "winerror", None) not in (_DENIED, *_IN_USE):
                raise
        time.sleep(pause)
    raise errors.FileBusy(path=path)


def put_in_place(draft: Path, path: Path, *, replace: bool = False) -> None:
    if not replace:
        require_absent(path)
    sync(draft)
    drop_drafts(path, kept=draft)
    if not replace:
        require_absent(path)  # Again, since syncing is slow.
        # Left by a crash beside a file since lost, SQLite would play it into this one.
        journal_of(path).unlink(missing_ok=True)
    _rename(draft, path)
    with suppress(OSError):  # Windows, and some drives, sync no folders.
        sync(path.parent, os.O_RDONLY)


@contextmanager
def staged(path: Path, *, replace: bool = False) -> Iterator[Path]:
    """Yield an empty file beside `path`, and rename it into place once it is complete."""
    if not replace:
        require_absent(path)
    with draft_beside(path) as draft:
        ours = draft.stat()
        yield draft
        try:
            put_in_place(draft, path, replace=replace)
        except (FileNotFoundError, errors.FileExists):
            # Whoever opens a project renames the drafts that it has recorded, and may be first.
            if draft.exists() or not os.path.samestat(ours, path.stat()):
                raise
