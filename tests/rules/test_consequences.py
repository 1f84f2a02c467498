import pytest

from tests.rules.moments import draw_clock, face_consequence, fail_roll, harm_of, hurt, start_roll
from tests.rules.scene import Scene, newest


def resist(scene, die=6):
    scene.player.does("resistance.roll", faces=[die, die])
    scene.player.does("resistance.pay")


def test_a_consequence_can_mark_harm_and_tick_a_clock_once_it_lands():
    scene = Scene()
    clock = draw_clock(scene)
    face_consequence(scene, words="A cut arm", harm=2, clock=clock, ticks=2)
    assert scene.card["consequence"]["ticks"] == {"clock": clock, "whole": 2, "reduced": 1}
    assert (harm_of(scene.player), scene.player.view["clocks"][clock]["filled"]) == ([], 0)
    scene.player.does("consequence.take")
    assert (harm_of(scene.player), scene.player.view["clocks"][clock]["filled"]) == ([2], 2)
    assert newest(scene.player.character["harm"])["text"] == "A cut arm"


@pytest.mark.parametrize(("whole", "harm", "filled"), [(1, [], 0), (2, [1], 1), (3, [2], 2)])
def test_paying_to_resist_takes_one_step_off_the_harm_and_the_ticks(whole, harm, filled):
    scene = Scene()
    clock = draw_clock(scene)
    face_consequence(scene, harm=whole, clock=clock, ticks=whole)
    resist(scene)
    assert (harm_of(scene.player), scene.player.view["clocks"][clock]["filled"]) == (harm, filled)


def test_declining_the_price_lands_all_the_harm_and_ticks():
    scene = Scene()
    clock = draw_clock(scene)
    face_consequence(scene, harm=2, clock=clock, ticks=3)
    scene.player.does("resistance.roll", faces=[1, 1])
    scene.player.does("consequence.take")
    assert (harm_of(scene.player), scene.player.view["clocks"][clock]["filled"]) == ([2], 3)


def test_the_gm_may_edit_the_harm_and_ticks_that_are_left_but_not_make_them_worse():
    scene = Scene()
    clock = draw_clock(scene)
    face_consequence(scene, words="Shot", harm=3, clock=clock, ticks=3)
    scene.gm.cannot("consequence.reduce", harm=4)
    scene.gm.cannot("consequence.reduce", ticks=4)
    scene.gm.does("consequence.reduce", reduced="Grazed", harm=1, ticks=0)
    resist(scene)
    harm = newest(scene.player.character["harm"])
    assert (harm["level"], harm["text"]) == (1, "Grazed")
    assert scene.player.view["clocks"][clock]["filled"] == 0


def test_a_roller_who_has_not_seen_new_ticks_on_a_public_clock_is_shown_them():
    scene = Scene()
    face_consequence(scene, clock=draw_clock(scene), ticks=3)
    seen = scene.player.offer("resistance.roll")["args"]
    scene.gm.does("consequence.reduce", ticks=3)
    scene.player.cannot("resistance.roll", "stale", **seen)


@pytest.mark.parametrize(
    ("harm", "warning"), [((2, 2), "will be severe"), ((2, 2, 3), "It kills"), ((2,), "")]
)
def test_the_roller_is_warned_of_harm_that_moves_up_or_kills(harm, warning):
    scene = Scene()
    face_consequence(scene, harm=2)
    hurt(scene.player, *harm)
    shown = scene.player.offer("consequence.take").get("warning", "")
    assert warning in shown and bool(shown) == bool(warning)


def test_resisting_with_the_ninth_box_still_lands_what_is_left():
    scene = Scene(stress=8)
    face_consequence(scene, harm=2)
    resist(scene, die=5)
    assert (harm_of(scene.player), scene.player.character["status"]) == ([1], "out")


def test_a_consequence_lands_without_its_clock_if_that_is_gone():
    scene = Scene()
    face_consequence(scene, harm=1, clock=draw_clock(scene), ticks=2)
    scene.gm.does("clock.remove")
    assert scene.card["consequence"]["ticks"] is None
    scene.player.does("consequence.take")
    assert harm_of(scene.player) == [1]


def test_only_the_gm_sees_ticks_on_a_hidden_clock_until_it_is_revealed():
    scene = Scene()
    card = face_consequence(scene, clock=draw_clock(scene, "veiled"), ticks=2)
    assert scene.card["consequence"]["ticks"] is None
    assert scene.gm.view["hidden_ticks"][card]["whole"] == 2
    scene.gm.does("clock.show", visibility="public")
    assert (scene.card["consequence"]["ticks"]["whole"], scene.gm.view["hidden_ticks"]) == (2, {})


def test_a_long_description_stays_whole_in_the_story_and_its_start_names_the_harm():
    scene, words = Scene(), "A very long fall. " * 20
    face_consequence(scene, words=words, harm=1)
    scene.player.does("consequence.take")
    assert words in scene.story
    assert newest(scene.player.character["harm"])["text"] == f"{words[:119]}…"


def test_a_consequence_has_no_harm_above_severe():
    scene = Scene()
    start_roll(scene)
    fail_roll(scene)
    scene.gm.cannot("consequence.name", "invalid", attribute="prowess", harm=4)


def test_the_warning_on_paying_is_about_the_harm_that_would_be_left():
    scene = Scene()
    face_consequence(scene, harm=3)
    hurt(scene.player, 2, 2, 3)
    scene.gm.does("consequence.reduce", harm=1)
    scene.player.does("resistance.roll", faces=[6, 6])
    assert "warning" not in scene.player.offer("resistance.pay")
    scene.gm.does("consequence.reduce", harm=2)
    assert "It kills" in scene.player.offer("resistance.pay")["warning"]


@pytest.mark.parametrize(
    ("change", "left"),
    [({}, (0, 0)), ({"harm": 2}, (1, 0)), ({"ticks": 2}, (0, 1)), ({"clock": "other"}, (0, 2))],
)
def test_renaming_a_consequence_keeps_what_is_left_of_each_part_that_stays_the_same(change, left):
    scene = Scene()
    named = {"harm": 3, "clock": draw_clock(scene), "ticks": 3}
    if "clock" in change:
        change = {"clock": draw_clock(scene, name="Patrol")}
    face_consequence(scene, words="Shot", **named)
    scene.gm.does("consequence.reduce", harm=0, ticks=0)
    scene.gm.does("consequence.name", attribute="prowess", words="Stabbed", **named | change)
    consequence = scene.card["consequence"]
    assert (consequence["reduced_harm"], consequence["ticks"]["reduced"]) == left
