"""The plan, engagement, load and flashbacks."""

import pytest

from tests.rules.forged.evening import RESULTS, crew, footing, forged, hack, means
from tests.rules.moments import hurt, pay_for_flashback, price_flashback, start_roll, throw


def test_there_are_six_plans_and_each_asks_for_its_detail():
    plans = forged().gm.view["rules"]["engagement"]["plans"]
    assert list(plans) == ["assault", "deception", "stealth", "occult", "social", "transport"]
    assert all(detail.endswith("?") for detail in plans.values())


@pytest.mark.parametrize(
    ("result", "position"),
    [("bad", "desperate"), ("mixed", "risky"), ("good", "controlled"), ("critical", "controlled")],
)
def test_the_engagement_roll_fixes_the_position_of_the_opening_actions_only(result, position):
    scene = forged()
    scene.gm.does("job.engage", plan="stealth", factors=["It is bold"], faces=RESULTS[result])
    assert ("first obstacle" in scene.story) == (result == "critical")
    assert not scene.gm.offer("job.engage")
    start_roll(scene)
    assert footing(scene)[0] == position
    throw(scene.player, 6)
    start_roll(scene)
    assert footing(scene)[0] == "risky"


@pytest.mark.parametrize(
    ("counted", "faces", "result"),
    [
        (slice(0), [4], 4),
        (slice(4), [1, 1, 1, 1, 5], 5),
        (slice(4, 8), [6, 2], 2),
        (slice(8), [3], 3),
    ],
)
def test_engagement_is_one_die_with_four_factors_for_it_and_four_against(counted, faces, result):
    scene = forged()
    factors = list(scene.table.ruleset.engagement.factors)[counted]
    scene.gm.does("job.engage", plan="assault", factors=factors, faces=faces)
    assert scene.roll["result"] == result


@pytest.mark.parametrize(
    ("level", "bonus", "most"),
    [("light", 0, 3), ("normal", 0, 5), ("heavy", 0, 6), ("encumbered", 0, 9), ("heavy", 2, 8)],
)
def test_things_are_declared_as_they_are_needed_up_to_the_load(level, bonus, most):
    player = forged().player
    assert "choose a load" in player.cannot("load.carry", item="Lantern")
    player.does("load.bonus", bonus=bonus)
    player.does("load.choose", level=level)
    for name, load in (("Anvil", most), ("Feather", 0)):
        player.does("gear.add", name=name, load=load)
        player.does("load.carry", item=name)
    assert f"can carry {most}" in player.cannot("load.carry", item="A coin")


def test_four_standard_things_weigh_two_heavier_armor_three_more_and_the_rest_one():
    items = forged().gm.view["rules"]["load"]["items"]
    heavy = {"Big weapon": 2, "Armor": 2, "Heavier armor": 3, "Climbing kit": 2, "Wrecking kit": 2}
    assert {name: load for name, load in items.items() if load != 1} == heavy


def test_load_is_chosen_anew_for_each_job():
    scene = forged(load="light", carried={"Lantern": 1})
    scene.gm.does("phase.set", phase="downtime")
    assert scene.player.character["kit"] == {"load": None, "bonus": 0, "carried": {}}


@pytest.mark.parametrize("cost", [0, 1, 2, 5])
def test_a_flashback_costs_any_stress_and_is_paid_before_its_roll(cost):
    scene = forged()
    pay_for_flashback(scene, cost, "action", stat="sway")
    assert (scene.player.character["stress"], scene.card["stage"]) == (cost, "terms")


def test_a_flashback_needs_a_job_although_an_action_roll_does_not():
    assert "on a job" in forged("free").player.offer("flashback.call")["why"]


@pytest.mark.parametrize(
    ("purse", "left"), [("own", (0, 2, 1)), ("crew", (1, 1, 1)), ("rep", (1, 2, 0))]
)
def test_a_flashback_to_an_activity_costs_a_coin_or_a_rep_and_no_stress(purse, left):
    scene = forged(coin=1)
    scene.gm.does("crew.set", rep=1)
    price_flashback(scene, 2, downtime=True)
    scene.player.does("flashback.accept", purse=purse)
    assert (means(scene.player)["coin"], crew(scene)["funds"], crew(scene)["rep"]) == left
    scene.player.does("activity.train", track="playbook")
    assert (scene.player.character["xp"], scene.player.character["stress"]) == (1, 0)
    assert "wait for downtime" in scene.player.cannot("activity.train", track="insight")


@pytest.mark.parametrize(
    ("purse", "paid"), [("own", "1 coin"), ("crew", "1 of the crew's coin"), ("rep", "1 rep")]
)
def test_the_plan_records_what_a_flashback_to_an_activity_was_paid_with(purse, paid):
    scene = forged(coin=1)
    scene.gm.does("crew.set", rep=1)
    price_flashback(scene, 0, downtime=True)
    scene.player.does("flashback.accept", purse=purse)
    assert [pin["paid"] for pin in scene.spectator.view["plan"].values()] == [paid]


def test_a_roll_in_a_flashback_leaves_the_opening_position_for_the_present():
    scene = forged()
    scene.gm.does("job.engage", plan="stealth", faces=[1])
    pay_for_flashback(scene, 0, "action", stat="sway")
    throw(scene.player, 6)
    start_roll(scene)
    assert footing(scene)[0] == "desperate"


def test_under_house_rules_a_treatment_starts_from_the_opening_position_like_any_roll():
    scene = forged(game=hack(harm={"treated_with": "tinker"}))
    hurt(scene.friend, 1)
    scene.gm.does("job.engage", plan="stealth", faces=[1])
    [harm] = scene.friend.character["harm"]
    scene.player.does("harm.treat", patient=scene.friend.character_id, harm=harm)
    assert footing(scene)[0] == "desperate"


def test_the_price_of_a_flashback_to_an_activity_is_in_the_tables_own_money():
    scene = forged(game=hack(crew={"funds_name": "cred"}))
    price_flashback(scene, 0, downtime=True)
    assert scene.card["ruling"]["words"].startswith("1 cred or 1 rep")
