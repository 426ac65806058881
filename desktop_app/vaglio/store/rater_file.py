"""The rater file: a cover, blind tasks and a log of answers."""

import hashlib
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from vaglio.domain import errors, limits
from vaglio.domain.aids import Aid
from vaglio.domain.answers import Answer, Cover, Task
from vaglio.domain.files import require_size
from vaglio.domain.grid import Grid, Scope
from vaglio.domain.packed_tasks import PackedTasks, in_token_order
from vaglio.domain.timing import Timing
from vaglio.store.driver import Connection, connect, is_intact, scalar
from vaglio.store.file_kind import FileKind
from vaglio.store.keys import Key
from vaglio.store.rater_checks import (
    are_sound_contexts,
    are_sound_tasks,
    check_answers,
    is_sound_grid,
)

ANSWER_COLUMNS = ", ".join(Answer._fields)
_TIMING_COLUMNS = ", ".join([*Timing._fields, "timing_seal"])
_TERMS = "arbitrates, practice, full_screen, minutes, time_key, aids"

RATER_FILE = FileKind(
    application_id=int.from_bytes(b"VGLr"),
    version=1,
    other_kind=errors.NotARaterFile,
    cache_kilobytes=256,  # The file is read from end to end, so a larger cache would only fill.
    schema="""
CREATE TABLE cover (
    token TEXT NOT NULL,
    rater TEXT NOT NULL,
    grid TEXT NOT NULL,
    fingerprint TEXT NOT NULL, -- Of the name, grid and terms, then of the tasks.
    seal INTEGER NOT NULL, -- A running checksum of the answers.
    position INTEGER NOT NULL,
    handed_in INTEGER NOT NULL,
    arbitrates INTEGER NOT NULL,
    practice INTEGER NOT NULL,
    full_screen INTEGER NOT NULL,
    minutes INTEGER NOT NULL, -- The time limit, or 0.
    time_key TEXT NOT NULL,
    aids TEXT NOT NULL,
    started INTEGER NOT NULL,
    elapsed_ms INTEGER NOT NULL,
    extra_minutes INTEGER NOT NULL,
    own_minutes INTEGER NOT NULL,
    timing_seal INTEGER NOT NULL -- A checksum of the four before it.
) STRICT;
CREATE TABLE tasks (
    token TEXT NOT NULL,
    position INTEGER NOT NULL UNIQUE,
    scope TEXT NOT NULL,
    criteria TEXT NOT NULL,
    source TEXT NOT NULL,
    output TEXT NOT NULL,
    context TEXT NOT NULL
) STRICT;
CREATE TABLE answers (
    sequence INTEGER PRIMARY KEY,
    position INTEGER NOT NULL REFERENCES tasks (position),
    criterion TEXT NOT NULL,
    id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    value TEXT,
    replaces TEXT,
    active_ms INTEGER NOT NULL,
    given_at TEXT NOT NULL,
    origin TEXT NOT NULL
) STRICT;
""",
)


def build_rater_file(
    draft: Path,
    path: Path,
    key: Key | None,
    cover: Cover,
    tasks: Sequence[Task],
    answers: Sequence[Answer] = (),
) -> str:
    """Build in an empty draft, so that nothing else can linger. Returns the fingerprint."""
    with RATER_FILE.errors(draft, path), closing(connect(draft, key)) as connection:
        RATER_FILE.create(connection)
        connection.execute("BEGIN")
        connection.execute(
            "INSERT INTO cover VALUES (?, ?, ?, '', ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                *(cover.token, cover.rater, cover.grid.to_json()),
                _first_seal(cover.token, cover.handed_in),
                *(cover.position, cover.handed_in, cover.arbitrates, cover.practice),
                *(cover.full_screen, cover.minutes, cover.time_key, " ".join(cover.aids)),
                *_sealed(cover.timing),
            ),
        )
        # In token order, since any other could betray how the items were made.
        connection.executemany(
            "INSERT INTO tasks VALUES (?, ?, ?, ?, ?, ?, ?)",
            ((*task[:3], " ".join(task.criteria), *task[4:]) for task in in_token_order(tasks)),
        )
        fingerprint = _fingerprint(connection, "main")
        connection.execute("UPDATE cover SET fingerprint = ?", [fingerprint])
        _append(connection, answers)
        connection.execute("COMMIT")
    return fingerprint


