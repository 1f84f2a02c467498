"""A recap tells what stood at the end of the session, each thing once and by one name."""

import pytest
from msgspec.structs import replace

from ninthbox.history.recaps import KINDS, render
from ninthbox_rules.view import recap
from ninthbox_rules.view.older_lines import ALL_ALIKE
from tests.rules.forged.evening import forged
from tests.rules.moments import (
    draw_clock,
    flash_back,
    on_own_card,
    price_flashback,
    recap_of,
    roll_as_a_team,
    roll_for,
    start_roll,
    throw,
)
from tests.rules.scene import Scene

FULL = "The clock “Alarm” is full."


def as_first_released(scene):
    """Its story and key moments without the fields and the words that they have gained since."""
    scene.told = [replace(line, clock=None, settles=None) for line in scene.told]
    for place, line in enumerate(scene.told):
        if ALL_ALIKE in line.text:
            scene.told[place] = replace(line, text=ALL_ALIKE, moment=None)
    for beat in scene.table.beats.values():
        beat.clock = None


ANY_RELEASE = pytest.mark.parametrize("stored", [lambda scene: None, as_first_released])


def clocks(scene):
    return [line.text for line in recap_of(scene).clocks]


def rolls(scene):
    return [(line.roll.faces, line.roll.outcome) for line in recap_of(scene).rolls]


def rename(person, name):
    person.does("character.edit", field="name", text=name)


@ANY_RELEASE
@pytest.mark.parametrize(
    ("ticks", "listed"),
    [([6, -1], []), ([6, -1, 1], [FULL]), ([6, -6], [FULL]), ([6, -6, 6], [FULL])],
)
def test_a_clock_is_listed_once_unless_it_was_stepped_back(stored, ticks, listed):
    scene = Scene()
    draw_clock(scene)
    for each in ticks:
        scene.gm.does("clock.tick", ticks=each)
    stored(scene)
    assert clocks(scene) == listed


@ANY_RELEASE
@pytest.mark.parametrize("visibility", ["veiled", "secret"])
def test_a_clock_that_is_revealed_when_full_is_listed(stored, visibility):
    scene = Scene()
    scene.gm.does("clock.tick", clock=draw_clock(scene, visibility), ticks=6)
    scene.gm.does("clock.show", visibility="public")
    stored(scene)
    assert clocks(scene) == ["The clock “Alarm” is revealed, at 6 of 6."]


def test_a_clock_that_is_stepped_back_leaves_the_plan_under_any_name():
    scene = Scene()
    scene.gm.does("clock.tick", clock=draw_clock(scene), ticks=6)
    scene.gm.does("clock.edit", name="Bells")
    scene.gm.does("clock.tick", ticks=-1)
    assert (clocks(scene), scene.spectator.view["beats"]) == ([], {})


@pytest.mark.parametrize(("tick", "kept"), [("stands at 5 of 6", 0), ("stands at 0 of 6", 1)])
def test_an_older_job_loses_the_key_moment_of_a_clock_that_was_stepped_back(tick, kept):
    scene = Scene()
    scene.gm.does("clock.tick", clock=draw_clock(scene), ticks=6)
    as_first_released(scene)
    scene.told.append(replace(scene.told[-1], text=f"The clock “Alarm” {tick}.", moment=None))
    assert [len(job.beats) for job in recap_of(scene).jobs] == [kept]


def test_a_clock_that_filled_before_an_upgrade_can_be_stepped_back_after_it():
    scene = Scene()
    scene.gm.does("clock.tick", clock=draw_clock(scene), ticks=6)
    as_first_released(scene)
    scene.gm.does("clock.tick", ticks=-1)
    assert (clocks(scene), scene.table.beats) == ([], {})


def test_redrawing_a_clock_can_fill_it_or_leave_it_short():
    scene = Scene()
    scene.gm.does("clock.tick", clock=draw_clock(scene), ticks=4)
    scene.gm.does("clock.edit", size=4)
    assert clocks(scene) == [FULL]
    scene.gm.does("clock.edit", size=8)
    assert clocks(scene) == []


def test_two_clocks_of_one_name_are_both_listed_and_a_secret_step_back_shows_nowhere():
    scene = Scene()
    for _ in range(2):
        clock = draw_clock(scene)
        scene.gm.does("clock.tick", clock=clock, ticks=6)
    scene.gm.does("clock.show", clock=clock, visibility="veiled")
    before = recap_of(scene)
    scene.gm.does("clock.tick", clock=clock, ticks=-1)
    assert recap_of(scene) == before and clocks(scene) == [FULL, FULL]


