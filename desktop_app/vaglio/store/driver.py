"""Connections, with the same durability for every file, and SQLite's errors by name."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from sqlcipher3 import dbapi2

from vaglio.domain import errors
from vaglio.domain.files import os_errors

if TYPE_CHECKING:  # sqlcipher3 has the standard module's interface, but no annotations.
    from sqlite3 import Connection as Connection
else:
    Connection = dbapi2.Connection

_BUSY_SECONDS = 5


@dataclass(frozen=True)
class FileKind:
    application_id: int
    version: int
    schema: str
    other_kind: type[errors.VaglioError]

    def create(self, connection: Connection) -> None:
        """In a draft, which needs no journal: it is synced and renamed only once whole."""
        connection.executescript(
            f"""PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF;
            PRAGMA application_id = {self.application_id};
            PRAGMA user_version = {self.version}; {self.schema}"""
        )

    def check(self, connection: Connection, path: Path, schema: str = "main") -> None:
        if scalar(connection, f"PRAGMA {schema}.application_id") != self.application_id:
            raise self.other_kind(path=path)
        if scalar(connection, f"PRAGMA {schema}.user_version") > self.version:
            raise errors.NewerFile(path=path)
        query = f"SELECT sql FROM {schema}.sqlite_schema WHERE sql NOT NULL ORDER BY rowid"
        expected = [statement.strip() for statement in self.schema.split(";")]
        if [sql for (sql,) in connection.execute(query)] != expected[:-1]:
            raise errors.DamagedFile(path=path)

    @contextmanager
    def errors(self, file: Path, shown_as: Path | None = None) -> Iterator[None]:
        try:
            yield
        except dbapi2.Error as error:
            if not os.path.lexists(file):
                raise errors.FileMissing(path=shown_as or file) from error
            raise self._named(error, shown_as or file) from error

    def _named(self, error: Exception, path: Path) -> Exception:
        # The driver's own errors, such as text that is not UTF-8, have no name.
        name = getattr(error, "sqlite_errorname", "SQLITE_CORRUPT").removeprefix("SQLITE_")
        if name == "READONLY_ROLLBACK":
            return errors.UnfinishedWrite(path=path)
        families: dict[str, type[errors.VaglioError]] = {
            "FULL": errors.DiskFull,
            "READONLY": errors.ReadOnlyPlace,
            "BUSY": errors.FileBusy,
            "CORRUPT": errors.DamagedFile,
            "NOTADB": self.other_kind,
        }
        return families.get(name.partition("_")[0], errors.FileUnusable)(path=path, reason=error)


def scalar(connection: Connection, query: str, *parameters: object) -> int:
    return int(connection.execute(query, parameters).fetchone()[0] or 0)


def uri(path: Path, mode: str) -> str:
    """With a mode, SQLite never creates a file that is missing."""
    name = path.absolute().as_posix()
    return f"file://{'' if name.startswith('/') else '/'}{quote(os.fsencode(name))}?mode={mode}"


def require_file(path: Path) -> None:
    """Fail in the system's own words, which say more than SQLite's."""
    with os_errors(path):
        path.open("rb").close()


def connect(path: Path, mode: str = "rw") -> Connection:
    """No WAL: people copy one file, and it must hold everything."""
    connection: Connection = dbapi2.connect(
        uri(path, mode),
        uri=True,
        isolation_level=None,
        timeout=_BUSY_SECONDS,
        check_same_thread=False,
    )
    try:
        connection.executescript(
            """PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON; PRAGMA foreign_keys = ON;
            PRAGMA temp_store = MEMORY; PRAGMA fullfsync = ON; PRAGMA synchronous = EXTRA;"""
        )
    except dbapi2.Error:
        connection.close()
        raise
    return connection
