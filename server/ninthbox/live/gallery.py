"""A table's spectators. They are served after the players, a few at a time, in batches."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby

from ..protocol import PresenceEvent, SnapshotEvent, UpdateEvent
from ..transport.messages import Event, Message
from .backlog import Backlog

# News that comes within this long of the last batch waits for the next.
BATCH_SECONDS = 0.08
# A player's move can get in after this many spectators have been written to.
SOCKETS_AT_ONCE = 100


class GivingWay:
    """Holds the gallery back while a move is made, or each of its steps would wait for it."""

    def __init__(self) -> None:
        self.over = asyncio.Event()
        self.over.set()

    def __enter__(self) -> None:
        self.over.clear()

    def __exit__(self, *error: object) -> None:
        self.over.set()


class Gallery:
    def __init__(self, backlog: Backlog) -> None:
        self._backlog = backlog
        # Each socket, with how many of all the events ever posted it has had or does not need.
        self.sockets: dict[str, int] = {}
        self._posted = 0
        self._pending: list[Event] = []
        self._sending: asyncio.Task[None] | None = None
        self.giving_way = GivingWay()

    @property
    def is_sending(self) -> bool:
        return self._sending is not None

    def pack(self, event: Event) -> Message:
        return self._backlog.pack(event, for_spectators=True)

    def admit(self, socket: str, snapshot: Message) -> None:
        """The snapshot is of the present, so it already holds all that is pending."""
        self.sockets[socket] = self._posted
        self._backlog.send([socket], snapshot)

    def post(self, event: Event) -> None:
        self._posted += 1
        self._pending.append(event)
        self._sending = self._sending or asyncio.create_task(self._send_batches())

    async def _send_batches(self) -> None:
        loop = asyncio.get_running_loop()
        if len(self.sockets) > SOCKETS_AT_ONCE:
            # Each batch costs a write for each of them, so a crowd's first news waits for more too.
            await asyncio.sleep(BATCH_SECONDS)
        while self._pending:
            due = loop.time() + BATCH_SECONDS
            batch, self._pending = self._pending, []
            await self._send(batch, self._posted - len(batch), due)
            await asyncio.sleep(due - loop.time())
        self._sending = None

    async def _send(self, batch: list[Event], first: int, due: float) -> None:
        packets: dict[int, list[Message]] = {}
        sockets = list(self.sockets)
        for place in range(0, len(sockets), SOCKETS_AT_ONCE):
            await self._let_players_in(due)
            # Meanwhile one may have left, or left and come back to a newer snapshot.
            few = [
                each for each in sockets[place : place + SOCKETS_AT_ONCE] if each in self.sockets
            ]
            for had, alike in groupby(few, self.sockets.__getitem__):
                if (skip := max(had - first, 0)) not in packets:
                    packets[skip] = [self.pack(event) for event in merged(batch[skip:])]
                together = list(alike)
                for packet in packets[skip]:
                    self._backlog.send(together, packet)

    async def _let_players_in(self, due: float) -> None:
        await asyncio.sleep(0)
        if not self.giving_way.over.is_set():
            # However busy the players or slow the store, a batch that is overdue goes on.
            with suppress(TimeoutError):
                async with asyncio.timeout_at(due):
                    await self.giving_way.over.wait()


def merged(events: Sequence[Event]) -> list[Event]:
    """The fewest events that come to the same: at most a snapshot, an update and a presence."""
    snapshot, update, presence = None, UpdateEvent([], []), None
    for event in events:
        match event:
            case SnapshotEvent():
                snapshot, update = event, UpdateEvent([], [])
            case UpdateEvent():
                update.patch += event.patch
                update.lines += event.lines
            case PresenceEvent():
                presence = event
    news = update if update.patch or update.lines else None
    return [event for event in (snapshot, news, presence) if event]
