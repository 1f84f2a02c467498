"""An HTTP move that is sent again with its Idempotency-Key happens once, and answers the same."""

import secrets

import pytest

from ninthbox_rules.play.access import REQUESTS_A_SEAT
from tests.hosting.table import request
from tests.rules.foundry_files import character, saved


def once():
    return {"Idempotency-Key": f'"{secrets.token_hex(16)}"'}


@pytest.mark.parametrize(
    ("method", "path", "who"),
    [
        ("POST", "seats", "invite"),
        ("POST", "links/invite", "gm"),
        ("POST", "seats/{ana}/devices", "gm"),
        ("DELETE", "links/watch", "gm"),
        ("POST", "seats/{ana}/key", "gm"),
        # This one closes the key that it is sent with.
        ("POST", "seats/{gm}/key", "gm"),
    ],
)
def test_a_retry_on_any_node_gets_the_first_answer(table, node, method, path, who):
    ana, bo = table.seat("Ana"), table.connect("Bo")
    path, story = path.format(ana=ana, gm=bo.named("seats", "GM")["id"]), table.history("Bo")
    details = {"headers": once(), "json": {"name": "Cy"}, "params": {"origin": "https://a.test"}}
    first = table.request(method, path, who, **details).raise_for_status()
    again = table.request(method, path, who, node, **details)
    assert (again.status_code, again.json()) == (first.status_code, first.json())
    assert len(table.history("Bo", node)) == len(story) + 1


@pytest.mark.parametrize("path", ["/api/tables", "/api/tables/sample"])
def test_a_retry_makes_no_second_table_even_after_a_restart(server, stored_by, path):
    details = {"headers": once(), "json": {"name": "Eels"}}
    made = request(server, "POST", path, **details).json()
    opened = f"/api/tables/{made['table']}/key"
    gm = request(server, "GET", opened, made["keys"]["gm"]).json()
    server.crash_and_restart()
    assert request(server, "POST", path, **details).json() == made
    assert request(server, "GET", opened, made["keys"]["gm"]).json() == gm
    for secret in (made["keys"]["gm"], details["headers"]["Idempotency-Key"].strip('"')):
        assert secret.encode() not in stored_by(server)


def test_a_seat_is_found_again_after_its_invite_was_renewed(table):
    details = {"headers": once(), "json": {"name": "Ana"}}
    made = table.request("POST", "seats", "invite", **details).json()
    table.request("POST", "links/invite", "gm").raise_for_status()
    assert table.request("POST", "seats", "invite", **details).json() == made
    details["headers"] = once()
    assert table.request("POST", "seats", "invite", **details).status_code == 401


def test_a_character_is_imported_once_though_the_table_has_moved_on(any_server, table_on, node):
    table = table_on(any_server, game="forged")
    ana = table.connect("Ana")
    details = {"headers": once(), "content": saved(character() | {"img": "odile.png"})}
    first = table.request("POST", "characters/import", "Ana", **details).json()
    assert first["skipped"]
    assert table.request("POST", "characters/import", "Ana", node, **details).json() == first
    ana.does("safety.pause")
    assert table.request("POST", "characters/import", "Ana", node, **details).json() == first
    assert list(ana.view["characters"]) == [first["character"]]


def test_a_request_for_a_seat_is_made_once_and_approved_once(table, node):
    path, asking, approving = f"seats/{table.seat('Ana')}/requests", once(), once()
    made = table.request("POST", path, "invite", headers=asking, json={}).json()
    for _ in range(REQUESTS_A_SEAT - 1):
        table.request("POST", path, "invite", json={}).raise_for_status()
    assert table.request("POST", path, "invite", node, headers=asking, json={}).json() == made
    first = table.get("devices", "gm")["requests"][0]["id"]
    for server in (table.server, node):
        assert table.request(
            "POST", f"requests/{first}", "gm", server, headers=approving
        ).is_success
    assert table.request("GET", "key", made["key"], node).json()["seat_name"] == "Ana"


def test_another_request_with_the_same_header_is_another_move(table):
    header = once()
    answers = [
        table.request("POST", "seats", "invite", headers=header, json={"name": name}).json()
        for name in ("Ana", "Bo")
    ]
    answers.append(table.request("POST", "links/watch", "gm", headers=header).json())
    assert len({answer["key"] for answer in answers}) == 3


def test_a_header_that_could_be_guessed_is_refused(table):
    answer = table.request("POST", "links/invite", "gm", headers={"Idempotency-Key": "1"})
    assert answer.status_code == 400
    assert "22 to 255 random characters" in answer.json()["message"]
