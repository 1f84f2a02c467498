import pytest

from ninthbox_rules import limits
from tests.rules.moments import harm_of, hurt, start_roll, throw
from tests.rules.scene import Scene, newest


def wounded(*levels, phase="job"):
    """A scene in which Isaura is hurt, and the arguments that treat her newest harm."""
    scene = Scene(phase, actions={"operate": 1})
    hurt(scene.friend, *levels)
    harm = newest(scene.friend.character["harm"])["id"]
    return scene, {"patient": scene.friend.character_id, "harm": harm}


@pytest.mark.parametrize(("level", "left"), [(1, []), (2, [1]), (3, [2])])
def test_a_successful_operate_roll_moves_one_harm_down_a_row(level, left):
    scene, wound = wounded(level)
    scene.player.does("harm.treat", **wound)
    assert (scene.card["action"], harm_of(scene.friend)) == ("operate", [level])
    throw(scene.player, 6)
    assert harm_of(scene.friend) == left and not scene.cards


@pytest.mark.parametrize(("die", "left"), [(4, [1]), (3, [2])])
def test_a_mixed_treatment_works_a_bad_one_does_not_and_both_bring_a_consequence(die, left):
    scene, wound = wounded(2)
    scene.player.does("harm.treat", **wound)
    throw(scene.player, die)
    assert (harm_of(scene.friend), scene.card["stage"]) == (left, "consequence")


@pytest.mark.parametrize("phase", ["free", "downtime"])
@pytest.mark.parametrize(("die", "left"), [(4, [1]), (3, [2])])
def test_off_a_job_treatment_is_a_fortune_roll_made_at_once(phase, die, left):
    scene, wound = wounded(2, phase=phase)
    scene.player.does("harm.treat", faces=[die], **wound)
    assert (scene.roll["kind"], harm_of(scene.friend), scene.cards) == ("fortune", left, {})


def test_treatment_is_always_rolled_on_operate():
    scene, wound = wounded(1)
    scene.player.does("harm.treat", **wound)
    assert "Operate" in scene.gm.cannot("action.terms", action="sway")


def test_nobody_treats_themselves_or_treats_while_incapacitated():
    scene, wound = wounded(1)
    assert "their own" in scene.friend.cannot("harm.treat", **wound)
    hurt(scene.player, 3)
    assert "too badly hurt" in scene.player.cannot("harm.treat", **wound)


def test_harm_cannot_move_down_into_a_full_row():
    scene, wound = wounded(1, 1, 2)
    assert "row below is full" in scene.player.cannot("harm.treat", **wound)


@pytest.mark.parametrize(
    ("command", "args"),
    [("harm.clear", {}), ("harm.mark", {"level": 1}), ("character.remove", {})],
)
def test_a_treatment_that_is_overtaken_before_the_dice_are_thrown_does_nothing(command, args):
    scene, wound = wounded(1, 2)
    scene.player.does("harm.treat", **wound)
    scene.gm.does(command, character=wound["patient"], **args)
    throw(scene.player, 6)
    assert "does not help" in scene.story and not scene.cards


def test_the_offer_to_treat_says_when_there_is_no_room_for_its_card(monkeypatch):
    monkeypatch.setattr(limits, "CARDS", 1)
    scene, wound = wounded(1)
    start_roll(scene)
    assert scene.player.cannot("harm.treat", **wound) == scene.player.offer("harm.treat")["why"]


def test_the_dead_cannot_be_treated():
    scene, wound = wounded(3, 3)
    scene.gm.does("death.confirm", character=wound["patient"])
    assert scene.player.cannot("harm.treat", **wound) == "Isaura is dead."
