"""The table as it stood at any moment, from the snapshot before it and the entries between."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import NamedTuple

from msgspec.structs import replace

from ninthbox_rules.changes import applied, fold, invert
from ninthbox_rules.migrations import migrate
from ninthbox_rules.redaction import redacted, struck_since
from ninthbox_rules.refusal import Refusal
from ninthbox_rules.state import Table
from ninthbox_rules.view import (
    OfferChange,
    Patches,
    RecentLines,
    Viewer,
    Views,
    lines_for,
    offer_changes,
)

from ..encoding import encode
from ..protocol import Replay, Step
from ..store import Store
from .batches import next_count
from .entries import Entry, decode_entry, decode_snapshot

ENTRIES_AT_FIRST = 8
ENTRIES_AT_ONCE = 32
# A replay's steps end early once they come to this.
STEPS_BYTES = 2**20
# How far back a command is looked for, to say what it did to the offers.
LOOK_BACK_ENTRIES = 100


class PastState(NamedTuple):
    table: Table
    recent: RecentLines
    # The last entry by then.
    seq: int
    at: int


class Replayer:
    def __init__(self, store: Store, table_id: str, present: Table) -> None:
        self._store, self._table_id, self._present = store, table_id, present

    async def moment(self, at: int) -> PastState:
        stored = await self._store.snapshot(self._table_id, at)
        if stored is None:
            raise Refusal("stale", "The table has no such moment.")
        snapshot = decode_snapshot(stored)
        seq, last = snapshot.head
        del stored
        async with aclosing(self._entries(seq + 1, 1)) as entries:
            async for entry in entries:
                if entry.at > at:
                    break
                fold(snapshot.table, entry.changes)
                snapshot.recent.extend(entry.lines)
                seq, last = entry.seq, entry.at
        return PastState(migrate(snapshot.table, snapshot.format), snapshot.recent, seq, last)

    async def replay(self, viewer: Viewer, at: int, steps: int) -> Replay:
        moment = await self.moment(at)
        views = self._views(moment.table, moment.at)
        return Replay(
            views.seen_by(viewer),
            moment.recent.seen_by(self._for_lines(moment.table), viewer),
            at=await self._last_seen(viewer, moment, views),
            steps=await self._steps(viewer, moment, views, steps) if steps else [],
        )

    async def entry_of(self, command: str, last: int) -> Entry:
        """The stored entry of a recent command, which is no later than the entry `last`."""
        async with aclosing(self._entries(last, -1)) as entries:
            async for entry in entries:
                if entry.id == command:
                    return entry
        raise Refusal("stale", "That move is no longer on record.")

    async def offers_changed_by(
        self, command: str, last: int, card: str, viewer: Viewer
    ) -> dict[str, OfferChange]:
        """What this viewer's own command did to a card's offers. `last` is the present entry."""
        after = self._present
        async with aclosing(self._entries(last, -1)) as entries:
            async for entry in entries:
                if entry.seq <= max(last - LOOK_BACK_ENTRIES, 1):
                    break
                before = applied(after, invert(entry.changes))
                if entry.id == command and entry.seat == viewer.seat:
                    return offer_changes(before, after, card, viewer)
                after = before
        return {}

    async def _last_seen(self, viewer: Viewer, moment: PastState, views: Views) -> int:
        """The time of the last move that reached this viewer. A later one was a secret."""
        table = moment.table
        async with aclosing(self._entries(moment.seq, -1)) as entries:
            async for entry in entries:
                if any(map(viewer.reads, entry.lines)):
                    return entry.at
                table = applied(table, invert(entry.changes))
                if Patches(views, self._views(table, moment.at, views)).seen_by(viewer):
                    return entry.at
        return self._present.sessions[0]

    async def _steps(
        self, viewer: Viewer, moment: PastState, views: Views, most: int
    ) -> list[Step]:
        table, steps, size = moment.table, [], 0
        async with aclosing(self._entries(moment.seq + 1, 1)) as entries:
            async for entry in entries:
                table = applied(table, entry.changes)
                before, views = views, self._views(table, entry.at, views)
                patch = Patches(before, views).seen_by(viewer)
                lines = lines_for(self._for_lines(table), viewer, entry.lines)
                if patch or lines:
                    steps.append(Step(patch, lines, entry.at))
                    size += len(encode(steps[-1]))
                if len(steps) == most or size > STEPS_BYTES:
                    break
        return steps

    def _views(self, table: Table, at: int, before: Views | None = None) -> Views:
        return Views(redacted(table, struck_since(self._present, at + 1)), before, offers=False)

    def _for_lines(self, table: Table) -> Table:
        """What was undone by then, with what is struck or closed to spectators now."""
        return replace(self._present, voided=table.voided)

    async def _entries(self, first: int, way: int) -> AsyncGenerator[Entry, None]:
        count = ENTRIES_AT_FIRST
        while first >= 1:
            ends = sorted((first, max(first + way * (count - 1), 1)))
            stored = await self._store.entries(self._table_id, *ends)
            for each in stored[::way]:
                yield decode_entry(each)
            if len(stored) < count:
                return
            first, count = first + way * count, next_count(stored, ENTRIES_AT_ONCE)
