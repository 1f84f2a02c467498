"""The steps around a job come in any order, and the GM can overrule or skip each."""

import pytest

from tests.rules.forged.evening import after_a_job, footing, forged, hack, tier
from tests.rules.moments import flash_back, hurt, roll_for, start_roll
from tests.rules.scene import Scene


def downtime(scene):
    return scene.spectator.view["downtime"]


def overindulge(scene):
    scene.player.does("vice.indulge", faces=[6, 6])
    scene.player.does("vice.overindulge", excess="entanglement")


def test_engagement_can_follow_a_roll_and_a_flashback_and_places_the_rolls_that_are_open():
    scene = forged()
    roll_for(scene, "Scout the wall", 6)
    flash_back(scene, "A rope")
    start_roll(scene)
    scene.gm.does("job.engage", plan="stealth", faces=[1])
    assert footing(scene) == ("desperate", "standard")


@pytest.mark.parametrize(("skip", "word"), [(0, "payoff"), (1, "heat"), (2, "entanglement")])
def test_a_new_job_warns_of_the_steps_that_it_drops_and_the_story_tells(skip, word):
    scene = after_a_job(skip)
    assert word in scene.gm.view["phase_warnings"]["job"]
    scene.gm.does("phase.set", phase="job")
    assert word in scene.story


def test_the_steps_wait_through_free_play_where_a_new_job_still_warns():
    scene = after_a_job()
    assert scene.gm.view["phase_warnings"].keys() == {"job"}
    scene.gm.does("phase.set", phase="free")
    assert scene.gm.view["phase_warnings"].keys() == {"job"}
    scene.gm.does("phase.set", phase="downtime")
    assert scene.gm.offer("downtime.payoff")


def test_a_finished_downtime_warns_only_of_an_entanglement_from_overindulging():
    scene = after_a_job(skip=3)
    assert scene.gm.view["phase_warnings"] == {}
    overindulge(scene)
    assert "entanglement" in scene.gm.view["phase_warnings"]["job"]


def test_a_new_job_warns_when_going_without_vice_brings_a_trauma():
    scene = after_a_job(skip=3, sheet={"stress": 8, "traumas": ("Cold",)})
    assert "Marlow has gone without their vice" in scene.gm.view["phase_warnings"]["job"]


def test_the_gm_picks_another_entanglement_after_the_dice():
    scene = after_a_job(skip=2)
    scene.gm.does("entanglement.roll", faces=[1, 1])
    scene.player.cannot("entanglement.pick", "forbidden", entanglement="Flipped")
    scene.gm.does("entanglement.pick", entanglement="Flipped")
    assert list(tier(scene)["ways_out"]) == ["Flipped"]
    scene.gm.does("entanglement.settle", entanglement="Flipped", way=0)
    assert downtime(scene) == {"step": "activities", "owed": 0, "entanglements": []}


def test_the_gm_picks_an_entanglement_in_place_of_the_dice():
    scene = after_a_job(skip=2)
    scene.gm.does("entanglement.pick", entanglement="Flipped")
    scene.gm.does("entanglement.settle", entanglement="Flipped", way=0)
    assert scene.gm.offer("entanglement.roll") is scene.gm.offer("entanglement.pick") is None


@pytest.mark.parametrize("rolled", [False, True])
def test_the_gm_skips_entanglements_from_overindulging_one_at_a_time(rolled):
    scene = after_a_job(skip=3)
    overindulge(scene)
    overindulge(scene)
    if rolled:
        scene.gm.does("entanglement.roll", faces=[1, 1])
    scene.gm.does("downtime.skip")
    assert downtime(scene) == {"step": "activities", "owed": 1, "entanglements": []}
    scene.gm.does("downtime.skip")
    assert scene.gm.offer("downtime.skip") is None


def test_treating_yourself_rolls_your_own_tinker_whatever_dice_are_claimed():
    scene = forged("downtime", actions={"tinker": 2})
    hurt(scene.player, 2)
    scene.player.does("activity.start", activity="recover", care="self", dice=5)
    assert (scene.card["source"], scene.card["pool"]["dice"]) == ("Tinker", 2)


def test_under_house_rules_treating_yourself_rolls_the_action_that_treats_harm():
    scene = forged("downtime", game=hack(harm={"treated_with": "sway"}))
    hurt(scene.player, 2)
    scene.player.does("activity.start", activity="recover", care="self")
    assert (scene.card["source"], scene.card["pool"]["dice"]) == ("Sway", 2)


def test_spectators_read_their_own_games_rule_for_the_last_box():
    assert forged().spectator.view["stakes"].endswith("takes a trauma, and is out of the scene.")
    assert Scene().spectator.view["stakes"].endswith("is out of the job.")


def test_spectators_are_not_told_that_danger_waits_for_the_job_where_it_does_not():
    assert "Even between jobs" in forged("free").spectator.view["stakes"]
