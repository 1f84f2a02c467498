"""What every route shares: reading a request, and answering it."""

from collections.abc import Awaitable, Callable
from typing import Any

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from ninthbox_rules.arguments import decode
from ninthbox_rules.refusal import Refusal, require
from ninthbox_rules.view import Viewer

from ...access.budgets import PAYER
from ...access.keys import AccessDenied, Pass
from ...access.rate_limits import COMMANDS, NEW_TABLES, READS, Rate
from ...encoding import encode
from ...live.admission import Admission, address_of
from ...live.errors import as_refusal
from ...live.room import Room
from ...live.tables import Tables
from ...transport.sizes import MESSAGE_BYTES, TOO_DEEP, body_within, is_too_deep

STATUS = {
    "invalid": 400,
    "forbidden": 403,
    "refused": 409,
    "stale": 409,
    "rate_limited": 429,
    "unavailable": 503,
}
PRIVATE = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
ROUTES: list[Route] = []

Handler = Callable[[Request], Awaitable[object]]


def json_response(body: object, status: int) -> Response:
    return Response(encode(body), status, PRIVATE, "application/json")


def route(method: str, path: str, status: int = 200) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        async def endpoint(request: Request) -> Response:
            PAYER.set(address_of(request.scope))
            try:
                answer = await handler(request)
                return answer if isinstance(answer, Response) else json_response(answer, status)
            except Exception as error:
                refusal = as_refusal(error, request.path_params.get("table"))
                failure = (
                    refusal.status if isinstance(refusal, AccessDenied) else STATUS[refusal.code]
                )
                return json_response({"code": refusal.code, "message": refusal.message}, failure)

        ROUTES.append(Route(path, endpoint, methods=[method]))
        return handler

    return register


def tables_of(request: Request) -> Tables:
    tables: Tables = request.app.state.tables
    return tables


def admission_of(request: Request) -> Admission:
    admission: Admission = request.app.state.admission
    return admission


async def body_of(request: Request, shape: type[msgspec.Struct]) -> dict[str, Any]:
    try:
        given = msgspec.json.decode(await body_within(request, MESSAGE_BYTES))
    except RecursionError:
        raise Refusal("invalid", TOO_DEEP) from None
    except ValueError:
        raise Refusal("invalid", "The request's body needs to be JSON, in UTF-8.") from None
    require(not is_too_deep(given), TOO_DEEP, "invalid")
    return decode(given, shape)


def query_of(request: Request, shape: type[msgspec.Struct]) -> dict[str, Any]:
    return decode(dict(request.query_params), shape, strict=False)


def key_of(request: Request) -> str:
    return request.headers.get("Authorization", "").partition(" ")[2]


async def admit(request: Request) -> tuple[Room, Pass]:
    table, address = request.path_params["table"], address_of(request.scope)
    return await admission_of(request).admit(table, key_of(request), address)


def spend(request: Request, rate: Rate) -> None:
    admission_of(request).rate_limits.spend(rate, address_of(request.scope))


def seat_of(admitted: Pass) -> str:
    if admitted.seat is None:
        raise Refusal("forbidden", "Only someone with a seat can do that.")
    return admitted.seat


def spend_move(request: Request, admitted: Pass) -> str:
    """Count a move against its seat's commands, and return that seat."""
    seat = seat_of(admitted)
    admission_of(request).rate_limits.spend(COMMANDS, request.path_params["table"] + seat)
    return seat


def require_may_make_tables(request: Request) -> None:
    admission_of(request).require_our_page(request.headers)
    admission_of(request).require_password(key_of(request), address_of(request.scope))
    spend(request, NEW_TABLES)


async def admit_reader(request: Request) -> tuple[Room, Viewer]:
    room, admitted = await admit(request)
    require(admitted.kind != "invite", "An invite key only makes a seat.", "forbidden")
    spend(request, READS)
    return room, admitted.viewer(room.table)
