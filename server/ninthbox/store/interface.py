"""What every store promises."""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple, Protocol

# How long a command's id is remembered. A browser's outbox gives up far sooner.
REMEMBER_IDS_MS = 7 * 24 * 60 * 60 * 1000
LATEST = 2**53


class StoreError(Exception):
    """The store did not answer. A commit that raises this may or may not have been stored."""


class Commit(NamedTuple):
    """One move. Entries are numbered from 1, and the first comes with a snapshot and keys.

    A chapter is filed under when it `began`, which is never earlier than the chapter before.
    """

    seq: int
    command: str
    at: int
    entry: bytes
    snapshot: bytes | None = None
    keys: bytes | None = None
    chapter: bytes | None = None
    began: int = 0


class Outcome(IntEnum):
    STORED = 0
    # This command's id is already stored.
    REPEAT = 1
    # `seq` is not the next number.
    CONFLICT = 2


class Tail(NamedTuple):
    """The number of the last entry, the entries that were asked for, and the present keys."""

    head: int
    entries: list[bytes]
    keys: bytes


class Store(Protocol):
    place: str
    """Where the data lives, in words and without any password."""

    async def open(self, wake: Callable[[str, int | None], None]) -> None:
        """`wake(table, seq)` is a hint that a followed table may have new entries."""

    async def close(self) -> None: ...

    async def ping(self) -> None: ...

    async def follow(self, table: str) -> None:
        """Be woken when another process writes to this table."""

    async def commit(self, table: str, commit: Commit) -> Outcome:
        """Store all of the commit, durably, or none of it."""

    async def snapshot(self, table: str, at: int = LATEST) -> bytes | None:
        """The last snapshot made by this time, or None if there is none."""

    async def tail(self, table: str, after: int) -> Tail: ...

    async def entries(self, table: str, first: int, last: int) -> list[bytes]: ...

    async def chapters(self, table: str, began: int, seq: int, count: int) -> list[bytes]:
        """Chapters whose (began, seq) is no later than this pair, newest first."""

    async def delete(self, table: str) -> None:
        """Leave nothing of the table, and wake whoever follows it."""

    async def probe(self, table: str, command: str) -> tuple[int, bool]:
        """The number of the last entry, and whether this command's id is stored."""
