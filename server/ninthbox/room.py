"""One live table: its moves are decided, stored and sent, one at a time and in that order."""

import time
from collections.abc import Callable, Sequence
from functools import partial

import msgspec

from ninthbox_rules.changes import applied, diff
from ninthbox_rules.draft import Play
from ninthbox_rules.occasion import Occasion, PastMove
from ninthbox_rules.play.seats import require_gm
from ninthbox_rules.recall import Recall
from ninthbox_rules.refusal import Refusal
from ninthbox_rules.state import Table
from ninthbox_rules.story import Line
from ninthbox_rules.view import News, Views

from . import metrics
from .chance import CHANCE, now
from .fanout import Fanout
from .history import Span, Story
from .keys import Keys, NoEntry, Pass
from .record import Entry, decode_entry, decode_snapshot, encode, table_after
from .store import Head, Outcome, Store
from .turns import Turns
from .wire import Wire

Decide = Callable[[Table, Occasion], Play]
Rekey = Callable[[Keys, Play], Keys]
Recalls = Callable[[Table], Recall | None]


class Room:
    views: Views
    story: Story
    keys: Keys

    def __init__(self, table_id: str, store: Store, wire: Wire) -> None:
        self.id = table_id
        self.fanout = Fanout(wire, partial(store.gossip, table_id))
        self.turns = Turns()
        self.used_at = time.monotonic()
        self._store = store

    @property
    def table(self) -> Table:
        return self.views.table

    @property
    def head(self) -> Head:
        return self.story.head

    async def load(self) -> None:
        stored = await self._store.snapshot(self.id)
        snapshot = decode_snapshot(stored) if stored else None
        tail = await self._store.tail(self.id, snapshot.head) if snapshot else None
        if not (snapshot and tail and tail.keys) or tail.entries is None:
            self._close()
            raise NoEntry("There is no table at this link. It may have been deleted.", 404)
        entries = [decode_entry(entry) for entry in tail.entries]
        self.views = Views(table_after(snapshot.table, entries, snapshot.format))
        self.story = Story(self._store, self.id, snapshot.recent, snapshot.head)
        for entry in entries:
            self.story.take_in(entry)
        self.keys = msgspec.json.decode(tail.keys, type=Keys)
        self.fanout.dismiss_unless(self.keys.honours)
        self.fanout.start_over(self.views, self.story.recent)

    async def move(
        self,
        by: Pass | None,
        command: str,
        name: str,
        decide: Decide,
        rekey: Rekey | None = None,
        recall: Recalls | None = None,
    ) -> None:
        """Return once the move is stored, by this try or an earlier one. The host has no pass."""
        async with self.turns:
            while not await self._try(by, command, name, decide, rekey, recall):
                pass

    async def _try(
        self,
        by: Pass | None,
        command: str,
        name: str,
        decide: Decide,
        rekey: Rekey | None,
        recall: Recalls | None,
    ) -> bool:
        """False if the table had moved on, so that the move has to be decided again."""
        asked = recall(self.table) if recall else None
        recalled = await self._recall(asked, by) if asked else None
        at, present = max(now(), self.head.at + 1), self.fanout.presence
        try:
            if by:
                self.keys.admit(by.digest)
            play = decide(self.table, Occasion(CHANCE, self.head.seq + 1, at, present, recalled))
        except Refusal:
            # It may be refused only because it has already happened, or because another process
            # has moved the table on.
            head, stored = await self._store.probe(self.id, command)
            if head == self.head and not stored:
                raise
        else:
            with self.fanout.players_first:
                outcome = await self._commit(command, name, play, rekey)
            if outcome is Outcome.STORED:
                return True
            stored = outcome is Outcome.REPEAT
        await self._catch_up()
        return stored

    async def catch_up(self, head: Head | None = None) -> None:
        """Take in what the store has and this process has not, unless that ends with `head`."""
        async with self.turns:
            if self.may_lack(head):
                await self._catch_up()

    def may_lack(self, head: Head | None) -> bool:
        # An earlier entry is most often old news. If history has gone back, a sweep finds that.
        return head is None or head.seq == 0 or (head.seq >= self.head.seq and head != self.head)

    async def delete(self, by: Pass) -> None:
        async with self.turns:
            # Another process may have just taken the key or the role away.
            await self._catch_up()
            require_gm(self.table, self.keys.admit(by.digest).seat)
            await self._store.delete(self.id)
            self._close()

    def _close(self) -> None:
        self.keys = Keys(invite=None, watch=None)
        self.fanout.dismiss_unless(self.keys.honours)

    async def _recall(self, asked: Recall, by: Pass | None) -> PastMove | None:
        if asked.at is not None:
            lines = await self.story.during(Span(asked.at, asked.at))
            # A move may name only a line that its sender's key can read.
            reader = by.viewer(self.table) if by and self.keys.honours(by) else None
            return PastMove([], [line for line in lines if reader and reader.reads(line)])
        assert asked.entry
        for stored in await self._store.entries(self.id, asked.entry, asked.entry):
            entry = decode_entry(stored)
            return PastMove(entry.changes, entry.lines)
        return None

    async def _commit(self, command: str, name: str, play: Play, rekey: Rekey | None) -> Outcome:
        seq, at = play.occasion.entry, play.occasion.at
        # Built first, so that a state which cannot be shown is never stored.
        news = self._news_of(play.table, play.lines)
        keys = rekey(self.keys, play) if rekey else self.keys
        if play.table.seats is not self.table.seats:
            keys = keys.for_seats(play.table.seats)
        seat = None if play.anonymous else play.seat.id
        entry = Entry(seq, at, seat, command, name, diff(self.table, play.table), play.lines)
        commit = self.story.commit_of(entry, play.table)
        if keys is not self.keys:
            commit = commit._replace(keys=encode(keys))
        began = time.perf_counter()
        outcome = await self._store.commit(self.id, commit)
        metrics.COMMIT_SECONDS.observe(time.perf_counter() - began)
        if outcome is Outcome.STORED:
            self._advance(news, keys, [entry])
        return outcome

    async def _catch_up(self) -> None:
        tail = await self._store.tail(self.id, self.head)
        if tail.entries is None or not tail.keys:
            # The table has been deleted, or its history has gone back: in a failover, say.
            await self.load()
            return
        entries = [decode_entry(entry) for entry in tail.entries]
        keys = msgspec.json.decode(tail.keys, type=Keys)
        # The keys alone differ once a table that was found deleted has been restored.
        if entries or keys != self.keys:
            table = applied(self.table, [change for entry in entries for change in entry.changes])
            lines = [line for entry in entries for line in entry.lines]
            self._advance(self._news_of(table, lines), keys, entries)

    def _news_of(self, table: Table, lines: Sequence[Line]) -> News:
        return News(self.views, Views(table, self.views), lines)

    def _advance(self, news: News, keys: Keys, entries: Sequence[Entry]) -> None:
        rekeyed = keys is not self.keys and keys != self.keys
        self.views, self.keys = news.views, keys
        for entry in entries:
            self.story.take_in(entry)
        if rekeyed:
            self.fanout.dismiss_unless(keys.honours)
            self.fanout.announce_keys()
        self.fanout.update(news, self.story.recent)
