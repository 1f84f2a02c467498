import pytest

from tests.rules.scene import Scene, newest


def test_eight_xp_buys_one_dot():
    scene = Scene(xp=15, actions={"sway": 2})
    scene.player.does("advance.action", action="sway")
    assert (scene.player.character["actions"]["sway"], scene.player.character["xp"]) == (3, 7)
    assert "8 xp" in scene.player.cannot("advance.action", action="skulk")


def test_eight_xp_buys_one_ability():
    scene = Scene(xp=8)
    scene.player.cannot("advance.ability", "invalid", name="Shadow", cost=3)
    scene.player.does("advance.ability", name="Shadow", cost=1, adds_die=True)
    assert newest(scene.player.character["abilities"])["name"] == "Shadow"
    assert (scene.player.character["xp"], scene.player.offer("advance.ability")) == (0, None)


def test_xp_buys_no_fourth_dot():
    assert "as high" in Scene(xp=8, actions={"sway": 3}).player.cannot(
        "advance.action", action="sway"
    )


def test_with_six_xp_the_crew_pays_one_of_its_funds_for_a_level():
    scene = Scene()
    scene.gm.does("crew.set", xp=7, funds=1)
    label = scene.player.offer("advance.crew")["label"]
    assert label == "Spend 6 xp and 1 of the crew's funds on the next level"
    scene.player.does("advance.crew")
    assert scene.spectator.view["crew"].items() >= {"level": 1, "funds": 0, "xp": 1}.items()


@pytest.mark.parametrize(("level", "xp", "funds"), [(0, 5, 9), (0, 6, 0), (10, 6, 1)])
def test_the_crew_gains_no_level_that_it_cannot_pay_for_or_above_the_highest(level, xp, funds):
    scene = Scene()
    scene.gm.does("crew.set", level=level, xp=xp, funds=funds)
    assert scene.player.cannot("advance.crew") == scene.player.offer("advance.crew")["why"]


def test_the_retired_spend_no_xp():
    scene = Scene(xp=8)
    scene.gm.does("character.correct", status="retired")
    assert scene.player.cannot("advance.action", action="sway") == "Marlow has retired."
