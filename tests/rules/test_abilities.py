import pytest

from tests.rules.moments import fail_roll, learn_ability, start_roll
from tests.rules.scene import Scene


def test_an_ability_has_a_name_a_text_and_a_cost_of_up_to_two_stress():
    scene = Scene()
    ability = learn_ability(scene, cost=0)
    scene.player.does("ability.write", ability=ability, name="Ghost", text="Unseen.", cost=2)
    [written] = scene.player.character["abilities"].values()
    assert (written["name"], written["text"], written["cost"]) == ("Ghost", "Unseen.", 2)
    scene.player.cannot("ability.write", "invalid", name="Ghost", cost=3)


@pytest.mark.parametrize("cost", range(3))
def test_an_ability_can_be_used_on_its_own_marking_its_cost(cost):
    scene = Scene()
    learn_ability(scene, cost)
    scene.player.does("ability.use")
    assert scene.player.character["stress"] == cost


def test_a_free_ability_works_off_a_job_too():
    scene = Scene(phase="free")
    learn_ability(scene, cost=0)
    scene.player.does("ability.use")


@pytest.mark.parametrize(("adds_die", "faces"), [(True, [1, 6]), (False, [6])])
def test_an_ability_can_be_part_of_an_action_roll_once_and_may_add_a_die(adds_die, faces):
    scene = Scene(actions={"skulk": 1})
    learn_ability(scene, 2, adds_die)
    start_roll(scene)
    scene.player.does("ability.apply")
    scene.player.cannot("ability.apply")
    scene.player.does("action.roll", faces=faces)
    assert scene.player.character["stress"] == 2
    assert "Marlow uses Shadow." in scene.story


def test_an_ability_cannot_be_changed_while_a_roll_counts_on_it():
    scene = Scene()
    ability = learn_ability(scene, cost=1)
    start_roll(scene)
    scene.player.does("ability.apply")
    scene.player.cannot("ability.write", ability=ability, name="Shadow", cost=2)
    scene.player.cannot("ability.remove")
    fail_roll(scene)
    scene.player.does("ability.remove")


def test_dropping_an_ability_from_a_roll_releases_its_stress():
    scene = Scene()
    learn_ability(scene, cost=2)
    start_roll(scene)
    scene.player.does("ability.apply")
    scene.player.does("ability.drop")
    assert (scene.player.character["promised"], scene.card["pool"]["dice"]) == (0, 0)


def test_nobody_uses_another_characters_ability():
    scene = Scene()
    ability = learn_ability(scene, cost=0)
    start_roll(scene, scene.friend)
    scene.friend.cannot("ability.use", "stale", ability=ability)
    scene.friend.cannot("ability.apply", "stale", ability=ability)
