"""Tables in one SQLite file, for one process: no other server to run."""

import asyncio
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from .interface import (
    EMPTY,
    LATEST,
    REMEMBER_IDS_MS,
    Commit,
    Head,
    Listener,
    Outcome,
    StoreError,
    Tail,
    Unfit,
)

Result = TypeVar("Result")

# How long to wait for a backup, a restore or a deletion in another process.
BUSY_SECONDS = 5
SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS entries (
    table_id TEXT, seq INTEGER, at INTEGER NOT NULL, entry BLOB NOT NULL,
    PRIMARY KEY (table_id, seq)
);
CREATE TABLE IF NOT EXISTS snapshots (
    table_id TEXT, at INTEGER, seq INTEGER, snapshot BLOB NOT NULL, PRIMARY KEY (table_id, at, seq)
);
CREATE TABLE IF NOT EXISTS chapters (
    table_id TEXT, began INTEGER, seq INTEGER, chapter BLOB NOT NULL,
    PRIMARY KEY (table_id, began, seq)
);
CREATE TABLE IF NOT EXISTS commands (
    table_id TEXT, command TEXT, at INTEGER NOT NULL, PRIMARY KEY (table_id, command)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS keys (table_id TEXT PRIMARY KEY, keys BLOB NOT NULL);
"""


class SqliteStore:
    _db: sqlite3.Connection

    def __init__(self, folder: Path) -> None:
        self._file = folder / "tables.sqlite3"
        self.place = str(self._file)
        # One thread owns the connection, so a slow disk never holds up the sockets.
        self._thread = ThreadPoolExecutor(1)
        self._claim: sqlite3.Connection | None = None

    async def open(self) -> None:
        def connect() -> None:
            self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._db = sqlite3.connect(self._file, isolation_level=None, timeout=BUSY_SECONDS)
            self._db.executescript(SCHEMA)

        await self._run(connect)

    async def vet(self) -> None:
        """Every setting that matters is made here."""

    async def serve(self, listener: Listener) -> None:
        # The system lets go of this lock however the process ends.
        self._claim = sqlite3.connect(self._file.with_name("server.lock"), timeout=0)
        try:
            self._claim.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise Unfit(
                f"Another Ninth Box is serving {self._file.parent}. Stop it, pick another folder "
                "with --data, or run several servers on Redis."
            ) from None

    async def close(self) -> None:
        if self._claim:
            self._claim.close()
        if hasattr(self, "_db"):
            await self._run(self._db.close)
        self._thread.shutdown()

    async def ping(self) -> None:
        await self._run(lambda: self._head(""))

    async def follow(self, table: str) -> None:
        """No other server writes to the file."""

    async def unfollow(self, table: str) -> None:
        """See `follow`."""

    async def gossip(self, table: str, message: bytes) -> None:
        """There is no other server to tell."""

    async def commit(self, table: str, commit: Commit) -> Outcome:
        (outcome,) = await self._run(lambda: self._commit_all(table, [commit]))
        return outcome

    async def append(self, table: str, commits: Sequence[Commit]) -> bool:
        return set(await self._run(lambda: self._commit_all(table, commits))) == {Outcome.STORED}

    async def snapshot(self, table: str, at: int = LATEST) -> bytes | None:
        query = """SELECT snapshot FROM snapshots WHERE table_id = ? AND at <= ?
            ORDER BY at DESC, seq DESC LIMIT 1"""
        return next(iter(await self._run(lambda: self._blobs(query, table, at))), None)

    async def tail(self, table: str, after: Head) -> Tail:
        def read() -> Tail:
            query = (
                "SELECT seq, at, entry FROM entries WHERE table_id = ? AND seq >= ? ORDER BY seq"
            )
            self._db.execute("BEGIN")
            with self._db:
                rows = self._db.execute(query, (table, after.seq)).fetchall()
                keys = b"".join(self._blobs("SELECT keys FROM keys WHERE table_id = ?", table))
            follows = rows and rows[0][:2] == after
            return Tail([entry for *_, entry in rows[1:]] if follows else None, keys)

        return await self._run(read)

    async def entries(self, table: str, first: int, last: int) -> list[bytes]:
        query = "SELECT entry FROM entries WHERE table_id = ? AND seq BETWEEN ? AND ? ORDER BY seq"
        return await self._run(lambda: self._blobs(query, table, first, last))

    async def chapters(self, table: str, began: int, seq: int, count: int) -> list[bytes]:
        query = """SELECT chapter FROM chapters WHERE table_id = ? AND (began, seq) <= (?, ?)
            ORDER BY began DESC, seq DESC LIMIT ?"""
        return await self._run(lambda: self._blobs(query, table, began, seq, count))

    async def delete(self, table: str) -> None:
        def erase() -> None:
            self._db.execute("BEGIN IMMEDIATE")
            with self._db:
                for part in ("entries", "snapshots", "chapters", "commands", "keys"):
                    self._db.execute(f"DELETE FROM {part} WHERE table_id = ?", (table,))
            # Even `secure_delete` leaves scraps of rows that were once moved between pages.
            self._db.execute("VACUUM")
            # The write-ahead log would otherwise keep old copies of the erased pages.
            self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

        await self._run(erase)

    async def probe(self, table: str, command: str = "") -> tuple[Head, bool]:
        return await self._run(lambda: (self._head(table), self._has(table, command)))

    async def tables(self) -> list[str]:
        query = "SELECT DISTINCT table_id FROM snapshots ORDER BY table_id"
        return await self._run(lambda: [table for (table,) in self._db.execute(query)])

    async def _run(self, work: Callable[[], Result]) -> Result:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except (sqlite3.Error, OSError) as error:
            raise StoreError(str(error)) from error

    def _blobs(self, query: str, *values: str | int) -> list[bytes]:
        return [blob for (blob,) in self._db.execute(query, values)]

    def _head(self, table: str) -> Head:
        query = "SELECT seq, at FROM entries WHERE table_id = ? ORDER BY seq DESC LIMIT 1"
        return Head(*self._db.execute(query, (table,)).fetchone() or EMPTY)

    def _has(self, table: str, command: str) -> bool:
        query = "SELECT 1 FROM commands WHERE table_id = ? AND command = ?"
        return self._db.execute(query, (table, command)).fetchone() is not None

    def _commit_all(self, table: str, commits: Sequence[Commit]) -> list[Outcome]:
        self._db.execute("BEGIN IMMEDIATE")
        with self._db:
            return [self._commit(table, commit) for commit in commits]

    def _commit(self, table: str, commit: Commit) -> Outcome:
        if self._has(table, commit.command):
            return Outcome.REPEAT
        if self._head(table) != commit.after:
            return Outcome.CONFLICT
        run, (seq, at) = self._db.execute, commit.head
        run("INSERT INTO entries VALUES (?, ?, ?, ?)", (table, seq, at, commit.entry))
        run("INSERT INTO commands VALUES (?, ?, ?)", (table, commit.command, at))
        if commit.snapshot:
            run("INSERT INTO snapshots VALUES (?, ?, ?, ?)", (table, at, seq, commit.snapshot))
            run(
                "DELETE FROM commands WHERE table_id = ? AND at <= ?", (table, at - REMEMBER_IDS_MS)
            )
        if commit.chapter:
            run(
                "INSERT INTO chapters VALUES (?, ?, ?, ?)",
                (table, commit.began, seq, commit.chapter),
            )
        if commit.keys:
            run("INSERT OR REPLACE INTO keys VALUES (?, ?)", (table, commit.keys))
        return Outcome.STORED
