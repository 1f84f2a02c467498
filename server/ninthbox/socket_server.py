"""The stock Socket.IO server, held to one event and kept from the traps in its defaults."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import socketio
from engineio.packet import NOOP, Packet
from engineio.payload import Payload
from socketio.packet import ACK, BINARY_EVENT, CONNECT, DISCONNECT, EVENT
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from . import metrics

MESSAGE_BYTES = 256 * 1024
TOO_LARGE = f"That is too large: the limit is {MESSAGE_BYTES // 1024} KB."
# Up to this, a message that is too large is still answered. Past it, the socket is closed unread.
FRAME_BYTES = 4 * MESSAGE_BYTES
# Unanswered commands on one socket. A browser keeps to one.
IN_FLIGHT = 100
STALL_SECONDS = 20
OVERSIZED = object()

# Long-polling drops a batch that is larger than this, and still answers 200.
Payload.max_decode_packets = 4 * IN_FLIGHT


class LenientPacket(socketio.packet.Packet):  # type: ignore[misc]
    """For a packet that it cannot read, the library would log a traceback and never answer."""

    packet_type: int
    id: int | None
    data: object

    def decode(self, encoded_packet: str | bytes) -> int:
        text = encoded_packet if isinstance(encoded_packet, str) else ""
        oversized = (
            len(text) > MESSAGE_BYTES // 4 and len(text.encode(errors="replace")) > MESSAGE_BYTES
        )
        # A failure leaves the packet with its number and no data, like any malformed command.
        with suppress(ValueError, RecursionError):
            super().decode(text[:32] if oversized else text)
        if oversized:
            self.data = ["command", OVERSIZED]
        if self.packet_type == BINARY_EVENT:
            self.packet_type, self.data = EVENT, None
        elif self.packet_type not in (CONNECT, DISCONNECT, EVENT) or not text[:1].isdigit():
            # The library passes over an answer to a question that it never asked.
            self.packet_type, self.id = ACK, None
        return 0


class WatchedWebSocket(WebSocketsSansIOProtocol):
    """A WebSocket whose reader stalls is cut off. Closing it would wait for that reader too."""

    _stalled: asyncio.TimerHandle | None = None

    def pause_writing(self) -> None:
        super().pause_writing()
        self._stalled = self.loop.call_later(STALL_SECONDS, self._cut_off)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._stalled:
            self._stalled.cancel()

    def _cut_off(self) -> None:
        if not self.writable.is_set():
            metrics.DROPPED.inc()
            self.transport.abort()


class SocketServer(socketio.AsyncServer):  # type: ignore[misc]
    is_ours: Callable[[str | None, tuple[str | None, ...]], bool]

    def __init__(self) -> None:
        def allowed(origin: str | None, environ: dict[str, Any]) -> bool:
            hosts = environ.get("HTTP_HOST"), environ.get("HTTP_X_FORWARDED_HOST")
            return self.is_ours(origin, hosts)

        super().__init__(
            async_mode="asgi",
            serializer=LenientPacket,
            cors_allowed_origins=allowed,
            max_http_buffer_size=FRAME_BYTES,
        )

    async def end_poll(self, socket: str) -> None:
        """Answer a waiting long poll, which would otherwise stay open for up to 45 seconds."""
        if (transport := self.eio.sockets.get(socket)) and not transport.closed:
            transport.queue.put_nowait(Packet(NOOP))

    async def end_polls(self) -> None:
        for socket in tuple(self.eio.sockets):
            await self.end_poll(socket)

    async def _handle_event(self, eio_sid: str, namespace: str, id: int | None, data: Any) -> None:
        # Otherwise a client could run the "connect" handler, with arguments of its own choosing.
        if not (isinstance(data, list) and len(data) == 2 and data[0] == "command"):
            data = ["command"]
        await super()._handle_event(eio_sid, namespace, id, data)
