import pytest

from tests.rules.moments import (
    call_flashback,
    fail_roll,
    learn_ability,
    max_out,
    pay_for_flashback,
    price_flashback,
    start_roll,
)
from tests.rules.scene import Scene


def spends_of_two(**sheet):
    scene = Scene(**sheet)
    learn_ability(scene, cost=2)
    price_flashback(scene, 2)
    start_roll(scene)
    return scene


SPENDS = ["ability.use", "ability.apply", "flashback.accept", "action.push"]


@pytest.mark.parametrize("spend", SPENDS)
def test_a_spend_that_would_pass_nine_is_refused(spend):
    spends_of_two(stress=8).player.cannot(spend)


@pytest.mark.parametrize("spend", SPENDS)
def test_a_spend_that_lands_on_nine_is_allowed_after_a_warning(spend):
    assert "warning" not in spends_of_two(stress=6).player.offer(spend)
    scene = spends_of_two(stress=7)
    assert "takes a trauma" in scene.player.offer(spend)["warning"]
    scene.player.does(spend)
    assert scene.player.character["stress"] + scene.player.character["promised"] == 9


@pytest.mark.parametrize("owed", [0, 1])
def test_the_warning_is_stronger_before_a_fourth_trauma(owed):
    scene = spends_of_two(stress=7, traumas=("Cold", "Soft", "Haunted")[owed:], traumas_owed=owed)
    assert "retires for good" in scene.player.offer("action.push")["warning"]


def test_a_warning_says_when_it_counts_stress_that_is_only_promised():
    scene = spends_of_two(stress=5)
    scene.player.does("action.push")
    assert "already promised" in scene.player.offer("flashback.accept")["warning"]
    scene.player.does("flashback.accept")
    assert scene.player.character["status"] == "active"
    assert "already promised" not in scene.player.offer("action.roll")["warning"]


def test_the_ninth_box_puts_the_character_out_of_action_and_gives_a_trauma():
    scene = Scene()
    max_out(scene)
    character = scene.player.character
    assert (character["stress"], character["status"], character["traumas_owed"]) == (9, "out", 1)


def test_a_helper_is_warned_and_goes_out_when_the_roll_marks_their_ninth_box():
    scene = Scene()
    scene.arrange(scene.friend, stress=8)
    call_flashback(scene, scene.friend)
    card = start_roll(scene)
    assert "Isaura" in scene.friend.offer("action.assist")["warning"]
    scene.friend.does("action.assist")
    assert scene.friend.character["status"] == "active"
    scene.player.does("action.roll", faces=[2])
    assert (scene.friend.character["status"], list(scene.cards)) == ("out", [card])


def test_the_roll_that_the_ninth_box_paid_for_is_made_and_settled_before_going_out():
    scene = Scene(stress=7)
    start_roll(scene)
    scene.player.does("action.push")
    scene.player.does("action.roll", faces=[2])
    scene.gm.does("consequence.name", attribute="prowess")
    scene.player.does("resistance.roll", faces=[6, 6])
    assert scene.player.character["status"] == "active"
    scene.player.does("resistance.pay")
    assert (scene.player.character["status"], scene.player.character["traumas_owed"]) == ("out", 1)


def test_a_flashback_bought_with_the_ninth_box_still_gets_its_action_roll_and_nothing_else():
    scene = Scene(stress=8)
    pay_for_flashback(scene, 1, "action", stat="sway")
    scene.player.cannot("action.start", action="skulk")
    scene.player.cannot("flashback.call", when="Then", setup="A plan")
    scene.player.cannot("action.push")
    scene.friend.does("action.assist")
    scene.player.does("action.roll", faces=[6])
    assert scene.player.character["status"] == "out"


def test_a_flashback_bought_with_the_ninth_box_still_gets_its_fortune_roll():
    scene = Scene(stress=8)
    price_flashback(scene, 1, "fortune")
    scene.player.does("flashback.accept", faces=[5])
    assert (scene.roll["result"], scene.player.character["status"]) == (5, "out")


def test_closing_the_last_roll_puts_the_character_out():
    scene = Scene(stress=8)
    pay_for_flashback(scene, 1, "action")
    scene.gm.does("card.close")
    assert scene.player.character["status"] == "out"


def test_stress_stays_at_nine_until_relaxing_and_being_there_gives_no_further_trauma():
    scene = Scene()
    max_out(scene)
    scene.player.does("trauma.choose", trauma="Cold")
    scene.gm.does("phase.set", phase="downtime")
    scene.gm.does("phase.set", phase="job")
    pay_for_flashback(scene, 0, "action", stat="sway")
    assert "warning" not in scene.player.offer("action.roll")
    fail_roll(scene)
    character = scene.player.character
    assert (character["stress"], character["status"], character["traumas_owed"]) == (9, "active", 0)


def test_every_change_of_stress_shows_its_cause_in_the_characters_history():
    scene = Scene()
    pay_for_flashback(scene, 2)
    start_roll(scene, scene.friend)
    scene.player.does("action.assist")
    scene.friend.does("action.roll", faces=[6])
    scene.gm.does("character.correct", stress=5)
    scene.gm.does("phase.set", phase="downtime")
    scene.player.does("relax", activity="Cards", faces=[6])
    marlow = scene.player.character_id
    history = scene.spectator.history(character=marlow, only="stress")
    assert [line["stress"][marlow] for line in history] == [[0, 2], [2, 3], [3, 5], [5, 0]]
    for line, cause in zip(history, ["flashes back", "rolls", "corrects", "unwinds"], strict=True):
        assert cause in line["text"]
