"""Changing who may come in, and as what."""

import json
from contextlib import suppress

import pytest
from websockets import ConnectionClosed
from websockets.sync.client import connect

from ninthbox.history.entries import SNAPSHOT_EVERY
from ninthbox.http import pages
from ninthbox.http.api import ROUTES
from tests.hosting.client import Refused
from tests.hosting.process import PATIENCE
from tests.hosting.server import Server

TRANSPORTS = ("websocket", "polling")
PATH_VALUES = [{"link": "invite", "kind": "md"}, {"link": "watch", "kind": "html"}]
THINGS = ("character", "device", "request")
QUERIES = {"replay": {"at": 0}, "versions": {"path": "crew_details/lair"}}
LOOKING_BACK = ("history", "sessions", "marks", "replay", "recap.md", "recap.html", "dice")
READING = {("GET", path) for path in ("key", "rules.toml", "characters/any/export", *LOOKING_BACK)}
SEATED = {("GET", "links"), ("POST", "characters/import"), ("GET", "devices"), ("POST", "key")}
SEATED |= {("POST", "seats/_/devices"), ("DELETE", "devices/any")}
SEATED |= {("POST", "requests/any"), ("DELETE", "requests/any"), ("GET", "versions")}


def table_routes(seat):
    """Every route at a table, so that a new one is held to the same rules."""
    for route in ROUTES:
        if route.path.startswith("/api/tables/{table}"):
            (method,) = route.methods - {"HEAD"}
            path = route.path.removeprefix("/api/tables/{table}").lstrip("/")
            for each in {
                path.format(seat=seat, **dict.fromkeys(THINGS, "any"), **values)
                for values in PATH_VALUES
            }:
                yield method, each


def statuses(table, who, seat="any", server=None):
    return {
        (method, path): table.request(
            method, path, who, server, json={"name": "Eve"}, params=QUERIES.get(path)
        ).status_code
        for method, path in table_routes(seat)
    }


def assert_shut_out(table, who, clients, server=None, status=401):
    for client in clients:
        client.until(lambda client=client: client.dropped)
    assert set(statuses(table, who, server=server).values()) == {status}
    with pytest.raises(Refused) as refused:
        table.connect(who, server)
    assert refused.value.code == "forbidden"


def test_a_removed_seat_is_shut_out_and_leaves_its_character(table, node):
    tabs = [table.connect("Ana", node, transport=each) for each in TRANSPORTS]
    tabs[0].does("character.create", name="Marlow")
    gm, bo = table.connect("gm"), table.connect("Bo", node)
    gm.does("seat.remove", seat=tabs[0].seat)
    assert_shut_out(table, "Ana", tabs, node)
    bo.hears("Ana is no longer")
    assert bo.character("Marlow")["seat"] == gm.seat
    bo.until(lambda: bo.presence and tabs[0].seat not in bo.presence["seats"])


def test_a_reissued_key_replaces_the_old_one(table, node):
    tabs = [table.connect("Ana", node, transport=each) for each in TRANSPORTS]
    answer = table.request("POST", f"seats/{tabs[0].seat}/key", "gm")
    assert answer.status_code == 201
    assert_shut_out(table, "Ana", tabs, node)
    table.keys["Ana"] = answer.json()["key"]
    assert answer.json()["link"]["url"].endswith(f"/t/{table.id}#{table.keys['Ana']}")
    assert table.connect("Ana", node).seat == tabs[0].seat


@pytest.mark.parametrize("method", ["POST", "DELETE"], ids=["renewed", "closed"])
def test_an_old_watch_link_is_shut_out(table, node, method):
    crowd = [table.connect("watch", node, transport=each) for each in TRANSPORTS]
    ana = table.connect("Ana", node)
    key = table.request(method, "links/watch", "gm").raise_for_status().json()["key"]
    assert_shut_out(table, "watch", crowd, node)
    ana.hears("watch link")
    shown = table.request("GET", "links", "gm").json()["watch"]
    if method == "DELETE":
        assert key is shown is None
        key = table.request("POST", "links/watch", "gm").json()["key"]
    else:
        assert shown["url"].endswith(f"#{key}")
    table.keys["watch"] = key
    assert table.connect("watch", node).view["you"]["role"] == "spectator"


