"""What every route shares: reading a request, and answering it."""

from collections.abc import Awaitable, Callable
from typing import Any

import msgspec
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from ninthbox_rules.arguments import decode
from ninthbox_rules.refusal import Refusal, require
from ninthbox_rules.view import Viewer

from ..errors import as_refusal
from ..keys import NoEntry, Pass
from ..record import encode
from ..room import Room
from ..sockets import MESSAGE_BYTES
from ..tables import Tables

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
                answer = await handler(request)
                return answer if isinstance(answer, Response) else json_response(answer, status)
            except Exception as error:
                refusal = as_refusal(error)
                failure = refusal.status if isinstance(refusal, NoEntry) else STATUS[refusal.code]
                return json_response({"code": refusal.code, "message": refusal.message}, failure)

        ROUTES.append(Route(path, endpoint, methods=[method]))
        return handler

    return register


def tables_of(request: Request) -> Tables:
    tables: Tables = request.app.state.tables
    return tables


async def body_of(request: Request, shape: type[msgspec.Struct]) -> dict[str, Any]:
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            require(len(body) <= MESSAGE_BYTES, TOO_LARGE, "invalid")
        return decode(msgspec.json.decode(body), shape)
    except (ValueError, RecursionError, ClientDisconnect):
        raise Refusal("invalid", "The request's body needs to be JSON, in UTF-8.") from None


def query_of(request: Request, shape: type[msgspec.Struct]) -> dict[str, Any]:
    return decode(dict(request.query_params), shape, strict=False)


def key_of(request: Request) -> str:
    return request.headers.get("Authorization", "").partition(" ")[2]


async def admit(request: Request) -> tuple[Room, Pass]:
    return await tables_of(request).admit(request.path_params["table"], key_of(request))


async def admit_reader(request: Request) -> tuple[Room, Viewer]:
    room, admitted = await admit(request)
    require(admitted.kind != "invite", "An invite key only makes a seat.", "forbidden")
    return room, Viewer.at(room.table, admitted.seat)
