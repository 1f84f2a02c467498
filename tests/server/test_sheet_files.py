"""Characters, crews and rulesets as files: over HTTP, and on the command line."""

from pathlib import Path

import pytest
from click.testing import CliRunner
from msgspec.json import encode

from ninthbox.cli import main
from ninthbox.games import GAMES
from ninthbox.http.api.sheets import SHEET_BYTES
from ninthbox_rules.house_rules.rulebook import read
from tests.hosting.campaign import export, imported, opened
from tests.hosting.table import request
from tests.rules.foundry_files import character, crew, saved

HACK = Path(__file__).parents[2] / "docs/night-ferry.toml"


@pytest.fixture
def table_of(any_server):
    tables = []

    def make(game="forged", server=any_server):
        made = request(server, "POST", "/api/tables", json={"name": "Eels", "game": game}).json()
        tables.append(opened(server, made["table"], made["keys"]))
        return tables[-1]

    yield make
    for table in tables:
        table.close()


def upload(table, who, content):
    return table.request("POST", "characters/import", who, content=content)


def test_a_player_brings_a_character_and_takes_it_to_another_table(table_of):
    table, other = table_of(), table_of()
    ana = table.connect("Ana")
    answer = upload(table, "Ana", b"\xef\xbb\xbf" + saved(character() | {"img": "a/odile.png"}))
    ana.hears("Odile Varr joins the crew.")
    pc = ana.character("Odile Varr")
    assert answer.status_code == 201 and pc["seat"] == ana.seat
    assert answer.json() == {"character": pc["id"], "skipped": ["The picture is left out."]}

    file = table.request("GET", f"characters/{pc['id']}/export", "Ana")
    made = upload(other, "gm", file.content).json()
    assert made["skipped"] == []
    assert other.get(f"characters/{made['character']}/export", "watch") == file.json()


def test_each_key_gets_only_what_it_may(table_of):
    table = table_of()
    table.seat("Ana")
    for who, status in (("watch", 403), ("invite", 403), ("wrong", 401)):
        assert upload(table, who, saved(character())).status_code == status
    assert upload(table, "Ana", saved(crew())).status_code == 403
    assert upload(table, "gm", saved(crew())).json()["character"] is None
    for path, for_the_gm in (("rules.toml", 200), ("characters/nobody/export", 409)):
        statuses = [table.request("GET", path, who).status_code for who in ("gm", "invite", "x")]
        assert statuses == [for_the_gm, 403, 401]


def test_a_refused_file_names_its_cause_and_changes_nothing(table_of):
    table = table_of("quick-job")
    before = export(table)
    for content, status, cause in (
        (saved(character()), 409, "another game"),
        (saved(character() | {"type": "npc"}), 400, "“npc”"),
        (b"\x89PNG", 400, "not UTF-8"),
        (b" " * (SHEET_BYTES + 1), 400, "the limit is 2,048 KB"),
    ):
        answer = upload(table, "gm", content)
        assert answer.status_code == status and cause in answer.json()["message"]
    assert export(table) == before


@pytest.mark.parametrize("game", GAMES)
def test_a_game_goes_out_as_toml_and_comes_back_in_the_same_order(table_of, game):
    text = table_of(game).request("GET", "rules.toml", "watch").text
    assert encode(read(text)) == encode(GAMES[game])
    gm = table_of("quick-job" if game == "forged" else "forged").connect("gm")
    gm.does("rules.set", toml=text)
    assert encode(gm.view["rules"]) == encode(GAMES[game])


def test_house_rules_and_imports_outlast_a_crash_and_travel_with_the_campaign(table_of, server):
    table = table_of(server=server)
    for file in (crew(), character()):
        upload(table, "gm", saved(file)).raise_for_status()
    gm = table.connect("gm")
    gm.does("rules.set", toml=HACK.read_text(encoding="utf-8"), confirm=True)
    rules = gm.view["rules"]
    gm.does("rules.set", rules=rules | {"counters": dict(reversed(rules["counters"].items()))})
    server.crash_and_restart()
    copy = imported(server, export(table))
    for each in (table, copy):
        again = each.connect("gm")
        assert list(again.view["rules"]["counters"]) == ["debts", "lamp oil"]
        again.does("undo")
        again.does("undo")
        assert encode(again.view["rules"]) == encode(GAMES["forged"])
        assert again.character("Odile Varr")["actions"]["finesse"] == 3
    copy.close()


def check(tmp_path, content):
    (file := tmp_path / "hack.toml").write_bytes(content)
    result = CliRunner().invoke(main, ["check", str(file)])
    return result.exit_code, result.output.replace(str(file), "FILE").splitlines()


def test_check_passes_a_sound_file_however_it_was_saved(tmp_path):
    windows = b"\xef\xbb\xbf" + HACK.read_bytes().replace(b"\n", b"\r\n")
    assert check(tmp_path, windows) == (0, ["FILE is a sound ruleset: Night Ferry."])


def test_check_lists_each_mistake_as_the_docs_show(tmp_path):
    content = HACK.read_bytes().replace(b"boxes = 6", b"boxes = 60").replace(b"buys_", b"buy_")
    status, (heading, *lines) = check(tmp_path, content)
    assert (status, heading, len(lines)) == (1, "Error: FILE cannot be played.", 2)
    assert "\n".join(lines) in HACK.with_name("house-rules.md").read_text(encoding="utf-8")


def test_check_names_the_encoding_that_it_needs(tmp_path):
    answer = check(tmp_path, 'name = "Café"'.encode("cp1252"))
    fix = "Save the file again with the encoding UTF-8."
    assert answer == (1, ["Error: FILE cannot be played.", f"Line 1 is not UTF-8 text. {fix}"])
