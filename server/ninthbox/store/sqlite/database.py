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
PRAGMA wal_autocheckpoint = 250;
PRAGMA journal_size_limit = 1200000;
"""
# Past this, the log has missed a checkpoint. SQLite says nothing when one fails for lack of room.
LONG_LOG_BYTES = 1_500_000
# SQLite reports a quota, or a limit on a file's size, only as a write that failed.
NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)
UNREADABLE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def connect(file: Path) -> sqlite3.Connection:
    db = sqlite3.connect(file, isolation_level=None, timeout=BUSY_SECONDS)
    try:
        if not file.stat().st_size:
            # A deletion can then give its pages back to the disk, a few at a time.
            db.execute("PRAGMA auto_vacuum = INCREMENTAL")
        db.executescript(SETTINGS)
    except sqlite3.Error:
        db.close()
        raise
    return db


def checkpoint(db: sqlite3.Connection, mode: str) -> None:
    ((blocked, _, _),) = db.execute(f"PRAGMA wal_checkpoint({mode})")
    if blocked and mode != "PASSIVE":
        raise StoreError("Another program is reading the file.")


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


@contextmanager
def reading(db: sqlite3.Connection) -> Iterator[None]:
    """It ends with a rollback, since a commit fails after any read that met damage."""
    db.execute("BEGIN DEFERRED")
    try:
        yield
    finally:
        db.rollback()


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
