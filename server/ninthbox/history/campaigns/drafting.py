"""Writing a whole history into the store, where it takes its table's place at once or never."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Self

from ...access.keys import Keys
from ...chance import now
from ...encoding import encode
from ...store import EMPTY, REMEMBER_IDS_MS, Commit, Draft, Head, Store, StoreError

# Other tables' moves wait for one batch at most.
COMMITS_AT_ONCE = 100
BYTES_AT_ONCE = 2**19


class Drafting:
    def __init__(
        self,
        store: Store,
        table: str,
        pay: Callable[[int], Awaitable[None]] | None = None,
        command: str = "",
    ) -> None:
        """`pay` is told each batch's size before that is stored, and may refuse it.

        `command` is the id by which the store will know the request that made the table.
        """
        self._command = command
        self._store, self._draft, self._pay = store, Draft.of(table), pay
        self._batch: list[Commit] = []
        self._waiting, self._head = 0, EMPTY
        self._remembered_since = now() - REMEMBER_IDS_MS

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        # If this fails, the store clears the draft away later.
        with suppress(StoreError):
            await self._store.discard(self._draft)

    async def add(self, commit: Commit) -> None:
        if len(self._batch) == COMMITS_AT_ONCE or self._waiting > BYTES_AT_ONCE:
            await self._flush()
        if self._command and commit.after == EMPTY:
            commit = commit._replace(command=self._command)
        elif commit.at <= self._remembered_since:
            commit = commit._replace(command="")
        self._batch.append(commit)
        self._waiting, self._head = self._waiting + commit.size, commit.head

    async def publish(self, keys: Keys, replaces: Head = EMPTY) -> bool:
        """False if the table no longer ends with `replaces`."""
        if self._batch:
            await self._flush()
        return await self._store.publish(self._draft, self._head, encode(keys), replaces)

    async def _flush(self) -> None:
        if self._pay:
            await self._pay(self._waiting)
        await self._store.append(self._draft, self._batch)
        self._batch, self._waiting = [], 0
