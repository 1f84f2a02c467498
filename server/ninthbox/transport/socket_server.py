"""The stock Socket.IO server, held to our events and kept from the traps in its defaults."""

import json
import re
from collections.abc import Callable, Mapping, Set
from contextlib import suppress
from typing import Any

import socketio
from engineio.packet import NOOP, Packet
from engineio.payload import Payload
from socketio.packet import ACK, BINARY_EVENT, CONNECT, DISCONNECT, EVENT
from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import Message, Receive, Scope, Send

from ninthbox_rules.refusal import Refusal, require

from ..background import in_background
from ..client_build import VERSION
from .fast_path import install_fast_path
from .polling import StreamingEngine
from .sizes import MESSAGE_BYTES, NESTING, TOO_DEEP, body_within, is_too_deep, too_large
from .throttle import Throttle
from .wire import BACKLOG, Wire, answer_to

# Up to this, a message that is too large is still answered. Past it, the socket is closed unread.
FRAME_BYTES = 4 * MESSAGE_BYTES
# Unanswered commands on one socket. A browser keeps to one.
IN_FLIGHT = 100
PING_SECONDS = 25
PONG_SECONDS = 20
MOST_SWEEPS_WITHOUT_KEY = 5
# Engine.IO's close, pong, and message with a Socket.IO packet. Then its two steps to a WebSocket.
FRAME = re.compile(r"[13]\Z|4[0-9]")
UPGRADE = ("2probe", "5")
EVENTS = (str(EVENT), str(BINARY_EVENT))

# Long-polling drops a batch that is larger than this, and still answers 200.
Payload.max_decode_packets = 4 * IN_FLIGHT


class LenientPacket(socketio.packet.Packet):  # type: ignore[misc]
    """For a packet that it cannot read, the library would log a traceback and never answer."""

    uses_binary_events = False
    packet_type: int
    id: int | None
    data: object

    def decode(self, encoded_packet: str | bytes) -> int:
        text = encoded_packet if isinstance(encoded_packet, str) else ""
        oversized = (
            len(text) > MESSAGE_BYTES // 4 and len(text.encode(errors="replace")) > MESSAGE_BYTES
        )
        # A failure leaves the packet with its number and no data, like any malformed command.
        try:
            with suppress(ValueError):
                super().decode(text[:32] if oversized else text)
            deep = text.count("[") + text.count("{") > NESTING and is_too_deep(self.data)
        except RecursionError:
            deep = True
        if oversized or deep:
            why = too_large(MESSAGE_BYTES) if oversized else TOO_DEEP
            self.data = ["command", Refusal("invalid", why)]
        if self.packet_type == BINARY_EVENT:
            self.packet_type, self.data = EVENT, None
        elif self.packet_type not in (CONNECT, DISCONNECT, EVENT) or not text[:1].isdigit():
            # The library passes over an answer to a question that it never asked.
            self.packet_type, self.id = ACK, None
        return 0


class RoomlessManager(socketio.AsyncManager):  # type: ignore[misc]
    """The library gives each socket a room, and then searches every room at each disconnection."""

    async def pre_connect(self, eio_sid: str, namespace: str) -> str | None:
        sid: str | None = await super().pre_connect(eio_sid, namespace)
        if sid:
            self.basic_leave_room(sid, namespace, sid)
        return sid


