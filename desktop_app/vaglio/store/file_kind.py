"""Creating, opening and checking one kind of file, with SQLite's errors by name."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from sqlcipher3 import dbapi2

from vaglio.domain import errors
from vaglio.domain.files import journal_of
from vaglio.store.driver import Connection, connect, error_code, scalar
from vaglio.store.keys import Key, key_for, salt_of
from vaglio.store.leftovers import Verify, drop_foreign_journal

# The driver fails on an error message that quotes a damaged schema.
_FAILURES = (dbapi2.Error, UnicodeDecodeError)
_NAMED: dict[str, type[errors.VaglioError]] = {
    "FULL": errors.DiskFull,
    "READONLY": errors.ReadOnlyPlace,
    "BUSY": errors.FileBusy,
    "CORRUPT": errors.DamagedFile,
    "NOTADB": errors.DamagedFile,
}


@dataclass(frozen=True)
class FileKind:
    application_id: int
    version: int
    schema: str
    other_kind: type[errors.VaglioError]
    cache_kilobytes: int

    def label(self, connection: Connection, schema: str = "main") -> None:
        """In a draft, which needs no journal: it is synced and renamed only once whole."""
        connection.executescript(
            f"""PRAGMA {schema}.journal_mode = MEMORY; PRAGMA {schema}.synchronous = OFF;
            PRAGMA {schema}.application_id = {self.application_id};
            PRAGMA {schema}.user_version = {self.version};"""
        )

    def create(self, connection: Connection) -> None:
        self.label(connection)
        connection.executescript(self.schema)

    def salt_of(self, path: Path) -> bytes | None:
        return salt_of(path, self.other_kind)

    def key_for(self, path: Path, passphrase: str | None) -> Key | None:
        return key_for(path, passphrase, self.other_kind)

    def open(self, path: Path, key: Key | None, verify: Verify | None = None) -> Connection:
        """`verify` raises unless the file is exactly as some commit left it."""
        if self.salt_of(path) != (key and key.salt):
            raise errors.ReplacedFile(path=path)
        with self.errors(path):
            if journal_of(path).exists():
                drop_foreign_journal(path, key, verify)
            try:
                return connect(path, key, cache_kilobytes=self.cache_kilobytes)
            except dbapi2.Error as error:
                if key and error_code(error) == "NOTADB":
                    raise errors.WrongPassphrase(path=path) from None
                raise

    def check(self, connection: Connection, path: Path, schema: str = "main") -> None:
        if scalar(connection, f"PRAGMA {schema}.application_id") != self.application_id:
            raise self.other_kind(path=path)
        if scalar(connection, f"PRAGMA {schema}.user_version") > self.version:
            raise errors.NewerFile(path=path)
        found = connection.execute(f"SELECT sql FROM {schema}.sqlite_schema WHERE sql NOT NULL")
        expected = {statement.strip() for statement in self.schema.split(";")[:-1]}
        if {sql for (sql,) in found} != expected:
            raise errors.DamagedFile(path=path)

    @contextmanager
    def errors(self, file: Path, shown_as: Path | None = None) -> Iterator[None]:
        try:
            yield
        except _FAILURES as error:
            if not os.path.lexists(file):
                raise errors.FileMissing(path=shown_as or file) from error
            if error_code(error) == "READONLY" and journal_of(file).exists():
                raise errors.UnfinishedWrite(path=shown_as or file) from error
            named = _NAMED.get(error_code(error), errors.FileUnusable)
            raise named(path=shown_as or file, reason=error) from error
