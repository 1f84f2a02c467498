"""What every store promises."""

import secrets
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple, Protocol

# How long a command's id is remembered. A browser's outbox gives up far sooner.
REMEMBER_IDS_MS = 7 * 24 * 60 * 60 * 1000
# How many of its latest refusals a table remembers.
REMEMBER_REFUSALS = 1000
# A draft that nothing is added to for this long was left by a process that died.
DRAFT_SECONDS = 600
# About what a store spends on finding an entry or a refusal again.
INDEX_BYTES = 100
LATEST = 2**53


class StoreError(Exception):
    """The store did not answer. A commit that raises this may or may not have been stored."""


class Full(StoreError):
    """The store has no room to write. Reading and deleting still work."""


class Damaged(StoreError):
    """What the store holds cannot be read, and trying again will not help."""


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
    # The name under which an earlier try of this command would have been refused.
    fingerprint: str = ""

    @property
    def head(self) -> Head:
        return Head(self.after.seq + 1, self.at)

    @property
    def size(self) -> int:
        return INDEX_BYTES + len(self.entry) + len(self.snapshot or b"") + len(self.chapter or b"")


class Rejection(NamedTuple):
    """A command's refusal, which is stored only if the table still ends with `after`."""

    after: Head
    command: str
    fingerprint: str
    answer: bytes


class WriteResult(IntEnum):
    STORED = 0
    # A move with this command's id is already stored.
    REPEAT = 1
    # The table no longer ends with `after`.
    CONFLICT = 2
    # A refusal with this command's fingerprint is already stored.
    REFUSED = 3


class Tail(NamedTuple):
    """What came after an entry, and the present keys. None if the table has no such entry."""

    entries: list[bytes] | None
    keys: bytes
    # The sizes of all of the table's commits, added up.
    size: int = 0


class Draft(NamedTuple):
    """A whole history that is being written for a table. Nobody sees it until it is published."""

    table: str
    token: str

    @classmethod
    def of(cls, table: str) -> "Draft":
        return cls(table, secrets.token_hex(8))


class Space(NamedTuple):
    """In bytes."""

    free: int
    total: int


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
        """Raise `Unfit` if the store cannot take tables, or is set up in a way that loses them."""

    async def serve(self, listener: Listener) -> None:
        """Start a server's use of the store, or raise `Unfit` if it has room for no more."""

    async def close(self) -> None: ...

    async def ping(self) -> None:
        """Raise `Full` if moves cannot be stored for lack of room."""

    async def space(self) -> Space: ...

    async def tidy(self) -> None:
        """Clear away the drafts and the half-finished deletions of processes that died."""

    async def set_origin(self, origin: str) -> None:
        """Note the address at which the tables are served, for commands that print links."""

    async def origin(self) -> str | None: ...

    async def follow(self, table: str) -> None: ...

    async def unfollow(self, table: str) -> None: ...

    async def gossip(self, table: str, message: bytes) -> None:
        """Pass a JSON object to all who follow the table. It is not stored."""

    async def commit(self, table: str, commit: Commit) -> WriteResult:
        """Store all of the commit, durably, or none of it."""

    async def reject(self, table: str, rejection: Rejection) -> WriteResult:
        """Store a refusal as durably as a commit, so that no other try of its command is stored."""

    async def rejection(self, table: str, fingerprint: str) -> bytes | None:
        """The answer that was stored with a refusal."""

    async def append(self, draft: Draft, commits: Sequence[Commit]) -> None:
        """Add to a draft. A command's id may come twice, or be empty to go unremembered."""

    async def publish(self, draft: Draft, head: Head, keys: bytes, replaces: Head) -> bool:
        """Make a draft that ends with `head` the table, if that still ends with `replaces`."""

    async def discard(self, draft: Draft) -> None:
        """Remove a draft, unless it has been published."""

    async def head(self, table: str) -> Head: ...

    async def has_command(self, table: str, command: str) -> bool:
        """Whether a move with this id is stored, as durably as a commit is."""

    async def snapshot(self, table: str, at: int = LATEST) -> bytes | None:
        """The last snapshot made by this time, or None if there is none."""

    async def tail(self, table: str, after: Head, durable: bool = False) -> Tail:
        """With `durable`, raise sooner than give entries that a failover could still lose."""

    async def entries(self, table: str, first: int, last: int) -> list[bytes]: ...

    async def chapters(self, table: str, began: int, seq: int, count: int) -> list[bytes]:
        """Chapters whose (began, seq) is no later than this pair, newest first."""

    async def delete(self, table: str) -> None:
        """Leave nothing of the table, and wake whoever follows it."""

    async def tables(self) -> list[str]: ...
