"""What every store promises."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple, Protocol

# How long a command's id is remembered. A browser's outbox gives up far sooner.
REMEMBER_IDS_MS = 7 * 24 * 60 * 60 * 1000
LATEST = 2**53


class StoreError(Exception):
    """The store did not answer. A commit that raises this may or may not have been stored."""


class Unfit(Exception):
    """The store answers, but must not be used as it is. The message says what to do."""


class Head(NamedTuple):
    """An entry's number and time. The time tells it from one that took its place in a failover."""

    seq: int
    at: int


EMPTY = Head(0, 0)


class Commit(NamedTuple):
    """One move, which goes on the end of the table only if that still ends with `after`.

    The first comes with a snapshot. A table cannot be opened until it has keys. A chapter is filed
    under when it `began`, which is never earlier than the chapter before.
    """

    after: Head
    command: str
    at: int
    entry: bytes
    snapshot: bytes | None = None
    keys: bytes | None = None
    chapter: bytes | None = None
    began: int = 0

    @property
    def head(self) -> Head:
        return Head(self.after.seq + 1, self.at)


class Outcome(IntEnum):
    STORED = 0
    # This command's id is already stored.
    REPEAT = 1
    # The table no longer ends with `after`.
    CONFLICT = 2


class Tail(NamedTuple):
    """What came after an entry, and the present keys. None if the table has no such entry."""

    entries: list[bytes] | None
    keys: bytes


class Listener(Protocol):
    """Hears from other processes about the tables that it follows. Any of it can get lost."""

    def wake(self, table: str, head: Head | None) -> None:
        """The table may have changed."""

    def hear(self, table: str, gossip: bytes) -> None: ...


class Store(Protocol):
    place: str
    """Where the data lives, in words and without any password."""

    async def open(self) -> None: ...

    async def vet(self) -> None:
        """Raise `Unfit` if the store is set up in a way that loses tables."""

    async def serve(self, listener: Listener) -> None:
        """Start a server's use of the store, or raise `Unfit` if it has room for no more."""

    async def close(self) -> None: ...

    async def ping(self) -> None: ...

    async def follow(self, table: str) -> None: ...

    async def unfollow(self, table: str) -> None: ...

    async def gossip(self, table: str, message: bytes) -> None:
        """Pass a JSON object to all who follow the table. It is not stored."""

    async def commit(self, table: str, commit: Commit) -> Outcome:
        """Store all of the commit, durably, or none of it."""

    async def append(self, table: str, commits: Sequence[Commit]) -> bool:
        """Commit many in a row, to a table that nobody has open. True if all are stored."""

    async def snapshot(self, table: str, at: int = LATEST) -> bytes | None:
        """The last snapshot made by this time, or None if there is none."""

    async def tail(self, table: str, after: Head) -> Tail: ...

    async def entries(self, table: str, first: int, last: int) -> list[bytes]: ...

    async def chapters(self, table: str, began: int, seq: int, count: int) -> list[bytes]:
        """Chapters whose (began, seq) is no later than this pair, newest first."""

    async def delete(self, table: str) -> None:
        """Leave nothing of the table, and wake whoever follows it."""

    async def probe(self, table: str, command: str = "") -> tuple[Head, bool]:
        """The last entry, and whether this command's id is stored as durably as a commit is."""

    async def tables(self) -> list[str]: ...
