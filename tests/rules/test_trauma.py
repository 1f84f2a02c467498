import pytest

from tests.rules.moments import (
    call_flashback,
    learn_ability,
    max_out,
    pay_for_flashback,
    start_roll,
)
from tests.rules.scene import Scene

THREE = ("Cold", "Soft", "Haunted")


def test_a_character_who_is_out_takes_part_in_nothing_even_for_free():
    scene = Scene()
    learn_ability(scene, cost=0)
    max_out(scene)
    scene.arrange(scene.player, stress=0)
    start_roll(scene, scene.friend)
    scene.gm.does("flashback.offer", setup="A contact")
    marlow = scene.player.character_id
    assert {
        scene.player.cannot("action.start", action="skulk"),
        scene.player.cannot("roll.fortune", character=marlow),
        scene.player.cannot("action.assist"),
        scene.player.cannot("ability.use"),
        scene.player.cannot("flashback.call", when="Then", setup="A plan"),
        scene.player.cannot("flashback.take"),
        scene.gm.cannot("flashback.offer", setup="A contact", character=marlow),
    } == {"Marlow is out of action."}


def test_the_player_of_a_character_who_is_out_can_still_offer_bargains():
    scene = Scene()
    max_out(scene)
    start_roll(scene, scene.friend)
    scene.player.does("bargain.offer", text="You leave me behind.")


@pytest.mark.parametrize(
    "how", ["exhausted", "unconscious", "captured", "trapped", "retreated", "other"]
)
def test_the_table_can_note_how_a_character_is_out(how):
    scene = Scene()
    scene.player.cannot("character.out", how=how)
    max_out(scene)
    scene.friend.does("character.out", character=scene.player.character_id, how=how)
    assert scene.player.character["way_out"] == how


def test_there_are_eight_traumas_and_each_has_a_gloss():
    traumas = Scene().player.view["rules"]["trauma"]["names"]
    assert " ".join(traumas) == "Cold Haunted Obsessed Paranoid Reckless Soft Unstable Vicious"
    assert all(traumas.values())


def test_each_trauma_is_taken_at_most_once_and_only_when_owed():
    scene = Scene(traumas=("Cold",))
    max_out(scene)
    scene.player.cannot("trauma.choose", trauma="cold")
    scene.player.cannot("trauma.choose", "invalid", trauma="Sleepy")
    scene.player.does("trauma.choose", trauma="soft")
    scene.player.cannot("trauma.choose", trauma="Haunted")
    assert scene.player.character["traumas"] == ["Cold", "Soft"]


def test_the_gm_may_pick_a_trauma_for_an_absent_player_and_the_wait_holds_up_nobody():
    scene = Scene()
    max_out(scene)
    call_flashback(scene, scene.friend)
    marlow = scene.player.character_id
    scene.friend.cannot("trauma.choose", "forbidden", character=marlow, trauma="Cold")
    scene.gm.does("trauma.choose", trauma="Cold")
    assert scene.story == "Marlow is now Cold. (The GM acted for Ana.)"


def test_owed_traumas_add_up_until_they_are_chosen():
    scene = Scene(traumas_owed=1)
    max_out(scene)
    scene.player.does("trauma.choose", trauma="Cold")
    scene.player.does("trauma.choose", trauma="Soft")
    assert scene.player.offer("trauma.choose") is None


def test_an_owed_fourth_trauma_keeps_the_character_out_through_downtime():
    scene = Scene(traumas=THREE)
    max_out(scene)
    scene.gm.does("phase.set", phase="downtime")
    assert scene.player.character["status"] == "out"
    scene.player.cannot("relax", activity="Cards")


def test_the_fourth_trauma_retires_the_character_and_the_player_can_make_another():
    scene = Scene(traumas=THREE)
    max_out(scene)
    assert "retire" in scene.player.offer("trauma.choose")["warning"]
    scene.player.does("trauma.choose", trauma="Vicious")
    assert scene.spectator.character["status"] == "retired"
    assert scene.player.offer("action.start") is None
    scene.player.cannot("action.start", action="skulk")
    scene.player.does("character.create", name="Vey")


def test_a_fourth_trauma_chosen_early_waits_for_the_last_roll():
    scene = Scene(stress=8, traumas=THREE)
    pay_for_flashback(scene, 1, "action", stat="sway")
    scene.player.does("trauma.choose", trauma="Vicious")
    scene.player.does("action.roll", faces=[6, 6])
    assert scene.player.character["status"] == "retired"