class SocketServer(socketio.AsyncServer):  # type: ignore[misc]
    is_ours: Callable[[str | None, Mapping[str, str]], bool]

    def __init__(self, throttle: Throttle) -> None:
        def allowed(origin: str | None, environ: dict[str, Any]) -> bool:
            return self.is_ours(origin, Headers(scope=environ["asgi.scope"]))

        super().__init__(
            async_mode="asgi",
            client_manager=RoomlessManager(),
            serializer=LenientPacket,
            # Its own wrapper builds a decoder for each message.
            json=json,
            cors_allowed_origins=allowed,
            max_http_buffer_size=FRAME_BYTES,
            ping_interval=PING_SECONDS,
            ping_timeout=PONG_SECONDS,
            # Its monitor wakes up once for each socket. Our sweep checks them all in one go.
            monitor_clients=False,
            async_handlers=False,
        )
        self._throttle = throttle
        self._sweeps_without_key: dict[str, int] = {}
        self.wire = Wire(self.eio.sockets)
        install_fast_path(self.eio, self._hear_event)
        self.on("ping", lambda sid: {"build": VERSION})

    async def handle_request(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Engine.IO gets only frames that it can read. For any other, it would raise or hang."""

        async def next_frame() -> Message:
            event = await receive()
            if event["type"] == "websocket.disconnect":
                await self._throttle.wait()
            text = event.get("text") or ""
            if event["type"] != "websocket.receive" or FRAME.match(text) or text in UPGRADE:
                return event
            return {"type": "websocket.receive", "text": str(NOOP)}

        if scope["type"] == "websocket":
            await super().handle_request(scope, next_frame, send)
            return
        try:
            body = await _batch_in(Request(scope, receive))
        except Refusal as refusal:
            await PlainTextResponse(refusal.message, 400)(scope, receive, send)
            return

        async def batch() -> Message:
            return {"type": "http.request", "body": body}

        # A proxy that passes on half of a WebSocket's headers leaves a plain request with this one.
        headers = [h for h in scope["headers"] if h[0] not in (b"upgrade", b"content-length")]
        headers.append((b"content-length", b"%d" % len(body)))
        await super().handle_request({**scope, "headers": headers}, batch, send)

    @property
    def socket_count(self) -> int:
        return len(self.eio.sockets)

    def socket_of(self, sid: str) -> str:
        """The id by which `Wire` knows a Socket.IO session's socket."""
        return str(self.manager.eio_sid_from_sid(sid, "/"))

    async def sweep(self, authenticated: Set[str]) -> None:
        """Close the sockets that never gave a key, that do not read, or that answer no ping."""
        transports = self.eio.sockets
        self._sweeps_without_key = {
            socket: self._sweeps_without_key.get(socket, 0) + 1
            for socket in transports.keys() - authenticated
        }
        for socket, transport in tuple(transports.items()):
            if transport.closed:
                transports.pop(socket, None)
            elif transport.queue.qsize() >= BACKLOG and socket in transports:
                self.wire.drop(socket)
            elif self._sweeps_without_key.get(socket, 0) > MOST_SWEEPS_WITHOUT_KEY:
                self.wire.dismiss(socket)
            elif transport.last_ping and not transport.closing:
                await transport.check_ping_timeout()

    async def end_poll(self, socket: str) -> None:
        """Answer a waiting long poll, which would otherwise stay open for up to 45 seconds."""
        if (transport := self.eio.sockets.get(socket)) and not transport.closed:
            transport.queue.put_nowait(Packet(NOOP))

    async def end_polls(self) -> None:
        for socket in tuple(self.eio.sockets):
            await self.end_poll(socket)

    def _engineio_server_class(self) -> type[StreamingEngine]:
        return StreamingEngine

    async def _send_packet(self, eio_sid: str, pkt: LenientPacket) -> None:
        if pkt.packet_type == ACK and pkt.id is not None:
            self.wire.send([eio_sid], answer_to(pkt.id, pkt.data))
        else:
            await super()._send_packet(eio_sid, pkt)

    async def _handle_eio_message(self, eio_sid: str, data: str) -> None:
        if data[:1] in EVENTS:
            self._hear_event(eio_sid, data)
            return
        await self._throttle.wait()
        # Frames can still arrive on a socket that has been closed.
        if eio_sid in self.environ:
            await super()._handle_eio_message(eio_sid, data)

    def _hear_event(self, eio_sid: str, data: str) -> None:
        """In a task of its own, so that the socket is read while the store is waited for."""
        if eio_sid in self.environ:
            in_background(super()._handle_eio_message(eio_sid, data))

    async def _handle_event(self, eio_sid: str, namespace: str, id: int | None, data: Any) -> None:
        # Otherwise a client could run the "connect" handler, with arguments of its own choosing.
        is_command = isinstance(data, list) and len(data) == 2 and data[0] == "command"
        if not is_command and data != ["ping"]:
            data = ["command"]
        await super()._handle_event(eio_sid, namespace, id, data)


async def _batch_in(request: Request) -> bytes:
    """The readable frames in a long-polling request."""
    frames = (await body_within(request, FRAME_BYTES)).split(b"\x1e")
    most = Payload.max_decode_packets
    require(len(frames) <= most, f"That is too many messages at once: the limit is {most}.")
    try:
        return b"\x1e".join(frame for frame in frames if FRAME.match(frame.decode()))
    except UnicodeError:
        raise Refusal("invalid", "Messages need to be in UTF-8.") from None
