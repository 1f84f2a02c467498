"""Coming back on another device: asking, being let in, and what the new key may read."""

import json

import msgspec
import pytest

from ninthbox.access.keys import Device, Keys, digest
from ninthbox.access.rate_limits import SOCKETS_A_SEAT
from ninthbox_rules.play.access import DEVICES_A_SEAT, REQUESTS_A_SEAT
from ninthbox_rules.view import WHOLE, Reach
from tests.hosting.campaign import export, ninthbox
from tests.hosting.client import Refused
from tests.hosting.process import eventually
from tests.hosting.server import Server


def asks(table, seat, who, server=None):
    made = table.request("POST", f"seats/{seat}/requests", "invite", server, json={"name": who})
    table.keys[who] = made.raise_for_status().json()["key"]
    return table.get("key", who)["waiting"]["code"]


def answers(table, by, code, method="POST"):
    (asked,) = (each for each in table.get("devices", by)["requests"] if each["code"] == code)
    table.request(method, f"requests/{asked['id']}", by).raise_for_status()


def by_request(table, by, seat, who):
    answers(table, by, asks(table, seat, who))


def by_route(route):
    def issue(table, by, seat, who):
        made = table.request("POST", f"seats/{seat}/{route}", by, json={})
        table.keys[who] = made.raise_for_status().json()["key"]

    return issue


EVERY_WAY_IN = pytest.mark.parametrize(
    "lets_in",
    [by_request, by_route("devices"), by_route("key")],
    ids=["asked", "added", "reissued"],
)


def all_that_is_read(table, who):
    client = table.connect(who)
    return {
        "snapshot": client.lines,
        "history": table.history(who),
        "search": table.history(who, words="whispers"),
        "replay": table.get("replay", who, at=2**52),
        "steps": table.get("replay", who, at=0, steps=100),
    }


def reads(table, who, words):
    (found,) = {words in json.dumps(each) for each in all_that_is_read(table, who).values()}
    return found


@pytest.fixture
def whisperers(table):
    gm, ana, bo = (table.connect(who) for who in ("gm", "Ana", "Bo"))
    ana.does("chat.say", text="Rob the GM", to=bo.seat)
    ana.does("chat.say", text="I am the traitor", to=gm.seat)
    return gm, ana, bo


def test_the_invite_lists_the_seats_and_their_characters(table):
    table.connect("Ana").does("character.create", name="Marlow")
    seats = table.get("seats", "invite")["seats"]
    listed = [(seat["name"], seat["role"], seat["characters"]) for seat in seats]
    assert listed == [("GM", "gm", []), ("Ana", "player", ["Marlow"])]


def test_a_request_waits_through_a_restart_and_opens_nothing_until_it_is_approved(server, table_on):
    table = table_on(server)
    seat = table.seat("Ana")
    code = asks(table, seat, "phone")
    server.crash_and_restart()
    assert table.request("GET", "history", "phone").status_code == 403
    with pytest.raises(Refused):
        table.connect("phone")
    answers(table, "gm", code)
    server.crash_and_restart()
    assert table.connect("phone").seat == seat
    table.connect("Ana").hears("The GM lets Ana in on another device.")


def test_those_seated_on_any_node_hear_of_a_request_and_only_two_can_answer(table, node):
    ana, watcher = table.connect("Ana", node), table.connect("watch", node)
    table.seat("Bo")
    ana.hears("Bo takes a seat")
    ana.received.clear()
    asks(table, ana.seat, "phone")
    ana.until(lambda: ("keys", {}) in ana.received)
    (asked,) = table.request("GET", "devices", "Ana", node).json()["requests"]
    assert table.get("devices", "Bo")["requests"] == []
    for who in ("Bo", "phone", "invite", "watch"):
        assert table.request("POST", f"requests/{asked['id']}", who).status_code == 403
    table.request("POST", f"requests/{asked['id']}", "Ana", node).raise_for_status()
    eventually(lambda: table.get("key", "phone")["seat"] == ana.seat)
    assert table.request("DELETE", f"requests/{asked['id']}", "gm").json()["code"] == "stale"
    assert "keys" not in dict(watcher.received)


@pytest.mark.parametrize("ending", ["declined", "invite renewed", "seat removed"])
def test_a_request_that_is_not_approved_leaves_a_dead_key(table, ending):
    seat = table.seat("Ana")
    code = asks(table, seat, "phone")
    if ending == "declined":
        answers(table, "gm", code, "DELETE")
    elif ending == "invite renewed":
        table.request("POST", "links/invite", "gm")
    else:
        table.connect("gm").does("seat.remove", seat=seat)
    assert table.request("GET", "key", "phone").status_code == 401
    assert table.get("devices", "gm")["requests"] == []


def test_an_invite_cannot_keep_adding_requests_to_the_store(server, table_on):
    table = table_on(server)
    seat = table.seat("Ana")
    codes = {asks(table, seat, f"phone {number}") for number in range(REQUESTS_A_SEAT)}
    assert len(codes) == REQUESTS_A_SEAT
    before = export(table)
    for who in ("invite", "phone 0") * 5:
        assert table.request("POST", f"seats/{seat}/requests", who, json={}).status_code == 409
        assert table.request("POST", "seats/none/requests", who, json={}).status_code == 409
    assert export(table) == before
    answers(table, "Ana", codes.pop(), "DELETE")
    asks(table, seat, "tablet")