@contextmanager
def _opened(path: Path, key: Key | None, begin: str) -> Iterator[Connection]:
    """Held only for one read or write, so that the file can be copied or its drive removed."""
    require_size(path, limits.RATER_FILE_BYTES)
    with RATER_FILE.errors(path), closing(RATER_FILE.open(path, key, verify)) as connection:
        connection.execute(begin)
        RATER_FILE.check(connection, path)
        yield connection
        connection.execute("COMMIT")


def read_cover(path: Path, key: Key | None) -> Cover:
    """Quick at any size. The tasks and answers are not yet verified."""
    with _opened(path, key, "BEGIN") as connection:
        return _cover(connection, path)


@contextmanager
def _making_sense(path: Path) -> Iterator[None]:
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise errors.DamagedFile(path=path) from None


def _cover(connection: Connection, path: Path) -> Cover:
    query = f"SELECT token, rater, grid, fingerprint, position, handed_in, {_TERMS} FROM cover"
    with _making_sense(path):
        [(token, rater, content, fingerprint, position, *terms)] = connection.execute(query)
        *flags, minutes, time_key, aids = terms
        if not fingerprint.startswith(_cover_digest(connection, "main")):
            raise errors.AlteredTexts(path=path)
        grid = Grid.from_json(content)
        if not is_sound_grid(grid) or not 0 <= minutes <= limits.MINUTES:
            raise errors.DamagedFile(path=path)
        tasks = scalar(connection, "SELECT max(position) + 1 FROM tasks")
        position = position if 0 <= position < tasks else 0
        handed_in, arbitrates, practice, full_screen = map(bool, flags)
        return Cover(
            *(token, rater, grid, tasks, position, handed_in, arbitrates, practice, full_screen),
            *(minutes, time_key, read_timing(connection, path), tuple(map(Aid, aids.split()))),
        )


def _sealed(timing: Timing) -> tuple[int, ...]:
    return *timing, zlib.crc32(repr(tuple(timing)).encode())


def read_timing(connection: Connection, path: Path, schema: str = "main") -> Timing:
    found = connection.execute(f"SELECT {_TIMING_COLUMNS} FROM {schema}.cover").fetchone()
    timing = Timing(*found[:-1])
    if _sealed(timing) != found or not timing.is_sound:
        raise errors.AlteredAnswers(path=path)
    return timing


def read_rater_file(path: Path, key: Key | None) -> tuple[Cover, PackedTasks, list[Answer], int]:
    """Verified whole. The last value is the seal, which changes with every answer."""
    with _opened(path, key, "BEGIN") as connection:
        verify(connection, path)
        cover = _cover(connection, path)
        with _making_sense(path):
            if not are_sound_tasks(connection, cover.grid):
                raise errors.DamagedFile(path=path)
            tasks = PackedTasks(_tasks(connection), cover.tasks)
            if not are_sound_contexts(tasks.contexts(), cover.grid):
                raise errors.DamagedFile(path=path)
        return cover, tasks, _answers(connection, path, cover.grid), _seal(connection)


def _tasks(connection: Connection) -> Iterator[Task]:
    asked = cache(lambda scope, keys: (Scope(scope), tuple(keys.split())))
    rows = connection.execute("SELECT * FROM tasks ORDER BY rowid")
    for token, position, scope, keys, source, output, context in rows:
        yield Task(token, position, *asked(scope, keys), source, output, context)


