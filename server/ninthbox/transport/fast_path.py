"""A fast path for writing to an idle WebSocket.

Engine.IO moves each message through a queue, a task and a timer, which costs more than the rules
do. While that queue is empty, a message can be written straight to the socket and still keep its
place in order. Handshakes, pings, long-polling and slow readers all use the queue.
"""

import asyncio
from collections.abc import Callable
from typing import Any

import engineio
from engineio.async_drivers.asgi import WebSocket
from engineio.packet import Packet
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from .delivery import Delivery
from .messages import LongMessage, Reader, frame_of

# By session id, how to write a frame to each WebSocket that has nothing waiting and is keeping up.
IDLE: dict[str, Callable[[bytes], None]] = {}


class FastWebSocket(WebSocketsSansIOProtocol):
    socket = ""

    async def run_asgi(self) -> None:
        self.scope["extensions"][__name__] = {"protocol": self}
        await super().run_asgi()

    def pause_writing(self) -> None:
        IDLE.pop(self.socket, None)
        super().pause_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        IDLE.pop(self.socket, None)
        super().connection_lost(exc)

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


def install_fast_path(engine: engineio.AsyncServer) -> None:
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
                if socket.queue.is_idle and protocol.writable.is_set():
                    IDLE[socket.sid] = protocol.transport.write

        async def close(self) -> None:
            IDLE.pop(self.protocol.socket, None)
            await super().close()

    engine.create_queue = SendQueue
    engine._async = engine._async | {"websocket": Writer}