def test_devices_are_listed_and_removed_one_by_one(table, node):
    seat = table.seat("Ana")
    table.seat("Bo")
    table.request("POST", "key", "Ana", json={"name": "laptop"}).raise_for_status()
    by_request(table, "Ana", seat, "phone")
    laptop, phone = table.connect("Ana", node), table.connect("phone", node)
    devices = table.get("devices", "Ana")["devices"]
    assert [(each["name"], each["this"]) for each in devices] == [
        ("laptop", True),
        ("phone", False),
    ]
    first, second = (f"devices/{each['id']}" for each in devices)
    assert table.request("DELETE", second, "Bo").status_code == 403
    table.request("DELETE", second, "Ana").raise_for_status()
    phone.until(lambda: phone.dropped)
    laptop.does("chat.say", text="Still here")
    assert "only device" in table.request("DELETE", first, "Ana").json()["message"]
    table.request("DELETE", first, "gm").raise_for_status()
    laptop.until(lambda: laptop.dropped)


def test_a_seat_has_only_so_many_devices_and_a_reissue_leaves_one(table):
    seat = table.seat("Ana")
    for number in range(1, DEVICES_A_SEAT):
        by_route("devices")(table, "Ana", seat, number)
    refusal = table.request("POST", f"seats/{seat}/devices", "Ana", json={}).json()
    assert "Remove one first" in refusal["message"]
    by_route("key")(table, "gm", seat, "new")
    assert len(table.get("devices", "new")["devices"]) == 1


def test_more_devices_bring_a_seat_no_more_sockets(table):
    by_request(table, "gm", table.seat("Ana"), "phone")
    for _ in range(SOCKETS_A_SEAT):
        table.connect("Ana")
    with pytest.raises(Refused, match="already open"):
        table.connect("phone")


@EVERY_WAY_IN
def test_a_key_from_the_gm_reads_no_earlier_whisper_with_another_player(table, whisperers, lets_in):
    _, ana, bo = whisperers
    secret = bo.hears("Rob the GM")
    lets_in(table, "gm", ana.seat, "new")
    assert not reads(table, "new", "Rob the GM")
    assert reads(table, "new", "I am the traitor")
    assert secret["at"] not in table.get("marks", "new")["marks"]
    assert table.get("replay", "new", at=secret["at"])["at"] < secret["at"]
    new = table.connect("new")
    bo.does("chat.say", text="Welcome back", to=ana.seat)
    new.hears("Welcome back")
    assert reads(table, "new", "Welcome back")


@EVERY_WAY_IN
def test_nor_does_it_gain_them_as_a_gm_or_through_more_keys(table, whisperers, lets_in):
    gm, ana, bo = whisperers
    secret = bo.hears("Rob the GM")
    by_request(table, "gm", ana.seat, "new")
    gm.does("seat.role", seat=ana.seat, role="gm")
    assert table.connect("new").send("line.strike", line=secret["id"], at=secret["at"]) == {
        "ok": False,
        "code": "stale",
        "message": "That line is not in the story.",
    }
    removing = table.connect("new").send("whisper.remove", line=secret["id"], at=secret["at"])
    assert removing["code"] == "stale"
    assert b"I am the traitor" in export(table, "new")
    assert b"Rob the GM" not in export(table, "new")
    lets_in(table, "new", bo.seat, "as Bo")
    lets_in(table, "new", ana.seat, "further")
    for who in ("as Bo", "further"):
        assert not reads(table, who, "Rob the GM")


def test_a_co_gm_reads_no_whisper_with_the_other_gm_through_a_key(table, whisperers):
    gm, ana, bo = whisperers
    gm.does("seat.role", seat=bo.seat, role="gm")
    by_request(table, "Bo", ana.seat, "new")
    assert not reads(table, "new", "I am the traitor")


@pytest.mark.parametrize("lets_in", [by_request, by_route("devices")], ids=["asked", "added"])
def test_a_key_from_the_seats_own_device_reads_all_that_it_does(table, whisperers, lets_in):
    lets_in(table, "Ana", whisperers[1].seat, "phone")
    assert reads(table, "phone", "Rob the GM")


def test_keys_stored_before_there_were_devices_read_every_whisper():
    stored = {"invite": None, "watch": None, "seats": {digest("key"): "ana"}}
    admitted = msgspec.convert(stored, Keys).admit(digest("key"))
    assert (admitted.seat, admitted.reach) == ("ana", WHOLE)


def test_requests_and_what_a_key_may_read_outlive_a_backup(tmp_path, table_on):
    with Server(tmp_path) as server:
        table = table_on(server)
        seat = table.seat("Ana")
        table.connect("Bo").does("chat.say", text="Rob the GM", to=seat)
        by_request(table, "gm", seat, "phone")
        code = asks(table, seat, "tablet")
        for command in (["backup"], ["restore", "--replace"]):
            assert ninthbox(server, *command, tmp_path / "backup").returncode == 0
        server.crash_and_restart()
        answers(table, "Ana", code)
        assert reads(table, "tablet", "Rob the GM")
        assert not reads(table, "phone", "Rob the GM")


def test_a_seat_and_its_character_are_made_together_or_not_at_all(table):
    gm = table.connect("gm")
    gm.does("safety.pause")
    long = table.request("POST", "seats", "invite", json={"name": "Ana", "character": "M" * 121})
    assert long.status_code == 400
    made = table.request("POST", "seats", "invite", json={"name": "Ana", "character": "Marlow"})
    gm.hears("Marlow joins the crew.")
    assert gm.character("Marlow")["seat"] == made.json()["seat"]
    assert len(gm.view["seats"]) == 2


def test_a_release_that_knows_no_limits_on_keys_cannot_lift_one():
    keys = Keys(None, None).with_seat("own", "ana")
    keys = keys.with_device(digest("issued"), "ana", Device(reach=Reach(since=5)))
    stored = msgspec.to_builtins(keys)
    rewritten = {part: stored[part] for part in ("invite", "watch", "seats")}
    assert msgspec.convert(rewritten, Keys).of_seat("ana") == [digest("own")]
    assert keys.admit(digest("issued")).reach.since == 5
