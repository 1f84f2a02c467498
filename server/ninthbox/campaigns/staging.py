"""Checked campaigns wait in a temporary file, so that a refused one never touches the store."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import IO

import msgspec

from ninthbox_rules.refusal import require

from ..keys import Keys
from ..record import encode
from ..store import Commit, Store, StoreError

# Other tables' moves wait for one batch at most.
COMMITS_AT_ONCE = 100
BYTES_AT_ONCE = 2**20
# SQLite has no queue for its lock, so a server beside a restore only gets in between batches.
PAUSE_SECONDS = 0.003


class Staged:
    """The commits of one campaign, which go on the end of a file."""

    def __init__(self, file: IO[bytes], most_bytes: int | None = None) -> None:
        self._file, self._start, self._most_bytes = file, file.tell(), most_bytes
        self._sizes: list[int] = []
        self._batch: list[Commit] = []
        self._waiting = 0

    def add(self, commit: Commit) -> None:
        if len(self._batch) == COMMITS_AT_ONCE or self._waiting > BYTES_AT_ONCE:
            self.flush()
        self._batch.append(commit)
        self._waiting += len(commit.entry) + len(commit.snapshot or b"")

    def flush(self) -> None:
        self._sizes.append(self._file.write(msgspec.msgpack.encode(self._batch)))
        self._batch, self._waiting = [], 0
        if most := self._most_bytes:
            too_large = f"That campaign is too large: the limit is {most // 2**20:,} MB of storage."
            require(self._file.tell() - self._start <= most, too_large, "invalid")

    async def put_in(
        self, store: Store, table: str, keys: Keys, progress: Callable[[int], None] | None = None
    ) -> None:
        """The keys go in last, and only then can the table be opened."""
        self._file.seek(self._start)
        try:
            for place, size in enumerate(self._sizes, start=1):
                batch = msgspec.msgpack.decode(self._file.read(size), type=list[Commit])
                if place == len(self._sizes):
                    batch[-1] = batch[-1]._replace(keys=encode(keys))
                if not await store.append(table, batch):
                    raise StoreError("Something else is writing to the table.")
                if progress:
                    progress(len(batch))
                await asyncio.sleep(PAUSE_SECONDS)
        except (StoreError, OSError, asyncio.CancelledError):
            with suppress(StoreError):
                await store.delete(table)
            raise
