"""Campaigns frozen in each released format. They are never written again: migrate instead."""

from contextlib import closing
from itertools import groupby
from pathlib import Path

import jsonpatch
import pytest

from ninthbox_rules.migrations import FORMAT
from tests.hosting.campaign import export, imported, snapshot

FOLDER = Path(__file__).parent.parent / "saves"
SAVES = sorted(FOLDER.glob("format-*.ninthbox"))


@pytest.fixture(params=SAVES, ids=lambda path: path.stem)
def save(request, any_server):
    with closing(imported(any_server, request.param.read_bytes())) as table:
        yield table


def test_every_format_has_a_save():
    assert {path.stem for path in SAVES} >= {f"format-{n}" for n in range(1, FORMAT + 1)}


def test_it_shows_the_table_as_it_was_left(save):
    gm = save.connect("gm")
    view, marlow = gm.view, gm.character("Marlow")
    assert (view["name"], view["phase"], view["session"]) == ("The Salt Jackals", "job", 2)
    assert (marlow["stress"], marlow["xp"], marlow["actions"]["skulk"]) == (1, 1, 2)
    assert marlow["background"] == "Née à Skovlan. 影 🎲"
    assert view["crew"].items() >= {"level": 1, "funds": 3, "xp": 2}.items()
    assert [(card["kind"], card["stage"]) for card in view["cards"].values()] == [
        ("action", "resistance"),
        ("flashback", "ruled"),
        ("teamwork", "offered"),
        ("action", "terms"),
    ]
    assert gm.named("clocks", "Alarm")["filled"] == 4
    assert [each["activity"] for each in view["held_trouble"].values()] == [
        "Cards at the Leaky Bucket"
    ]


@pytest.mark.parametrize("secret", ["Poison", "It is the cook.", "Mind the cook."])
def test_its_secrets_are_still_secret(save, secret):
    assert secret in str([snapshot(save, "gm"), save.history("gm")])
    assert secret not in str([snapshot(save, "watch"), save.history("watch")])


def test_its_story_can_be_searched_and_keeps_what_was_struck_and_undone(save):
    history = save.history("gm")
    assert save.history("gm", words="belfry") == [x for x in history if "belfry" in x["text"]] != []
    assert "regrettable" not in str(history)
    assert {"struck"} < {line["tone"] for line in history}
    assert sum(line.get("void", False) for line in history) == 1


def test_it_replays_from_the_first_move_to_the_last(save):
    first = save.get("replay", "watch", at=0)
    view, at, phases, cards = first["view"], first["at"], [], set()
    while steps := save.get("replay", "watch", at=at, steps=100)["steps"]:
        for step in steps:
            view, at = jsonpatch.apply_patch(view, step["patch"]), step["at"]
            phases.append(view["phase"])
            cards.update(card["kind"] for card in view["cards"].values())
            assert "regrettable" not in str(view)
    assert [phase for phase, _ in groupby(phases)] == ["free", "job", "downtime", "job"]
    assert cards == {"flashback", "action", "teamwork", "relaxation"}
    assert view == snapshot(save, "watch")[0]


def test_play_goes_on_and_is_exported_again(save):
    gm = save.connect("gm")
    gm.does("undo")
    for kind, command in (("flashback", "flashback.accept"), ("action", "consequence.take")):
        card = next(each for each in gm.view["cards"].values() if each["kind"] == kind)
        gm.does(command, card=card["id"], revision=card["revision"])
    assert (gm.character("Marlow")["stress"], gm.named("clocks", "Alarm")["filled"]) == (2, 0)
    assert snapshot(imported(save.server, export(save)), "gm")[0] == gm.view


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_forged_campaign_goes_on_from_the_middle_of_downtime(any_server, version):
    content = (FOLDER / f"forged-{version}.ninthbox").read_bytes()
    with closing(imported(any_server, content)) as table:
        gm = table.connect("gm")
        assert gm.view["crew"].items() >= {"funds": 6, "rep": 2, "heat": 3}.items()
        assert gm.view["standing"]["counters"] == {"favours": 3}
        assert gm.view["crew_details"]["lair"] == "A sunken bell tower"
        assert gm.character("Marlow")["actions"]["prowl"] == 2
        assert "The Eels" in str(gm.view["standing"]) and len(gm.view["playbooks"]) == 1
        gm.does("entanglement.roll")
        assert gm.view["downtime"]["entanglements"]
