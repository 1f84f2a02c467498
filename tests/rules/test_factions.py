import pytest

from tests.rules.moments import start_roll
from tests.rules.scene import Scene, newest


def meet(scene, level, kind="faction"):
    scene.gm.does("faction.add", name="The Watch", level=level, kind=kind)
    return newest(scene.player.view["factions"])["id"]


@pytest.mark.parametrize("kind", ["faction", "npc"])
def test_factions_and_npcs_have_a_level_that_only_the_gm_sets(kind):
    scene = Scene()
    faction = meet(scene, 2, kind)
    scene.player.cannot("faction.set", "forbidden", level=0)
    scene.gm.does("faction.set", name="The Guard", level=3)
    shown = scene.spectator.view["factions"][faction]
    assert (shown["name"], shown["kind"], shown["level"]) == ("The Guard", kind, 3)


@pytest.mark.parametrize(("level", "dice"), [(0, 3), (1, 2), (2, 1)])
def test_a_targets_level_against_the_crews_feeds_the_roll(level, dice):
    scene = Scene(actions={"skulk": 2})
    scene.gm.does("crew.set", level=1)
    start_roll(scene)
    scene.player.does("action.terms", target=meet(scene, level))
    assert (scene.card["target"], scene.card["pool"]["dice"]) == ("The Watch", dice)


def test_a_roll_keeps_its_target_when_the_faction_leaves_until_the_terms_change():
    scene = Scene(actions={"skulk": 2})
    start_roll(scene)
    scene.player.does("action.terms", target=meet(scene, 1))
    scene.gm.does("faction.remove")
    assert scene.card["pool"]["dice"] == 1
    scene.player.does("action.terms", target_level=None)
    assert (scene.card["target"], scene.card["pool"]["dice"]) == (None, 2)


def test_anyone_may_make_a_fortune_roll_on_a_factions_level():
    scene = Scene()
    faction = meet(scene, 3)
    scene.player.cannot("roll.fortune", "invalid", faction=faction, dice=1)
    scene.player.does("roll.fortune", faction=faction, faces=[1, 5, 2])
    assert scene.roll["result"] == 5 and "The Watch" in scene.story


def test_a_later_writer_cannot_wipe_out_a_description_that_they_have_not_seen():
    scene = Scene()
    meet(scene, 1)
    scene.gm.does("faction.describe", text="Corrupt", was="")
    scene.gm.cannot("faction.describe", "stale", text="Honest", was="")
