"""Socket.IO: authenticating a connection, and answering every command."""

from collections import Counter
from typing import Any

import msgspec
import socketio
from msgspec import Struct

from ninthbox_rules import decide, to_recall
from ninthbox_rules.arguments import decode
from ninthbox_rules.refusal import Refusal, require

from .. import metrics
from ..access.budgets import PAYER
from ..access.keys import Pass
from ..access.rate_limits import COMMANDS, SOCKETS_A_SEAT, SOCKETS_A_WATCH_KEY
from ..background import in_background
from ..history.replay import Replayer
from ..protocol import Answer, Auth, Command
from ..store import StoreError
from ..transport.socket_server import IN_FLIGHT, SocketServer
from .admission import Admission, address_of
from .errors import as_refusal
from .refusals import fingerprint_of
from .room import Room
from .tables import Tables

ANSWERED_OK = metrics.COMMANDS.labels("ok")


class Connection(Struct):
    socket: str
    room: Room
    admitted: Pass
    counted: bool
    address: str
    in_flight: int = 0


def _holder(room: Room, admitted: Pass) -> str:
    """A seat's devices share one allowance of sockets."""
    return room.id + (admitted.seat or admitted.digest)


class Sockets:
    def __init__(self, server: SocketServer, tables: Tables, admission: Admission) -> None:
        self.draining = False
        self.in_flight = 0
        self.commands = 0
        self._server, self._tables, self._admission = server, tables, admission
        self._wire = server.wire
        self._connections: dict[str, Connection] = {}
        self._by_holder: Counter[str] = Counter()
        server.is_ours = admission.is_ours
        server.on("connect", self._connect)
        server.on("disconnect", self._disconnect)
        server.on("command", self._command)
        metrics.SOCKETS.set_function(lambda: len(self._connections))

    async def sweep(self) -> None:
        await self._server.sweep({each.socket for each in self._connections.values()})

    async def _connect(self, sid: str, environ: dict[str, Any], auth: object) -> None:
        socket = self._server.socket_of(sid)
        given: dict[str, Any] = {}
        try:
            given, address = decode(auth, Auth), address_of(environ["asgi.scope"])
            room, admitted = await self._admission.admit(given["table"], given["key"], address)
            require(admitted.kind != "invite", "An invite key only makes a seat.", "forbidden")
            most = SOCKETS_A_SEAT if admitted.seat else SOCKETS_A_WATCH_KEY
            crowded = f"This link is already open in {most:,} places. Close one of them."
            require(self._by_holder[_holder(room, admitted)] < most, crowded, "rate_limited")
        except Exception as error:
            refusal = as_refusal(error, given.get("table"))
            raise socketio.exceptions.ConnectionRefusedError(
                refusal.message, {"code": refusal.code}
            ) from None
        self._connections[sid] = Connection(socket, room, admitted, not given["overlay"], address)
        self._by_holder[_holder(room, admitted)] += 1
        # A task, so that the snapshot follows the handshake's own reply.
        in_background(self._welcome(sid))

    async def _welcome(self, sid: str) -> None:
        if connection := self._connections.get(sid):
            socket, room, admitted = connection.socket, connection.room, connection.admitted
            if room.keys.honours(admitted):
                room.fanout.add(socket, admitted, room.views, room.story.recent, connection.counted)
            else:
                self._wire.dismiss(socket)

    async def _disconnect(self, sid: str, reason: str) -> None:
        if connection := self._connections.pop(sid, None):
            holder = _holder(connection.room, connection.admitted)
            self._by_holder[holder] -= 1
            if not self._by_holder[holder]:
                del self._by_holder[holder]
            connection.room.fanout.remove(connection.socket, connection.admitted)
            await self._server.end_poll(connection.socket)

    async def _command(self, sid: str, payload: object = None) -> object:
        self.in_flight += 1
        self.commands += 1
        try:
            answer = await self._move(self._connections.get(sid), payload)
        except Exception as error:
            refusal = as_refusal(error)
            metrics.COMMANDS.labels(refusal.code).inc()
            return msgspec.to_builtins(Answer(False, refusal.code, refusal.message))
        finally:
            self.in_flight -= 1
        ANSWERED_OK.inc()
        return answer

    async def _move(self, connection: Connection | None, payload: object) -> dict[str, object]:
        if connection is None or self.draining:
            raise Refusal("unavailable", "The connection is closing.")
        if isinstance(payload, Refusal):
            raise payload
        require(payload is not None, "Send a “command” event with {id, name, args}.", "invalid")
        command = decode(payload, Command)
        seat, room, name = connection.admitted.seat, connection.room, command["name"]
        if seat is None:
            raise Refusal("forbidden", "You are watching. Ask the GM for an invite link to play.")
        require(connection.in_flight < IN_FLIGHT, "Too many moves at once.", "rate_limited")
        self._admission.rate_limits.spend(COMMANDS, room.id + seat)
        PAYER.set(connection.address)
        connection.in_flight += 1
        try:
            await room.move(
                connection.admitted,
                command["id"],
                name,
                lambda table, occasion: decide(table, seat, name, command["args"], occasion),
                recall=lambda table: to_recall(table, name, command["args"]),
                fingerprint=fingerprint_of(command["id"], seat, name, command["args"]),
            )
            if command["offers"]:
                return {"ok": True, "offers": await self._offers_changed_by(command, connection)}
            return {"ok": True}
        except StoreError:
            # The move may have been stored all the same. If so, the table should see it.
            self._tables.check_soon(room)
            raise
        finally:
            connection.in_flight -= 1

    async def _offers_changed_by(self, command: dict[str, Any], connection: Connection) -> object:
        room, card = connection.room, str(command["args"].get("card"))
        past = Replayer(self._tables.store, room.id, room.table)
        viewer = connection.admitted.viewer(room.table)
        changes = await past.offers_changed_by(command["id"], room.head.seq, card, viewer)
        return msgspec.to_builtins(changes)
