from pathlib import Path

FERRY = (Path(__file__).parents[2] / "docs/night-ferry.toml").read_text(encoding="utf-8")
HAUNTED = FERRY.replace("Called =", '"Hanté" =')


def upload(table, who, content, **query):
    return table.request("POST", "rules.toml", who, content=content, params=query)


def test_a_gm_uploads_a_ruleset_and_consents_to_what_it_does_to_sheets(table):
    gm = table.connect("gm")
    gm.does("character.create", name="Marlow")
    gm.does("character.rate", character=gm.character("Marlow")["id"], action="skulk", rating=1)
    content = HAUNTED.encode("utf-8-sig")
    assert "would change the sheets" in upload(table, "gm", content).json()["message"]
    assert upload(table, "gm", content, confirm="true").json() == {"ok": True}
    gm.until(lambda: "Hanté" in gm.view["rules"]["trauma"]["names"])


def test_nobody_else_uploads_a_ruleset(table):
    table.seat("Ana")
    for who in ("Ana", "watch", "invite"):
        assert upload(table, who, FERRY.encode()).status_code == 403


def test_names_that_come_over_http_hold_no_control_codes(any_server, table_on):
    table = table_on(any_server, name="Salt\x1b\nJackals")
    table.seat("A\u202ena")
    found = table.get("key", "A\u202ena")
    assert (found["table_name"], found["seat_name"]) == ("Salt Jackals", "Ana")
