"""Reading a campaign in. It is checked from end to end before any of it is stored."""

import asyncio
import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from ninthbox_rules import limits
from ninthbox_rules.changes import fold
from ninthbox_rules.migrations import migrate
from ninthbox_rules.play.seats import first_gm
from ninthbox_rules.refusal import Refusal, require
from ninthbox_rules.soundness import require_bounded, require_sound
from ninthbox_rules.state import Role
from ninthbox_rules.view import RecentLines, Views

from ..chance import now
from ..history import Story
from ..keys import Keys
from ..record import Entry, encode, ends_chapter
from ..store import EMPTY, Commit, Head, Store, StoreError
from .format import Footer, Header, damaged, parsed, read_first_line

COMMITS_AT_ONCE = 250
# Other people's moves get in after this many entries.
ENTRIES_IN_A_TURN = 50
# A clock that is wrong by more than this would hold the table's own time in the future.
DAY_MS = 24 * 60 * 60 * 1000


class Campaign(NamedTuple):
    """What `check` found."""

    # Only in a backup.
    id: str | None
    keys: Keys | None
    gm: str
    entries: int


def _header(line: bytes) -> Header:
    header = read_first_line(line)
    if not isinstance(header, Header):
        raise Refusal("invalid", "That is a backup of a whole server. Use “ninthbox restore”.")
    return header


async def check(lines: Iterator[bytes]) -> Campaign:
    """Read one campaign's lines, or refuse them with the reason."""
    first = next(lines, b"")
    header, checksum, head = _header(first), hashlib.sha256(first), EMPTY
    with _as_damage("its first state"):
        require_bounded(header.table, "table")
    for line in lines:
        if line.startswith(b'{"ninthbox"'):
            break
        checksum.update(line)
        entry = parsed(line, Entry)
        with _as_damage(f"entry {head.seq + 1}"):
            _take_in(header, entry, head)
        head = Head(entry.seq, entry.at)
        if head.seq % ENTRIES_IN_A_TURN == 0:
            await asyncio.sleep(0)
    else:
        raise damaged("it has been cut short")
    if parsed(line, Footer) != Footer(head.seq, checksum.hexdigest()) or not head.seq:
        raise damaged("it has been changed since it was saved")
    with _as_damage("its last state"):
        table = migrate(header.table, header.format)
        require_sound(table)
        Views(table)
    named = table.seats.get(header.gm or "")
    gm = named if named and named.role is Role.GM else first_gm(table)
    return Campaign(header.id, header.keys, gm.id, head.seq)


@contextmanager
def _as_damage(part: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise damaged(f"at {part}, {refusal.message}") from None
    except (ValueError, LookupError, TypeError, AttributeError, AssertionError):
        raise damaged(f"{part} does not fit the rest") from None


def _take_in(header: Header, entry: Entry, after: Head) -> None:
    in_order = entry.seq == after.seq + 1 and entry.at > after.at
    require(in_order, "the moves are out of order")
    require(entry.at < now() + DAY_MS, "the time is in the future")
    require(1 <= len(entry.id) <= limits.ID_LENGTH, "the move has no usable id")
    for line in entry.lines:
        require(line.at == entry.at, "a line is out of order")
        require_bounded(line.text, "text")
        require(not line.roll or len(line.roll.faces) <= limits.AMOUNT, "there are too many dice")
    for change in entry.changes:
        require_bounded([change.before, change.after], change.path[-1], len(change.path))
    fold(header.table, entry.changes)
    if ends_chapter(entry.seq):
        require_sound(migrate(header.table, header.format))


async def restore(
    store: Store,
    table: str,
    lines: Iterator[bytes],
    keys: Keys,
    progress: Callable[[int], None] = lambda entries: None,
) -> None:
    """Store a campaign that has passed `check`. The keys go in last, and only then can it open."""
    try:
        batch: list[Commit] = []
        for commit in _commits(Story(store, table, RecentLines()), lines):
            if len(batch) == COMMITS_AT_ONCE:
                await _append(store, table, batch)
                progress(len(batch))
                batch = []
            batch.append(commit)
        await _append(store, table, [*batch[:-1], batch[-1]._replace(keys=encode(keys))])
        progress(len(batch))
    except BaseException:
        with suppress(StoreError):
            await store.delete(table)
        raise


async def _append(store: Store, table: str, commits: list[Commit]) -> None:
    if not await store.append(table, commits):
        raise damaged("two of its moves have the same id")


def _commits(story: Story, lines: Iterator[bytes]) -> Iterator[Commit]:
    header = _header(next(lines))
    for line in lines:
        if line.startswith(b'{"ninthbox"'):
            return
        entry = parsed(line, Entry)
        fold(header.table, entry.changes)
        yield story.commit_of(entry, header.table)
        story.take_in(entry)
