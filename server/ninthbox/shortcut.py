"""A short way between Socket.IO and an idle WebSocket.

Engine.IO moves each message through a queue, two tasks and a timer, which costs more than the rules
do. While nothing is waiting on that path, a message can pass it by and still keep its place in
order. Everything else takes the long way: handshakes, pings, long-polling, bursts and slow readers.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

import engineio
from engineio.async_drivers.asgi import WebSocket
from engineio.packet import MESSAGE, Packet
from uvicorn._types import ASGIReceiveEvent
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode

from .background import in_background

Hear = Callable[[str], Awaitable[None]]
# Engine.IO's message, holding Socket.IO's event.
EVENT = b"42"


def _frame(text: bytes) -> bytes:
    return Frame(Opcode.TEXT, b"%d%b" % (MESSAGE, text)).serialize(mask=False)


class Message:
    """An Engine.IO packet that is framed once, for however many sockets."""

    packet_type = MESSAGE

    def __init__(self, text: bytes) -> None:
        self._text = text
        self.frame = _frame(text)

    @cached_property
    def _packet(self) -> Packet:
        return Packet(MESSAGE, self._text.decode())

    def encode(self, b64: bool = False) -> Any:
        return self._packet.encode(b64)


class ShortWebSocket(WebSocketsSansIOProtocol):
    hear: Hear | None = None
    _app_is_waiting = False
    _handing_over = False

    async def run_asgi(self) -> None:
        self.scope["extensions"][__name__] = {"protocol": self}
        await super().run_asgi()

    async def receive(self) -> ASGIReceiveEvent:
        self._app_is_waiting = True
        try:
            return await super().receive()
        finally:
            self._app_is_waiting = False

    def handle_text(self, event: Frame) -> None:
        is_next = self._app_is_waiting and self.queue.empty() and not self._handing_over
        if self.hear and is_next and event.fin and event.data[:2] == EVENT and not self.close_sent:
            with suppress(UnicodeError):
                in_background(self._hand_over(self.hear, str(event.data[1:], "utf-8")))
                # The rest of a burst goes the long way, which stops reading until it catches up.
                self._handing_over = True
                return
        super().handle_text(event)

    async def _hand_over(self, hear: Hear, text: str) -> None:
        self._handing_over = False
        await hear(text)


class Outbox(asyncio.Queue[Packet | None]):
    """Engine.IO's queue of what one socket has yet to be sent."""

    # Set while the socket is a WebSocket whose writer has no packet in hand.
    line: ShortWebSocket | None = None
    _unfinished_tasks: int

    def write(self, message: Message) -> bool:
        """Send at once, if nothing is ahead of the message and the reader is keeping up."""
        line = self.line
        if not line or self._unfinished_tasks or line.close_sent or not line.writable.is_set():
            return False
        if not line.transport.is_closing():
            line.transport.write(message.frame)
        return True


def take_shortcuts(
    engine: engineio.AsyncServer, hear: Callable[[str, str], Awaitable[None]]
) -> None:
    class Writer(WebSocket):  # type: ignore[misc]
        async def __call__(self, environ: dict[str, Any]) -> Any:
            self.protocol = environ["asgi.scope"]["extensions"][__name__]["protocol"]
            return await super().__call__(environ)

        async def send(self, message: str) -> None:
            socket = self.handler.__self__
            socket.queue.line = None
            await super().send(message)
            if socket.upgraded:
                socket.queue.line, self.protocol.hear = self.protocol, partial(hear, socket.sid)

    engine.create_queue = Outbox
    engine._async = engine._async | {"websocket": Writer}
