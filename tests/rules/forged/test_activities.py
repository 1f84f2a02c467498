import pytest

from tests.rules.forged.evening import (
    RESULTS,
    after_a_job,
    crew,
    filled,
    forged,
    gain,
    hack,
    means,
)
from tests.rules.moments import draw_clock, harm_of, hurt, start_roll

TICKS = list(zip(RESULTS.values(), (1, 2, 3, 5), strict=True))


def roll(scene, activity, faces, terms=None, **start):
    scene.player.does("activity.start", activity=activity, **start)
    if terms:
        scene.player.does("activity.terms", **terms)
    scene.player.does("activity.roll", faces=faces)


def do(scene, activity, faces, terms=None, **start):
    roll(scene, activity, faces, terms, **start)
    scene.player.does("activity.finish")


def test_two_activities_are_free_and_each_after_them_costs_a_coin_or_a_rep():
    scene = after_a_job(skip=3, rep=1)
    for _ in range(2):
        do(scene, "acquire", [1, 1])
    assert "no free activity" in scene.player.cannot("activity.train", track="insight")
    scene.player.does("activity.train", track="insight", purse="crew")
    scene.player.does("activity.train", track="resolve", purse="rep")
    assert (crew(scene)["funds"], crew(scene)["rep"]) == (1, 0)
    assert means(scene.friend)["activities_left"] == 2


@pytest.mark.parametrize(("faces", "ticks"), TICKS)
def test_a_project_and_reducing_heat_give_one_two_three_or_five(faces, ticks):
    scene = after_a_job(skip=3, heat=8)
    do(scene, "project", faces, action="sway", clock=draw_clock(scene, size=8))
    do(scene, "reduce heat", faces, action="sway")
    assert (filled(scene), crew(scene)["heat"]) == (ticks, 8 - ticks)


def test_a_new_project_starts_its_own_clock_and_needs_a_name():
    scene, project = forged("downtime"), {"action": "sway", "size": 8}
    assert "needs a name" in scene.player.cannot("activity.start", activity="project", **project)
    do(scene, "project", [6, 1], about="A tunnel", **project)
    [clock] = scene.spectator.view["clocks"].values()
    assert (clock["name"], clock["filled"], clock["size"]) == ("A tunnel", 3, 8)


def test_reducing_heat_stops_at_none_and_never_lowers_the_wanted_level():
    scene = after_a_job(skip=3, heat=1, wanted=2)
    do(scene, "reduce heat", [6, 6], action="sway")
    assert (crew(scene)["heat"], crew(scene)["wanted"]) == (0, 2)


def test_a_friend_and_a_push_each_add_a_die():
    scene = forged("downtime")
    scene.gm.does("crew.set", heat=3)
    roll(scene, "reduce heat", [1] * 4, {"helped": True, "pushed": True}, action="sway")
    assert scene.player.character["stress"] == 2


def test_an_activity_that_takes_the_last_box_still_gets_its_result():
    scene = forged("downtime", stress=8)
    do(scene, "project", [6, 1, 1], {"pushed": True}, action="sway", clock=draw_clock(scene))
    marlow = scene.player.character
    assert (filled(scene), marlow["status"], marlow["stress"]) == (3, "out", 0)


def test_each_coin_raises_a_result_one_band_up_to_a_critical():
    scene = forged("downtime", coin=4)
    roll(scene, "project", [1, 1], action="sway", clock=draw_clock(scene))
    for _ in range(3):
        scene.player.does("activity.buy")
    assert not scene.player.offer("activity.buy")
    scene.player.does("activity.finish")
    assert (filled(scene), means(scene.player)["coin"]) == (5, 1)


@pytest.mark.parametrize(
    ("faces", "quality"), list(zip(RESULTS.values(), (1, 2, 3, 4), strict=True))
)
def test_an_asset_rolls_the_tier_and_its_quality_runs_from_one_under_to_two_over(faces, quality):
    scene = after_a_job(skip=3, level=2)
    do(scene, "acquire", faces)
    assert f"quality {quality}" in scene.story


def test_an_asset_is_named_in_the_story_and_goes_on_the_sheet_once():
    scene = after_a_job(skip=3, level=1)
    do(scene, "acquire", [4], about="A boat")
    do(scene, "acquire", [6], about="A boat")
    assert "Marlow acquires an asset of quality 2. “A boat”" in scene.story
    [boat] = scene.player.character["gear"].values()
    assert (boat["name"], boat["quality"], boat["load"]) == ("A boat", 2, 0)


def test_an_assets_quality_is_never_shown_below_zero():
    scene = forged("downtime")
    do(scene, "acquire", [1, 1])
    assert "quality 0" in scene.story


def test_an_asset_had_before_adds_a_die_rises_past_a_critical_for_two_coin_and_can_bring_heat():
    scene = after_a_job(skip=3, level=1)
    roll(scene, "acquire", [6, 6], {"again": True, "restricted": True})
    scene.player.does("activity.buy", purse="crew")
    scene.player.does("activity.finish")
    assert "quality 4" in scene.story and (crew(scene)["funds"], crew(scene)["heat"]) == (0, 2)


@pytest.mark.parametrize(
    ("before", "result", "harm", "after"),
    [
        (0, "bad", [1, 2, 2, 3], 1),
        (1, "mixed", [1, 2, 2, 3], 3),
        (1, "good", [1, 1, 2], 0),
        (0, "critical", [1, 1, 2], 1),
        (3, "critical", [1], 0),
    ],
)
def test_a_full_healing_clock_moves_all_harm_down_and_spare_ticks_carry(
    before, result, harm, after
):
    scene = forged("downtime")
    hurt(scene.player, 3, 2, 2, 1)
    scene.arrange(scene.player, healing=before)
    do(scene, "recover", RESULTS[result], dice=2)
    assert (harm_of(scene.player), scene.player.character["healing"]) == (harm, after)


