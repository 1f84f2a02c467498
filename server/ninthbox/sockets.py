"""Socket.IO: letting a key in, and answering every command."""

from contextlib import suppress
from typing import Any

import msgspec
import socketio
from engineio.packet import NOOP, Packet
from engineio.payload import Payload
from msgspec import Struct

from ninthbox_rules import decide, to_recall
from ninthbox_rules.arguments import decode
from ninthbox_rules.refusal import Refusal, require

from .errors import as_refusal
from .keys import Pass
from .protocol import Answer, Auth, Command
from .room import Room
from .settings import Settings
from .store import StoreError
from .tables import Tables

MESSAGE_BYTES = 256 * 1024
# Unanswered commands on one socket. A browser keeps to one.
IN_FLIGHT = 100

# Long-polling drops a batch that is larger than this, and still answers 200.
Payload.max_decode_packets = 4 * IN_FLIGHT


class LenientPacket(socketio.packet.Packet):  # type: ignore[misc]
    def decode(self, encoded_packet: str) -> Any:
        # The library would log a traceback and never answer. This leaves the packet with its
        # number and no data, which is answered like any other malformed command.
        with suppress(ValueError, RecursionError):
            return super().decode(encoded_packet)
        return 0


class SocketServer(socketio.AsyncServer):  # type: ignore[misc]
    def __init__(self, settings: Settings) -> None:
        def is_ours(origin: str | None, environ: dict[str, Any]) -> bool:
            # The scheme is left out, because a proxy or tunnel may have taken off the TLS.
            host = (origin or "").partition("://")[2]
            return host == environ.get("HTTP_HOST") or origin == settings.public_url

        super().__init__(
            async_mode="asgi",
            serializer=LenientPacket,
            cors_allowed_origins=is_ours,
            max_http_buffer_size=MESSAGE_BYTES,
        )

    async def end_poll(self, socket: str) -> None:
        """Answer a waiting long poll, which would otherwise stay open for up to 45 seconds."""
        await self.eio.send_packet(socket, Packet(NOOP))

    async def end_polls(self) -> None:
        for socket in [name for name, each in self.eio.sockets.items() if not each.closed]:
            await self.end_poll(socket)

    async def _handle_event(self, eio_sid: str, namespace: str, id: int | None, data: Any) -> None:
        # Otherwise a client could run the "connect" handler, with arguments of its own choosing.
        if not (isinstance(data, list) and len(data) == 2 and data[0] == "command"):
            data = ["command"]
        await super()._handle_event(eio_sid, namespace, id, data)


class Connection(Struct):
    socket: str
    room: Room
    admitted: Pass
    counted: bool
    in_flight: int = 0


class Sockets:
    def __init__(self, server: SocketServer, tables: Tables) -> None:
        self._server = server
        self._tables = tables
        self._connections: dict[str, Connection] = {}
        server.on("connect", self._connect)
        server.on("disconnect", self._disconnect)
        server.on("command", self._command)

    async def _connect(self, sid: str, environ: object, auth: object) -> None:
        socket = self._server.manager.eio_sid_from_sid(sid, "/")
        try:
            given = decode(auth, Auth)
            room, admitted = await self._tables.admit(given["table"], given["key"])
            require(admitted.kind != "invite", "An invite key only makes a seat.", "forbidden")
        except Exception as error:
            refusal = as_refusal(error)
            raise socketio.exceptions.ConnectionRefusedError(
                refusal.message, {"code": refusal.code}
            ) from None
        self._connections[sid] = Connection(socket, room, admitted, not given["overlay"])
        # A task, so that the snapshot follows the handshake's own reply.
        self._tables.in_background(self._welcome(sid))

    async def _welcome(self, sid: str) -> None:
        if connection := self._connections.get(sid):
            socket, room, admitted = connection.socket, connection.room, connection.admitted
            async with room.lock:
                if not room.keys.honours(admitted):
                    await room.fanout.dismiss(socket)
                elif sid in self._connections:
                    room.fanout.add(
                        socket, admitted, room.views, room.story.recent, connection.counted
                    )

    async def _disconnect(self, sid: str, reason: str) -> None:
        if connection := self._connections.pop(sid, None):
            connection.room.fanout.remove(connection.socket, connection.admitted)
            await self._server.end_poll(connection.socket)

    async def _command(self, sid: str, payload: object = None) -> object:
        try:
            await self._move(self._connections.get(sid), payload)
        except Exception as error:
            refusal = as_refusal(error)
            return msgspec.to_builtins(Answer(False, refusal.code, refusal.message))
        return {"ok": True}

    async def _move(self, connection: Connection | None, payload: object) -> None:
        if connection is None:
            raise Refusal("unavailable", "The connection has closed.")
        require(payload is not None, "Send a “command” event with {id, name, args}.", "invalid")
        command = decode(payload, Command)
        seat, room, name = connection.admitted.seat, connection.room, command["name"]
        if seat is None:
            raise Refusal("forbidden", "You are watching. Ask the GM for an invite link to play.")
        require(connection.in_flight < IN_FLIGHT, "Too many moves at once.", "rate_limited")
        connection.in_flight += 1
        try:
            await room.move(
                connection.admitted,
                command["id"],
                name,
                lambda table, occasion: decide(table, seat, name, command["args"], occasion),
                recall=lambda table: to_recall(table, name, command["args"]),
            )
        except StoreError:
            # The move may have been stored all the same. If so, the table should see it.
            self._tables.wake(room.id, None)
            raise
        finally:
            connection.in_flight -= 1
