"""Watching a class's folder. What it reports can be projected: no answer, reason or system."""

import errno
import os
import shutil
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from vaglio.actions.backups import back_up_for
from vaglio.actions.corpus import read_corpus
from vaglio.actions.merging import status
from vaglio.actions.projects import find_round
from vaglio.actions.timing import post_codes
from vaglio.domain import limits
from vaglio.domain.backups import Step, folder_of
from vaglio.domain.files import RATER_SUFFIX, AnyPath, draft_beside
from vaglio.domain.rounds import RaterStatus, Round
from vaglio.domain.timing import extension_code
from vaglio.planning.clues import names_a_system
from vaglio.store.project.database import Project
from vaglio.store.project.merging import merge_file
from vaglio.store.project.timing import time_key

SECONDS_BETWEEN_LOOKS = 1.5
PATIENCE_SECONDS = 20
_RETRY_SECONDS = 5
_SECONDS_OF_WORK = 0.5  # At a stretch, since other work waits for the same thread.
_FOLDERS_SEARCHED = 2_000
_HEADER_BYTES = 100


class _Stamp(NamedTuple):
    """Every commit changes the header, even within the two seconds that a stick's clock lumps."""

    size: int
    modified: int
    header: bytes


class _Reading(NamedTuple):
    stamp: _Stamp | None
    at: float
    failing_since: float | None


@dataclass(frozen=True)
class ClassState:
    round: Round
    raters: list[RaterStatus]
    folder: Path
    is_folder_telling: bool  # Its path names a system, as a project's name can.
    is_reachable: bool
    failing: list[str]  # Names alone: the reason for a refusal can quote an answer.
    unreadable: list[str]  # Those that have failed for too long to be still on their way.
    code: str | None  # For everyone's extra minutes.
    merged: int  # Files, in this look.
    waiting: int  # Changed files that are left for the next one.


def round_folder(raters: list[RaterStatus]) -> Path:
    return Counter(Path(rater.file).parent for rater in raters).most_common(1)[0][0]


class Watcher:
    """Call `look` every second or two. The project is backed up once, at the start."""

    def __init__(self, project: Project, folder: AnyPath, *, round: int | None = None) -> None:
        self._project, self._folder = project, Path(folder).absolute()
        self._round = find_round(project, round).number
        self._read: dict[Path, _Reading] = {}
        self._connection = project.connection
        self._is_telling = names_a_system(str(self._folder), read_corpus(project).systems)
        back_up_for(project, Step.MERGE)

    def look(self) -> ClassState:
        """Merge the files that have changed."""
        project = self._project
        if self._connection is not project.connection:  # A backup may have been restored.
            self._connection, self._read = project.connection, {}
        stamps = {path: _stamp(path) for path in _rater_files(self._folder)}
        self._read = {path: read for path, read in self._read.items() if path in stamps}
        due = [path for path, stamp in stamps.items() if self._is_due(path, stamp)]
        due.sort(key=lambda path: self._read[path].at if path in self._read else 0, reverse=True)
        merged, until = 0, time.monotonic() + _SECONDS_OF_WORK
        while due and time.monotonic() < until:
            path = due.pop()
            merged += self._take(path, stamps[path])
        round = find_round(project, self._round)
        post_codes(project, round, [self._folder])  # If that fails, the code is still shown.
        extra = round.extra_minutes
        return ClassState(
            round=round,
            raters=status(project, round=round.number),
            folder=self._folder,
            is_folder_telling=self._is_telling,
            is_reachable=os.access(self._folder, os.R_OK),
            failing=self._failing_for(0),
            unreadable=self._failing_for(PATIENCE_SECONDS),
            code=extension_code(time_key(project, round), extra) if extra else None,
            merged=merged,
            waiting=len(due),
        )

    def _failing_for(self, seconds: int) -> list[str]:
        return sorted(
            str(path.relative_to(self._folder))
            for path, (_, at, since) in self._read.items()
            if since is not None and at - since >= seconds
        )

    def _is_due(self, path: Path, stamp: _Stamp | None) -> bool:
        read = self._read.get(path)
        if not read or read.stamp != stamp:
            return True
        return read.failing_since is not None and time.monotonic() - read.at >= _RETRY_SECONDS

    def _take(self, path: Path, stamp: _Stamp | None) -> bool:
        is_merged = stamp is not None and self._merge(path, stamp)
        now, before = time.monotonic(), self._read.get(path)
        since = before.failing_since if before else None
        is_growing = before and before.stamp and stamp and stamp.size > before.stamp.size
        if since is None or is_growing:
            since = now
        self._read[path] = _Reading(stamp, now, None if is_merged else since)
        return is_merged

    def _merge(self, path: Path, stamp: _Stamp) -> bool:
        """From a copy, which takes no lock that a rater's save would have to wait for.

        One that was torn by a save, or half copied, fails the checks of any merge.
        """
        if stamp.size > limits.RATER_FILE_BYTES:
            return False
        with draft_beside(folder_of(self._project.path) / f"watched{RATER_SUFFIX}") as copy:
            try:
                shutil.copyfile(path, copy)
            except OSError as error:
                if error.errno == errno.ENOSPC:
                    raise
                return False
            return not merge_file(self._project, copy).refused


def _rater_files(folder: Path) -> Iterator[Path]:
    """A folder that cannot be listed, or vanishes meanwhile, has none."""
    for parent, _, names in islice(os.walk(folder), _FOLDERS_SEARCHED):
        for name in names:
            if name.lower().endswith(RATER_SUFFIX) and not name.startswith("._"):
                yield Path(parent, name)


def _stamp(path: Path) -> _Stamp | None:
    try:
        if not path.is_file():
            return None
        with path.open("rb", buffering=0) as file:
            facts = os.fstat(file.fileno())
            return _Stamp(facts.st_size, facts.st_mtime_ns, file.read(_HEADER_BYTES))
    except OSError:
        return None
