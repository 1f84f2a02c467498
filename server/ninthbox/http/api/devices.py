"""A seat's devices: listing them, adding one, naming one and removing one."""

from msgspec.structs import replace
from starlette.requests import Request

from ninthbox_rules.draft import Play
from ninthbox_rules.occasion import Occasion
from ninthbox_rules.play.access import add_device, keep_devices, manages, remove_device
from ninthbox_rules.refusal import require
from ninthbox_rules.state import Table

from ...access.keys import Keys, digest, public_id, with_id
from ...access.rate_limits import READS
from ...protocol import DeviceName, Devices, DeviceView, NewDevice, Reissued, RequestView
from .links import link_to, origin_of
from .retries import admit_unless_done, seed_of
from .routing import admit, body_of, route, seat_of, spend, spend_move

GONE = "That device has already been removed."


@route("GET", "/api/tables/{table}/devices")
async def list_devices(request: Request) -> object:
    room, admitted = await admit(request)
    keys, asker = room.keys, room.table.seats[seat_of(admitted)]
    spend(request, READS)
    devices = []
    for shown, seat in keys.seats.items():
        if manages(asker, seat):
            device, is_this = keys.device(shown), shown == admitted.digest
            devices.append(DeviceView(public_id(shown), seat, device.name, device.added, is_this))
    requests = [
        RequestView(public_id(shown), asked.seat, asked.device, asked.code, asked.at)
        for shown, asked in keys.requests.items()
        if manages(asker, asked.seat)
    ]
    return Devices(sorted(devices, key=lambda device: device.added), requests)


@route("POST", "/api/tables/{table}/seats/{seat}/devices", 201)
async def add(request: Request) -> object:
    room, admitted = await admit(request)
    by, seat = spend_move(request, admitted), request.path_params["seat"]
    name, origin = (await body_of(request, NewDevice))["name"], origin_of(request)
    seed = seed_of(request, name)

    def decide(table: Table, occasion: Occasion) -> Play:
        return add_device(table, by, seat, len(room.keys.of_seat(seat)), occasion)

    def rekey(keys: Keys, play: Play) -> Keys:
        return keys.with_device(digest(seed.key()), seat, admitted.issues(play, seat, name))

    await room.move(admitted, seed.command, "device.add", decide, rekey)
    return Reissued(seed.key(), link_to(origin, room.id, seed.key()))


@route("POST", "/api/tables/{table}/key")
async def name_device(request: Request) -> object:
    room, admitted = await admit(request)
    seat, name = spend_move(request, admitted), (await body_of(request, DeviceName))["name"]

    def decide(table: Table, occasion: Occasion) -> Play:
        require(not room.keys.device(admitted.digest).name, "This key already has its device.")
        return keep_devices(table, seat, seat, occasion)

    def rekey(keys: Keys, play: Play) -> Keys:
        device = keys.device(admitted.digest)
        named = replace(device, name=name, added=device.added or play.occasion.at)
        return keys.with_device(admitted.digest, seat, named)

    await room.move(admitted, seed_of(request, name).command, "device.name", decide, rekey)
    return {"ok": True}


@route("DELETE", "/api/tables/{table}/devices/{device}")
async def remove(request: Request) -> object:
    seed, device = seed_of(request), request.path_params["device"]
    if not (found := await admit_unless_done(request, seed)):
        return {"ok": True}
    room, admitted = found
    by = spend_move(request, admitted)

    def decide(table: Table, occasion: Occasion) -> Play:
        seat = room.keys.seats[with_id(room.keys.seats, device, GONE)]
        return remove_device(table, by, seat, len(room.keys.of_seat(seat)), occasion)

    def rekey(keys: Keys, play: Play) -> Keys:
        return keys.without({with_id(keys.seats, device, GONE)})

    await room.move(admitted, seed.command, "device.remove", decide, rekey)
    return {"ok": True}
