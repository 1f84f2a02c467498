import pytest

from tests.rules.forged.evening import RESULTS, filled, footing, forged, hack, succeed_at_a_cost
from tests.rules.moments import draw_clock, hurt, start_roll, throw


def dice(scene):
    return scene.card["pool"]["dice"]


def test_each_attribute_counts_its_four_actions_that_have_a_dot():
    scene = forged(actions={"hunt": 4, "study": 1, "survey": 1, "tinker": 1, "consort": 3})
    assert scene.player.character["attributes"] == {"insight": 4, "prowess": 0, "resolve": 1}
    assert [" ".join(each.actions) for each in scene.table.ruleset.attributes.values()] == [
        "hunt study survey tinker",
        "finesse prowl skirmish wreck",
        "attune command consort sway",
    ]


def test_a_new_character_has_seven_dots_and_at_most_two_in_an_action():
    player = forged(actions={}).player
    assert player.character["dots_left"] == 7
    assert "at most 2" in player.cannot("character.rate", action="hunt", rating=3, guided=True)
    assert "0 to 4" in player.cannot("character.rate", "invalid", action="hunt", rating=5)


@pytest.mark.parametrize("phase", ["free", "job", "downtime"])
def test_an_action_can_be_rolled_in_any_phase_and_starts_risky_and_standard(phase):
    scene = forged(phase)
    start_roll(scene)
    assert footing(scene) == ("risky", "standard")


def test_only_the_gm_sets_position_and_effect_and_they_change_no_dice():
    scene = forged()
    start_roll(scene)
    scene.player.cannot("action.assess", "forbidden", position="good")
    scene.player.cannot("action.terms", position="good")
    scene.gm.does("action.assess", position="bad", effect=3)
    assert (footing(scene), dice(scene)) == (("desperate", "great"), 2)


def test_no_dice_means_the_worse_of_two_and_never_a_critical():
    scene = forged(actions={})
    start_roll(scene)
    throw(scene.player, 6)
    assert (scene.roll["faces"], scene.roll["outcome"]) == ([6, 6], "good")


def test_one_helper_adds_a_die_for_one_stress():
    scene = forged()
    third = scene.join("Cy", "Quill")
    start_roll(scene)
    scene.friend.does("action.assist")
    third.cannot("action.assist")
    scene.player.does("action.roll", faces=[1, 1, 6])
    assert scene.friend.character["stress"] == 1


def test_a_bargain_excludes_the_push_for_a_die_but_not_the_push_for_effect():
    scene = forged()
    start_roll(scene)
    scene.friend.does("bargain.offer", text="A witness")
    scene.player.does("bargain.accept")
    scene.player.cannot("action.push")
    scene.player.does("push.effect")
    assert (dice(scene), footing(scene)) == (3, ("risky", "great"))


def test_the_three_pushes_stack_for_six_stress():
    scene = forged()
    hurt(scene.player, 3)
    start_roll(scene)
    for push in ("action.push", "push.effect", "push.act"):
        scene.player.does(push)
    scene.player.does("action.roll", faces=[1, 1, 6])
    assert scene.player.character["stress"] == 6
    assert "great effect" in scene.story


def test_dice_from_abilities_and_claims_come_on_top_of_the_usual_two():
    scene = forged()
    start_roll(scene)
    scene.player.does("action.push")
    scene.friend.does("action.assist")
    scene.player.does("action.angle", bonus_dice=2)
    assert dice(scene) == 6


@pytest.mark.parametrize(
    ("gain", "twice"),
    [("effect", ("desperate", "great")), ("position", ("controlled", "limited"))],
)
def test_position_and_effect_trade_step_for_step_until_a_ladder_ends(gain, twice):
    scene = forged()
    start_roll(scene)
    scene.player.does("action.trade", gain=gain)
    assert footing(scene) == twice
    why = scene.player.cannot("action.trade", gain=gain)
    assert "any further" in why and scene.card["footing"]["barred_trades"] == {gain: why}
    scene.gm.does("action.assess")
    assert footing(scene) == ("risky", "standard")


@pytest.mark.parametrize(("effect", "ticks"), [(0, 0), (1, 1), (2, 2), (3, 3), (4, 5)])
def test_a_success_ticks_its_clock_by_its_effect(effect, ticks):
    scene = forged()
    clock = draw_clock(scene, size=8)
    start_roll(scene)
    scene.gm.does("action.assess", effect=effect)
    scene.player.does("action.angle", progress=clock)
    scene.player.does("action.roll", faces=RESULTS["good"])
    assert (filled(scene), scene.cards) == (ticks, {})


def test_a_failure_ticks_nothing():
    scene = forged()
    clock = draw_clock(scene)
    start_roll(scene)
    scene.player.does("action.angle", progress=clock)
    throw(scene.player, 3)
    scene.gm.does("consequence.none")
    assert filled(scene) == 0


