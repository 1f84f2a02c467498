"""One live table: its moves are decided, stored and sent, one at a time and in that order."""

import asyncio
from collections.abc import Callable, Sequence

import msgspec

from ninthbox_rules.changes import applied, diff
from ninthbox_rules.draft import Play
from ninthbox_rules.occasion import Occasion, PastMove
from ninthbox_rules.play.seats import require_gm
from ninthbox_rules.recall import Recall
from ninthbox_rules.refusal import Refusal
from ninthbox_rules.state import Table
from ninthbox_rules.view import Views

from .chance import CHANCE, now
from .fanout import Fanout
from .history import Span, Story
from .keys import Keys, NoEntry, Pass
from .record import (
    SNAPSHOT_EVERY,
    Entry,
    Snapshot,
    decode_entry,
    decode_snapshot,
    encode,
    encode_chapter,
    table_after,
)
from .store import Commit, Outcome, Store

Decide = Callable[[Table, Occasion], Play]
Rekey = Callable[[Keys, Play], Keys]


class Room:
    views: Views
    story: Story
    keys: Keys

    def __init__(self, table_id: str, store: Store, fanout: Fanout) -> None:
        self.id = table_id
        self.fanout = fanout
        # The last entry's number and time.
        self.seq = 0
        self.at = 0
        self.lock = asyncio.Lock()
        self._store = store

    @property
    def table(self) -> Table:
        return self.views.table

    async def load(self) -> None:
        stored = await self._store.snapshot(self.id)
        snapshot = decode_snapshot(stored) if stored else None
        tail = await self._store.tail(self.id, after=snapshot.seq) if snapshot else None
        if not (snapshot and tail and tail.keys):
            await self._close()
            raise NoEntry("There is no table at this link. Check that you copied all of it.", 404)
        entries = [decode_entry(entry) for entry in tail.entries]
        self.views = Views(table_after(snapshot.table, entries, snapshot.format))
        self.seq, self.at = tail.head, entries[-1].at if entries else snapshot.at
        self.story = Story(self._store, self.id, snapshot.recent, snapshot.seq, snapshot.at)
        for entry in entries:
            self.story.take_in(entry)
        self.keys = msgspec.json.decode(tail.keys, type=Keys)
        await self.fanout.dismiss_unless(self.keys.honours)
        self.fanout.start_over(self.views, self.story.recent)

    async def move(
        self,
        by: Pass,
        command: str,
        name: str,
        decide: Decide,
        rekey: Rekey | None = None,
        recall: Callable[[Table], Recall | None] | None = None,
    ) -> None:
        """Return once the move is stored, by this try or by an earlier one."""
        async with self.lock:
            while True:
                asked = recall(self.table) if recall else None
                recalled = await self._recall(asked) if asked else None
                at = max(now(), self.at + 1)
                occasion = Occasion(CHANCE, self.seq + 1, at, self.fanout.seats, recalled)
                try:
                    self.keys.admit(by.digest)
                    play = decide(self.table, occasion)
                except Refusal:
                    # It may be refused only because it has already happened, or because another
                    # process has moved the table on.
                    head, stored = await self._store.probe(self.id, command)
                    if head == self.seq and not stored:
                        raise
                else:
                    with self.fanout.players_first():
                        outcome = await self._commit(command, name, play, rekey)
                    if outcome is Outcome.STORED:
                        return
                    stored = outcome is Outcome.REPEAT
                await self._catch_up()
                if stored:
                    return

    async def catch_up(self, seq: int | None = None) -> None:
        """Take in what the store has and this process has not, if that may reach past `seq`."""
        async with self.lock:
            if seq is None or seq > self.seq:
                await self._catch_up()

    async def delete(self, by: Pass) -> None:
        async with self.lock:
            # Another process may have just taken the key or the role away.
            await self._catch_up()
            require_gm(self.table, self.keys.admit(by.digest).seat)
            await self._store.delete(self.id)
            await self._close()

    async def _close(self) -> None:
        self.keys = Keys(invite=None, watch=None)
        await self.fanout.dismiss_unless(self.keys.honours)

    async def _recall(self, asked: Recall) -> PastMove | None:
        if asked.at is not None:
            return PastMove([], await self.story.during(Span(asked.at, asked.at)))
        assert asked.entry
        for stored in await self._store.entries(self.id, asked.entry, asked.entry):
            entry = decode_entry(stored)
            return PastMove(entry.changes, entry.lines)
        return None

    async def _commit(self, command: str, name: str, play: Play, rekey: Rekey | None) -> Outcome:
        seq, at = play.occasion.entry, play.occasion.at
        # Built first, so that a state which cannot be shown is never stored.
        views = Views(play.table, self.views)
        keys = rekey(self.keys, play) if rekey else self.keys
        if play.table.seats is not self.table.seats:
            keys = keys.for_seats(play.table.seats)
        seat = None if play.anonymous else play.seat.id
        entry = Entry(seq, at, seat, command, name, diff(self.table, play.table), play.lines)
        commit = Commit(seq, command, at, encode(entry))
        if keys is not self.keys:
            commit = commit._replace(keys=encode(keys))
        if seq % SNAPSHOT_EVERY == 0:
            snapshot = Snapshot.of(entry, play.table, self.story.recent.extended(entry.lines))
            chapter = self.story.chapter_ending_with(entry)
            commit = commit._replace(
                snapshot=encode(snapshot), chapter=encode_chapter(chapter), began=chapter.began
            )
        outcome = await self._store.commit(self.id, commit)
        if outcome is Outcome.STORED:
            await self._advance(views, keys, [entry])
        return outcome

    async def _catch_up(self) -> None:
        tail = await self._store.tail(self.id, after=self.seq)
        if tail.head < self.seq:
            # The table has been deleted, or the store has lost moves: a Redis without its
            # append-only file was restarted, say.
            await self.load()
        elif entries := [decode_entry(entry) for entry in tail.entries]:
            table = applied(self.table, [change for entry in entries for change in entry.changes])
            keys = msgspec.json.decode(tail.keys, type=Keys)
            await self._advance(Views(table, self.views), keys, entries)

    async def _advance(self, views: Views, keys: Keys, entries: Sequence[Entry]) -> None:
        before, rekeyed = self.views, keys != self.keys
        self.seq, self.at, self.views, self.keys = entries[-1].seq, entries[-1].at, views, keys
        for entry in entries:
            self.story.take_in(entry)
        if rekeyed:
            await self.fanout.dismiss_unless(keys.honours)
        lines = [line for entry in entries for line in entry.lines]
        self.fanout.update(before, views, lines, self.story.recent)
