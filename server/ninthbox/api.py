"""The HTTP API."""

from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import urlsplit

import msgspec
import segno
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from ninthbox_rules.arguments import decode
from ninthbox_rules.play.seats import new_table, take_seat
from ninthbox_rules.refusal import Refusal, require
from ninthbox_rules.sample import sample_job
from ninthbox_rules.view import Audience, Viewer

from .addresses import is_loopback, is_origin, lan_url
from .chance import CHANCE
from .errors import as_refusal
from .games import DEFAULT_GAME, ruleset_of
from .keys import NoEntry, Pass, new_key
from .protocol import KeyInfo, Links, NewSeat, NewTable, SeatMade
from .record import encode
from .room import Room
from .sockets import MESSAGE_BYTES
from .tables import Tables

STATUS = {
    "invalid": 400,
    "forbidden": 403,
    "refused": 409,
    "stale": 409,
    "rate_limited": 429,
    "unavailable": 503,
}
TOO_LARGE = f"That is too large: the limit is {MESSAGE_BYTES // 1024} KB."
ROUTES: list[Route] = []

Handler = Callable[[Request], Awaitable[object]]


def json_response(body: object, status: int) -> Response:
    return Response(encode(body), status, {"Cache-Control": "no-store"}, "application/json")


def route(method: str, path: str, status: int = 200) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        async def endpoint(request: Request) -> Response:
            try:
                return json_response(await handler(request), status)
            except Exception as error:
                refusal = as_refusal(error)
                failure = refusal.status if isinstance(refusal, NoEntry) else STATUS[refusal.code]
                return json_response({"code": refusal.code, "message": refusal.message}, failure)

        ROUTES.append(Route(path, endpoint, methods=[method]))
        return handler

    return register


def _tables(request: Request) -> Tables:
    tables: Tables = request.app.state.tables
    return tables


async def _body(request: Request, shape: type[msgspec.Struct]) -> dict[str, Any]:
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            require(len(body) <= MESSAGE_BYTES, TOO_LARGE, "invalid")
        return decode(msgspec.json.decode(body), shape)
    except (ValueError, RecursionError, ClientDisconnect):
        raise Refusal("invalid", "The request's body needs to be JSON, in UTF-8.") from None


async def _admit(request: Request) -> tuple[Room, Pass]:
    key = request.headers.get("Authorization", "").partition(" ")[2]
    return await _tables(request).admit(request.path_params["table"], key)


@route("GET", "/healthz")
async def health(request: Request) -> object:
    await _tables(request).store.ping()
    return {"ok": True}


@route("POST", "/api/tables", 201)
async def create_table(request: Request) -> object:
    asked = await _body(request, NewTable)
    first = new_table(asked["name"], ruleset_of(asked["game"]), CHANCE)
    return await _tables(request).create(first, {"gm": first.seat.id})


@route("POST", "/api/tables/sample", 201)
async def create_sample(request: Request) -> object:
    first, player = sample_job(ruleset_of(DEFAULT_GAME), CHANCE)
    return await _tables(request).create(first, {"gm": first.seat.id, "player": player.id})


@route("POST", "/api/tables/{table}/seats", 201)
async def create_seat(request: Request) -> object:
    room, admitted = await _admit(request)
    require(admitted.kind == "invite", "Taking a seat needs the invite link.", "forbidden")
    name, key = (await _body(request, NewSeat))["name"], new_key()
    await room.move(
        CHANCE.token(),
        "seat.take",
        lambda table: take_seat(table, name, CHANCE),
        lambda keys, play: keys.with_seat(key, play.seat.id),
    )
    return SeatMade(room.keys.admit(key).seat or "", key)


@route("GET", "/api/tables/{table}/key")
async def describe_key(request: Request) -> object:
    room, admitted = await _admit(request)
    viewer = Viewer.at(room.table, admitted.seat)
    shared = room.views.shared[viewer.audience]
    role = "invite" if admitted.kind == "invite" else viewer.audience
    name = shared.seats[viewer.seat].name if viewer.seat else None
    return KeyInfo(shared.name, role, viewer.seat, name)


@route("GET", "/api/tables/{table}/links")
async def links(request: Request) -> object:
    room, admitted = await _admit(request)
    is_gm = Viewer.at(room.table, admitted.seat).audience is Audience.GM
    require(is_gm, "Only the GM can see the table's links.", "forbidden")
    settings = request.app.state.settings
    origin = settings.public_url or request.query_params.get("origin") or str(request.base_url)
    origin = origin.rstrip("/")
    require(is_origin(origin), "The “origin” needs to be like https://example.org.", "invalid")
    if not settings.public_url and _is_local(origin):
        origin = lan_url(settings) or origin
    invite, watch = (f"{origin}/t/{room.id}#{key}" for key in (room.keys.invite, room.keys.watch))
    qr = segno.make(invite).svg_data_uri(light="#fff", omitsize=True)
    return Links(origin, _is_local(origin), invite, watch, qr)


def _is_local(origin: str) -> bool:
    return is_loopback(urlsplit(origin).hostname or "")
