import pytest

from tests.rules.moments import call_flashback, max_out, pay_for_flashback, start_roll
from tests.rules.scene import Scene

THREE = ("Cold", "Soft", "Haunted")


@pytest.mark.parametrize(
    ("field", "value"),
    [("stress", 5), ("xp", 7), ("traumas", ["Cold"]), ("traumas_owed", 1), ("status", "dead")],
)
def test_only_the_gm_corrects_a_sheet_and_the_story_says_so(field, value):
    scene = Scene()
    scene.player.cannot("character.correct", "forbidden", **{field: value})
    scene.gm.does("character.correct", **{field: value})
    assert scene.player.character[field] == value
    assert scene.story.startswith("The GM") and len(scene.spectator.lines) == 1


def test_a_correction_tells_only_what_it_changes():
    scene = Scene(stress=2, traumas=("Cold",))
    same = {"stress": 2, "traumas": ["cold"], "traumas_owed": 0, "status": "active"}
    scene.gm.does("character.correct", xp=3, **same)
    assert scene.story == "The GM corrects Marlow's xp from 0 to 3."


def test_correcting_stress_to_nine_gives_no_trauma_and_it_goes_no_higher():
    scene = Scene()
    scene.gm.cannot("character.correct", "invalid", stress=10)
    scene.gm.does("character.correct", stress=9)
    character = scene.player.character
    assert (character["status"], character["traumas_owed"]) == ("active", 0)


def test_a_correction_leaves_room_for_promised_stress():
    scene = Scene()
    start_roll(scene)
    scene.player.does("action.push")
    assert "promised" in scene.gm.cannot("character.correct", stress=8)
    scene.gm.does("character.correct", stress=7)


def test_the_gm_can_take_back_a_ninth_box_whole():
    scene = Scene()
    max_out(scene)
    scene.friend.does("character.out", character=scene.player.character_id, how="captured")
    scene.gm.does("character.correct", stress=8, traumas_owed=0, status="active")
    assert scene.player.character["way_out"] is None
    start_roll(scene)


def test_lowering_stress_during_a_last_roll_keeps_the_character_in_action():
    scene = Scene(stress=8)
    pay_for_flashback(scene, 1, "action", stat="sway")
    scene.gm.does("character.correct", stress=4)
    scene.player.does("action.roll", faces=[6, 6])
    assert scene.player.character["status"] == "active"


@pytest.mark.parametrize("status", ["out", "retired", "dead"])
def test_taking_a_character_out_cancels_their_cards(status):
    scene = Scene()
    call_flashback(scene)
    scene.gm.does("character.correct", status=status)
    assert not scene.cards


@pytest.mark.parametrize(
    ("correction", "status"),
    [({"traumas": [*THREE, "Vicious"]}, "retired"), ({"traumas_owed": 1}, "out")],
)
def test_a_fourth_trauma_by_correction_still_ends_a_career(correction, status):
    scene = Scene(traumas=THREE)
    scene.gm.does("character.correct", **correction)
    assert scene.player.character["status"] == status
    assert "too many traumas" in scene.gm.cannot("character.correct", status="active")
    scene.gm.does("character.correct", traumas=THREE, traumas_owed=0, status="active")


def test_a_correction_gives_at_most_four_traumas_and_each_once():
    scene = Scene(traumas=THREE)
    scene.gm.cannot("character.correct", traumas_owed=2)
    scene.gm.does("character.correct", traumas=["Cold", "cold"])
    assert scene.player.character["traumas"] == ["Cold"]


@pytest.mark.parametrize("again", [{}, {"status": "dead"}])
def test_the_dead_owe_no_trauma(again):
    scene = Scene()
    scene.gm.does("character.correct", status="dead")
    assert "no longer in play" in scene.gm.cannot("character.correct", traumas_owed=1, **again)
