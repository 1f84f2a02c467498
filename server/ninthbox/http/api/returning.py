"""Coming back on a device that has no key: asking for a seat, and being let in or turned away."""

from starlette.requests import Request

from ninthbox_rules.draft import Play
from ninthbox_rules.occasion import Occasion
from ninthbox_rules.play.access import add_device, ask_for_seat, keep_devices
from ninthbox_rules.refusal import require
from ninthbox_rules.state import Table
from ninthbox_rules.view import Audience

from ...access.keys import Keys, digest, with_id
from ...access.rate_limits import READS
from ...chance import CHANCE
from ...protocol import NewDevice, Roster, RosterSeat
from .retries import admit_unless_done, seed_of
from .routing import admit, body_of, route, spend, spend_move, tables_of

NEEDS_INVITE = "Asking for a seat needs the invite link."
GONE = "That request has already been answered."


@route("GET", "/api/tables/{table}/seats")
async def list_seats(request: Request) -> object:
    room, admitted = await admit(request)
    require(admitted.kind == "invite", NEEDS_INVITE, "forbidden")
    spend(request, READS)
    shared = room.views.shared(Audience.SPECTATOR)
    seats = {
        seat.id: RosterSeat(seat.id, seat.name, seat.role, [])
        for seat in sorted(shared.seats.values(), key=lambda seat: seat.order)
    }
    for character in shared.characters.values():
        seats[character.seat].characters.append(character.name)
    return Roster(list(seats.values()))


@route("POST", "/api/tables/{table}/seats/{seat}/requests", 201)
async def ask(request: Request) -> object:
    seat, name = request.path_params["seat"], (await body_of(request, NewDevice))["name"]
    seed = seed_of(request, name)
    if not (found := await admit_unless_done(request, seed)):
        return {"key": seed.key()}
    room, admitted = found
    require(admitted.kind == "invite", NEEDS_INVITE, "forbidden")
    spend(request, READS)

    def decide(table: Table, occasion: Occasion) -> Play:
        waiting = sum(each.seat == seat for each in room.keys.requests.values())
        return ask_for_seat(table, seat, waiting, occasion)

    def rekey(keys: Keys, play: Play) -> Keys:
        return keys.with_request(digest(seed.key()), seat, name, play.occasion.at)

    # A move's refusal is stored, which would let an invite add to the store without end.
    await room.catch_up()
    if not await tables_of(request).store.has_command(room.id, seed.command):
        decide(room.table, Occasion(CHANCE, room.head.seq, room.head.at))
    await room.move(admitted, seed.command, "request.make", decide, rekey)
    return {"key": seed.key()}


async def _answer(request: Request, let_in: bool) -> object:
    room, admitted = await admit(request)
    by, asked = spend_move(request, admitted), request.path_params["request"]

    def decide(table: Table, occasion: Occasion) -> Play:
        seat = room.keys.requests[with_id(room.keys.requests, asked, GONE)].seat
        if let_in:
            return add_device(table, by, seat, len(room.keys.of_seat(seat)), occasion)
        return keep_devices(table, by, seat, occasion)

    def rekey(keys: Keys, play: Play) -> Keys:
        shown = with_id(keys.requests, asked, GONE)
        waiting, rest = keys.requests[shown], keys.without({shown})
        device = admitted.issues(play, waiting.seat, waiting.device)
        return rest.with_device(shown, waiting.seat, device) if let_in else rest

    await room.move(admitted, seed_of(request).command, "request.answer", decide, rekey)
    return {"ok": True}


@route("POST", "/api/tables/{table}/requests/{request}")
async def approve(request: Request) -> object:
    return await _answer(request, let_in=True)


@route("DELETE", "/api/tables/{table}/requests/{request}")
async def decline(request: Request) -> object:
    return await _answer(request, let_in=False)
