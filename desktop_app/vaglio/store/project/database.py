"""Creating and opening a project, and its transactions."""

import importlib
import os
import sys
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from sqlcipher3 import dbapi2

from vaglio.domain import errors
from vaglio.domain.cycles import collecting_seldom
from vaglio.domain.files import journal_of, os_errors, staged
from vaglio.domain.grid import Grid
from vaglio.domain.habits import Habit
from vaglio.domain.rounds import Item
from vaglio.store.driver import connect
from vaglio.store.keys import Key
from vaglio.store.project.schema import PROJECT_FILE

if TYPE_CHECKING:
    from sqlite_utils import Database


def _wrap(connection: Any) -> "Database":
    """sqlite-utils picks its driver, and looks for pandas, when it is first imported.

    Under the name pysqlite3 it takes ours, and so rolls back on our driver's errors. It has no
    use for pandas here, which would triple the time that a short command takes.
    """
    stand_ins = {"pysqlite3": dbapi2, "pysqlite3.dbapi2": dbapi2, "pandas": None, "numpy": None}
    lent: dict[str, Any] = {n: module for n, module in stand_ins.items() if n not in sys.modules}
    sys.modules.update(lent)
    try:
        sqlite_utils = importlib.import_module("sqlite_utils")
    finally:
        for name in lent:
            del sys.modules[name]
    database: Database = sqlite_utils.Database(connection, execute_plugins=False)
    return database


class Project:
    """An open project. Use it from one thread at a time, and close it or use `with`."""

    def __init__(self, path: Path, key: Key | None) -> None:
        self.path, self.key = path, key
        self.keeps_backups = True
        self.kept: dict[tuple[str, str, int], list[Item]] = {}  # Rounds' scored items.
        self.undecided: dict[Hashable, int] = {}  # Names to review, by the texts and the table.
        self.habits: dict[tuple[str, str], list[Habit]] = {}  # By an output and its original.
        self.connect()

    @property
    def is_encrypted(self) -> bool:
        return self.key is not None

    def connect(self) -> None:
        with os_errors(self.path):  # First, so that a file replaced meanwhile is noticed.
            self._file = self.path.stat()
        self.connection = PROJECT_FILE.open(self.path, self.key)
        self._readings: dict[Hashable, Any] = {}
        self._read_at = 0, 0
        try:
            with PROJECT_FILE.errors(self.path):
                PROJECT_FILE.check(self.connection, self.path)
                self.db = _wrap(self.connection)
                self.id: str = self.row("SELECT id FROM project")[0]
                self.title: str = self.row("SELECT title FROM project")[0]
        except BaseException:
            self.close()
            raise

    def require_in_place(self) -> None:
        with os_errors(self.path):
            if not os.path.samestat(self._file, self.path.stat()):
                raise errors.ReplacedFile(path=self.path)

    def close(self) -> None:
        self.connection.close()
        # A locked window keeps no texts.
        self._readings, self.kept, self.undecided, self.habits = {}, {}, {}, {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @contextmanager
    def transaction(self, *, dry_run: bool = False) -> Iterator[None]:
        """All or nothing. A dry run does the work and then takes it back."""
        if not self.connection.in_transaction and journal_of(self.path).exists():
            self.require_in_place()  # SQLite would use up the journal of the file now there.
        before, stands = self.connection.total_changes, False
        try:
            with collecting_seldom(), PROJECT_FILE.errors(self.path), self.db.atomic():
                self.connection.execute("SAVEPOINT work")
                yield
                if dry_run:
                    self.connection.execute("ROLLBACK TO work")
            stands = not dry_run
        except (errors.ReadOnlyPlace, errors.FileUnusable):
            self.require_in_place()  # SQLite has no name for a file that was replaced.
            raise
        finally:
            if not stands and self._read_at[0] != before:  # It was read from what is now undone.
                self._readings = {}

    def readings(self) -> dict[Hashable, Any]:
        """What `remembered` has read since the last write: our own, or another connection's."""
        state = self.connection.total_changes, self.row("PRAGMA data_version")[0]
        if state != self._read_at:
            self._readings, self._read_at = {}, state
        return self._readings

    def rows(self, query: str, *parameters: object) -> list[Any]:
        return self.db.execute(query, parameters).fetchall()

    def row(self, query: str, *parameters: object) -> Any:
        return self.db.execute(query, parameters).fetchone()

    def change(self, query: str, *parameters: object) -> int:
        return self.db.execute(query, parameters).rowcount

    def insert(self, table: str, **columns: object) -> int:
        return int(self.db.table(table).insert(columns).last_rowid or 0)

    def insert_rows(self, query: str, rows: Iterable[Sequence[object]]) -> None:
        """Through the driver, which is three times as fast as `insert_all`."""
        self.connection.executemany(query, rows)


def create_project(path: Path, key: Key | None, title: str, grid_source: str, grid: Grid) -> None:
    with (
        staged(path) as draft,
        PROJECT_FILE.errors(draft, path),
        closing(connect(draft, key)) as new,
    ):
        PROJECT_FILE.create(new)
        new.execute("INSERT INTO project VALUES (?, ?)", (os.urandom(16).hex(), title))
        new.execute("INSERT INTO grids VALUES (1, ?, ?)", (grid_source, grid.to_json()))
        new.execute("INSERT INTO corpora (version) VALUES (1)")


def latest_grid(project: Project) -> Grid:
    return Grid.from_json(project.row("SELECT content FROM grids ORDER BY version DESC")[0])


def previous_grid(project: Project) -> Grid | None:
    """The version before the latest."""
    found = project.row("SELECT content FROM grids ORDER BY version DESC LIMIT 1 OFFSET 1")
    return Grid.from_json(found[0]) if found else None


def grid_is_used(project: Project) -> bool:
    return bool(project.row("SELECT 1 FROM rounds WHERE grid = (SELECT max(version) FROM grids)"))


def save_grid(project: Project, source: str, grid: Grid) -> None:
    """It replaces the latest one unless a round has used that."""
    project.change(
        "REPLACE INTO grids VALUES ((SELECT max(version) FROM grids) + ?, ?, ?)",
        *(grid_is_used(project), source, grid.to_json()),
    )
