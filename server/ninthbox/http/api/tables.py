"""Making a table, sitting down at it, and deleting it."""

from contextlib import suppress

from msgspec import UNSET
from starlette.requests import Request

from ninthbox_rules.play.seats import new_table, take_seat
from ninthbox_rules.refusal import require
from ninthbox_rules.sample import sample_job

from ...access.keys import Device
from ...games import DEFAULT_GAME, ruleset_of
from ...history.samples import SAMPLE
from ...live.tables import first_occasion
from ...protocol import KeyInfo, NewSeat, NewTable, SeatMade, Waiting
from ...store import Full
from .retries import admit_unless_done, seed_of
from .routing import admit, body_of, require_may_make_tables, route, tables_of


@route("GET", "/healthz")
async def health(request: Request) -> object:
    await tables_of(request).store.ping()
    return {"ok": True}


@route("GET", "/readyz")
async def readiness(request: Request) -> object:
    """For a load balancer, which has to keep a full store's tables readable and deletable."""
    with suppress(Full):
        await tables_of(request).store.ping()
    return {"ok": True}


@route("POST", "/api/tables", 201)
async def create_table(request: Request) -> object:
    require_may_make_tables(request)
    asked = await body_of(request, NewTable)
    first = new_table(asked["name"], ruleset_of(asked["game"]), first_occasion())
    return await tables_of(request).create(first, {"gm": first.seat.id}, seed_of(request, asked))


@route("POST", "/api/tables/sample", 201)
async def create_sample(request: Request) -> object:
    require_may_make_tables(request)
    first, player = sample_job(ruleset_of(DEFAULT_GAME), first_occasion())
    seats = {"gm": first.seat.id, "player": player.id}
    return await tables_of(request).create(first, seats, seed_of(request), SAMPLE)


@route("DELETE", "/api/tables/{table}")
async def delete_table(request: Request) -> object:
    room, admitted = await admit(request)
    await tables_of(request).delete(room, admitted)
    return {"ok": True}


@route("POST", "/api/tables/{table}/seats", 201)
async def create_seat(request: Request) -> object:
    asked = await body_of(request, NewSeat)
    seed = seed_of(request, asked)
    if found := await admit_unless_done(request, seed):
        room, admitted = found
        require(admitted.kind == "invite", "Taking a seat needs the invite link.", "forbidden")
        await room.move(
            admitted,
            seed.command,
            "seat.take",
            lambda table, occasion: take_seat(table, asked["name"], occasion, asked["character"]),
            lambda keys, play: keys.with_seat(
                seed.key(), play.seat.id, Device(asked["device"], play.occasion.at)
            ),
        )
    _, seated = await tables_of(request).admit(request.path_params["table"], seed.key())
    return SeatMade(seated.seat or "", seed.key())


@route("GET", "/api/tables/{table}/key")
async def describe_key(request: Request) -> object:
    room, admitted = await admit(request)
    viewer = admitted.viewer(room.table)
    shared = room.views.shared(viewer.audience)
    role = "invite" if admitted.kind == "invite" else viewer.audience
    name = shared.seats[viewer.seat].name if viewer.seat else None
    device, asked = room.keys.device(admitted.digest), room.keys.requests.get(admitted.digest)
    waiting = Waiting(shared.seats[asked.seat].name, asked.code) if asked else UNSET
    since = admitted.reach.since or UNSET
    return KeyInfo(shared.name, role, viewer.seat, name, device.name or UNSET, waiting, since)
