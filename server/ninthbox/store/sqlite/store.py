"""The store's contract, met with one connection on a thread of its own."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from ..interface import (
    EMPTY,
    LATEST,
    Commit,
    Damaged,
    Draft,
    Full,
    Head,
    Listener,
    Rejection,
    Space,
    StoreError,
    Tail,
    Unfit,
    WriteResult,
)
from .catalog import LAYOUT, SCHEMA, Catalog, name_of
from .database import LONG_LOG_BYTES, as_store_errors, checkpoint, connect, reading, transaction
from .folder import LEAST_FREE_BYTES, DataFolder
from .rows import Rows

log = logging.getLogger(__name__)

Result = TypeVar("Result")

# SQLite has no queue for its lock, so another process only gets in between the steps of long work.
PAUSE_SECONDS = 0.003


class SqliteStore:
    _db: sqlite3.Connection
    _catalog: Catalog

    def __init__(self, folder: Path) -> None:
        self.folder = DataFolder(folder)
        self.place = str(self.folder.database)
        # One thread owns the connection, so a slow disk never holds up the sockets.
        self._thread = ThreadPoolExecutor(1)
        self._lock: sqlite3.Connection | None = None
        self._listener: Listener | None = None
        self._last_write_found_no_room = False

    async def open(self) -> None:
        def start() -> None:
            self.folder.make()
            self._db = connect(self.folder.database)
            self._catalog = self._open_catalog()

        await self._even_if_full(start)

    async def vet(self) -> None:
        """Every setting that matters is made here."""

    async def serve(self, listener: Listener) -> None:
        self._lock, self._listener = await self._run(self.folder.lock), listener

    async def close(self) -> None:
        if self._lock:
            self._lock.close()
        if hasattr(self, "_db"):
            await self._run(self._db.close)
        self._thread.shutdown()

    async def ping(self) -> None:
        await self.head("")
        await self._run(self.folder.require_free)
        if self._last_write_found_no_room:
            # A quota does not show in the disk's free space, so only a write can tell.
            await self._set("write test", bytes(LEAST_FREE_BYTES))
            await self._set("write test", None)

    async def space(self) -> Space:
        return await self._run(self.folder.space)

    async def tidy(self) -> None:
        await self._erase(await self._run(self._catalog.abandoned))

    async def set_origin(self, origin: str) -> None:
        await self._run(lambda: self._put_setting("origin", origin))

    async def origin(self) -> str | None:
        query = "SELECT value FROM settings WHERE name = 'origin'"
        return await self._run(lambda: next((value for (value,) in self._db.execute(query)), None))

    async def follow(self, table: str) -> None:
        """No other server writes to the file."""

    async def unfollow(self, table: str) -> None:
        """See `follow`."""

    async def gossip(self, table: str, message: bytes) -> None:
        """There is no other server to tell."""

    async def commit(self, table: str, commit: Commit) -> WriteResult:
        def write() -> WriteResult:
            rows = self._catalog.rows(table)
            if obstacle := rows.obstacle_to(commit):
                return obstacle
            if commit.after == EMPTY:
                rows = self._catalog.add(table)
            rows.add(commit)
            if commit.snapshot:
                rows.forget_old_commands(commit.at)
            return WriteResult.STORED

        return await self._write(write)

    async def reject(self, table: str, rejection: Rejection) -> WriteResult:
        def write() -> WriteResult:
            rows = self._catalog.rows(table)
            if obstacle := rows.obstacle_to(rejection):
                return obstacle
            rows.add_refusal(rejection)
            return WriteResult.STORED

        return await self._write(write)

    async def rejection(self, table: str, fingerprint: str) -> bytes | None:
        return await self._read(table, lambda rows: rows.refusal(fingerprint))

    async def append(self, draft: Draft, commits: Sequence[Commit]) -> None:
        def write() -> None:
            name, after = name_of(draft), commits[0].after
            rows = self._catalog.add(name) if after == EMPTY else self._catalog.rows(name)
            if rows.head() != after:
                raise StoreError("The draft was left for too long.")
            for commit in commits:
                rows.add(commit)
            self._catalog.touch(draft)

        await self._write(write)
        await asyncio.sleep(PAUSE_SECONDS)

    async def publish(self, draft: Draft, head: Head, keys: bytes, replaces: Head) -> bool:
        def swap() -> list[int] | None:
            rows = self._catalog.rows(name_of(draft))
            if rows.head() != head:
                raise StoreError("The draft was left for too long.")
            if is_readable and self._catalog.rows(draft.table).head() != replaces:
                return None
            rows.set_keys(keys)
            replaced = self._catalog.unlist(draft.table)
            self._catalog.publish(draft)
            return replaced

        # A damaged table can be replaced too. Meeting the damage would make `swap` read-only.
        is_readable = False
        with suppress(Damaged):
            await self.head(draft.table)
            is_readable = True
        replaced = await self._write(swap)
        await self._erase(replaced or [])
        return replaced is not None

    async def discard(self, draft: Draft) -> None:
        await self._erase(await self._to_free_room(lambda: self._catalog.unlist(name_of(draft))))

    async def head(self, table: str) -> Head:
        return await self._read(table, Rows.head)

    async def has_command(self, table: str, command: str) -> bool:
        return await self._read(table, lambda rows: rows.has_command(command))

    async def snapshot(self, table: str, at: int = LATEST) -> bytes | None:
        found = await self._read(table, lambda rows: rows.latest("snapshot", at, LATEST, 1))
        return next(iter(found), None)

    async def tail(self, table: str, after: Head, durable: bool = False) -> Tail:
        def read(rows: Rows) -> Tail:
            entries = rows.entries(after.seq + 1, LATEST) if rows.has_entry(after) else None
            return Tail(entries, rows.keys(), rows.end()[1])

        return await self._read(table, read)

    async def entries(self, table: str, first: int, last: int) -> list[bytes]:
        return await self._read(table, lambda rows: rows.entries(first, last))

    async def chapters(self, table: str, began: int, seq: int, count: int) -> list[bytes]:
        return await self._read(table, lambda rows: rows.latest("chapter", began, seq, count))

    async def delete(self, table: str) -> None:
        # The backups go first, so that they cannot outlast a deletion that is cut off.
        await self._run(lambda: self.folder.remove_backups(table))
        unlisted = await self._to_free_room(lambda: self._catalog.unlist(table))
        if self._listener:
            self._listener.wake(table, EMPTY)
        # A backup may have been finished in between.
        await self._run(lambda: self.folder.remove_backups(table))
        await self._erase(unlisted)

    async def tables(self) -> list[str]:
        return await self._run(self._catalog.tables)

    def _open_catalog(self) -> Catalog:
        ((layout,),) = self._db.execute("PRAGMA user_version")
        if layout > LAYOUT:
            raise Unfit(f"{self.place} was written by a newer Ninth Box. Upgrade this one.")
        if layout < LAYOUT:
            self._db.executescript(SCHEMA)
        return Catalog(self._db)

    async def _erase(self, numbers: list[int]) -> None:
        """The tables are already gone for everyone. What a failure leaves here is `tidy`'s."""
        for number in numbers:
            try:
                while await self._erase_some(number):  # noqa: ASYNC110
                    await asyncio.sleep(PAUSE_SECONDS)
                # The write-ahead log would otherwise keep old copies of the erased pages.
                await self._even_if_full(lambda: checkpoint(self._db, "TRUNCATE"))
            except StoreError as error:
                log.error("A deleted table is not yet erased from %s: %s", self.place, error)

    async def _erase_some(self, number: int) -> bool:
        def step(zeroing: str) -> bool:
            self._db.executescript(f"PRAGMA secure_delete = {zeroing}")
            try:
                with transaction(self._db):
                    more = self._catalog.erase_some(number)
            finally:
                self._db.executescript("PRAGMA secure_delete = ON")
            self._db.executescript("PRAGMA incremental_vacuum")
            return more

        try:
            return await self._even_if_full(lambda: step("ON"))
        except Full:
            # Zeroing a very large row needs as much room again. The vacuum cuts its pages off the
            # file, or overwrites them, all the same.
            return await self._run(lambda: step("FAST"))

    async def _set(self, name: str, value: bytes | None) -> None:
        await self._write(lambda: self._put_setting(name, value))

    def _put_setting(self, name: str, value: str | bytes | None) -> None:
        self._db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, value))

    async def _read(self, table: str, read: Callable[[Rows], Result]) -> Result:
        def work() -> Result:
            with reading(self._db):
                return read(self._catalog.rows(table))

        return await self._run(work)

    async def _write(self, write: Callable[[], Result]) -> Result:
        def work() -> Result:
            self.folder.hold_reserve()
            if self.folder.log.stat().st_size > LONG_LOG_BYTES:
                checkpoint(self._db, "PASSIVE")
            with transaction(self._db):
                return write()

        try:
            result = await self._run(work)
        except Full:
            self._last_write_found_no_room = True
            raise
        self._last_write_found_no_room = False
        return result

    async def _to_free_room(self, write: Callable[[], Result]) -> Result:
        def work() -> Result:
            with transaction(self._db):
                return write()

        return await self._even_if_full(work)

    async def _even_if_full(self, work: Callable[[], Result]) -> Result:
        def with_the_reserve() -> Result:
            self.folder.release_reserve()
            if hasattr(self, "_db"):
                # The log is written again from its start once all of it is in the file.
                with suppress(sqlite3.Error, StoreError):
                    checkpoint(self._db, "RESTART")
            return work()

        try:
            return await self._run(work)
        except Full:
            self._last_write_found_no_room = True
            return await self._run(with_the_reserve)

    async def _run(self, work: Callable[[], Result]) -> Result:
        with as_store_errors():
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
