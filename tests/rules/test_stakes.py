import pytest

from tests.rules.moments import draw_clock, hurt, max_out, price_flashback
from tests.rules.scene import Scene

CALM = "Stress buys dice and flashbacks. Whoever reaches 9 is out of the job."


def stakes(scene):
    return scene.spectator.view["stakes"]


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ({"stress": 5}, CALM),
        ({"stress": 6}, "3 more stress and Marlow is out."),
        ({"stress": 9}, CALM),
        (
            {"stress": 8, "traumas": ("Cold", "Soft", "Haunted")},
            "1 more stress and Marlow is out for good.",
        ),
    ],
)
def test_the_stakes_name_someone_who_is_near_their_last_box(sheet, expected):
    assert stakes(Scene(**sheet)) == expected


def test_someone_who_is_already_out_has_nothing_at_stake():
    scene = Scene()
    max_out(scene)
    assert stakes(scene) == CALM


def test_a_price_that_takes_the_last_box_comes_before_whoever_is_nearest():
    scene = Scene(stress=7)
    scene.arrange(scene.friend, stress=8)
    assert stakes(scene) == "1 more stress and Isaura is out."
    price_flashback(scene, 2)
    assert stakes(scene) == "2 more stress and Marlow is out."


def test_fatal_harm_comes_before_all_else():
    scene = Scene(stress=8)
    hurt(scene.friend, 3, 3)
    assert stakes(scene) == "Isaura may not survive this."


@pytest.mark.parametrize(
    ("visibility", "expected"),
    [("public", "One more tick fills “Alarm”."), ("veiled", CALM), ("secret", CALM)],
)
def test_a_nearly_full_clock_is_at_stake_only_in_public(visibility, expected):
    scene = Scene()
    scene.gm.does("clock.tick", clock=draw_clock(scene, visibility), ticks=5)
    assert stakes(scene) == expected


@pytest.mark.parametrize(("phase", "word"), [("free", "scheming"), ("downtime", "Relaxing")])
def test_between_jobs_the_stakes_explain_the_phase(phase, word):
    assert word in stakes(Scene(phase, stress=8))


def test_a_clock_that_is_put_away_is_not_at_stake():
    scene = Scene()
    scene.gm.does("clock.tick", clock=draw_clock(scene), ticks=5)
    scene.gm.does("clock.archive")
    assert stakes(scene) == CALM
