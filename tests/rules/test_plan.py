import pytest

from ninthbox_rules import limits
from tests.rules.moments import draw_clock, flash_back, hurt, max_out, pay_for_flashback, roll_for
from tests.rules.scene import Scene


def in_order(scene, shelf):
    return sorted(scene.spectator.view[shelf].values(), key=lambda each: each["order"])


def plan(scene):
    return [pin["setup"] for pin in in_order(scene, "plan")]


def key_moments(scene):
    return [(beat["who"], beat["what"], beat["outcome"]) for beat in in_order(scene, "beats")]


def test_flashbacks_fall_into_story_time_whatever_order_they_are_called_in():
    scene = Scene()
    for distance in ("hours", "long ago", "moments", "days", "weeks"):
        flash_back(scene, distance, distance=distance)
    assert plan(scene) == ["long ago", "weeks", "days", "hours", "moments"]


def test_flashbacks_of_one_rough_time_keep_the_order_of_their_calling():
    scene = Scene()
    for setup, distance in [("Key", "days"), ("Rope", "hours"), ("Boat", "days")]:
        flash_back(scene, setup, distance=distance)
    assert plan(scene) == ["Key", "Boat", "Rope"]


def test_a_flashback_with_no_rough_time_goes_last():
    scene = Scene()
    flash_back(scene, "Key", distance="moments")
    flash_back(scene, "Rope")
    assert plan(scene) == ["Key", "Rope"]


def test_a_rough_time_can_be_given_on_taking_or_rewording_a_flashback():
    scene = Scene()
    scene.gm.does("flashback.offer", setup="A contact")
    scene.player.does("flashback.take", distance="weeks")
    assert scene.card["distance"] == "weeks"
    scene.player.does("flashback.reword", when="At noon", setup="A contact", distance="hours")
    assert scene.card["distance"] == "hours"


def test_only_the_gm_reorders_the_plan_and_can_undo_it():
    scene = Scene()
    *_, boat = (flash_back(scene, setup) for setup in ("Key", "Rope", "Boat"))
    scene.player.cannot("plan.move", "forbidden", pin=boat, way="earlier")
    scene.gm.cannot("plan.move", pin=boat, way="later")
    scene.gm.does("plan.move", pin=boat, way="earlier")
    scene.gm.does("plan.move", pin=boat, way="earlier")
    assert (plan(scene), scene.story) == (["Boat", "Key", "Rope"], "")
    scene.gm.cannot("plan.move", pin=boat, way="earlier")
    scene.gm.does("undo")
    assert plan(scene) == ["Key", "Boat", "Rope"]


def test_a_new_flashback_leaves_the_gms_order_alone():
    scene = Scene()
    flash_back(scene, "Key", distance="weeks")
    scene.gm.does("plan.move", pin=flash_back(scene, "Rope", distance="hours"), way="earlier")
    flash_back(scene, "Boat", distance="days")
    assert plan(scene) == ["Boat", "Rope", "Key"]


@pytest.mark.parametrize(
    ("goal", "die", "expected"),
    [
        ("Cross the yard", 2, [("Marlow", "Cross the yard", "bad")]),
        ("", 6, [("Marlow", "Skulk", "critical")]),
        ("", 5, []),
    ],
)
def test_a_roll_is_a_key_moment_if_it_has_a_goal_or_is_critical(goal, die, expected):
    scene = Scene(actions={"skulk": 2})
    roll_for(scene, goal, die)
    assert key_moments(scene) == expected


def test_a_flashbacks_roll_marks_its_pin_and_is_no_key_moment():
    scene = Scene(actions={"skulk": 1})
    pay_for_flashback(scene, 0, "action", stat="skulk")
    scene.player.does("action.roll", faces=[6])
    assert [pin["outcome"] for pin in in_order(scene, "plan")] == ["good"]
    assert key_moments(scene) == []


def test_a_clock_that_fills_is_a_key_moment_only_in_public():
    scene = Scene()
    for visibility in ("public", "veiled", "secret"):
        scene.gm.does("clock.tick", clock=draw_clock(scene, visibility, visibility), ticks=6)
    assert key_moments(scene) == [(None, "The clock “public” fills", None)]


def test_the_last_stress_box_and_a_death_are_key_moments():
    scene = Scene()
    max_out(scene)
    hurt(scene.friend, 3, 3)
    scene.gm.does("death.confirm", character=scene.friend.character_id)
    assert key_moments(scene) == [
        ("Marlow", "The last stress box", None),
        ("Isaura", "Death", None),
    ]


def test_there_are_no_key_moments_between_jobs():
    scene = Scene("downtime")
    scene.gm.does("clock.tick", clock=draw_clock(scene), ticks=6)
    assert key_moments(scene) == []


def test_a_long_job_drops_its_earliest_key_moments(monkeypatch):
    monkeypatch.setattr(limits, "BEATS", 2)
    scene = Scene()
    for goal in ("Wall", "Yard", "Door"):
        roll_for(scene, goal, 6)
    assert [what for _, what, _ in key_moments(scene)] == ["Yard", "Door"]


def test_a_past_job_keeps_its_plan_in_the_story():
    scene = Scene()
    scene.gm.does("job.name", name="The Vault")
    flash_back(scene, "Rope", distance="hours")
    flash_back(scene, "Key", distance="weeks")
    roll_for(scene, "Cross the yard", 6)
    pins, beats = in_order(scene, "plan"), in_order(scene, "beats")
    scene.gm.does("phase.set", phase="downtime")
    assert plan(scene) == key_moments(scene) == []
    [line] = scene.spectator.history(only="jobs")
    assert line["job"] == {"name": "The Vault", "pins": pins, "beats": beats}


def test_a_job_that_came_to_nothing_leaves_no_plan():
    scene = Scene()
    scene.gm.does("phase.set", phase="downtime")
    assert scene.gm.history(only="jobs") == []


def test_undoing_the_end_of_a_job_takes_its_plan_back_out_of_the_past():
    scene = Scene()
    flash_back(scene, "Key")
    scene.gm.does("phase.set", phase="downtime")
    scene.gm.does("undo")
    assert (plan(scene), scene.gm.history(only="jobs")) == (["Key"], [])
