"""Reading a campaign in: every move is applied, and every state is checked, before any is kept."""

import asyncio
import hashlib
import time
from collections.abc import Iterator
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from ninthbox_rules import limits
from ninthbox_rules.changes import applied, diff
from ninthbox_rules.migrations import migrate
from ninthbox_rules.play.seats import first_gm
from ninthbox_rules.refusal import Refusal, require
from ninthbox_rules.soundness import require_bounded, require_sound
from ninthbox_rules.state import Role
from ninthbox_rules.view import RecentLines, Views

from ..chance import CHANCE, now
from ..history import Story
from ..keys import Keys
from ..record import Entry
from ..store import Commit, Store
from .format import Footer, Header, damaged, parsed, read_first_line
from .staging import Staged

# Other tables' moves get in this often.
TURN_SECONDS = 0.001
# A clock that is wrong by more than this would hold the table's own time in the future.
DAY_MS = 24 * 60 * 60 * 1000
# What the rules raise for a state or a change of the wrong shape.
MISFITS = (Refusal, ValueError, LookupError, TypeError, AttributeError, AssertionError)


class Campaign(NamedTuple):
    """What `check` found."""

    # Only in a backup.
    id: str | None
    keys: Keys | None
    gm: str
    entries: int
    staged: Staged


async def check(lines: Iterator[bytes], store: Store, staged: Staged) -> Campaign:
    """Stage one campaign's lines, or refuse them with the reason. The store is left alone."""
    first = next(lines, b"")
    header, checksum = read_first_line(first), hashlib.sha256(first)
    if not isinstance(header, Header):
        raise Refusal("invalid", "That is a backup of a whole server. Use “ninthbox restore”.")
    try:
        so_far = SoFar(header, Story(store, "", RecentLines()))
    except MISFITS as fault:
        raise _damage("its first state", fault) from None
    entries, turn_ends = 0, 0.0
    for line in lines:
        if line.startswith(b'{"ninthbox"'):
            break
        checksum.update(line)
        entry, entries = parsed(line, Entry), entries + 1
        try:
            commit = so_far.take_in(entry)
        except MISFITS as fault:
            raise _damage(f"entry {entries}", fault) from None
        staged.add(commit)
        if time.perf_counter() > turn_ends:
            await asyncio.sleep(0)
            turn_ends = time.perf_counter() + TURN_SECONDS
    else:
        raise damaged("it has been cut short")
    if parsed(line, Footer) != Footer(entries, checksum.hexdigest()) or not entries:
        raise damaged("it has been changed since it was saved")
    try:
        table = Views(so_far.table).table
    except MISFITS as fault:
        raise _damage("its last state", fault) from None
    staged.flush()
    named = table.seats.get(header.gm or "")
    gm = named if named and named.role is Role.GM else first_gm(table)
    keys = header.keys and header.keys.for_seats(table.seats)
    return Campaign(header.id, keys, gm.id, entries, staged)


def _damage(part: str, fault: Exception) -> Refusal:
    if isinstance(fault, Refusal):
        return damaged(f"at {part}, {fault.message}")
    return damaged(f"{part} does not fit the rest")


class SoFar:
    """The table after the entries that have been read. Replay can show any of these states."""

    def __init__(self, header: Header, story: Story) -> None:
        require_bounded(header.table, "table")
        self.table = migrate(header.table, header.format)
        require_sound(self.table)
        self._story = story
        self._ids: set[str] = set()
        self._undoable: set[int] = set()
        self._latest = now() + DAY_MS

    def take_in(self, entry: Entry) -> Commit:
        self._require_next(entry)
        table = before = self.table
        if entry.changes:
            table = self.table = applied(before, entry.changes)
            require_sound(table, before)
            # Undo and replay go back by these, so they are worked out again instead of believed.
            entry = replace(entry, changes=diff(before, table))
        require(table.sessions[-1] <= entry.at, "a session begins later than its move")
        if last := table.last_move:
            if last.entry == entry.seq and entry.lines:
                self._undoable.add(entry.seq)
            require(last.entry in self._undoable, "undo names a move that it cannot take back")
        commit = self._story.commit_of(entry, table)
        self._story.take_in(entry)
        # An id can come again once it has been forgotten, and must not be taken for a repeat.
        if entry.id in self._ids:
            commit = commit._replace(command=CHANCE.token())
        self._ids.add(entry.id)
        return commit

    def _require_next(self, entry: Entry) -> None:
        head = self._story.head
        require(entry.seq == head.seq + 1 and entry.at > head.at, "the moves are out of order")
        require(entry.at < self._latest, "the time is ahead of this server's clock")
        require(1 <= len(entry.id) <= limits.ID_LENGTH, "the move has no usable id")
        require(head.seq or not entry.changes, "the first move changes the first state")
        for change in entry.changes:
            require_bounded(change.after, change.path[-1], len(change.path))
        for line in entry.lines:
            require(line.at == entry.at, "a line is out of order")
            require_bounded(line.text, "text")
            if line.roll or line.stress or line.job:
                require_bounded(msgspec.to_builtins(line), "line")
                faces = line.roll.faces if line.roll else ()
                require(len(faces) <= limits.AMOUNT, "there are too many dice")