@pytest.mark.parametrize("method", ["POST", "DELETE"], ids=["renewed", "closed"])
def test_an_old_invite_link_makes_no_seat_and_its_guests_stay(table, node, method):
    ana = table.connect("Ana", node)
    table.request(method, "links/invite", "gm").raise_for_status()
    assert table.request("POST", "seats", "invite", node, json={"name": "Eve"}).status_code == 401
    ana.hears("invite link")
    assert set(statuses(table, "invite", server=node).values()) == {401}
    table.keys["invite"] = table.request("POST", "links/invite", "gm").json()["key"]
    table.connect("Bo", node)
    ana.hears("Bo takes a seat")


def test_old_keys_stay_out_after_a_restart(server, table_on):
    table = table_on(server)
    clients = {who: table.connect(who) for who in ("Ana", "Bo", "watch", "gm")}
    clients["gm"].does("seat.remove", seat=clients["Ana"].seat)
    table.request("POST", f"seats/{clients['Bo'].seat}/key", "gm").raise_for_status()
    for link in ("invite", "watch"):
        table.request("DELETE", f"links/{link}", "gm").raise_for_status()
    for who in ("Ana", "Bo", "watch"):
        assert_shut_out(table, who, [clients[who]])
    server.crash_and_restart()
    for who in ("Ana", "Bo", "watch", "invite", None):
        assert set(statuses(table, who).values()) == {401}


def test_the_server_hangs_up_on_a_client_that_does_not_take_the_hint(table):
    seat, gm = table.seat("Ana"), table.connect("gm")
    url = f"ws://127.0.0.1:{table.server.port}/socket.io/?EIO=4&transport=websocket"
    with connect(url, proxy=None) as line:
        line.send("40" + json.dumps({"table": table.id, "key": table.keys["Ana"]}))
        while "snapshot" not in line.recv(PATIENCE):
            pass
        gm.does("seat.remove", seat=seat)
        with suppress(ConnectionClosed):
            line.send("42" + json.dumps(["command", {"id": "1", "name": "safety.pause"}]))
            while line.recv(PATIENCE / 4):
                pass
    gm.does("phase.set", phase="job")


def test_a_gm_may_reissue_their_own_key_and_leave_the_table_to_a_co_gm(table):
    gm, ana = table.connect("gm"), table.connect("Ana")
    key = table.request("POST", f"seats/{gm.seat}/key", "gm").json()["key"]
    assert_shut_out(table, "gm", [gm])
    table.keys["gm"] = key
    gm = table.connect("gm")
    assert gm.send("seat.remove", seat=gm.seat)["code"] == "refused"
    gm.does("seat.role", seat=ana.seat, role="gm")
    gm.socket.emit("command", {"id": "1", "name": "seat.remove", "args": {"seat": gm.seat}})
    assert_shut_out(table, "gm", [gm])
    ana.does("phase.set", phase="job")


def test_a_co_gm_has_the_gms_view_for_as_long_as_they_are_one(table, node):
    gm, ana = table.connect("gm"), table.connect("Ana", node)
    gm.does("clock.create", name="Betrayal", size=4, visibility="secret")
    gm.does("note.add", title="Betrayal", secret=True)
    for role in ("gm", "player"):
        gm.does("seat.role", seat=ana.seat, role=role)
        ana.until(lambda role=role: ana.view["you"]["role"] == role)
        fresh = table.connect("Ana")
        assert (ana.view, ana.lines) == (fresh.view, fresh.lines)
        seen = [ana.view["clocks"], ana.view["notes"], ana.lines, table.history("Ana", node)]
        assert {"Betrayal" in json.dumps(each) for each in seen} == {role == "gm"}
        assert bool(table.request("GET", "links", "Ana", node).json()["invite"]) == (role == "gm")
        assert table.request("POST", "links/watch", "Ana", node).is_success == (role == "gm")
        assert ana.send("crew.set", funds=1)["ok"] == (role == "gm")


