"""Sending to the sockets at one table.

This is the one place below `sio.emit`: a message is encoded once for everyone who shares it, and
queued for each socket in order. There are no rooms, so an empty audience can never mean everyone.
"""

import asyncio
from collections.abc import Callable, Collection, Iterable, Sequence

import engineio
from engineio.packet import MESSAGE, Packet

from ninthbox_rules.story import Line
from ninthbox_rules.view import Patches, RecentLines, Viewer, Views, lines_for

from .keys import Pass
from .protocol import PresenceEvent, SnapshotEvent, UpdateEvent
from .record import encode

# A crowd that arrives together is announced together.
PRESENCE_SECONDS = 0.1


class Fanout:
    def __init__(self, engine: engineio.AsyncServer) -> None:
        self._engine = engine
        # Engine.IO session ids, by the key that let them in. Spectators share one.
        self._sockets: dict[Pass, set[str]] = {}
        self._announcing: asyncio.Task[None] | None = None

    @property
    def seats(self) -> Collection[str]:
        return [admitted.seat for admitted in self._sockets if admitted.seat]

    async def add(self, socket: str, admitted: Pass, views: Views, recent: RecentLines) -> None:
        self._sockets.setdefault(admitted, set()).add(socket)
        self._announce_soon()
        await self._send([socket], "snapshot", _snapshot(admitted.seat, views, recent))

    def remove(self, socket: str, admitted: Pass) -> None:
        if sockets := self._sockets.get(admitted):
            sockets.discard(socket)
            if not sockets:
                del self._sockets[admitted]
            self._announce_soon()

    async def update(
        self, before: Views, after: Views, lines: Sequence[Line], recent: RecentLines
    ) -> None:
        if not self._sockets:
            return
        patches = Patches(before, after)
        for seat, sockets in self._players_first():
            viewer = Viewer.at(after.table, seat)
            if viewer != Viewer.at(before.table, seat):
                await self._send(sockets, "snapshot", _snapshot(seat, after, recent))
                continue
            update = UpdateEvent(patches.seen_by(viewer), lines_for(after.table, viewer, lines))
            if update.patch or update.lines:
                await self._send(sockets, "update", update)

    async def start_over(self, views: Views, recent: RecentLines) -> None:
        for seat, sockets in self._players_first():
            await self._send(sockets, "snapshot", _snapshot(seat, views, recent))

    async def dismiss_unless(self, welcome: Callable[[Pass], bool]) -> None:
        for admitted in [each for each in self._sockets if not welcome(each)]:
            self._announce_soon()
            for socket in self._sockets.pop(admitted, ()):
                await self.dismiss(socket)

    async def dismiss(self, socket: str) -> None:
        # "1" is Socket.IO's packet type for a disconnection.
        await self._engine.send_packet(socket, Packet(MESSAGE, "1"))
        # The library's own `disconnect` waits for the other end to read, which it may never do.
        if transport := self._engine.sockets.get(socket):
            await transport.close(wait=False)
            # That only asks the other end to hang up. This ends the WebSocket from ours.
            transport.queue.put_nowait(None)

    def _players_first(self) -> list[tuple[str | None, set[str]]]:
        by_seat = [(admitted.seat, sockets) for admitted, sockets in self._sockets.items()]
        return sorted(by_seat, key=lambda pair: pair[0] is None)

    def _announce_soon(self) -> None:
        self._announcing = self._announcing or asyncio.create_task(self._announce())

    async def _announce(self) -> None:
        await asyncio.sleep(PRESENCE_SECONDS)
        self._announcing = None
        watching = sum(len(sockets) for each, sockets in self._sockets.items() if not each.seat)
        presence = PresenceEvent(sorted(self.seats), watching)
        await self._send(set().union(*self._sockets.values()), "presence", presence)

    async def _send(self, sockets: Iterable[str], event: str, payload: object) -> None:
        # "2" is Socket.IO's packet type for an event in the main namespace.
        packet = Packet(MESSAGE, "2" + encode((event, payload)).decode())
        for socket in tuple(sockets):
            await self._engine.send_packet(socket, packet)


def _snapshot(seat: str | None, views: Views, recent: RecentLines) -> SnapshotEvent:
    viewer = Viewer.at(views.table, seat)
    return SnapshotEvent(views.seen_by(viewer), recent.seen_by(views.table, viewer))
