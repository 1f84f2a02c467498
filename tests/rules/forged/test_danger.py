"""Consequences, resistance, armor, harm, stress and trauma."""

import pytest

from tests.rules.forged.evening import crew, filled, forged, gain, hack, succeed_at_a_cost
from tests.rules.moments import (
    card_of,
    draw_clock,
    face_consequence,
    harm_of,
    hurt,
    max_out,
    pay_for_flashback,
    start_roll,
    throw,
)

THREE = ("Cold", "Soft", "Haunted")


def state(person):
    return tuple(person.character[each] for each in ("stress", "traumas_owed", "status"))


@pytest.mark.parametrize("die", range(1, 7))
def test_resisting_is_binding_always_works_and_costs_six_less_the_die(die):
    scene = forged()
    face_consequence(scene, harm=2)
    scene.player.does("resistance.roll", faces=[die, 1])
    assert (scene.player.character["stress"], harm_of(scene.player)) == (6 - die, [1])
    assert not scene.cards


@pytest.mark.parametrize(("before", "after"), [(3, 2), (0, 0)])
def test_a_critical_resistance_clears_one_stress_if_there_is_any(before, after):
    scene = forged(stress=before)
    face_consequence(scene, harm=1)
    scene.player.does("resistance.roll", faces=[6, 6])
    assert scene.player.character["stress"] == after
    assert ("1 stress clears." in scene.story) == (before != after)


def test_resisting_on_no_dice_is_never_a_critical():
    scene = forged(actions={}, stress=3)
    face_consequence(scene)
    scene.player.does("resistance.roll", faces=[6, 6])
    assert scene.player.character["stress"] == 3


@pytest.mark.parametrize(("avoidable", "left"), [(False, ([2], 2, 1)), (True, ([], 0, 0))])
def test_the_gm_says_beforehand_whether_resisting_reduces_or_avoids(avoidable, left):
    scene = forged()
    face_consequence(scene, harm=3, clock=draw_clock(scene), ticks=3, heat=2, avoidable=avoidable)
    scene.player.does("resistance.roll", faces=[6, 1])
    assert (harm_of(scene.player), filled(scene), crew(scene)["heat"]) == left


def test_the_gm_can_say_how_much_heat_is_left_after_resisting():
    scene = forged()
    face_consequence(scene, heat=3)
    scene.gm.cannot("consequence.reduce", heat=4)
    scene.gm.does("consequence.reduce", heat=1)
    scene.player.does("resistance.roll", faces=[6, 1])
    assert crew(scene)["heat"] == 1


@pytest.mark.parametrize(("heat", "left"), [(3, 0), (4, 3)])
def test_renaming_a_consequence_keeps_what_is_left_of_heat_that_is_unchanged(heat, left):
    scene = forged()
    face_consequence(scene, heat=3)
    scene.gm.does("consequence.reduce", heat=0)
    scene.gm.does("consequence.name", attribute="resolve", heat=heat)
    assert scene.card["consequence"]["reduced_heat"] == left


def test_several_consequences_are_resisted_or_taken_one_by_one():
    scene = forged()
    face_consequence(scene, harm=2, more=True)
    scene.player.does("resistance.roll", faces=[4, 1])
    scene.gm.does("consequence.name", attribute="resolve", heat=2)
    scene.player.does("consequence.take")
    assert (harm_of(scene.player), crew(scene)["heat"], scene.cards) == ([1], 2, {})


def test_the_gm_can_call_for_resistance_before_a_character_acts():
    scene = forged()
    scene.gm.does("consequence.call", attribute="prowess", harm=3)
    scene.player.does("resistance.roll", faces=[5, 1])
    assert (harm_of(scene.player), scene.player.character["stress"]) == ([2], 1)


def test_each_box_of_armor_takes_off_a_level_with_no_roll_and_works_once():
    scene = forged()
    face_consequence(scene, harm=2)
    scene.player.does("armor.use", box="plain")
    assert scene.card["consequence"]["harm"] == 1
    scene.player.cannot("armor.use", box="plain")
    scene.player.does("armor.use", box="heavy")
    assert (harm_of(scene.player), scene.cards, scene.player.character["stress"]) == ([], {}, 0)


def test_what_armor_leaves_can_still_be_resisted():
    scene = forged()
    face_consequence(scene, harm=3)
    scene.player.does("armor.use", box="plain")
    scene.player.does("resistance.roll", faces=[6, 1])
    assert harm_of(scene.player) == [1]


def test_special_armor_comes_back_at_downtime_and_all_armor_with_the_next_load():
    scene = forged(armor_used=("plain", "special"))
    scene.gm.does("phase.set", phase="downtime")
    assert scene.player.character["armor_used"] == ["plain"]
    scene.player.does("armor.set", box="special", used=True)
    scene.player.does("load.choose", level="light")
    assert scene.player.character["armor_used"] == []


def test_changing_load_during_a_job_brings_no_armor_back():
    player = forged(load="light", armor_used=("plain",)).player
    player.does("load.choose", level="heavy")
    assert player.character["armor_used"] == ["plain"]


def test_under_house_rules_with_no_load_all_armor_comes_back_at_downtime():
    scene = forged(game=hack(load={"levels": {}}), armor_used=("plain", "special"))
    scene.gm.does("phase.set", phase="downtime")
    assert scene.player.character["armor_used"] == []


