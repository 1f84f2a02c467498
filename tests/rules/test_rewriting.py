import pytest

from tests.rules import moments
from tests.rules.scene import Scene, newest


def an_ability(scene):
    scene.player.does("ability.write", name="Ghost", text="Old")
    ability = newest(scene.player.character["abilities"])["id"]
    return "ability.write", "text", {"name": "Ghost", "ability": ability}


def a_feature(scene):
    scene.player.does("base.add", name="Cellar", text="Old")
    return "base.add", "text", {"name": "Cellar", "feature": newest(scene.gm.view["base"])["id"]}


def a_goal(scene):
    moments.start_roll(scene)
    scene.player.does("action.terms", goal="Old")
    return "action.terms", "goal", {}


def held_trouble(scene):
    scene.gm.does("phase.set", phase="downtime")
    scene.player.does("relax", activity="Cards", faces=[1])
    scene.gm.does("trouble.hold", text="Old")
    return "trouble.hold", "text", {}


@pytest.mark.parametrize("written", [an_ability, a_feature, a_goal, held_trouble])
def test_a_later_writer_cannot_wipe_out_words_that_they_have_not_seen(written):
    scene = Scene(stress=2)
    command, field, args = written(scene)
    scene.gm.cannot(command, "stale", **args, **{field: "New"}, was="Older")
    scene.gm.does(command, **args, **{field: "New"}, was="Old")
