"""Reading a campaign in: every move is applied, and every state is checked, before any is kept."""

import hashlib
from collections.abc import Awaitable, Callable
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from ninthbox_rules import limits
from ninthbox_rules.changes import Change, applied, diff
from ninthbox_rules.imports.campaign_names import MAY_HOLD_A_CODE, CampaignNames
from ninthbox_rules.migrations import migrate
from ninthbox_rules.play.seats import first_gm
from ninthbox_rules.refusal import Refusal, require
from ninthbox_rules.soundness import (
    require_bounded,
    require_showable,
    require_sound,
    require_sound_move,
)
from ninthbox_rules.state import Role
from ninthbox_rules.story import Line
from ninthbox_rules.view import RecentLines, Views

from ...access.keys import Keys
from ...store import Commit, Store
from ..damage import MISFITS
from ..entries import Entry
from ..samples import CAMPAIGN
from ..story import Story
from ..timeslices import TimeSlices
from .format import Footer, Header, Lines, damaged, parsed, read_first_line

# In the year 6429. A wrong clock gives a wrong time, but never one that no calendar can show.
LAST_TIME = 2**47


class Campaign(NamedTuple):
    """What `check` found."""

    # Only in a backup.
    id: str | None
    keys: Keys | None
    gm: str


async def check(
    lines: Lines,
    store: Store,
    keep: Callable[[Commit], Awaitable[None]] | None = None,
    rest_seconds: float = 0,
    is_import: bool = False,
) -> Campaign:
    """Read one campaign's lines, or refuse them with the reason. `keep` is given each commit."""
    first = lines.take()
    header, checksum = read_first_line(first), hashlib.sha256(first)
    if not isinstance(header, Header):
        raise Refusal("invalid", "That is a backup of a whole server. Use “ninthbox restore”.")
    # A backup comes back exactly as it was.
    names = CampaignNames() if is_import else None
    try:
        if names:
            header = replace(header, table=names.state(header.table))
        so_far = SoFar(header, Story(store, "", RecentLines()))
    except (Refusal, RecursionError, *MISFITS) as fault:
        raise _damage("its first state", fault) from None
    entries, slices = 0, TimeSlices(rest_seconds)
    while lines.peek() and not lines.peek().startswith(b'{"ninthbox"'):
        line = lines.take()
        checksum.update(line)
        entry, entries = parsed(line, Entry), entries + 1
        if is_import and entries == 1:
            # Whoever imports a sample means to keep it.
            entry = replace(entry, name=CAMPAIGN)
        try:
            if names and MAY_HOLD_A_CODE.search(line):
                entry = _with_clean_names(entry, names)
            commit = so_far.take_in(entry)
        except (Refusal, RecursionError, *MISFITS) as fault:
            raise _damage(f"entry {entries}", fault) from None
        if keep:
            await keep(commit)
        await slices.give_way_if_due()
    if lines.at_campaign or not lines.peek():
        raise damaged("it has been cut short")
    if parsed(lines.take(), Footer) != Footer(entries, checksum.hexdigest()) or not entries:
        raise damaged("it has been changed since it was saved")
    try:
        table = Views(so_far.table).table
    except (Refusal, *MISFITS) as fault:
        raise _damage("its last state", fault) from None
    named = table.seats.get(header.gm or "")
    gm = named if named and named.role is Role.GM else first_gm(table)
    keys = header.keys and header.keys.for_seats(table.seats)
    return Campaign(header.id, keys, gm.id)


def _with_clean_names(entry: Entry, names: CampaignNames) -> Entry:
    changes = [
        Change(names.path(change.path), after=names.state(change.after, change.path))
        for change in entry.changes
    ]
    lines = [names.line(line) for line in msgspec.to_builtins(entry.lines)]
    return replace(entry, changes=changes, lines=msgspec.convert(lines, list[Line]))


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
        # By entry number.
        self._undoable = bytearray(1)

    def take_in(self, entry: Entry) -> Commit:
        self._require_next(entry)
        table = before = self.table
        if entry.changes:
            table = self.table = applied(before, entry.changes)
            # Undo and replay go back by these, so they are worked out again instead of believed.
            entry = replace(entry, changes=diff(before, table))
        require_sound_move(before, table, entry.changes, entry.lines)
        if entry.changes:
            require_showable(table)
        require(table.sessions[-1] <= entry.at, "a session begins later than its move")
        last = table.last_move
        self._undoable.append(bool(last and last.entry == entry.seq and entry.lines))
        can_undo = not last or (0 < last.entry <= entry.seq and self._undoable[last.entry])
        require(can_undo, "undo names a move that it cannot take back")
        entry = self._story.placed(entry)
        commit = self._story.commit_of(entry, table)
        self._story.take_in(entry)
        return commit

    def _require_next(self, entry: Entry) -> None:
        head = self._story.head
        require(entry.seq == head.seq + 1 and entry.at > head.at, "the moves are out of order")
        require(entry.at < LAST_TIME, "the time is out of range")
        require(1 <= len(entry.id) <= limits.ID_LENGTH, "the move has no usable id")
        require(head.seq or not entry.changes, "the first move changes the first state")
        require(all(line.at == entry.at for line in entry.lines), "a line is out of order")
