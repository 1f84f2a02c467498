"""Writing to sockets, below `sio.emit`: a message is encoded once for everyone who shares it.

There are no rooms, so an empty audience can never mean everyone.
"""

from collections.abc import Iterable
from typing import Any

from .. import metrics
from ..background import in_background
from ..encoding import encode
from .delivery import Delivery
from .fast_path import IDLE
from .messages import Message, ShortMessage

# Messages that may wait for one socket: far more than a table sends while a phone changes masts.
BACKLOG = 500


def answer_to(number: int, answer: object) -> Message:
    # Engine.IO's message, holding Socket.IO's acknowledgement.
    return ShortMessage(b"43%d%b" % (number, encode(answer)))


class Wire:
    """`transports` are Engine.IO's sockets, by the session ids that name them here."""

    def __init__(self, transports: dict[str, Any]) -> None:
        self._transports = transports

    def send(self, sockets: Iterable[str], message: Message) -> list[Delivery]:
        """Gives what could not be written at once, and now waits in a queue."""
        frame, queued = message.frame, []
        for socket in sockets:
            if frame and (write := IDLE.get(socket)):
                try:
                    write(frame)
                except RuntimeError:
                    # From uvloop, for a socket that has closed and has yet to say so.
                    continue
            elif delivery := self._queue(socket, message):
                queued.append(delivery)
        return queued

    def _queue(self, socket: str, message: Message) -> Delivery | None:
        transport = self._transports.get(socket)
        if transport is None or transport.closed or transport.closing:
            return None
        if transport.queue.qsize() >= BACKLOG:
            self.drop(socket)
            return None
        transport.queue.put_nowait(delivery := Delivery(message, transport))
        return delivery

    def drop(self, socket: str) -> None:
        """Let go of a reader that has stalled. If it wakes, it reconnects and gets a snapshot."""
        if (transport := self._transports.pop(socket, None)) is None:
            return
        metrics.DROPPED.inc()
        while not transport.queue.empty():
            transport.queue.get_nowait()
            transport.queue.task_done()
        transport.queue.put_nowait(None)
        in_background(transport.close(wait=False, abort=True))

    def dismiss(self, socket: str) -> None:
        # Engine.IO's message, holding Socket.IO's disconnection.
        self.send([socket], ShortMessage(b"41"))
        in_background(self._hang_up(socket))

    async def _hang_up(self, socket: str) -> None:
        # The library's own `disconnect` waits for the other end to read, which it may never do.
        if transport := self._transports.get(socket):
            await transport.close(wait=False)
            # That only asks the other end to hang up. This ends the WebSocket from ours.
            transport.queue.put_nowait(None)
