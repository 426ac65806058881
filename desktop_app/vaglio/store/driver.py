"""Connections, with the same durability for every file."""

import os
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from sqlcipher3 import dbapi2

from vaglio.store.keys import Key, raw

if TYPE_CHECKING:  # sqlcipher3 has the standard module's interface, but no annotations.
    from sqlite3 import Connection as Connection
else:
    Connection = dbapi2.Connection

_BUSY_SECONDS = 5
IGNORING_JOURNAL = "ro&immutable=1"


def scalar(connection: Connection, query: str, *parameters: object) -> int:
    return int(connection.execute(query, parameters).fetchone()[0] or 0)


def error_code(error: Exception) -> str:
    """The driver's own errors, such as text that is not UTF-8, have none."""
    return getattr(error, "sqlite_errorname", "CORRUPT").removeprefix("SQLITE_").partition("_")[0]


def is_intact(connection: Connection, schema: str = "main") -> bool:
    """Not `quick_check`, which passes an index that points at the wrong rows."""
    return bool(connection.execute(f"PRAGMA {schema}.integrity_check(1)").fetchone() == ("ok",))


def uri(path: Path, mode: str) -> str:
    """With a mode, SQLite never creates a file that is missing."""
    name = path.absolute().as_posix()
    return f"file://{'' if name.startswith('/') else '/'}{quote(os.fsencode(name))}?mode={mode}"


def connect(
    path: Path, key: Key | None, mode: str = "rw", cache_kilobytes: int = 2_000
) -> Connection:
    """No WAL: people copy one file, and it must hold everything."""
    connection: Connection = dbapi2.connect(
        uri(path, mode),
        uri=True,
        isolation_level=None,
        timeout=_BUSY_SECONDS,
        check_same_thread=False,
    )
    try:
        # Temporary storage on disk would not be encrypted.
        connection.executescript(
            f'PRAGMA key = "{raw(key)}";' * bool(key)
            + f"""PRAGMA cipher_log_level = NONE; PRAGMA temp_store = MEMORY;
            PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON; PRAGMA foreign_keys = ON;
            PRAGMA fullfsync = ON; PRAGMA synchronous = EXTRA;
            PRAGMA cache_size = -{cache_kilobytes};"""
        )
    except BaseException:
        connection.close()
        raise
    return connection