@pytest.mark.parametrize(
    ("who", "allowed"),
    [
        ("Ana", {*READING, *SEATED}),
        ("watch", READING),
        (
            "invite",
            {("GET", "key"), ("GET", "seats"), ("POST", "seats"), ("POST", "seats/_/requests")},
        ),
    ],
)
def test_every_other_route_is_for_the_gm(table, who, allowed):
    seat = table.seat("Ana")
    links, story = table.request("GET", "links", "gm").json(), table.history("gm")
    for (method, path), status in statuses(table, who, seat).items():
        # These name nothing that exists and send no sheet, so they get in and are then refused.
        is_bare = path.startswith(("characters/", "devices/", "requests/"))
        passes = status in (400, 409) if is_bare else status < 300
        assert passes if (method, path.replace(seat, "_")) in allowed else status == 403, path
    assert table.request("GET", "links", "gm").json() == links
    news = [line["text"] for line in table.history("gm")[len(story) :]]
    assert news == (["Eve takes a seat."] if who == "invite" else [])


def test_a_watch_key_changes_nothing_on_any_route(server, table_on, stored_by):
    table = table_on(server)
    seat = table.seat("Ana")
    before = stored_by(server)
    answers = statuses(table, "watch", seat)
    assert {route for route, status in answers.items() if status != 403} == READING
    assert stored_by(server) == before
    # The only other routes that take a write make a new table, and need no key.
    elsewhere = [
        each for each in (*ROUTES, *pages.ROUTES) if "/api/tables/{table}" not in each.path
    ]
    writing = {each.path for each in elsewhere if {*getattr(each, "methods", ())} - {"GET", "HEAD"}}
    assert writing == {"/api/tables", "/api/tables/sample", "/api/tables/import"}


@pytest.mark.parametrize(
    ("path", "code"), [("links/seats", "invalid"), ("seats/unknown/key", "stale")]
)
def test_only_a_link_or_seat_that_exists_gets_a_new_key(table, path, code):
    assert table.request("POST", path, "gm").json()["code"] == code


def test_deleting_a_table_shuts_everyone_out(table, node, redis_server):
    clients = [
        table.connect(who, node, transport=way) for who in ("gm", "watch") for way in TRANSPORTS
    ]
    assert table.request("DELETE", "", "gm").json() == {"ok": True}
    for server in (table.server, node):
        assert_shut_out(table, "gm", clients, server, status=404)
    assert redis_server.does("KEYS", f"*{table.id}*") == []


def test_a_node_that_missed_a_demotion_does_not_delete_the_table(own_redis, tmp_path, table_on):
    with Server(tmp_path / "a", own_redis.url) as one, Server(tmp_path / "b", own_redis.url) as two:
        table = table_on(one)
        gm, seat = table.connect("gm"), table.seat("Ana")
        gm.does("seat.role", seat=seat, role="gm")
        table.connect("Ana", two)
        own_redis.does("ACL", "SETUSER", "default", "-subscribe")
        own_redis.does("CLIENT", "KILL", "TYPE", "pubsub")
        gm.does("seat.role", seat=seat, role="player")
        assert table.request("DELETE", "", "Ana", two).status_code == 403


def test_deleting_a_table_leaves_nothing_of_it_in_the_store(
    server, table_on, stored_by, redis_server
):
    table, other = table_on(server, name="Zanzibar"), table_on(server)
    gm, neighbour = table.connect("gm"), other.connect("gm")
    gm.does("note.add", title="Zanzibar", text="Zanzibar " * 2000, secret=True)
    for number in range(SNAPSHOT_EVERY):
        gm.does("chat.say", text=f"Zanzibar {number}")
        neighbour.does("chat.say", text=f"Elsewhere {number}")
    assert b"Zanzibar" in stored_by(server)
    table.request("DELETE", "", "gm").raise_for_status()
    if server.redis:
        assert redis_server.does("KEYS", f"*{table.id}*") == []
    else:
        stored = stored_by(server).lower()
        assert (stored.count(b"zanzibar"), stored.count(table.id.encode())) == (0, 0)
    assert_shut_out(table, "gm", [gm], status=404)
    neighbour.does("phase.set", phase="job")
    assert other.history("gm") == neighbour.lines
