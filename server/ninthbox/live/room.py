"""One live table: its moves are decided, stored and sent, one at a time and in that order."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

import msgspec

from ninthbox_rules.changes import applied, diff
from ninthbox_rules.draft import Play
from ninthbox_rules.occasion import Occasion, PastMove
from ninthbox_rules.play.seats import require_gm
from ninthbox_rules.recall import Recall
from ninthbox_rules.refusal import Refusal
from ninthbox_rules.soundness import require_playable_move
from ninthbox_rules.state import Table
from ninthbox_rules.story import Line
from ninthbox_rules.view import News, Views

from .. import metrics
from ..access.budgets import Budgets
from ..access.keys import AccessDenied, Keys, Pass
from ..chance import CHANCE, now
from ..encoding import encode
from ..history.campaigns import bring_back_from_future, excess_of
from ..history.damage import reading_stored_data
from ..history.entries import Entry, Snapshot, decode_entry, decode_snapshot, table_after
from ..history.story import Span, Story
from ..store import (
    INDEX_BYTES,
    Commit,
    Damaged,
    Head,
    Rejection,
    Store,
    StoreError,
    Tail,
    WriteResult,
)
from ..transport.wire import Wire
from .errors import as_refusal
from .fanout import Fanout
from .refusals import answer_of, refusal_in
from .table_lock import TableLock

log = logging.getLogger(__name__)

# Servers' clocks differ by less than this. A table that is further ahead is brought back.
AHEAD_MS = 10 * 60 * 1000
# That reads the whole history, so a table on two servers that disagree is mended only so often.
RETIME_EVERY_SECONDS = 60 * 60

# With more pairs of a character and a card than this, making offers would hold up other tables.
MOST_PAIRS_IN_LOOP = 500

Made = TypeVar("Made")
Decide = Callable[[Table, Occasion], Play]
Rekey = Callable[[Keys, Play], Keys]
Recalls = Callable[[Table], Recall | None]


class Move(NamedTuple):
    by: Pass | None
    command: str
    name: str
    decide: Decide
    rekey: Rekey | None
    recall: Recalls | None
    fingerprint: str


class Decided(NamedTuple):
    commit: Commit
    entry: Entry
    news: News
    keys: Keys
    urgent: bool


async def _made_for(table: Table, make: Callable[[], Made]) -> Made:
    if len(table.characters) * len(table.cards) > MOST_PAIRS_IN_LOOP:
        return await asyncio.to_thread(make)
    return make()


class Room:
    views: Views
    story: Story
    keys: Keys
    # The bytes that are stored for it.
    size: int

    def __init__(self, table_id: str, store: Store, wire: Wire, budgets: Budgets) -> None:
        self.id = table_id
        self.fanout = Fanout(wire, partial(store.gossip, table_id))
        self.lock = TableLock()
        self.used_at = time.monotonic()
        self._store, self._budgets = store, budgets
        self._may_retime_at = 0.0

    @property
    def table(self) -> Table:
        return self.views.table

    @property
    def head(self) -> Head:
        return self.story.head

    async def load(self) -> None:
        with reading_stored_data():
            snapshot, tail = await self._latest()
            entries = [decode_entry(entry) for entry in tail.entries or ()]
            keys = msgspec.json.decode(tail.keys, type=Keys)
            table = table_after(snapshot.table, entries, snapshot.format)
            self.views = await _made_for(table, partial(Views, table))
        self.story = Story(self._store, self.id, snapshot.recent, snapshot.head)
        for entry in entries:
            self.story.take_in(entry)
        self.keys, self.size = keys, tail.size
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
        fingerprint: str = "",
    ) -> None:
        """Return once the move is stored, by this try or an earlier one. The host has no pass.

        A refusal is stored too, and is the answer to every try that has the same `fingerprint`.
        """
        move = Move(by, command, name, decide, rekey, recall, fingerprint or command)
        async with self.lock:
            if self.head.at > now() + AHEAD_MS:
                await self._retime()
            while (outcome := await self._try(move)) is WriteResult.CONFLICT:
                # Another process has moved the table on, so the move has to be decided again.
                await self._catch_up()
            if outcome is WriteResult.REPEAT:
                await self._catch_up()
            elif outcome is WriteResult.REFUSED:
                raise refusal_in(await self._store.rejection(self.id, move.fingerprint))

    async def _try(self, move: Move) -> WriteResult:
        try:
            decided = await self._decide(move)
        except StoreError:
            raise
        except Exception as error:
            return await self._refuse(move, as_refusal(error, self.id))
        spending = self._budgets.spending_on_play(decided.commit.size, decided.urgent)
        with spending, self.fanout.players_first:
            began = time.perf_counter()
            outcome = await self._store.commit(self.id, decided.commit)
            metrics.COMMIT_SECONDS.observe(time.perf_counter() - began)
            if outcome is WriteResult.STORED:
                self.size += decided.commit.size
                self._advance(decided.news, decided.keys, [decided.entry])
        return outcome

    async def _decide(self, move: Move) -> Decided:
        asked = move.recall(self.table) if move.recall else None
        recalled = await self._recall(asked, move.by) if asked else None
        seq, at = self.head.seq + 1, max(now(), self.head.at + 1)
        if move.by:
            self.keys.admit(move.by.digest)
        play = move.decide(self.table, Occasion(CHANCE, seq, at, self.fanout.presence, recalled))
        # Built first, so that a state which cannot be shown is never stored.
        news = await self._news_of(play.table, play.lines)
        keys = move.rekey(self.keys, play) if move.rekey else self.keys
        if play.table.seats is not self.table.seats:
            keys = keys.for_seats(play.table.seats)
        seat, changes = None if play.anonymous else play.seat.id, diff(self.table, play.table)
        require_playable_move(self.table, play.table, changes, play.lines)
        entry = Entry(seq, at, seat, move.command, move.name, changes, play.lines)
        entry = self.story.placed(entry)
        commit = self.story.commit_of(entry, play.table)._replace(
            keys=None if keys is self.keys else encode(keys), fingerprint=move.fingerprint
        )
        if limit := excess_of(commit.entry):
            raise Refusal("refused", f"That move changes too much at once: the limit is {limit}.")
        urgent = bool(commit.keys) or play.anonymous or any(line.strikes for line in play.lines)
        self._budgets.require_table_fits(self.size + commit.size, urgent)
        return Decided(commit, entry, news, keys, urgent)

    async def _refuse(self, move: Move, refusal: Refusal) -> WriteResult:
        """Raise the refusal once it is stored. The store may know better, and then says why."""
        # No try of a spectator's can ever succeed, so there is nothing to be final about.
        is_spectator = move.by is not None and move.by.kind == "watch"
        if is_spectator or refusal.code in ("rate_limited", "unavailable"):
            raise refusal
        rejection = Rejection(self.head, move.command, move.fingerprint, answer_of(refusal))
        with self._budgets.spending_on_play(INDEX_BYTES + len(rejection.answer)):
            outcome = await self._store.reject(self.id, rejection)
        if outcome is WriteResult.STORED:
            raise refusal
        return outcome

    async def catch_up(self, head: Head | None = None) -> None:
        """Take in what the store has and this process has not, unless that ends with `head`."""
        async with self.lock:
            if self.may_lack(head):
                await self._catch_up()

    def may_lack(self, head: Head | None) -> bool:
        # An earlier entry is most often old news. If history has gone back, a sweep finds that.
        return head is None or head.seq == 0 or (head.seq >= self.head.seq and head != self.head)

    async def delete(self, by: Pass) -> None:
        async with self.lock:
            # Another process may have just taken the key or the role away.
            await self._catch_up()
            require_gm(self.table, self.keys.admit(by.digest).seat)
        # Outside the lock: the store says at once that the table is gone, and then erases it.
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

    async def _latest(self) -> tuple[Snapshot, Tail]:
        # Twice, because a restore can replace the table between the two readings.
        for _ in range(2):
            stored = await self._store.snapshot(self.id)
            snapshot = decode_snapshot(stored) if stored else None
            tail = await self._store.tail(self.id, snapshot.head) if snapshot else None
            if not (snapshot and tail and tail.keys):
                self._close()
                raise AccessDenied("There is no table at this link. It may have been deleted.", 404)
            if tail.entries is not None:
                return snapshot, tail
        raise Damaged("the entry of its last snapshot is missing")

    async def _retime(self) -> None:
        if time.monotonic() < self._may_retime_at:
            return
        self._may_retime_at = time.monotonic() + RETIME_EVERY_SECONDS
        try:
            if await bring_back_from_future(self._store, self.id, now()):
                log.info(
                    "Moves made in the future were given earlier times.", extra={"table": self.id}
                )
        except (StoreError, Refusal) as error:
            log.warning("A table is ahead of the clock: %s", error, extra={"table": self.id})
        await self._catch_up()

    async def _catch_up(self) -> None:
        tail = await self._store.tail(self.id, self.head, durable=True)
        if tail.entries is None or not tail.keys:
            # The table has been deleted or replaced, or its history has gone back in a failover.
            await self.load()
            return
        with reading_stored_data():
            entries = [decode_entry(entry) for entry in tail.entries]
            keys = msgspec.json.decode(tail.keys, type=Keys)
            table = applied(self.table, [change for entry in entries for change in entry.changes])
        self.size = tail.size
        # The keys alone differ once a table that was found deleted has been restored.
        if entries or keys != self.keys:
            lines = [line for entry in entries for line in entry.lines]
            self._advance(await self._news_of(table, lines), keys, entries)

    async def _news_of(self, table: Table, lines: Sequence[Line]) -> News:
        return await _made_for(table, lambda: News(self.views, Views(table, self.views), lines))

    def _advance(self, news: News, keys: Keys, entries: Sequence[Entry]) -> None:
        rekeyed = keys is not self.keys and keys != self.keys
        self.views, self.keys = news.views, keys
        for entry in entries:
            self.story.take_in(entry)
        if rekeyed:
            self.fanout.dismiss_unless(keys.honours)
            self.fanout.announce_keys()
        self.fanout.update(news, self.story.recent)
