"""Links to a table: showing, renewing and closing them."""

from urllib.parse import urlsplit

import segno
from starlette.requests import Request

from ninthbox_rules.play.seats import change_link, reissue_link
from ninthbox_rules.refusal import require
from ninthbox_rules.view import Audience

from ...access.addresses import is_loopback, is_origin, lan_url
from ...protocol import Link, Links, Reissued
from .retries import admit_unless_done, seed_of
from .routing import admit, admit_reader, key_of, route


def origin_of(request: Request) -> str:
    settings = request.app.state.settings
    origin = settings.public_url or request.query_params.get("origin") or str(request.base_url)
    origin = origin.rstrip("/")
    require(is_origin(origin), "The “origin” needs to be like https://example.org.", "invalid")
    if not settings.public_url and _is_local(origin):
        origin = lan_url(settings) or origin
    return str(origin)


def _is_local(origin: str) -> bool:
    return is_loopback(urlsplit(origin).hostname or "")


def link_to(origin: str, table: str, key: str) -> Link:
    url = f"{origin}/t/{table}#{key}"
    # Trying all eight masks for the most even picture would take most of the request's time.
    return Link(url, segno.make(url, mask=2).svg_data_uri(light="#fff", omitsize=True))


@route("GET", "/api/tables/{table}/links")
async def links(request: Request) -> object:
    room, viewer = await admit_reader(request)
    require(viewer.seat, "Only those seated can see links to the table.", "forbidden")
    origin, is_gm = origin_of(request), viewer.audience is Audience.GM
    invite, watch = (
        link_to(origin, room.id, key) if key and is_gm else None
        for key in (room.keys.invite, room.keys.watch)
    )
    return Links(
        origin, _is_local(origin), link_to(origin, room.id, key_of(request)), invite, watch
    )


async def _change(request: Request, renewed: bool) -> object:
    room, admitted = await admit(request)
    link, seed = request.path_params["link"], seed_of(request)
    key = seed.key() if renewed else None
    await room.move(
        admitted,
        seed.command,
        "link.change",
        lambda table, occasion: change_link(table, admitted.seat, link, renewed, occasion),
        lambda keys, play: keys.with_link(link, key),
    )
    return {"key": key}


@route("POST", "/api/tables/{table}/links/{link}", 201)
async def renew(request: Request) -> object:
    return await _change(request, renewed=True)


@route("DELETE", "/api/tables/{table}/links/{link}")
async def close(request: Request) -> object:
    return await _change(request, renewed=False)


@route("POST", "/api/tables/{table}/seats/{seat}/key", 201)
async def reissue(request: Request) -> object:
    seat, seed, origin = request.path_params["seat"], seed_of(request), origin_of(request)
    if found := await admit_unless_done(request, seed):
        room, admitted = found
        await room.move(
            admitted,
            seed.command,
            "seat.reissue",
            lambda table, occasion: reissue_link(table, admitted.seat, seat, occasion),
            lambda keys, play: keys.with_seat(seed.key(), seat, admitted.issues(play, seat)),
        )
    return Reissued(seed.key(), link_to(origin, request.path_params["table"], seed.key()))
