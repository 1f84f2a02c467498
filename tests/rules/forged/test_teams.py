import pytest

from tests.rules.forged.evening import filled, footing, forged, gain, hire
from tests.rules.moments import (
    card_of,
    draw_clock,
    form_team,
    on_own_card,
    roll_as_a_team,
    start_roll,
    throw,
)
from tests.rules.scene import newest


def stress(scene):
    return scene.player.character["stress"], scene.friend.character["stress"]


@pytest.mark.parametrize(
    ("dice", "best", "cost"),
    [((4, 5), "mixed", 0), ((4, 3), "mixed", 1), ((1, 4), "mixed", 1), ((1, 2), "bad", 2)],
)
def test_the_best_result_counts_and_the_leader_pays_for_each_bad_one_their_own_too(
    dice, best, cost
):
    scene = forged()
    roll_as_a_team(scene, *dice)
    assert [card["shared"] for card in scene.cards.values()] == [best, best]
    assert stress(scene) == (cost, 0)


@pytest.mark.parametrize(("gift", "best"), [("nothing", "good"), ("synchronized", "critical")])
def test_sixes_on_different_rolls_are_a_critical_only_with_the_crew_ability(gift, best):
    scene = forged(actions={})
    gain(scene, gift, kind="ability")
    roll_as_a_team(scene, 6, 6)
    assert f"counts: {best}" in scene.story


def test_a_leader_whose_last_box_it_takes_goes_out_after_the_shared_result():
    scene = forged(stress=8)
    roll_as_a_team(scene, 1, 6)
    assert "The group's action has standard effect" in scene.story
    assert (stress(scene), scene.player.character["status"], scene.cards) == ((0, 0), "out", {})


def test_a_group_that_loses_its_leader_keeps_its_own_results():
    scene = forged()
    form_team(scene)
    throw(scene.friend, 1)
    on_own_card(scene.player, "action.cancel")
    assert (scene.card["stage"], scene.card["shared"], stress(scene)) == (
        "consequence",
        None,
        (0, 0),
    )


def test_only_someone_outside_a_group_action_can_assist_it():
    scene = forged()
    third = scene.join("Cy", "Quill")
    team, card = form_team(scene), card_of(scene.player)["id"]
    scene.friend.cannot("action.assist", card=card)
    third.does("action.assist", card=card)
    assert "is assisting" in third.cannot("team.join", card=team)


def test_each_desperate_roll_in_a_group_action_marks_xp():
    scene = forged()
    form_team(scene)
    scene.gm.does("action.assess", card=card_of(scene.friend)["id"], position="bad")
    for person in (scene.player, scene.friend):
        throw(person, 4)
        assert person.character["attribute_xp"] == {"prowess": 1}


@pytest.mark.parametrize(("theirs", "best"), [(1, "mixed"), (6, "good")])
def test_a_cohort_rolls_its_quality_beside_its_leader_and_its_bad_result_is_free(theirs, best):
    scene = forged()
    eels = hire(scene, kind="expert")
    scene.player.does("team.start", action="command")
    scene.player.does("team.cohort", cohort=eels, faces=[theirs])
    throw(scene.player, 4)
    assert f"counts: {best}" in scene.story and stress(scene) == (0, 0)


@pytest.mark.parametrize(
    ("boon", "after"), [("effect", ("risky", "great")), ("position", ("controlled", "standard"))]
)
def test_a_set_up_that_works_helps_everyone_who_follows_through(boon, after):
    scene = forged()
    start_roll(scene)
    scene.player.does("action.angle", sets_up=boon)
    throw(scene.player, 6)
    for person in (scene.friend, scene.player):
        start_roll(scene, person)
        person.does("action.angle", follows=newest(person.view["setups"])["id"])
        assert footing(scene) == after


def test_a_set_up_that_fails_helps_nobody():
    scene = forged()
    start_roll(scene)
    scene.player.does("action.angle", sets_up="effect")
    throw(scene.player, 1)
    scene.gm.does("consequence.none")
    assert not scene.friend.view["setups"]


def test_a_group_action_ticks_its_clock_once_by_the_best_effect_and_leaves_one_set_up():
    scene = forged()
    clock = draw_clock(scene, size=8)
    form_team(scene)
    for person in (scene.player, scene.friend):
        on_own_card(person, "action.angle", progress=clock, sets_up="effect")
    on_own_card(scene.friend, "push.effect")
    throw(scene.player, 4)
    throw(scene.friend, 6)
    assert (filled(scene), len(scene.gm.view["setups"]), scene.cards) == (3, 1, {})
    assert scene.story.count("action has") == 1


@pytest.mark.parametrize("order", [1, -1])
def test_a_group_ticks_the_same_whoever_settles_their_consequence_first(order):
    scene = forged()
    clock = draw_clock(scene, size=8)
    scene.player.does("team.start", action="prowl")
    on_own_card(scene.player, "action.angle", progress=clock, sets_up="position")
    scene.friend.does("team.join", card=card_of(scene.player)["team"])
    for person in (scene.player, scene.friend):
        throw(person, 4)
    for person, less in [(scene.player, True), (scene.friend, False)][::order]:
        card = card_of(person)["id"]
        scene.gm.does("consequence.name", card=card, attribute="prowess", less_effect=less)
        on_own_card(person, "consequence.take")
    assert (filled(scene), len(scene.gm.view["setups"])) == (2, 1)


def test_someone_who_joins_a_group_action_late_has_its_assessment_but_not_a_trade():
    scene = forged()
    scene.player.does("team.start", action="prowl")
    scene.gm.does("action.assess", card=card_of(scene.player)["id"], position="bad", effect=3)
    on_own_card(scene.player, "action.trade", gain="position")
    scene.friend.does("team.join", card=card_of(scene.player)["team"])
    assert footing(scene) == ("desperate", "great")


def test_a_leader_with_no_bad_result_to_pay_for_is_not_said_to_mark_stress():
    scene = forged()
    roll_as_a_team(scene, 4, 5)
    assert "Marlow leads the group, and it costs no stress." in scene.story


def test_a_new_assessment_leaves_alone_a_member_whose_dice_are_thrown():
    scene = forged()
    form_team(scene)
    throw(scene.player, 4)
    thrown = card_of(scene.player)
    scene.gm.does("action.assess", card=card_of(scene.friend)["id"], position="bad")
    after = card_of(scene.player)
    assert (after["footing"], after["revision"]) == (thrown["footing"], thrown["revision"])