def test_under_house_rules_healing_never_overfills_a_shorter_row():
    rows = [{"name": "light", "boxes": 1}, {"name": "deep", "boxes": 2}]
    scene = forged("downtime", game=hack(harm={"rows": rows}))
    hurt(scene.player, 2, 2)
    do(scene, "recover", [6, 6], dice=2)
    assert harm_of(scene.player) == [1, 2]


@pytest.mark.parametrize(
    ("care", "faces", "stress"), [("healer", [1] * 3, 0), ("self", [1, 6], 2), ("none", [6, 1], 1)]
)
def test_treating_yourself_costs_two_stress_and_no_treatment_one_with_no_dice(care, faces, stress):
    scene = forged("downtime")
    hurt(scene.player, 1)
    do(scene, "recover", faces, care=care, dice=3)
    assert (scene.player.character["stress"], scene.player.character["healing"]) == (stress, 1)


def test_under_house_rules_harm_that_eases_into_a_row_that_incapacitates_stops_open_rolls():
    rows = [{"name": "stunned", "boxes": 1, "incapacitates": True}, {"name": "cut", "boxes": 1}]
    scene = forged("downtime", game=hack(harm={"rows": rows, "counts": "full rows"}))
    hurt(scene.player, 2)
    start_roll(scene)
    do(scene, "recover", [6, 6], dice=2)
    assert scene.player.character["incapacitated"] and not scene.cards


def test_training_gives_one_xp_or_two_with_that_upgrade_and_each_track_once():
    scene = forged("downtime")
    gain(scene, "training", track="prowess")
    for track in ("insight", "prowess"):
        scene.player.does("activity.train", track=track)
    assert scene.player.character["attribute_xp"] == {"insight": 1, "prowess": 2}
    assert "already" in scene.player.cannot("activity.train", track="insight", purse="crew")


@pytest.mark.parametrize(("die", "left", "too_far"), [(3, 1, False), (4, 0, False), (5, 0, True)])
def test_vice_rolls_the_lowest_attribute_and_only_a_die_above_the_stress_is_too_much(
    die, left, too_far
):
    scene = forged("downtime", stress=4, coin=4)
    scene.player.does("vice.indulge", faces=[6, die])
    assert (scene.player.character["stress"], bool(scene.cards)) == (left, too_far)
    assert not any(key.startswith("activity.buy") for key in scene.player.view["offers"])


def overindulge(excess):
    scene = forged("downtime")
    hurt(scene.player, 2)
    scene.player.does("vice.indulge", faces=[1, 1])
    scene.player.does("vice.overindulge", excess=excess)
    return scene


def test_overindulging_brings_an_entanglement_heat_an_absence_or_a_lost_purveyor():
    assert overindulge("entanglement").gm.offer("entanglement.roll")
    assert crew(overindulge("heat"))["heat"] == 2
    vanished = overindulge("vanish").player
    assert (vanished.character["status"], harm_of(vanished)) == ("out", [])
    assert vanished.character["way_out"] == "lost in vice"
    assert "new purveyor" in overindulge("purveyor").story


@pytest.mark.parametrize(("before", "after"), [(3, (5, 0)), (8, (0, 1))])
def test_going_without_vice_marks_a_stress_for_each_trauma_and_can_bring_another(before, after):
    scene = forged("downtime", stress=before, traumas=("Cold", "Soft"))
    scene.gm.does("phase.set", phase="job")
    assert (scene.player.character["stress"], scene.player.character["traumas_owed"]) == after


def test_whoever_has_indulged_marks_nothing_when_the_next_job_starts():
    scene = forged("downtime", stress=3, traumas=("Cold",))
    scene.player.does("vice.indulge", faces=[1, 1])
    scene.gm.does("phase.set", phase="job")
    assert scene.player.character["stress"] == 2


def test_an_asset_does_not_replace_ordinary_gear_of_the_same_name():
    scene = forged("downtime")
    scene.player.does("gear.add", name="A boat")
    do(scene, "acquire", [6, 6], about="A boat")
    assert [item["quality"] for item in scene.player.character["gear"].values()] == [None, 1]


def test_a_project_does_not_tick_a_clock_that_the_gm_has_veiled_meanwhile():
    scene = forged("downtime")
    roll(scene, "project", [6, 1], action="sway", clock=draw_clock(scene))
    scene.gm.does("clock.show", visibility="veiled")
    scene.player.does("activity.finish")
    assert filled(scene) == 0


def test_each_overindulgence_that_draws_trouble_brings_an_entanglement_of_its_own():
    scene = overindulge("entanglement")
    scene.friend.does("vice.indulge", faces=[1, 1])
    scene.friend.does("vice.overindulge", excess="entanglement")
    for _ in range(2):
        scene.gm.does("entanglement.roll", faces=[6, 6])
        scene.gm.does("entanglement.settle", entanglement="Cooperation", way=0)
    assert not scene.gm.offer("entanglement.roll")


@pytest.mark.parametrize("status", ["out", "retired", "dead"])
def test_only_someone_in_action_suffers_for_going_without_vice(status):
    scene = forged("downtime", traumas=("Cold",))
    scene.gm.does("character.correct", status=status)
    scene.gm.does("phase.set", phase="job")
    assert scene.player.character["stress"] == 0
