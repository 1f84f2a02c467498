"""The tables that this process serves: making them, opening them and keeping them current."""

import asyncio
import logging
import time
from collections.abc import Mapping
from contextlib import suppress

from ninthbox_rules.draft import Play
from ninthbox_rules.occasion import Occasion
from ninthbox_rules.refusal import Refusal
from ninthbox_rules.view import RecentLines

from .. import metrics
from ..access.budgets import Budgets
from ..access.keys import AccessDenied, Keys, Pass, digest
from ..access.seeds import Seed
from ..background import in_background
from ..chance import CHANCE, now
from ..encoding import encode
from ..history.damage import report_damage
from ..history.entries import Entry
from ..history.samples import CAMPAIGN
from ..history.story import Story
from ..protocol import TableMade
from ..store import Damaged, Head, Store, StoreError
from ..transport.wire import Wire
from .room import Room

log = logging.getLogger(__name__)

# A table that nobody has been at for this long leaves memory.
IDLE_SECONDS = 60


def first_occasion() -> Occasion:
    return Occasion(CHANCE, entry=1, at=now())


def new_links(seats: Mapping[str, str], seed: Seed | None = None) -> tuple[TableMade, Keys]:
    """A new table's id and keys. `seats` names the seats that get one."""
    seed = seed or Seed()
    shown = {name: seed.key(name) for name in (*seats, "invite", "watch")}
    keys = Keys(shown["invite"], shown["watch"])
    for name, seat in seats.items():
        keys = keys.with_seat(shown[name], seat)
    return TableMade(seed.table, shown), keys


class Tables:
    def __init__(self, store: Store, wire: Wire, budgets: Budgets) -> None:
        self.store, self.budgets = store, budgets
        self.rooms: dict[str, Room] = {}
        self._wire = wire
        self._opening: dict[str, asyncio.Task[Room]] = {}
        self._sweeping: set[str] = set()
        metrics.TABLES.set_function(lambda: len(self.rooms))

    async def create(
        self, first: Play, seats: Mapping[str, str], seed: Seed, kind: str = CAMPAIGN
    ) -> TableMade:
        """If the seed has made its table already, the store leaves that one as it is."""
        made, keys = new_links(seats, seed)
        at = first.occasion.at
        entry = Entry(1, at, first.seat.id, seed.command, kind, [], first.lines)
        commit = Story(self.store, made.table, RecentLines()).commit_of(entry, first.table)
        with self.budgets.spending_on_play(commit.size):
            await self.store.commit(made.table, commit._replace(keys=encode(keys)))
        log.info("A table was made.", extra={"table": made.table})
        return made

    def known(self, table_id: str, key: str) -> tuple[Room, Pass] | None:
        """What `admit` gives, if that needs nothing from the store."""
        if room := self.rooms.get(table_id):
            with suppress(AccessDenied):
                admitted = room.keys.admit(digest(key))
                room.used_at = time.monotonic()
                return room, admitted
        return None

    async def admit(self, table_id: str, key: str) -> tuple[Room, Pass]:
        if found := self.known(table_id, key):
            return found
        if room := self.rooms.get(table_id):
            # Another process may have just made the key.
            await room.catch_up()
        else:
            # A crowd that arrives together waits for one reading of the store.
            if table_id not in self._opening:
                self._opening[table_id] = asyncio.create_task(self._open(table_id))
            room = await asyncio.shield(self._opening[table_id])
        room.used_at = time.monotonic()
        return room, room.keys.admit(digest(key))

    async def delete(self, room: Room, by: Pass) -> None:
        try:
            await room.delete(by)
        except StoreError:
            # It may be gone all the same. If so, its sockets should close.
            self.check_soon(room)
            raise
        log.info("A table was deleted.", extra={"table": room.id})
        await self._let_go(room)

    def wake(self, table: str, head: Head | None) -> None:
        room = self.rooms.get(table)
        if room and room.may_lack(head):
            in_background(self._catch_up(room, head))

    def hear(self, table: str, gossip: bytes) -> None:
        if room := self.rooms.get(table):
            room.fanout.presence.hear(gossip)

    def sweep(self) -> None:
        """Make up for wake-ups that were lost, and let go of the tables that nobody is at."""
        self.budgets.rate_limits.drop_full_buckets()
        for room in self.rooms.values():
            self.check_soon(room)

    def check_soon(self, room: Room) -> None:
        if room.id not in self._sweeping:
            self._sweeping.add(room.id)
            in_background(self._sweep(room))

    async def _sweep(self, room: Room) -> None:
        try:
            room.fanout.presence.drop_silent_nodes()
            if not room.fanout.is_empty:
                room.used_at = time.monotonic()
                await room.fanout.presence.tell()
            elif time.monotonic() - room.used_at > IDLE_SECONDS and not room.lock.locked():
                await self._let_go(room)
                return
            with suppress(StoreError):
                # Outside the room's lock, so that a store which is away holds up no move.
                if await self.store.head(room.id) != room.head:
                    await self._catch_up(room, None)
        finally:
            self._sweeping.discard(room.id)

    async def _open(self, table_id: str) -> Room:
        try:
            room = Room(table_id, self.store, self._wire, self.budgets)
            await room.load()
            self.rooms[table_id] = room
            # The subscription's confirmation wakes the room, for whatever came in between.
            await self.store.follow(table_id)
            return room
        finally:
            del self._opening[table_id]

    async def _let_go(self, room: Room) -> None:
        if self.rooms.get(room.id) is room:
            del self.rooms[room.id]
            await self.store.unfollow(room.id)

    async def _catch_up(self, room: Room, head: Head | None) -> None:
        try:
            await room.catch_up(head)
        except Refusal:
            log.info("A table is no longer in the store.", extra={"table": room.id})
            await self._let_go(room)
        except Damaged as error:
            report_damage(error, room.id)
        except StoreError as error:
            # The next sweep tries again.
            log.warning("A table cannot be read: %s", error, extra={"table": room.id})