def test_the_markdown_gives_the_outcomes_of_the_engagement_and_of_a_group():
    scene = forged()
    scene.gm.does("job.engage", plan="stealth", detail="The chute", faces=[4])
    roll_as_a_team(scene, 6, 1)
    markdown = render("md", recap_of(scene))
    assert "· The chute *(mixed)*\n" in markdown and "· Cross the yard *(critical)*\n" in markdown
    assert "opens in a risky position. *(mixed)*\n" in markdown
    assert rolls(scene) == [((4,), "mixed"), ((6, 6), "critical")]


def test_the_engagement_is_decisive_on_an_evening_of_many_rolls():
    scene = forged()
    scene.gm.does("job.engage", plan="stealth", faces=[4])
    for _ in range(9):
        roll_for(scene, "", 4)
    assert rolls(scene)[0] == ((4,), "mixed")


@ANY_RELEASE
def test_a_result_that_a_team_pays_for_is_decisive(stored):
    scene = Scene()
    roll_as_a_team(scene, 6, 1)
    for person in (scene.player, scene.friend):
        on_own_card(person, "team.pay")
    stored(scene)
    assert rolls(scene) == [((6, 6), "good")]


@ANY_RELEASE
def test_a_team_that_rolls_alike_has_one_decisive_roll(stored):
    scene = Scene()
    roll_as_a_team(scene, 1, 1)
    stored(scene)
    assert rolls(scene) == [((1, 1), "bad")]


def test_a_team_that_will_not_pay_has_one_for_each():
    scene = Scene()
    roll_as_a_team(scene, 6, 1)
    on_own_card(scene.friend, "team.refuse")
    assert rolls(scene) == [((6, 6), "good"), ((1, 1), "bad")]


def test_a_flashbacks_rolls_are_decisive():
    scene = Scene()
    price_flashback(scene, 1, "fortune")
    scene.player.does("flashback.accept", faces=[2])
    price_flashback(scene, 1, "action", stat="skulk")
    scene.player.does("flashback.accept")
    throw(scene.player, 6)
    assert rolls(scene) == [((2,), "bad"), ((6, 6), "good")]


def next_session(scene):
    """Begin it, and return a way to get its recap."""
    scene.gm.does("session.end")
    scene.gm.does("session.begin")
    start, known = scene.table, len(scene.told)
    return lambda: recap(scene.table, scene.table, scene.now + 1, scene.told[known:], start)


@pytest.mark.parametrize("kind", KINDS)
def test_what_a_job_brings_from_an_earlier_session_is_marked(kind):
    scene = Scene()
    flash_back(scene, "Rope")
    roll_for(scene, "Climb", 6)
    second = next_session(scene)
    flash_back(scene, "Boat")
    rope, boat, climb = (
        render(kind, second()).lower().split(word)[1].split(end)[0]
        for word in ("rope", "boat", "climb")
        for end in ["\n" if kind == "md" else "</li>"]
    )
    assert ["earlier session" in each for each in (rope, boat, climb)] == [True, False, True]


def test_a_renamed_character_has_one_name_but_in_peoples_own_words():
    scene = Scene()
    flash_back(scene, "Rope")
    roll_for(scene, "Live up to the name of Marlow", 6)
    start_roll(scene, scene.friend)
    scene.gm.does("action.terms", position="good")
    scene.player.does("action.assist")
    throw(scene.friend, 6)
    rename(scene.player, "Marlow Vane")
    scene.player.does("harm.mark", level=1)
    rename(scene.player, "Vane")
    markdown = render("md", recap_of(scene))
    assert markdown.count("Marlow") == markdown.count("the name of Marlow") == 2
    assert "Vane marks 1 stress." in markdown and "- Vane takes minor harm." in markdown


def test_a_name_that_passes_to_another_character_is_kept_apart():
    scene = Scene()
    scene.player.does("harm.mark", level=1)
    rename(scene.player, "Vane")
    rename(scene.friend, "Marlow")
    scene.friend.does("harm.mark", level=2)
    wounds = [line.text for line in recap_of(scene).wounds]
    assert wounds == ["Vane takes minor harm.", "Marlow takes moderate harm."]


def test_a_flashback_from_an_earlier_session_takes_its_callers_new_name():
    scene = Scene()
    flash_back(scene, "Rope")
    rename(scene.player, "Vane")
    [job] = next_session(scene)().jobs
    assert [pin.who for pin in job.pins] == ["Vane"]
