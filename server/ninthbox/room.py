"""One live table: its moves are decided, stored and sent, one at a time and in that order."""

import asyncio
from collections.abc import Callable
from copy import deepcopy

import msgspec

from ninthbox_rules.changes import diff
from ninthbox_rules.draft import Play
from ninthbox_rules.migrations import FORMAT
from ninthbox_rules.refusal import Refusal
from ninthbox_rules.state import Table
from ninthbox_rules.story import Line
from ninthbox_rules.view import RecentLines, Views

from .chance import CHANCE
from .fanout import Fanout
from .keys import Keys, NoEntry
from .record import (
    SNAPSHOT_EVERY,
    Entry,
    Snapshot,
    decode_entry,
    decode_snapshot,
    encode,
    table_after,
)
from .store import Commit, Outcome, Store

Rekey = Callable[[Keys, Play], Keys]


class Room:
    views: Views
    recent: RecentLines
    keys: Keys

    def __init__(self, table_id: str, store: Store, fanout: Fanout) -> None:
        self.id = table_id
        self.fanout = fanout
        self.seq = 0
        self.lock = asyncio.Lock()
        self._store = store

    @property
    def table(self) -> Table:
        return self.views.table

    async def load(self) -> None:
        stored = await self._store.snapshot(self.id)
        if stored is None:
            await self.fanout.dismiss_everyone()
            raise NoEntry("There is no table at this link. Check that you copied all of it.", 404)
        snapshot = decode_snapshot(stored)
        tail = await self._store.tail(self.id, after=snapshot.seq)
        entries = [decode_entry(entry) for entry in tail.entries]
        self.views = Views(table_after(snapshot.table, entries, snapshot.format))
        self.seq, self.recent = tail.head, snapshot.recent
        self.recent.extend(line for entry in entries for line in entry.lines)
        self.keys = msgspec.json.decode(tail.keys, type=Keys)
        await self.fanout.start_over(self.views, self.recent)

    async def move(
        self, command: str, name: str, decide: Callable[[Table], Play], rekey: Rekey | None = None
    ) -> Play | None:
        """Return once the move is stored: None if that happened on an earlier try."""
        async with self.lock:
            while True:
                try:
                    play = decide(self.table)
                except Refusal:
                    # It may be refused only because it has already happened, or because another
                    # process has moved the table on.
                    head, stored = await self._store.probe(self.id, command)
                    if head == self.seq and not stored:
                        raise
                else:
                    outcome = await self._commit(command, name, play, rekey)
                    if outcome is Outcome.STORED:
                        return play
                    stored = outcome is Outcome.REPEAT
                await self._catch_up()
                if stored:
                    return None

    async def catch_up(self, seq: int | None = None) -> None:
        """Take in what the store has and this process has not, if that may reach past `seq`."""
        async with self.lock:
            if seq is None or seq > self.seq:
                await self._catch_up()

    async def _commit(self, command: str, name: str, play: Play, rekey: Rekey | None) -> Outcome:
        seq, now = self.seq + 1, CHANCE.now()
        # Built first, so that a state which cannot be shown is never stored.
        views = Views(play.table, self.views)
        keys = rekey(self.keys, play) if rekey else None
        changes = diff(self.table, play.table)
        entry = encode(Entry(seq, now, play.seat.id, command, name, changes, play.lines))
        snapshot = None
        if seq % SNAPSHOT_EVERY == 0:
            recent = deepcopy(self.recent)
            recent.extend(play.lines)
            snapshot = encode(Snapshot.of(seq, play.table, recent))
        commit = Commit(seq, command, now, entry, snapshot, encode(keys) if keys else None)
        outcome = await self._store.commit(self.id, commit)
        if outcome is Outcome.STORED:
            await self._advance(seq, views, keys or self.keys, play.lines)
        return outcome

    async def _catch_up(self) -> None:
        tail = await self._store.tail(self.id, after=self.seq)
        if tail.head < self.seq:
            # The store has lost moves: a Redis without its append-only file was restarted, say.
            await self.load()
        elif entries := [decode_entry(entry) for entry in tail.entries]:
            views = Views(table_after(msgspec.to_builtins(self.table), entries, FORMAT))
            keys = msgspec.json.decode(tail.keys, type=Keys)
            await self._advance(tail.head, views, keys, [x for each in entries for x in each.lines])

    async def _advance(self, seq: int, views: Views, keys: Keys, lines: list[Line]) -> None:
        before = self.views
        self.seq, self.views, self.keys = seq, views, keys
        self.recent.extend(lines)
        await self.fanout.update(before, views, lines)
