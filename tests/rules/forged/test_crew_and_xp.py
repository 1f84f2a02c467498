"""Experience, coin, the crew, its cohorts and its wars."""

import pytest
from msgspec import to_builtins

from tests.rules.forged.evening import (
    after_a_job,
    cohort,
    crew,
    forged,
    gain,
    hack,
    hire,
    means,
    meet,
    tier,
)
from tests.rules.scene import newest


def hold(scene):
    return tier(scene)["level"], "weak" if tier(scene)["weak_hold"] else "strong"


def test_each_question_at_a_sessions_end_gives_up_to_two_xp_on_any_track():
    scene = forged()
    scene.gm.does("session.end")
    yes = ["playbook"] * 3 + ["beliefs", "trouble"]
    scene.player.does("xp.claim", yes=yes, on=["insight", "resolve"])
    marlow = scene.player.character
    assert (marlow["xp"], marlow["attribute_xp"]) == (2, {"insight": 1, "resolve": 1})


def test_six_xp_buy_a_dot_in_that_attribute_eight_an_ability_and_the_rest_carries_over():
    player = forged(xp=9, attribute_xp={"insight": 7, "resolve": 5}).player
    assert "6 xp" in player.cannot("advance.action", action="attune")
    player.does("advance.action", action="hunt")
    player.does("advance.ability", name="Shadow")
    assert (player.character["xp"], player.character["attribute_xp"]["insight"]) == (1, 1)
    assert player.character["actions"]["hunt"] == 1 and player.character["abilities"]


def test_a_fourth_dot_needs_mastery():
    scene = forged(actions={"hunt": 3}, attribute_xp={"insight": 6})
    scene.player.cannot("advance.action", action="hunt")
    gain(scene, "mastery")
    scene.player.does("advance.action", action="hunt")
    assert scene.player.character["actions"]["hunt"] == 4


def test_the_crews_four_questions_can_fill_its_track_for_two_boxes_and_stash_for_all():
    scene = forged()
    scene.gm.does("crew.set", level=1)
    scene.gm.does("session.end")
    scene.player.does("xp.claim_crew", yes=["type", "odds", "name", "nature"] * 3)
    assert crew(scene)["xp"] == 8 and not scene.player.offer("xp.claim_crew")
    scene.player.does("advance.crew")
    assert (crew(scene)["xp"], crew(scene)["boxes_due"], means(scene.friend)["stash"]) == (0, 2, 3)
    gain(scene, "nothing", kind="ability")
    assert crew(scene)["boxes_due"] == 0


def test_a_character_holds_four_coin_and_two_stash_give_one_back():
    player = forged(coin=4).player
    assert "only 4" in player.cannot("coin.move", way="take")
    player.does("coin.move", way="stash", amount=3)
    player.does("coin.move", way="withdraw")
    assert (means(player)["coin"], means(player)["stash"]) == (2, 1)
    player.cannot("coin.move", way="withdraw")


def test_a_crew_holds_four_coin_then_eight_and_sixteen_with_vaults():
    scene = forged()
    for room in (4, 8, 16, 16):
        assert tier(scene)["vault"] == room
        gain(scene, "vault")


def test_stash_sets_lifestyle_and_retirement():
    scene = forged()
    for stash, *fate in [
        (9, 0, "destitute"),
        (10, 1, "destitute"),
        (11, 1, "meagre"),
        (20, 2, "meagre"),
        (21, 2, "modest"),
        (39, 3, "modest"),
        (40, 4, "fine"),
    ]:
        scene.arrange(scene.player, stash=stash)
        assert [means(scene.player)[each] for each in ("lifestyle", "retirement")] == fate


def test_a_crew_starts_at_tier_zero_with_a_strong_hold_no_rep_and_two_coin():
    scene = forged()
    assert (hold(scene), crew(scene)["rep"], crew(scene)["funds"]) == ((0, "strong"), 0, 2)


def test_the_larger_upgrades_take_their_boxes():
    upgrades = forged().table.ruleset.crew.upgrades.items()
    assert {name: (each.boxes, each.gives) for name, each in upgrades if each.boxes > 1} == {
        "Mastery": (4, "mastery"),
        "Composed": (3, "stress box"),
        "Hardened": (3, "trauma box"),
        "New cohort": (2, "nothing"),
        "Second cohort type": (2, "nothing"),
    }


def test_each_of_up_to_six_turf_takes_one_off_twelve_rep_and_a_full_track_gains_no_more():
    scene = after_a_job(rep=5)
    for needed in (12, 11, 10, 9, 8, 7, 6):
        assert tier(scene)["rep_needed"] == needed
        gain(scene, "turf", kind="claim")
    scene.gm.does("downtime.payoff", coin=0, rep=4)
    assert crew(scene)["rep"] == 6


def test_a_suspended_claim_gives_nothing():
    scene = forged()
    gain(scene, "turf", kind="claim")
    scene.gm.does("base.damage")
    assert tier(scene)["turf"] == 0


def test_full_rep_makes_a_weak_hold_strong_for_no_coin():
    scene = after_a_job(rep=12, weak_hold=True)
    scene.player.does("crew.develop")
    assert (hold(scene), crew(scene)["rep"], crew(scene)["funds"]) == ((0, "strong"), 0, 2)


@pytest.mark.parametrize(("gift", "price"), [("turf", 16), ("cheaper tier", 14)])
def test_full_rep_and_eight_coin_for_each_new_tier_raise_a_strong_crew(gift, price):
    scene = after_a_job(level=1, rep=12, funds=price - 1)
    gain(scene, gift, kind="claim")
    assert f"takes {price} coin" in scene.player.cannot("crew.develop")
    scene.gm.does("crew.set", funds=price)
    scene.player.does("crew.develop")
    assert (hold(scene), crew(scene)["rep"], crew(scene)["funds"]) == ((2, "weak"), 0, 0)
    assert tier(scene)["turf"] == (gift == "turf")


