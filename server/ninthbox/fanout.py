"""Who is connected to one table, and what each of them is sent."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractContextManager

import engineio

from ninthbox_rules.story import Line
from ninthbox_rules.view import News, RecentLines, Viewer, Views

from .gallery import Gallery
from .keys import Pass
from .presence import Presence
from .protocol import PresenceEvent, SnapshotEvent, UpdateEvent
from .shortcut import Message
from .wire import Event, Wire, packet_of


class Fanout:
    def __init__(
        self, engine: engineio.AsyncServer, gossip: Callable[[bytes], Awaitable[None]]
    ) -> None:
        self._wire = Wire(engine)
        self._gallery = Gallery(self._wire)
        # By the key that let them in. Spectators share one.
        self._sockets: dict[Pass, set[str]] = {}
        self._overlays: set[str] = set()
        self.presence = Presence(self._count, self._show, gossip)
        # The snapshot for spectators, while the table has not moved: a crowd arrives all at once.
        self._welcome: Message | None = None

    @property
    def is_empty(self) -> bool:
        return not self._sockets

    @property
    def is_sending(self) -> bool:
        return self._gallery.is_sending

    def players_first(self) -> AbstractContextManager[None]:
        return self._gallery.giving_way()

    def add(
        self, socket: str, admitted: Pass, views: Views, recent: RecentLines, counted: bool
    ) -> None:
        self._sockets.setdefault(admitted, set()).add(socket)
        self.presence.changed()
        if admitted.seat:
            self._wire.send([socket], packet_of(_snapshot(admitted.seat, views, recent)))
            return
        if not counted:
            self._overlays.add(socket)
        self._welcome = self._welcome or packet_of(_snapshot(None, views, recent))
        self._gallery.admit(socket, self._welcome)

    def remove(self, socket: str, admitted: Pass) -> None:
        self._gallery.sockets.pop(socket, None)
        self._overlays.discard(socket)
        if sockets := self._sockets.get(admitted):
            sockets.discard(socket)
            if not sockets:
                del self._sockets[admitted]
            self.presence.changed()

    def update(
        self, before: Views, after: Views, lines: Sequence[Line], recent: RecentLines
    ) -> None:
        self._welcome = None
        if not self._sockets:
            return
        table, news = after.table, News(before, after, lines)
        reseated = before.table.seats is not table.seats
        messages: dict[int, Message] = {}
        for admitted, sockets in self._sockets.items():
            viewer = Viewer.at(table, admitted.seat)
            seen = news.seen_by(viewer)
            # A struck line is among those that the viewer already has.
            if seen.strikes or (reseated and viewer != Viewer.at(before.table, admitted.seat)):
                self._send(admitted, _snapshot(admitted.seat, after, recent))
            elif not (seen.patch or seen.lines):
                continue
            elif not admitted.seat:
                self._gallery.post(UpdateEvent(seen.patch, seen.lines))
            else:
                if id(seen) not in messages:
                    messages[id(seen)] = packet_of(UpdateEvent(seen.patch, seen.lines))
                self._wire.send(sockets, messages[id(seen)])

    def start_over(self, views: Views, recent: RecentLines) -> None:
        self._welcome = None
        for admitted in self._sockets:
            self._send(admitted, _snapshot(admitted.seat, views, recent))

    async def dismiss_unless(self, welcome: Callable[[Pass], bool]) -> None:
        for admitted in [each for each in self._sockets if not welcome(each)]:
            for socket in tuple(self._sockets.get(admitted, ())):
                self.remove(socket, admitted)
                await self._wire.dismiss(socket)

    def _send(self, admitted: Pass, event: Event) -> None:
        if admitted.seat:
            self._wire.send(self._sockets[admitted], packet_of(event))
        else:
            self._gallery.post(event)

    def _count(self) -> PresenceEvent:
        seats = [admitted.seat for admitted in self._sockets if admitted.seat]
        return PresenceEvent(seats, len(self._gallery.sockets) - len(self._overlays))

    def _show(self, presence: PresenceEvent) -> None:
        for admitted in self._sockets:
            self._send(admitted, presence)


def _snapshot(seat: str | None, views: Views, recent: RecentLines) -> SnapshotEvent:
    viewer = Viewer.at(views.table, seat)
    return SnapshotEvent(views.seen_by(viewer), recent.seen_by(views.table, viewer))
