"""Sending to the sockets at one table.

This is the one place below `sio.emit`: a message is encoded once for everyone who shares it, and
queued for each socket in order. There are no rooms, so an empty audience can never mean everyone.
"""

import asyncio
from collections.abc import Iterable, Sequence

import engineio
from engineio.packet import MESSAGE, Packet

from ninthbox_rules.story import Line
from ninthbox_rules.view import Patches, RecentLines, Viewer, Views, lines_for

from .protocol import PresenceEvent, SnapshotEvent, UpdateEvent
from .record import encode

# A crowd that arrives together is announced together.
PRESENCE_SECONDS = 0.1


class Fanout:
    def __init__(self, engine: engineio.AsyncServer) -> None:
        self._engine = engine
        # Engine.IO session ids, by seat. Spectators share None.
        self._sockets: dict[str | None, set[str]] = {}
        self._announcing: asyncio.Task[None] | None = None

    async def add(self, socket: str, seat: str | None, views: Views, recent: RecentLines) -> None:
        self._sockets.setdefault(seat, set()).add(socket)
        self._announce_soon()
        await self._send([socket], "snapshot", _snapshot(seat, views, recent))

    def remove(self, socket: str, seat: str | None) -> None:
        if sockets := self._sockets.get(seat):
            sockets.discard(socket)
            if not sockets:
                del self._sockets[seat]
            self._announce_soon()

    async def update(self, before: Views, after: Views, lines: Sequence[Line]) -> None:
        if not self._sockets:
            return
        patches = Patches(before, after)
        for seat, sockets in self._players_first():
            viewer = Viewer.at(after.table, seat)
            update = UpdateEvent(patches.seen_by(viewer), lines_for(viewer, lines))
            if update.patch or update.lines:
                await self._send(sockets, "update", update)

    async def start_over(self, views: Views, recent: RecentLines) -> None:
        for seat, sockets in self._players_first():
            if seat is None or seat in views.table.seats:
                await self._send(sockets, "snapshot", _snapshot(seat, views, recent))
            else:
                await self._dismiss(seat)

    async def dismiss_everyone(self) -> None:
        for seat in tuple(self._sockets):
            await self._dismiss(seat)

    async def _dismiss(self, seat: str | None) -> None:
        self._announce_soon()
        for socket in self._sockets.pop(seat, ()):
            # "1" is Socket.IO's packet type for a disconnection.
            await self._engine.send_packet(socket, Packet(MESSAGE, "1"))

    def _players_first(self) -> list[tuple[str | None, set[str]]]:
        return sorted(self._sockets.items(), key=lambda pair: pair[0] is None)

    def _announce_soon(self) -> None:
        self._announcing = self._announcing or asyncio.create_task(self._announce())

    async def _announce(self) -> None:
        await asyncio.sleep(PRESENCE_SECONDS)
        self._announcing = None
        seats = sorted(seat for seat in self._sockets if seat)
        presence = PresenceEvent(seats, len(self._sockets.get(None, ())))
        await self._send(set().union(*self._sockets.values()), "presence", presence)

    async def _send(self, sockets: Iterable[str], event: str, payload: object) -> None:
        # "2" is Socket.IO's packet type for an event in the main namespace.
        packet = Packet(MESSAGE, "2" + encode((event, payload)).decode())
        for socket in tuple(sockets):
            await self._engine.send_packet(socket, packet)


def _snapshot(seat: str | None, views: Views, recent: RecentLines) -> SnapshotEvent:
    viewer = Viewer.at(views.table, seat)
    return SnapshotEvent(views.seen_by(viewer), recent.seen_by(viewer))
