"""Campaigns from before names were kept free of control codes."""

import re
from contextlib import closing

import pytest

from ninthbox.access.keys import digest
from tests.hosting.campaign import export, imported, ninthbox, opened, sealed, values_in
from tests.hosting.server import Server


def spoilt(value):
    """A file's values, with a control code wherever they have a tilde."""
    if isinstance(value, dict):
        return {spoilt(key): spoilt(each) for key, each in value.items()}
    if isinstance(value, list):
        return [spoilt(each) for each in value]
    return value.replace("~", "\x1b") if isinstance(value, str) else value


@pytest.fixture
def played(table):
    gm = table.connect("gm")
    rules = table.request("GET", "rules.toml", "gm").text
    gm.does("rules.set", toml=rules.replace('"skulk"', '"sk~ulk"'))
    gm.does("character.create", name="Mar~low")
    marlow = {"character": gm.character("Mar~low")["id"]}
    gm.does("character.rate", **marlow, action="sk~ulk", rating=2)
    gm.does("character.edit", **marlow, field="notes", text="Two\nlines")
    gm.does("clock.create", name="Cru~el", size=4)
    made = gm.lines[-1]
    gm.does("clock.remove", clock=gm.named("clocks", "Cru~el")["id"])
    gm.does("line.strike", line=made["id"], at=made["at"])
    return table


def test_an_import_cleans_names_and_keeps_sheets_whole_and_struck_words_hidden(played):
    with closing(imported(played.server, sealed(spoilt(values_in(export(played)))))) as copy:
        gm = copy.connect("gm")
        marlow = gm.character("Marlow")
        assert (marlow["actions"]["skulk"], marlow["notes"]) == (2, "Two\nlines")
        lines = copy.history("gm")
        replays = [copy.get("replay", "gm", at=line["at"]) for line in lines]
        assert "Marlow joins the crew." in [line["text"] for line in lines]
        assert not re.search(r"\\x1b|Cruel", str([gm.view, lines, replays]))


def test_a_backup_that_holds_such_names_is_restored_and_played(played, tmp_path):
    header, *entries = spoilt(values_in(export(played)))
    keys = {"invite": None, "watch": None, "seats": {digest(played.keys["gm"]): header["gm"]}}
    campaign = sealed([header | {"id": played.id, "keys": keys}, *entries])
    (tmp_path / "backup").write_bytes(b'{"ninthbox":"backup","format":1,"tables":1}\n' + campaign)
    with Server(tmp_path) as server, closing(opened(server, played.id, played.keys)) as old:
        assert ninthbox(server, "restore", tmp_path / "backup").returncode == 0
        gm = old.connect("gm")
        marlow = gm.character("Mar\x1blow")["id"]
        gm.does("character.rate", character=marlow, action="sk\x1bulk", rating=1)
        gm.does("character.edit", character=marlow, field="name", text="Marlow", was="Mar\x1blow")
        assert gm.character("Marlow")["actions"]["sk\x1bulk"] == 1
