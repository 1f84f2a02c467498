import socket

import pytest

from ninthbox_rules import limits
from tests.hosting.client import Client
from tests.hosting.server import Server
from tests.hosting.table import request


def failure(response):
    assert response.json().keys() == {"code", "message"}
    assert response.json()["message"].endswith(".")
    return response.status_code, response.json()["code"]


def test_a_healthy_server_says_so(server):
    assert request(server, "GET", "/healthz").status_code == 200


def test_a_new_table_has_three_long_keys(any_server):
    response = request(any_server, "POST", "/api/tables", json={"name": "Crows"})
    assert response.status_code == 201
    assert response.headers["Cache-Control"] == "no-store"
    keys = response.json()["keys"]
    assert keys.keys() == {"gm", "invite", "watch"}
    assert len(set(keys.values())) == 3
    assert all(len(key) * 6 >= 128 for key in keys.values())


def test_the_sample_job_comes_with_a_player_in_mid_heist(any_server):
    made = request(any_server, "POST", "/api/tables/sample").json()
    player = Client(any_server.url, {"table": made["table"], "key": made["keys"]["player"]})
    player.close()
    assert (player.view["phase"], player.view["you"]["role"]) == ("job", "player")
    assert player.view["characters"] and player.lines


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"[]",
        b"{}",
        b'{"name": "  "}',
        b'{"name": 7}',
        b'{"name": NaN}',
        b'{"name": "\\ud83c"}',
        b'{"name": "\xff"}',
        b'{"name": "Crows", "game": "chess"}',
        pytest.param(b'{"name": "%s"}' % (b"x" * (limits.NAME_LENGTH + 1)), id="long name"),
        pytest.param(b"[" * 100_000, id="deep"),
        pytest.param(b'{"name": "Crows"}' + b" " * 300_000, id="large"),
    ],
)
def test_a_malformed_table_is_invalid(any_server, body):
    assert failure(request(any_server, "POST", "/api/tables", content=body)) == (400, "invalid")


def test_someone_who_hangs_up_in_mid_request_is_no_fault_of_the_server(any_server):
    with socket.create_connection(("127.0.0.1", any_server.port)) as line:
        line.sendall(b"POST /api/tables HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{")
    for _ in range(3):
        request(any_server, "GET", "/healthz")
    assert "Traceback" not in any_server.log


def test_the_invite_key_makes_a_seat_with_a_key_of_its_own(table):
    gm = table.connect("gm")
    response = table.request("POST", "seats", "invite", json={"name": "Ana"})
    assert response.status_code == 201
    assert table.request("GET", "key", response.json()["key"]).json() == {
        "table_name": "The Salt Jackals",
        "role": "player",
        "seat": response.json()["seat"],
        "seat_name": "Ana",
    }
    gm.hears("Ana takes a seat.")


@pytest.mark.parametrize(
    ("who", "name", "expected"),
    [
        ("gm", "Ana", (403, "forbidden")),
        ("watch", "Ana", (403, "forbidden")),
        ("a wrong key", "Ana", (401, "forbidden")),
        (None, "Ana", (401, "forbidden")),
        ("invite", "", (400, "invalid")),
    ],
)
def test_no_other_request_makes_a_seat(table, who, name, expected):
    assert failure(table.request("POST", "seats", who, json={"name": name})) == expected
    assert len(table.connect("gm").view["seats"]) == 1


def test_a_full_table_turns_a_newcomer_away(table):
    for number in range(limits.SEATS - 1):
        table.seat(f"Player {number}")
    assert failure(table.request("POST", "seats", "invite", json={"name": "Z"})) == (409, "refused")


@pytest.mark.parametrize(
    ("who", "role"), [("gm", "gm"), ("watch", "spectator"), ("invite", "invite")]
)
def test_a_key_can_ask_what_it_opens(table, who, role):
    assert table.request("GET", "key", who).json()["role"] == role


def test_a_key_opens_no_other_table(table, table_on):
    other = table_on(table.server)
    assert failure(table.request("GET", "key", other.keys["gm"])) == (401, "forbidden")


@pytest.mark.parametrize("unknown", ["0123456789abcdef", "%7B%7D%00%ff", "x" * 999], ids=len)
def test_an_unknown_table_is_not_found(table, unknown):
    response = request(table.server, "GET", f"/api/tables/{unknown}/key", table.keys["gm"])
    assert failure(response) == (404, "forbidden")


def test_the_api_answers_an_unknown_method_or_path_in_json(any_server):
    assert failure(request(any_server, "GET", "/api/nothing")) == (404, "invalid")
    assert failure(request(any_server, "DELETE", "/api/tables")) == (405, "invalid")


def test_the_links_carry_their_keys_in_the_fragment(table):
    links = table.request("GET", "links", "gm").json()
    assert links["local_only"]
    for kind, who in [("own", "gm"), ("invite", "invite"), ("watch", "watch")]:
        assert links[kind]["url"] == f"{table.server.url}/t/{table.id}#{table.keys[who]}"
        assert links[kind]["qr"].startswith("data:image/svg+xml")


def test_a_player_sees_only_their_own_link_even_from_this_computer(table):
    table.seat("Ana")
    links = table.request("GET", "links", "Ana").json()
    assert links["own"]["url"].endswith(f"#{table.keys['Ana']}")
    assert links["invite"] is links["watch"] is None
    for who in ("watch", "invite"):
        assert failure(table.request("GET", "links", who)) == (403, "forbidden")


def test_the_links_use_the_address_that_the_gm_came_by(table):
    links = table.request("GET", "links", "gm", params={"origin": "https://heist.example/"}).json()
    assert links["invite"]["url"].startswith("https://heist.example/t/")
    assert not links["local_only"]


@pytest.mark.parametrize("origin", ["http://[", "heist", "http://" + "x" * 9000], ids=len)
def test_a_malformed_origin_is_invalid(table, origin):
    response = table.request("GET", "links", "gm", params={"origin": origin})
    assert failure(response) == (400, "invalid")


def test_a_public_url_makes_the_links_and_may_connect(tmp_path, table_on):
    with Server(tmp_path, arguments=["--public-url", "https://heist.example/"]) as server:
        table = table_on(server)
        assert table.request("GET", "links", "gm").json()["origin"] == "https://heist.example"
        table.connect("gm", websocket_extra_options={"origin": "https://heist.example"})
