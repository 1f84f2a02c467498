import pytest

from tests.rules.moments import (
    call_flashback,
    card_of,
    face_consequence,
    fail_roll,
    harm_of,
    hurt,
    learn_ability,
    max_out,
    pay_for_flashback,
    start_roll,
)
from tests.rules.scene import Scene


def test_harm_has_two_minor_boxes_two_moderate_and_one_severe_and_moves_up_from_a_full_row():
    scene = Scene()
    for count in range(1, 6):
        hurt(scene.player, 1)
        assert harm_of(scene.player) == [1, 1, 2, 2, 3][:count]
        assert ("no lighter box" in scene.story) == (count > 2)


@pytest.mark.parametrize("level", [0, 4])
def test_harm_is_minor_moderate_or_severe(level):
    assert "1 to 3" in Scene().player.cannot("harm.mark", "invalid", level=level)


@pytest.mark.parametrize(
    ("harm", "dice"), [((1,), 3), ((1, 2), 3), ((1, 1), 2), ((2, 2), 2), ((1, 1, 2, 2), 1)]
)
def test_each_full_row_of_minor_or_moderate_harm_takes_a_die(harm, dice):
    scene = Scene(actions={"skulk": 3})
    hurt(scene.player, *harm)
    start_roll(scene)
    assert scene.card["pool"]["dice"] == dice


def test_harm_takes_no_die_from_a_fortune_or_a_resistance_roll():
    scene = Scene(actions={"skulk": 1})
    hurt(scene.player, 1, 1)
    scene.player.does("roll.fortune", character=scene.player.character_id, stat="skulk", faces=[4])
    face_consequence(scene)
    assert scene.card["resistance"]["dice"] == 1


def test_harm_that_fills_a_row_refuses_a_roll_sent_before_it():
    scene = Scene(actions={"skulk": 2})
    start_roll(scene)
    seen = scene.player.offer("action.roll")["args"]
    hurt(scene.gm, 1, 1)
    scene.player.cannot("action.roll", "stale", **seen)


def test_severe_harm_incapacitates_until_it_is_gone():
    scene = Scene()
    learn_ability(scene, cost=0)
    scene.friend.does("team.start", action="sway")
    hurt(scene.player, 3)
    assert scene.spectator.character["incapacitated"]
    reasons = {
        scene.player.cannot("action.start", action="skulk"),
        scene.player.cannot("team.start", action="skulk"),
        scene.player.cannot("team.join"),
        scene.player.cannot("action.assist"),
        scene.player.cannot("ability.use"),
    }
    assert reasons == {"Marlow is too badly hurt to act."}
    scene.player.does("harm.clear")
    scene.player.does("action.assist")


def test_severe_harm_cancels_unthrown_rolls_and_assists_but_not_dice_already_thrown():
    scene = Scene()
    thrown = face_consequence(scene)
    start_roll(scene)
    scene.player.does("action.push")
    helped = start_roll(scene, scene.friend)
    scene.player.does("action.assist")
    hurt(scene.gm, 3)
    assert set(scene.cards) == {thrown, helped}
    assert (scene.player.character["stress"], scene.player.character["promised"]) == (0, 0)


def test_an_incapacitated_character_can_still_flash_back_to_when_they_were_whole():
    scene = Scene()
    pay_for_flashback(scene, 1, "action", stat="sway")
    hurt(scene.player, 3)
    fail_roll(scene)
    call_flashback(scene)
    assert len(scene.cards) == 2


def test_harm_with_no_box_left_kills_only_once_the_gm_confirms():
    scene = Scene()
    scene.gm.cannot("death.confirm")
    hurt(scene.player, 3, 3)
    assert (scene.player.character["status"], harm_of(scene.player)) == ("active", [3])
    scene.player.cannot("death.confirm", "forbidden")
    scene.gm.does("death.confirm")
    assert (scene.player.character["status"], scene.story) == ("dead", "Marlow dies.")
    assert scene.player.cannot("harm.mark", level=1) == "Marlow is dead."


def test_harm_never_moves_down_to_find_a_box():
    scene = Scene()
    hurt(scene.player, 2, 2, 2)
    scene.player.does("harm.mark", level=2, text="A long fall")
    assert scene.gm.character["fatal_harm"] == "A long fall"


def test_the_gm_may_spare_a_character_with_no_box_left():
    scene = Scene()
    hurt(scene.player, 3, 3)
    scene.gm.does("death.spare")
    assert (scene.player.character["fatal_harm"], scene.gm.offer("death.confirm")) == (None, None)


def test_death_in_the_middle_of_a_last_roll_cancels_it_and_the_owed_trauma():
    scene = Scene(stress=8)
    pay_for_flashback(scene, 1, "action", stat="sway")
    scene.friend.does("action.assist")
    hurt(scene.gm, 3, 3)
    scene.gm.does("death.confirm")
    assert not scene.cards and scene.friend.character["promised"] == 0
    assert (scene.player.character["status"], scene.player.character["traumas_owed"]) == ("dead", 0)


def test_the_player_of_a_dead_character_can_make_another_and_act_with_them():
    scene = Scene()
    hurt(scene.player, 3, 3)
    scene.gm.does("death.confirm")
    scene.player.does("character.create", name="Vey")
    scene.player.character_id = list(scene.player.view["characters"])[-1]
    start_roll(scene)
    assert card_of(scene.player)["stage"] == "terms"


def test_nobody_marks_or_clears_another_players_harm():
    scene = Scene()
    hurt(scene.player, 1)
    [harm], marlow = scene.player.character["harm"], scene.player.character_id
    scene.friend.cannot("harm.mark", "forbidden", character=marlow, level=1)
    scene.friend.cannot("harm.clear", "forbidden", character=marlow, harm=harm)


def test_a_character_who_retires_before_the_gm_rules_on_fatal_harm_survives():
    scene = Scene(traumas=("Cold", "Soft", "Haunted"))
    max_out(scene)
    hurt(scene.player, 3, 3)
    scene.player.does("trauma.choose", trauma="Vicious")
    assert (scene.player.character["status"], scene.gm.offer("death.confirm")) == ("retired", None)
