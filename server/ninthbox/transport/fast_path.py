"""A fast path between Socket.IO and an idle WebSocket, in both directions.

Engine.IO moves each message through a queue, two tasks and a timer, which costs more than the rules
do. While that queue is empty, a message can skip it and still keep its place in order. Handshakes,
pings, long-polling, bursts and slow readers all use the queue.
"""

import asyncio
from collections.abc import Callable
from typing import Any

import engineio
from engineio.async_drivers.asgi import WebSocket
from engineio.packet import Packet
from uvicorn._types import ASGIReceiveEvent
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame

from .delivery import Delivery
from .messages import EVENT, LongMessage, Reader, frame_of

# By session id, how to write a frame to each WebSocket that has nothing waiting and is keeping up.
IDLE: dict[str, Callable[[bytes], None]] = {}


class FastWebSocket(WebSocketsSansIOProtocol):
    socket = ""
    hear: Callable[[str, str], None] | None = None
    _app_is_waiting = False
    _in_burst = False

    async def run_asgi(self) -> None:
        self.scope["extensions"][__name__] = {"protocol": self}
        await super().run_asgi()

    async def receive(self) -> ASGIReceiveEvent:
        self._app_is_waiting = True
        try:
            return await super().receive()
        finally:
            self._app_is_waiting = False

    def pause_writing(self) -> None:
        IDLE.pop(self.socket, None)
        super().pause_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        IDLE.pop(self.socket, None)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._in_burst = False
        super().data_received(data)

    def handle_text(self, event: Frame) -> None:
        is_next = self._app_is_waiting and self.queue.empty() and not self._in_burst
        # The rest of a burst goes through the queue, which stops reading until it catches up.
        self._in_burst = True
        if self.hear and is_next and event.fin and event.data[:2] == EVENT and not self.close_sent:
            try:
                return self.hear(self.socket, str(event.data[1:], "utf-8"))
            except UnicodeError:
                pass
        return super().handle_text(event)

    async def deliver(self, delivery: Delivery) -> None:
        await self._ready()
        if not isinstance(delivery.message, LongMessage):
            self.transport.write(delivery.take().frame)
            return
        first = True

        async def write(piece: bytes) -> None:
            nonlocal first
            self.transport.write(frame_of(piece, first, last=False))
            first = False

        await delivery.write_to(Reader(self.transport, self._ready, write))
        self.transport.write(frame_of(b"", first=False))

    async def _ready(self) -> None:
        await self.writable.wait()
        if self.close_sent or self.transport.is_closing():
            raise ConnectionAbortedError


class SendQueue(asyncio.Queue[Packet | None]):
    """Engine.IO's queue of what one socket has yet to be sent."""

    socket = ""
    _unfinished_tasks: int

    @property
    def is_idle(self) -> bool:
        return not self._unfinished_tasks

    def put_nowait(self, item: Packet | None) -> None:
        IDLE.pop(self.socket, None)
        super().put_nowait(item)


def install_fast_path(engine: engineio.AsyncServer, hear: Callable[[str, str], None]) -> None:
    class Writer(WebSocket):  # type: ignore[misc]
        async def __call__(self, environ: dict[str, Any]) -> Any:
            self.protocol = environ["asgi.scope"]["extensions"][__name__]["protocol"]
            return await super().__call__(environ)

        async def send(self, message: str | Delivery) -> None:
            socket, protocol = self.handler.__self__, self.protocol
            IDLE.pop(socket.sid, None)
            if isinstance(message, Delivery):
                await protocol.deliver(message)
            else:
                await super().send(message)
            if socket.upgraded:
                protocol.socket = socket.queue.socket = socket.sid
                protocol.hear = hear
                if socket.queue.is_idle and protocol.writable.is_set():
                    IDLE[socket.sid] = protocol.transport.write

        async def close(self) -> None:
            IDLE.pop(self.protocol.socket, None)
            await super().close()

    engine.create_queue = SendQueue
    engine._async = engine._async | {"websocket": Writer}
