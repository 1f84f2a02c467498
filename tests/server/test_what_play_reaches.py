"""Whatever commands can do to a table, its export is imported and its backup is restored."""

from contextlib import closing

import pytest

from ninthbox_rules import limits
from tests.hosting.campaign import export, imported, ninthbox, sealed, upload, values_in
from tests.hosting.large_tables import Mover, view_of, with_state
from tests.hosting.server import Server
from tests.hosting.table import Table


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("reach")) as server:
        yield server


def assert_comes_back(table):
    assert view_of(imported(table.server, export(table))) == view_of(table)


def sheet_in(state):
    (character,) = state["characters"].values()
    return character


def card_of(gm):
    return {"card": gm.card["id"], "revision": gm.card["revision"]}


def test_a_thousandth_extra_activity(server):
    table = with_state(server, lambda state: sheet_in(state).update(granted=999, coin=1), "forged")
    with closing(table):
        gm = table.connect("gm")
        gm.does("phase.set", phase="job")
        gm.does("flashback.call", character=gm.character("Marlow")["id"], when="Then", setup="Rest")
        gm.does("flashback.rule", **card_of(gm), cost=0, roll="none", downtime=True)
        gm.does("flashback.accept", **card_of(gm))
        assert gm.character("Marlow")["means"]["granted"] == 1000
    assert_comes_back(table)


def test_a_thousandth_entanglement_owed(server):
    owing = {"phase": "downtime", "downtime": {"step": "activities", "owed": 999}}
    with closing(with_state(server, lambda state: state.update(owing), "forged")) as table:
        gm = table.connect("gm")
        gm.does("vice.indulge", character=gm.character("Marlow")["id"])
        gm.does("vice.overindulge", card=gm.card["id"], excess="entanglement")
        assert gm.view["downtime"]["owed"] == 1000
    assert_comes_back(table)


def test_a_thousandth_loss_of_effect(server):
    def add_card(state):
        roll = {"kind": "action", "faces": [4], "result": 4, "outcome": "mixed"}
        card = {"kind": "action", "id": "roll", "order": 1, "revision": 1, "stage": "consequence"}
        card |= {"character": sheet_in(state)["id"], "action": "prowl", "goal": "", "roll": roll}
        state["cards"] = {"roll": card | {"thrown": ["even", 2], "effect_lost": 999}}

    with closing(with_state(server, add_card, "forged")) as table:
        gm = table.connect("gm")
        gm.does("consequence.name", card="roll", attribute="prowess", less_effect=True, more=True)
        gm.does("consequence.take", **card_of(gm))
    assert b'"effect_lost"],"before":999,"after":1000' in export(table)
    assert_comes_back(table)


def with_written_trouble(server, count):
    def add(state):
        written = {"order": 1, "who": "Marlow", "activity": "Cards", "text": "A spy", "held": True}
        state["troubles"] = {str(key): written | {"id": str(key)} for key in range(count)}
        state["phase"] = "downtime"

    return with_state(server, add)


@pytest.mark.parametrize("count", [limits.TROUBLES, 3 * limits.TROUBLES])
def test_trouble_that_comes_when_all_of_it_is_written(server, count):
    with closing(with_written_trouble(server, count)) as table:
        gm = table.connect("gm")
        server.load_dice([1])
        gm.does("relax", character=gm.character("Marlow")["id"], activity="Wine")
        (newest,) = (key for key, each in gm.view["held_trouble"].items() if not each["text"])
        assert "the limit is 200" in gm.send("trouble.hold", trouble=newest, text="More")["message"]
        gm.does("trouble.drop", trouble="0")
        gm.does("undo")
    assert_comes_back(table)


def test_texts_that_look_like_many_values(server, tmp_path):
    with closing(Table(server)) as table:
        gm = table.connect("gm")
        gm.does("character.create", name="Marlow")
        marlow = gm.character("Marlow")["id"]
    with Mover(table) as gm:
        for _ in range(limits.ABILITIES):
            gm.does("ability.write", character=marlow, name='\\"', text=",[{," * 5000)
        gm.does("character.remove", character=marlow)
        gm.does("undo")
    assert_comes_back(table)
    assert ninthbox(server, "backup", tmp_path / "backup").returncode == 0
    assert ninthbox(Server(tmp_path / "other"), "restore", tmp_path / "backup").returncode == 0


def test_play_is_held_to_the_check_that_import_makes(server):
    """No command is known to pass it, so this table starts at the edge of a count."""
    table = with_state(server, lambda state: state.update(serial=2**53))
    with Mover(table) as gm:
        assert "“serial” is out of range" in gm.tries("faction.add", name="The Watch")["message"]
        gm.does("chat.say", text="Still here.")
    assert_comes_back(table)


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("counters", {"order": 10**9}),
        ("carried", {"owed": 10**9}),
        ("details", {"ruleset": "x" * 200_000}),
    ],
)
def test_a_chosen_name_does_not_lift_a_bound(server, field, value):
    header, first = values_in(export(with_state(server, lambda state: None)))
    sheet_in(header["table"])[field] = value
    assert "is out of range" in upload(server, sealed([header, first])).json()["message"]
