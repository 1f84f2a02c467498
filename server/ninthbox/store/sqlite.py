"""Tables in one SQLite file, for one process: no other server to run."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from .interface import LATEST, REMEMBER_IDS_MS, Commit, Outcome, StoreError, Tail

Result = TypeVar("Result")

SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS entries (
    table_id TEXT, seq INTEGER, entry BLOB NOT NULL, PRIMARY KEY (table_id, seq)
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

    async def open(self, wake: Callable[[str, int | None], None]) -> None:
        def connect() -> None:
            self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._db = sqlite3.connect(self._file, isolation_level=None)
            self._db.executescript(SCHEMA)

        await self._run(connect)

    async def close(self) -> None:
        if hasattr(self, "_db"):
            await self._run(self._db.close)
        self._thread.shutdown()

    async def ping(self) -> None:
        await self._run(lambda: self._head(""))

    async def follow(self, table: str) -> None:
        """Nothing else writes to the file."""

    async def commit(self, table: str, commit: Commit) -> Outcome:
        return await self._run(lambda: self._commit(table, commit))

    async def snapshot(self, table: str, at: int = LATEST) -> bytes | None:
        query = """SELECT snapshot FROM snapshots WHERE table_id = ? AND at <= ?
            ORDER BY at DESC, seq DESC LIMIT 1"""
        return next(iter(await self._run(lambda: self._blobs(query, table, at))), None)

    async def tail(self, table: str, after: int) -> Tail:
        def read() -> Tail:
            query = "SELECT entry FROM entries WHERE table_id = ? AND seq > ? ORDER BY seq"
            keys = self._blobs("SELECT keys FROM keys WHERE table_id = ?", table)
            return Tail(self._head(table), self._blobs(query, table, after), b"".join(keys))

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

    async def probe(self, table: str, command: str) -> tuple[int, bool]:
        return await self._run(lambda: (self._head(table), self._has(table, command)))

    async def _run(self, work: Callable[[], Result]) -> Result:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except (sqlite3.Error, OSError) as error:
            raise StoreError(str(error)) from error

    def _blobs(self, query: str, *values: str | int) -> list[bytes]:
        return [blob for (blob,) in self._db.execute(query, values)]

    def _head(self, table: str) -> int:
        query = "SELECT max(seq) FROM entries WHERE table_id = ?"
        return self._db.execute(query, (table,)).fetchone()[0] or 0

    def _has(self, table: str, command: str) -> bool:
        query = "SELECT 1 FROM commands WHERE table_id = ? AND command = ?"
        return self._db.execute(query, (table, command)).fetchone() is not None

    def _commit(self, table: str, commit: Commit) -> Outcome:
        run = self._db.execute
        run("BEGIN IMMEDIATE")
        with self._db:
            if self._has(table, commit.command):
                return Outcome.REPEAT
            if self._head(table) + 1 != commit.seq:
                return Outcome.CONFLICT
            run("INSERT INTO entries VALUES (?, ?, ?)", (table, commit.seq, commit.entry))
            run("INSERT INTO commands VALUES (?, ?, ?)", (table, commit.command, commit.at))
            if commit.snapshot:
                row = (table, commit.at, commit.seq, commit.snapshot)
                run("INSERT INTO snapshots VALUES (?, ?, ?, ?)", row)
                forget_before = commit.at - REMEMBER_IDS_MS
                run("DELETE FROM commands WHERE table_id = ? AND at <= ?", (table, forget_before))
            if commit.chapter:
                row = (table, commit.began, commit.seq, commit.chapter)
                run("INSERT INTO chapters VALUES (?, ?, ?, ?)", row)
            if commit.keys:
                run("INSERT OR REPLACE INTO keys VALUES (?, ?)", (table, commit.keys))
        return Outcome.STORED
