"""Who is connected to one table, and what each of them is sent."""

from collections.abc import Awaitable, Callable

from msgspec import UNSET

from ninthbox_rules.view import News, RecentLines, Viewer, Views

from ..access.keys import Pass
from ..protocol import KeysEvent, PresenceEvent, SnapshotEvent, UpdateEvent
from ..transport.messages import Event, Message
from ..transport.wire import Wire
from .backlog import Backlog
from .gallery import Gallery
from .presence import Presence


class Fanout:
    def __init__(self, wire: Wire, gossip: Callable[[bytes], Awaitable[None]]) -> None:
        self._wire = wire
        self._backlog = Backlog(wire)
        self._gallery = Gallery(self._backlog)
        self.players_first = self._gallery.giving_way
        # By the key that let them in. Spectators share one.
        self._sockets: dict[Pass, set[str]] = {}
        # Who each key's holder was when they were last sent a snapshot.
        self._viewers: dict[Pass, Viewer] = {}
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

    def add(
        self, socket: str, admitted: Pass, views: Views, recent: RecentLines, counted: bool
    ) -> None:
        self._sockets.setdefault(admitted, set()).add(socket)
        self._viewers[admitted] = admitted.viewer(views.table)
        self.presence.changed()
        if admitted.seat:
            self._backlog.send([socket], self._backlog.pack(_snapshot(admitted, views, recent)))
            return
        if not counted:
            self._overlays.add(socket)
        self._welcome = self._welcome or self._gallery.pack(_snapshot(admitted, views, recent))
        self._gallery.admit(socket, self._welcome)

    def remove(self, socket: str, admitted: Pass) -> None:
        self._gallery.sockets.pop(socket, None)
        self._overlays.discard(socket)
        if sockets := self._sockets.get(admitted):
            sockets.discard(socket)
            if not sockets:
                del self._sockets[admitted], self._viewers[admitted]
            self.presence.changed()

    def update(self, news: News, recent: RecentLines) -> None:
        self._welcome = None
        self._backlog.next_move()
        # A struck line is among those that a viewer already has.
        strikes = any(line.strikes for line in news.lines)
        messages: dict[int, Message] = {}
        for admitted, viewer in self._viewers.items():
            seen = news.seen_by(viewer)
            if (strikes and any(line.strikes for line in seen.lines)) or (
                news.reseats and viewer != admitted.viewer(news.views.table)
            ):
                self._start_over(admitted, news.views, recent)
            elif not (seen.patch or seen.lines):
                continue
            elif not admitted.seat:
                self._gallery.post(UpdateEvent(seen.patch, seen.lines))
            else:
                if (message := messages.get(id(seen))) is None:
                    message = self._backlog.pack(UpdateEvent(seen.patch, seen.lines))
                    messages[id(seen)] = message
                self._backlog.send(self._sockets[admitted], message)

    def start_over(self, views: Views, recent: RecentLines) -> None:
        self._welcome = None
        for admitted in self._sockets:
            self._start_over(admitted, views, recent)

    def dismiss_unless(self, welcome: Callable[[Pass], bool]) -> None:
        for admitted in [each for each in self._sockets if not welcome(each)]:
            for socket in tuple(self._sockets[admitted]):
                self.remove(socket, admitted)
                self._wire.dismiss(socket)

    def announce_keys(self) -> None:
        for admitted in self._sockets:
            if admitted.seat:
                self._send(admitted, KeysEvent())

    def _start_over(self, admitted: Pass, views: Views, recent: RecentLines) -> None:
        self._viewers[admitted] = admitted.viewer(views.table)
        self._send(admitted, _snapshot(admitted, views, recent))

    def _send(self, admitted: Pass, event: Event) -> None:
        if admitted.seat:
            self._backlog.send(self._sockets[admitted], self._backlog.pack(event))
        else:
            self._gallery.post(event)

    def _count(self) -> PresenceEvent:
        seats = [admitted.seat for admitted in self._sockets if admitted.seat]
        return PresenceEvent(seats, len(self._gallery.sockets) - len(self._overlays))

    def _show(self, presence: PresenceEvent) -> None:
        for admitted in self._sockets:
            self._send(admitted, presence)


def _snapshot(admitted: Pass, views: Views, recent: RecentLines) -> SnapshotEvent:
    viewer = admitted.viewer(views.table)
    lines = recent.seen_by(views.table, viewer)
    return SnapshotEvent(views.seen_by(viewer), lines, recent.is_cut_short(viewer) or UNSET)