@pytest.mark.parametrize(("effect", "won"), [(2, "great"), (4, "extreme")])
def test_a_critical_adds_a_level_of_effect_up_to_extreme(effect, won):
    scene = forged()
    start_roll(scene)
    scene.gm.does("action.assess", effect=effect)
    throw(scene.player, 6)
    assert f"has {won} effect" in scene.story


def test_reduced_effect_is_taken_off_last_and_can_be_resisted():
    scene = forged()
    succeed_at_a_cost(scene, less_effect=True)
    resisting = scene.fork()
    scene.player.does("consequence.take")
    resisting.player.does("resistance.roll", faces=[6, 1])
    assert "limited effect" in scene.story and "standard effect" in resisting.story


def test_each_position_suggests_its_own_harm_and_consequences():
    desperate, risky, controlled = forged().gm.view["rules"]["ladders"]["positions"]
    assert [each["harm"] for each in (controlled, risky, desperate)] == [1, 2, 3]
    assert "Back off" in controlled["mixed"] and "Back off" in controlled["bad"]
    for position in (risky, desperate):
        assert "The chance is lost" in {*position["bad"]} - {*position["mixed"]}


@pytest.mark.parametrize(("position", "xp"), [("bad", {"prowess": 1}), ("even", {}), ("good", {})])
def test_a_desperate_roll_marks_xp_in_its_attribute(position, xp):
    scene = forged()
    start_roll(scene)
    scene.gm.does("action.assess", position=position)
    throw(scene.player, 1)
    assert scene.player.character["attribute_xp"] == xp


@pytest.mark.parametrize(
    ("harm", "pool", "effect"),
    [
        ((1,), 2, "limited"),
        ((1, 1), 2, "limited"),
        ((2,), 1, "standard"),
        ((1, 2, 2), 1, "limited"),
    ],
)
def test_each_row_of_harm_counts_once_however_full_it_is(harm, pool, effect):
    scene = forged()
    hurt(scene.player, *harm)
    start_roll(scene)
    assert (dice(scene), footing(scene)[1]) == (pool, effect)


def test_harm_that_has_no_bearing_on_a_roll_costs_nothing():
    scene = forged()
    hurt(scene.player, 2, 3)
    start_roll(scene)
    for level in (2, 3):
        scene.player.does("action.harm", level=level, relevant=False)
    assert dice(scene) == 2 and "why" not in scene.player.offer("action.roll")


@pytest.mark.parametrize(("who", "move"), [("player", "push.act"), ("friend", "action.assist")])
def test_severe_harm_stops_an_action_without_help_or_its_own_push(who, move):
    scene = forged()
    hurt(scene.player, 3)
    start_roll(scene)
    scene.player.does("action.push")
    assert "too badly hurt" in scene.player.cannot("action.roll")
    getattr(scene, who).does(move)
    assert "why" not in scene.player.offer("action.roll")


def test_under_house_rules_with_one_kind_of_push_that_push_lets_the_badly_hurt_act():
    scene = forged(game=hack(stress={"pushes": "a die"}))
    hurt(scene.player, 3)
    start_roll(scene)
    scene.player.does("action.push")
    assert "why" not in scene.player.offer("action.roll")


def test_a_fortune_roll_takes_a_push_and_advantages_and_can_be_a_critical():
    scene = forged()
    marlow = scene.player.character_id
    scene.player.does(
        "roll.fortune", character=marlow, stat="sway", push=True, advantage=1, faces=[1, 1, 6, 6]
    )
    assert (scene.roll["outcome"], scene.player.character["stress"]) == ("critical", 2)


def test_a_fortune_roll_on_luck_is_one_die_and_a_disadvantage_takes_it_away():
    scene = forged()
    scene.gm.does("roll.fortune", advantage=-1, faces=[6, 2])
    assert scene.roll["result"] == 2


@pytest.mark.parametrize("owner", ["each character", "the crew"])
def test_a_roll_says_why_an_empty_counter_cannot_be_spent(owner):
    scene = forged(game=hack(counters={"edge": {"owner": owner, "buys_a_die": True}}))
    start_roll(scene)
    why = scene.player.cannot("counter.spend", counter="edge")
    assert scene.card["barred_counters"] == {"edge": why}
    scene.player.does("counter.set", counter="edge", value=1, character=scene.player.character_id)
    assert scene.card["barred_counters"] == {}


def test_a_counter_that_the_gm_puts_on_a_roll_has_to_be_seen_before_it_is_spent():
    scene = forged(game=hack(counters={"edge": {"start": 1, "buys_a_die": True}}))
    start_roll(scene)
    seen = scene.player.offer("action.roll")["args"]
    scene.gm.does("counter.spend", counter="edge")
    assert "just changed" in scene.player.cannot("action.roll", "stale", **seen)