def test_a_protector_faces_the_consequence_for_no_fee_and_may_resist_it():
    scene = forged()
    face_consequence(scene, harm=2)
    scene.friend.does("consequence.protect")
    assert card_of(scene.friend) == scene.card and scene.friend.character["stress"] == 0
    scene.friend.does("resistance.roll", faces=[5, 5])
    assert (harm_of(scene.player), harm_of(scene.friend), scene.cards) == ([], [1], {})


def test_a_protector_cannot_take_on_the_rollers_loss_of_effect():
    scene = forged()
    succeed_at_a_cost(scene, harm=1, less_effect=True)
    scene.friend.does("consequence.protect")
    assert "limited effect" in scene.story


def test_harm_moves_up_past_full_rows_and_past_the_third_the_gm_decides():
    scene = forged()
    hurt(scene.player, 1, 1, 1, 1, 1, 1)
    assert harm_of(scene.player) == [1, 1, 2, 2, 3]
    assert scene.gm.offer("death.confirm") and scene.gm.offer("death.spare")


def test_fatal_harm_kills_unless_it_is_resisted():
    scene = forged()
    face_consequence(scene, harm=4)
    resisting = scene.fork()
    scene.player.does("consequence.take")
    scene.gm.does("death.confirm")
    resisting.player.does("resistance.roll", faces=[6, 1])
    assert scene.player.character["status"] == "dead" and harm_of(resisting.player) == [3]


def test_new_harm_empties_the_healing_clock():
    player = forged(healing=3).player
    hurt(player, 1)
    assert player.character["healing"] == 0


def test_the_ninth_box_brings_a_trauma_and_the_character_comes_back_with_no_stress():
    scene = forged()
    max_out(scene)
    assert state(scene.player) == (0, 1, "out")
    scene.gm.does("phase.set", phase="downtime")
    scene.player.cannot("character.return", "forbidden")
    scene.gm.does("character.return")
    assert state(scene.player) == (0, 1, "active")


def test_a_cost_above_the_boxes_left_stands_for_one_trauma_and_the_rest_is_dropped():
    scene = forged(stress=8)
    pay_for_flashback(scene, 20)
    assert state(scene.player) == (0, 1, "out") and scene.gm.view["plan"]


def test_one_roll_brings_one_trauma_however_much_more_it_costs():
    scene = forged(stress=8)
    start_roll(scene)
    scene.player.does("action.push")
    throw(scene.player, 1)
    for more in (True, False):
        assert state(scene.player) == (9, 1, "active")
        scene.gm.does("consequence.name", attribute="prowess", harm=1, more=more)
        scene.player.does("resistance.roll", faces=[1, 1])
    assert state(scene.player) == (0, 1, "out")


def test_a_trauma_satisfies_vice_for_the_next_downtime_only():
    scene = forged()
    max_out(scene)
    scene.player.does("trauma.choose", trauma="Cold")
    scene.gm.does("character.return")
    for stress in (0, 1):
        scene.gm.does("phase.set", phase="downtime")
        scene.gm.does("phase.set", phase="job")
        assert scene.player.character["stress"] == stress


def test_the_fourth_of_the_eight_traumas_ends_a_career():
    scene = forged(traumas=THREE)
    max_out(scene)
    assert not scene.gm.offer("character.return")
    scene.player.does("trauma.choose", trauma="Vicious")
    assert scene.player.character["status"] == "retired"
    names = "Cold Haunted Obsessed Paranoid Reckless Soft Unstable Vicious"
    assert " ".join(scene.table.ruleset.trauma.names) == names


def test_an_upgrade_adds_a_stress_box_once_all_three_of_its_boxes_are_marked():
    scene = forged()
    gain(scene, "stress box", boxes=3)
    assert scene.player.view["standing"]["stress_boxes"] == 9
    scene.player.does("base.mark", marked=3)
    max_out(scene)
    assert state(scene.player) == (9, 0, "active")


def test_an_upgrade_adds_a_trauma_box_which_cannot_be_taken_from_under_someone():
    scene = forged(traumas=THREE)
    gain(scene, "trauma box")
    max_out(scene)
    scene.player.does("trauma.choose", trauma="Vicious")
    scene.gm.does("character.return")
    for loss in ("base.remove", "base.damage"):
        assert "Correct their sheet" in scene.gm.cannot(loss)


def test_the_retired_cannot_come_back_with_stress_in_a_box_that_the_crew_has_lost():
    scene = forged()
    gain(scene, "stress box")
    scene.gm.does("character.correct", stress=10, status="retired")
    scene.gm.does("base.remove")
    assert "0 to 9" in scene.gm.cannot("character.correct", status="active")


def test_the_warning_before_resisting_names_the_stress_that_would_bring_a_trauma():
    scene = forged(stress=4)
    card = succeed_at_a_cost(scene)
    warning = scene.player.view["offers"][f"resistance.roll:{card}"]["warning"]
    assert "If it costs 5 stress or more, Marlow takes a trauma." in warning


def test_a_protector_takes_one_consequence_and_the_next_is_still_the_rollers():
    scene = forged()
    card = face_consequence(scene, harm=1, more=True)
    scene.friend.does("consequence.protect")
    scene.friend.does("consequence.take")
    assert list(scene.cards) == [card] and scene.card["stage"] == "consequence"


def test_a_critical_resistance_does_not_take_back_the_last_box():
    scene = forged(stress=8)
    start_roll(scene)
    scene.player.does("action.push")
    throw(scene.player, 1)
    scene.gm.does("consequence.name", attribute="prowess", more=True)
    scene.player.does("resistance.roll", faces=[6, 6])
    assert state(scene.player) == (9, 1, "active")
