"""Writing to sockets, below `sio.emit`: a message is encoded once for everyone who shares it.

There are no rooms, so an empty audience can never mean everyone.
"""

from collections.abc import Iterable
from typing import Any

from . import metrics
from .background import in_background
from .protocol import KeysEvent, PresenceEvent, SnapshotEvent, UpdateEvent
from .record import encode
from .shortcut import IDLE, Message

# Messages that may wait for one socket: far more than a table sends while a phone changes masts.
BACKLOG = 500

Event = SnapshotEvent | UpdateEvent | PresenceEvent | KeysEvent
NAMES = {
    SnapshotEvent: "snapshot",
    UpdateEvent: "update",
    PresenceEvent: "presence",
    KeysEvent: "keys",
}


def packet_of(event: Event) -> Message:
    # "2" is Socket.IO's packet type for an event in the main namespace.
    return Message(b"2" + encode((NAMES[type(event)], event)))


def answer_to(number: int, answer: object) -> Message:
    return Message(b"3%d%b" % (number, encode(answer)))


class Wire:
    """`transports` are Engine.IO's sockets, by the session ids that name them here."""

    def __init__(self, transports: dict[str, Any]) -> None:
        self._transports = transports

    def send(self, sockets: Iterable[str], packet: Message) -> None:
        frame = packet.frame
        for socket in sockets:
            if write := IDLE.get(socket):
                try:
                    write(frame)
                except RuntimeError:
                    # From uvloop, for a socket that has closed and has yet to say so.
                    continue
            else:
                self._queue(socket, packet)

    def _queue(self, socket: str, packet: Message) -> None:
        transport = self._transports.get(socket)
        if transport is None or transport.closed or transport.closing:
            return
        if transport.queue.qsize() < BACKLOG:
            transport.queue.put_nowait(packet)
        else:
            self.drop(socket)

    def drop(self, socket: str) -> None:
        """Let go of a reader that has stalled. If it wakes, it reconnects and gets a snapshot."""
        transport = self._transports.pop(socket)
        metrics.DROPPED.inc()
        while not transport.queue.empty():
            transport.queue.get_nowait()
            transport.queue.task_done()
        transport.queue.put_nowait(None)
        in_background(transport.close(wait=False, abort=True))

    def dismiss(self, socket: str) -> None:
        # "1" is Socket.IO's packet type for a disconnection.
        self.send([socket], Message(b"1"))
        in_background(self._hang_up(socket))

    async def _hang_up(self, socket: str) -> None:
        # The library's own `disconnect` waits for the other end to read, which it may never do.
        if transport := self._transports.get(socket):
            await transport.close(wait=False)
            # That only asks the other end to hang up. This ends the WebSocket from ours.
            transport.queue.put_nowait(None)
