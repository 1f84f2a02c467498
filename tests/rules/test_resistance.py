import pytest

from tests.rules.moments import face_consequence, fail_roll, start_roll
from tests.rules.scene import Scene


def resisting(die, **sheet):
    scene = Scene(actions={"skulk": 1}, **sheet)
    face_consequence(scene, words="The alarm rings.", reduced="One guard stirs.")
    scene.player.does("resistance.roll", faces=[die])
    return scene


def test_the_gm_names_the_consequence_and_the_attribute_that_resists_it():
    scene = Scene()
    start_roll(scene)
    fail_roll(scene)
    scene.player.cannot("consequence.name", "forbidden", attribute="insight")
    scene.player.cannot("resistance.roll")
    scene.gm.cannot("consequence.name", "invalid", attribute="skulk")
    scene.gm.does("consequence.name", attribute="insight", words="The alarm rings.")
    assert "Insight" in scene.story and "The alarm rings." in scene.story


def test_one_tap_on_an_attribute_is_enough_to_name_a_consequence():
    scene = Scene()
    face_consequence(scene)
    assert scene.story == "Marlow faces a consequence, which Prowess can resist."


def test_the_gm_may_close_a_roll_with_no_consequence():
    scene = Scene()
    start_roll(scene)
    fail_roll(scene)
    scene.gm.does("consequence.none")
    assert not scene.cards


def test_a_card_that_waits_on_the_gm_holds_up_nobody():
    scene = Scene()
    start_roll(scene)
    fail_roll(scene)
    assert scene.card["waiting_on"] == "gm"
    start_roll(scene)
    scene.player.does("action.roll", faces=[6, 6])


@pytest.mark.parametrize("die", range(1, 7))
def test_the_price_of_resisting_is_six_minus_the_die(die):
    scene = resisting(die)
    assert scene.card["resistance"]["price"] == 6 - die
    scene.player.does("resistance.pay")
    assert scene.player.character["stress"] == 6 - die


def test_resistance_rolls_the_attribute_and_not_the_action():
    scene = Scene(actions={"skulk": 1, "attack": 3, "maneuver": 1})
    face_consequence(scene)
    scene.player.does("resistance.roll", faces=[1, 4, 2])
    assert scene.card["resistance"]["price"] == 2


@pytest.mark.parametrize("actions", [{}, {"skulk": 1, "attack": 1}])
def test_two_sixes_give_no_stress_back(actions):
    scene = Scene(stress=3, actions=actions)
    face_consequence(scene)
    scene.player.does("resistance.roll", faces=[6, 6])
    assert scene.roll["outcome"] == "good"
    scene.player.does("resistance.pay")
    assert scene.player.character["stress"] == 3


def test_the_roller_has_one_chance_to_resist():
    scene = resisting(1)
    scene.player.cannot("resistance.roll")
    scene.gm.cannot("consequence.name", attribute="insight")


def test_the_roller_sees_the_price_before_paying_and_paying_reduces_the_consequence():
    scene = resisting(4)
    assert scene.player.character["stress"] == 0
    assert scene.player.offer("resistance.pay")["label"] == "Mark 2 stress and resist"
    scene.player.does("resistance.pay")
    assert "One guard stirs." in scene.story and not scene.cards


def test_declining_the_price_costs_nothing_and_the_consequence_lands_whole():
    scene = resisting(1)
    scene.player.does("consequence.take")
    assert scene.player.character["stress"] == 0
    assert "The alarm rings." in scene.story and not scene.cards


def test_a_consequence_can_be_taken_without_rolling():
    scene = Scene()
    face_consequence(scene)
    scene.player.does("consequence.take")
    assert not scene.cards


def test_the_gm_may_edit_the_reduced_consequence_and_the_roller_sees_it_before_paying():
    scene = resisting(4)
    seen = scene.player.offer("resistance.pay")["args"]
    scene.gm.does("consequence.reduce", reduced="A dog barks.")
    scene.player.cannot("resistance.pay", "stale", **seen)
    scene.player.does("resistance.pay")
    assert "A dog barks." in scene.story


@pytest.mark.parametrize("die", [1, 2, 3, 4])
def test_a_price_above_the_free_boxes_cannot_be_paid(die):
    scene = resisting(die, stress=8)
    assert scene.player.cannot("resistance.pay") == scene.player.offer("resistance.pay")["why"]
    scene.player.does("consequence.take")


@pytest.mark.parametrize(("die", "stress", "status"), [(6, 8, "active"), (5, 9, "out")])
def test_at_eight_stress_a_six_is_free_and_a_five_maxes_out(die, stress, status):
    scene = resisting(die, stress=8)
    assert ("warning" in scene.player.offer("resistance.pay")) == (status == "out")
    scene.player.does("resistance.pay")
    assert (scene.player.character["stress"], scene.player.character["status"]) == (stress, status)


def test_the_card_shows_the_chance_that_the_price_will_fit_beside_promised_stress():
    scene = Scene(stress=6, actions={"skulk": 1})
    card = face_consequence(scene)
    assert scene.cards[card]["resistance"]["affordable"] == 0.6667
    start_roll(scene)
    scene.player.does("action.push")
    assert scene.cards[card]["resistance"]["affordable"] == 0.3333


def test_a_resistance_roll_takes_no_push_or_assist():
    scene = Scene(actions={"skulk": 1})
    start_roll(scene)
    scene.friend.does("action.assist")
    fail_roll(scene)
    scene.gm.does("consequence.name", attribute="prowess")
    scene.player.cannot("action.push")
    scene.join("Cy", "Quill").cannot("action.assist")
    scene.player.does("resistance.roll", faces=[3])