def test_losing_hold_weakens_a_crew_then_lowers_its_tier_then_threatens_its_lair():
    scene = after_a_job(level=1)
    for after in ((1, "weak"), (0, "weak"), (0, "weak")):
        scene.gm.does("crew.weaken")
        assert hold(scene) == after
    assert "lair" in scene.story


def test_status_runs_from_war_at_minus_three_to_allied_at_three():
    scene = forged()
    meet(scene, level=6, status=3)
    assert "allied" in scene.story
    scene.gm.cannot("faction.set", "invalid", status=-4)


@pytest.mark.parametrize(("weak", "at_war"), [(False, (2, "weak")), (True, (1, "weak"))])
def test_any_number_of_wars_cost_one_hold_while_they_last(weak, at_war):
    scene = after_a_job(level=2, weak_hold=weak)
    before, enemies = hold(scene), [meet(scene, status=-3) for _ in range(2)]
    for faction in enemies:
        assert hold(scene) == at_war
        scene.gm.does("faction.set", faction=faction, status=-2)
    assert hold(scene) == before


def test_war_adds_one_heat_to_a_job_and_leaves_one_free_activity():
    scene = after_a_job(skip=1)
    meet(scene, status=-3)
    scene.gm.does("downtime.heat", exposure="contained")
    scene.gm.does("downtime.skip")
    assert (crew(scene)["heat"], means(scene.player)["activities_left"]) == (3, 1)


def test_a_gangs_quality_and_size_follow_the_tier():
    scene = forged()
    hire(scene)
    for level, size in enumerate(["1 or 2", "3 to 6", "12", "20", "40", "80"]):
        scene.gm.does("crew.set", level=level)
        assert (cohort(scene)["quality"], cohort(scene)["size"]) == (level, size)


def test_an_expert_is_one_better_an_elite_adds_a_die_and_outside_their_line_there_are_none():
    scene = forged()
    hire(scene, kind="expert", elite=True)
    assert [cohort(scene)[each] for each in ("quality", "dice", "size")] == [1, 2, "1"]
    scene.player.does("cohort.roll", in_its_line=False, faces=[6, 2])
    assert scene.roll["result"] == 2


@pytest.mark.parametrize("field", ["types", "edges", "flaws"])
def test_a_cohort_has_at_most_two_types_edges_and_flaws(field):
    three = {field: ["One", "Two", "Three"]}
    assert "up to 2" in forged().player.cannot("cohort.write", "invalid", name="Eels", **three)


def test_a_cohorts_harm_lessens_its_effect_then_costs_a_die_then_stops_it():
    scene = after_a_job(level=2)
    hire(scene, harm=1)
    scene.player.does("cohort.roll", faces=[6, 1])
    assert "lessens the effect" in scene.story
    scene.player.does("cohort.harm", harm=2)
    assert cohort(scene)["dice"] == 1
    scene.player.does("cohort.harm", harm=3)
    assert "cannot act" in scene.player.cannot("cohort.roll")


def test_a_cohort_heals_a_level_each_downtime_and_another_for_an_activity_unless_destroyed():
    scene = forged()
    hire(scene, harm=4)
    hire(scene, harm=3)
    scene.gm.does("phase.set", phase="downtime")
    for _ in range(3):
        scene.gm.does("downtime.skip")
    scene.player.does("activity.tend")
    assert [each["cohort"]["harm"] for each in tier(scene)["cohorts"].values()] == [4, 1]
    assert means(scene.player)["activities_left"] == 1


def test_a_playbook_kept_from_one_sheet_gives_another_three_dots_and_its_trigger():
    scene = forged(playbook="Smuggler", details={"xp trigger": "Get it past the guards."})
    scene.player.does("playbook.keep")
    scene.friend.does("playbook.use")
    isaura = scene.friend.character
    assert (isaura["dots_left"], isaura["details"]) == (4, scene.player.character["details"])
    assert newest(scene.friend.view["playbooks"])["name"] == isaura["playbook"]


def test_upgrades_give_nothing_once_house_rules_take_the_crews_tier_away():
    scene = forged()
    gain(scene, "stress box")
    scene.gm.does("rules.set", rules=to_builtins(hack(crew={"kind": "level"})), confirm=True)
    assert scene.gm.view["standing"]["stress_boxes"] == 9


def test_new_turf_takes_away_none_of_the_rep_that_the_crew_has():
    scene = after_a_job(rep=12)
    gain(scene, "turf", kind="claim")
    scene.gm.does("downtime.payoff", coin=0, rep=1)
    assert crew(scene)["rep"] == 12


@pytest.mark.parametrize(("status", "stash"), [("out", 2), ("retired", 0), ("dead", 0)])
def test_a_crew_advance_pays_someone_who_is_out_but_not_someone_who_is_gone(status, stash):
    scene = after_a_job(xp=8)
    scene.gm.does("character.correct", status=status)
    scene.friend.does("advance.crew")
    assert means(scene.player)["stash"] == stash


def test_a_playbook_gives_no_more_dots_than_house_rules_now_allow():
    scene = forged(playbook="Smuggler")
    scene.player.does("playbook.keep")
    rules = hack(ratings={"highest": 1, "starting_highest": 1, "mastery": 0})
    scene.gm.does("rules.set", rules=to_builtins(rules), confirm=True)
    scene.friend.does("playbook.use")
    assert scene.friend.character["actions"]["prowl"] == 1
