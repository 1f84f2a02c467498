"""A connection to the SQLite file, and what its errors mean."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..interface import Damaged, Full, StoreError

# How long to wait for a restore or a deletion in another process.
BUSY_SECONDS = 5
SETTINGS = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA secure_delete = ON;
PRAGMA wal_autocheckpoint = 500;
"""
# SQLite reports a quota, or a limit on a file's size, only as a write that failed.
NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)
UNREADABLE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def connect(file: Path) -> sqlite3.Connection:
    db = sqlite3.connect(file, isolation_level=None, timeout=BUSY_SECONDS)
    try:
        if not file.stat().st_size:
            # Each step of a deletion then gives its pages back to the disk.
            db.execute("PRAGMA auto_vacuum = FULL")
        db.executescript(SETTINGS)
    except sqlite3.Error:
        db.close()
        raise
    return db


@contextmanager
def transaction(db: sqlite3.Connection, kind: str = "IMMEDIATE") -> Iterator[None]:
    db.execute(f"BEGIN {kind}")
    with db:
        yield


@contextmanager
def as_store_errors() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0)
        # The low byte is the kind of error, and the rest is its detail.
        kind = Full if code in NO_ROOM else Damaged if code & 0xFF in UNREADABLE else StoreError
        raise kind(str(error)) from error
    except OSError as error:
        no_room = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        raise (Full if no_room else StoreError)(str(error)) from error
