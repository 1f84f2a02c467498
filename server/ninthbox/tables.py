"""The tables that this process serves: making them, opening them and keeping them current."""

import asyncio
import logging
import secrets
from collections.abc import Coroutine
from typing import Any

import engineio

from ninthbox_rules.draft import Play
from ninthbox_rules.occasion import Occasion
from ninthbox_rules.view import RecentLines

from .chance import CHANCE, now
from .fanout import Fanout
from .keys import Keys, NoEntry, Pass, digest, new_key
from .protocol import TableMade
from .record import Chapter, Entry, Snapshot, encode, encode_chapter
from .room import Room
from .store import Commit, Store, StoreError

log = logging.getLogger(__name__)

RETRY_SECONDS = 1


def first_occasion() -> Occasion:
    return Occasion(CHANCE, entry=1, at=now())


class Tables:
    def __init__(self, store: Store, engine: engineio.AsyncServer) -> None:
        self.store = store
        self._engine = engine
        self._rooms: dict[str, Room] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._retrying: set[str] = set()

    async def create(self, first: Play, seats: dict[str, str]) -> TableMade:
        """Store a new table. `seats` names the seats that get a key."""
        table_id, command, at = secrets.token_hex(8), CHANCE.token(), first.occasion.at
        shown = {name: new_key() for name in (*seats, "invite", "watch")}
        keys = Keys(shown["invite"], shown["watch"])
        for name, seat in seats.items():
            keys = keys.with_seat(shown[name], seat)
        entry = Entry(1, at, first.seat.id, command, "table.create", [], first.lines)
        snapshot = encode(Snapshot.of(entry, first.table, RecentLines().extended(first.lines)))
        chapter = encode_chapter(Chapter.of(1, at, entry.told))
        commit = Commit(1, command, at, encode(entry), snapshot, encode(keys), chapter, began=at)
        await self.store.commit(table_id, commit)
        return TableMade(table_id, shown)

    async def admit(self, table_id: str, key: str) -> tuple[Room, Pass]:
        room = await self._open(table_id)
        try:
            return room, room.keys.admit(digest(key))
        except NoEntry:
            # Another process may have just made the key.
            await room.catch_up()
            return room, room.keys.admit(digest(key))

    async def delete(self, room: Room, by: Pass) -> None:
        try:
            await room.delete(by)
        except StoreError:
            # It may be gone all the same. If so, its sockets should close.
            self.wake(room.id, None)
            raise
        self._rooms.pop(room.id, None)

    def wake(self, table_id: str, seq: int | None) -> None:
        room = self._rooms.get(table_id)
        if room and (seq is None or seq > room.seq):
            self.in_background(self._catch_up(room, seq))

    def in_background(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _open(self, table_id: str) -> Room:
        if table_id not in self._rooms:
            room = Room(table_id, self.store, Fanout(self._engine))
            await room.load()
            # Before the room is kept, so that a failure here leaves no room that is never woken.
            await self.store.follow(table_id)
            # Two people may open a table at once. The first to finish makes its room.
            if self._rooms.setdefault(table_id, room) is room:
                # No wake-up could reach it until now.
                self.wake(table_id, None)
        return self._rooms[table_id]

    async def _catch_up(self, room: Room, seq: int | None) -> None:
        try:
            await room.catch_up(seq)
        except NoEntry:
            log.warning("Table %s is no longer in the store.", room.id)
            self._rooms.pop(room.id, None)
        except StoreError as error:
            if room.id not in self._retrying:
                log.warning("Cannot read table %s, and will try again: %s", room.id, error)
                self._retrying.add(room.id)
                await asyncio.sleep(RETRY_SECONDS)
                self._retrying.discard(room.id)
                self.wake(room.id, None)
