from ninthbox_rules.redaction import STRUCK
from ninthbox_rules.view.recap import DECISIVE_ROLLS, recap
from tests.rules.moments import (
    draw_clock,
    flash_back,
    max_out,
    pay_for_flashback,
    recap_of,
    roll_for,
    strike,
)
from tests.rules.scene import Scene


def tracks(scene):
    return {track.name: track.stress for track in recap_of(scene).tracks}


def test_a_recap_has_each_job_of_the_session_in_story_order():
    scene = Scene()
    scene.gm.does("job.name", name="The Vault")
    flash_back(scene, "Rope", distance="hours")
    flash_back(scene, "Key", distance="weeks")
    scene.gm.does("phase.set", phase="downtime")
    scene.gm.does("phase.set", phase="job")
    flash_back(scene, "Boat")
    jobs = [(job.name, [pin.setup for pin in job.pins]) for job in recap_of(scene).jobs]
    assert jobs == [("The Vault", ["Key", "Rope"]), ("", ["Boat"])]


def test_a_recap_follows_each_characters_stress():
    scene = Scene(stress=3)
    pay_for_flashback(scene, 2)
    scene.gm.does("phase.set", phase="downtime")
    scene.player.does("relax", activity="Cards", faces=[6])
    assert tracks(scene) == {"Marlow": (3, 5, 0), "Isaura": (0,)}


def test_a_recap_leaves_out_someone_who_retired_before_it():
    scene = Scene()
    scene.gm.does("character.correct", status="retired")
    assert tracks(scene) == {"Isaura": (0,)}


def test_the_decisive_rolls_are_criticals_failures_and_the_latest_in_the_order_rolled():
    scene = Scene(actions={"skulk": 2})
    dice = [6, 1, *[4] * DECISIVE_ROLLS]
    for number, die in enumerate(dice):
        roll_for(scene, f"Goal {number}", die)
    goals = [line.text.split("“")[1].rstrip("”") for line in recap_of(scene).rolls]
    assert goals == [f"Goal {number}" for number in (0, 1, *range(4, len(dice)))]


def test_a_recap_lists_trauma_harm_xp_and_filled_clocks():
    scene = Scene()
    max_out(scene)
    scene.player.does("trauma.choose", trauma="Cold")
    scene.friend.does("harm.mark", level=1, text="Bruised")
    scene.gm.does("clock.tick", clock=draw_clock(scene), ticks=6)
    scene.gm.does("session.end")
    scene.player.does("xp.claim", yes=["beliefs"])
    brief = recap_of(scene)
    assert "Cold" in brief.wounds[-2].text and "Bruised" in brief.wounds[-1].text
    assert [line.text for line in brief.xp] == ["Marlow marks 1 xp, and now has 1."]
    assert [line.text for line in brief.clocks] == ["The clock “Alarm” is full."]


def test_a_recap_holds_nothing_secret_or_undone():
    scene = Scene()
    before = recap_of(scene)
    for visibility in ("veiled", "secret"):
        scene.gm.does("clock.tick", clock=draw_clock(scene, visibility), ticks=6)
    scene.player.does("action.start", action="skulk", goal="Cross the yard")
    scene.player.does("action.push")
    scene.player.does("action.roll", faces=[1])
    assert recap_of(scene) != before
    scene.gm.does("undo")
    assert recap_of(scene) == before


def test_words_struck_in_a_later_session_leave_the_plan_of_a_job_that_was_unfinished():
    scene = Scene()
    flash_back(scene, "Spiders")
    scene.gm.does("session.end")
    at_its_end, told = scene.table, scene.told
    scene.gm.does("session.begin")
    strike(scene, "Spiders")
    [job] = recap(scene.table, at_its_end, scene.table.sessions[-1], told).jobs
    assert [pin.setup for pin in job.pins] == [STRUCK]
