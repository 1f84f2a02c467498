import pytest

from tests.rules.scene import Scene


@pytest.mark.parametrize("phase", ["free", "job", "downtime"])
def test_anyone_may_make_a_fortune_roll_at_any_time_and_everyone_sees_the_dice(phase):
    scene = Scene(phase=phase)
    for roller in (scene.gm, scene.player):
        roller.does("roll.fortune", dice=2, about="The tide", faces=[2, 5])
        assert scene.roll == {"kind": "fortune", "faces": [2, 5], "result": 5, "outcome": "mixed"}
        assert "The tide" in scene.story
        assert all(person.lines == roller.lines for person in scene.people)


@pytest.mark.parametrize(
    ("stat", "dice"), [("skulk", 3), ("prowess", 2), ("level", 4), ("funds", 5), (None, 1)]
)
def test_a_fortune_roll_is_on_an_action_an_attribute_a_level_the_funds_or_luck(stat, dice):
    scene = Scene(actions={"skulk": 3, "attack": 1})
    scene.gm.does("crew.set", level=4, funds=5)
    marlow = scene.player.character_id
    scene.player.does("roll.fortune", character=marlow, stat=stat, faces=[4] * dice)
    assert (stat or "luck").capitalize() in scene.story


def test_the_crews_stats_and_luck_need_no_character_but_an_action_does():
    scene = Scene()
    scene.gm.does("crew.set", funds=999)
    scene.gm.does("roll.fortune", stat="funds", faces=[1] * 20)
    scene.gm.does("roll.fortune", faces=[1])
    scene.gm.cannot("roll.fortune", "invalid", stat="skulk")


@pytest.mark.parametrize("args", [{"dice": 21}, {"dice": -1}, {"dice": 2, "stat": "funds"}])
def test_a_fortune_roll_takes_up_to_twenty_dice_or_else_a_stat(args):
    Scene().player.cannot("roll.fortune", "invalid", **args)


def test_only_its_player_or_the_gm_rolls_for_a_character():
    scene = Scene()
    marlow = scene.player.character_id
    scene.friend.cannot("roll.fortune", "forbidden", character=marlow)
    scene.gm.does("roll.fortune", character=marlow, faces=[3])
    assert "The GM acted for Ana." in scene.story


def test_nothing_can_be_spent_on_a_fortune_roll_and_it_cannot_be_resisted():
    scene = Scene()
    before = scene.player.view
    scene.player.does("roll.fortune", dice=0, faces=[6, 1])
    assert scene.roll["outcome"] == "bad"
    assert scene.player.view == before


def test_a_secret_roll_is_seen_only_by_the_gm_and_whoever_made_it():
    scene = Scene()
    for roller in (scene.gm, scene.player):
        roller.does("roll.fortune", dice=1, secret=True, faces=[3])
        assert {person for person in scene.people if person.lines} == {scene.gm, roller}
        assert roller.lines[0]["private"]