def save_answers(
    path: Path,
    key: Key | None,
    token: str,
    seal: int,
    answers: Sequence[Answer],
    saved: int,
    position: int,
    timing: Timing = Timing(),  # noqa: B008  (A tuple.)
) -> tuple[int, list[Answer], Timing]:
    """Commit the answers after the first `saved`, which the file held when it had `seal`.

    If the file has changed since, both sides are united. Returns the new seal, the answers that
    only the file had, and its timing.
    """
    with _opened(path, key, "BEGIN IMMEDIATE") as connection:
        if not scalar(connection, "SELECT count(*) FROM cover WHERE token = ?", token):
            raise errors.ReplacedFile(path=path)
        unsaved, theirs = answers[saved:], {}
        if _seal(connection) != seal:
            verify(connection, path)
            grid = _cover(connection, path).grid
            theirs = {answer.id: answer for answer in _answers(connection, path, grid)}
            unsaved = [answer for answer in answers if theirs.pop(answer.id, None) is None]
        _append(connection, unsaved)
        timing = timing.united(read_timing(connection, path))
        connection.execute(
            f"UPDATE cover SET (position, {_TIMING_COLUMNS}) = (?, ?, ?, ?, ?, ?)",
            [position, *_sealed(timing)],
        )
        # Always a real write, so that an unwritable place shows before any answer is given.
        connection.execute(f"PRAGMA user_version = {RATER_FILE.version}")
        return _seal(connection), list(theirs.values()), timing


def verify(connection: Connection, path: Path, schema: str = "main") -> tuple[str, str]:
    """Refuse a file that is damaged or was edited. Returns its token and fingerprint."""
    intact = is_intact(connection, schema)
    query = f"SELECT token, fingerprint, seal, handed_in FROM {schema}.cover"
    covers = connection.execute(query).fetchall()
    if not intact or len(covers) != 1:
        raise errors.DamagedFile(path=path)
    token, fingerprint, seal, handed_in = covers[0]
    if _fingerprint(connection, schema) != fingerprint:
        raise errors.AlteredTexts(path=path)
    if _checksum(connection, schema, -(2**63), _first_seal(token, handed_in)) != seal:
        raise errors.AlteredAnswers(path=path)
    read_timing(connection, path, schema)
    return token, fingerprint


def _answers(connection: Connection, path: Path, grid: Grid) -> list[Answer]:
    check_answers(connection, path, grid)
    query = f"SELECT {ANSWER_COLUMNS} FROM answers ORDER BY sequence"
    once = dict[object, Any]().setdefault  # Most of what they hold repeats.
    return [
        Answer._make(
            (once(at, at), once(key, key), id, once(kind, kind), once(v, v), *rest, once(by, by))
        )
        for at, key, id, kind, v, *rest, by in connection.execute(query)
    ]


def _append(connection: Connection, answers: Sequence[Answer]) -> None:
    last = scalar(connection, "SELECT max(sequence) FROM answers")
    places = ", ".join("?" * len(Answer._fields))
    connection.executemany(f"INSERT INTO answers ({ANSWER_COLUMNS}) VALUES ({places})", answers)
    seal = _checksum(connection, "main", last, _seal(connection))
    connection.execute("UPDATE cover SET seal = ?", [seal])


def _seal(connection: Connection) -> int:
    return scalar(connection, "SELECT seal FROM cover")


def _first_seal(token: str, handed_in: bool) -> int:
    return zlib.crc32(token.encode(), bool(handed_in))


def _checksum(connection: Connection, schema: str, after: int, seal: int) -> int:
    """Shows damage and casual edits. It has no secret, so it cannot stop a forger."""
    row = f"concat_ws(',', {ANSWER_COLUMNS}, value ISNULL)"
    # As text, so that the driver refuses an answer that is not UTF-8.
    query = f"""SELECT group_concat(line, '')
        FROM (SELECT {row} AS line FROM {schema}.answers WHERE sequence > ? ORDER BY sequence)"""
    return zlib.crc32((connection.execute(query, [after]).fetchone()[0] or "").encode(), seal)


def _digest(connection: Connection, columns: str, rows: str) -> str:
    digest = hashlib.sha256()
    query = f"SELECT CAST(concat_ws(char(0), {columns}, '') AS BLOB) FROM {rows}"
    for (content,) in connection.execute(query):
        digest.update(content)
    return digest.hexdigest()


def _cover_digest(connection: Connection, schema: str) -> str:
    return _digest(connection, f"token, rater, grid, {_TERMS}", f"{schema}.cover")


def _fingerprint(connection: Connection, schema: str) -> str:
    tasks = _digest(connection, ", ".join(Task._fields), f"{schema}.tasks ORDER BY rowid")
    return _cover_digest(connection, schema) + tasks
