import pytest

from ninthbox_rules import limits
from tests.rules.moments import (
    call_flashback,
    fail_roll,
    pay_for_flashback,
    price_flashback,
    start_roll,
)
from tests.rules.scene import Scene, newest


def test_a_player_says_when_the_flashback_takes_place_and_what_it_sets_up():
    scene = Scene()
    scene.player.cannot("flashback.call", "invalid", when=" ", setup="A plan")
    scene.player.cannot("flashback.call", "invalid", when="Then", setup="")
    call_flashback(scene)
    assert (scene.card["when"], scene.card["setup"]) == ("Last night", "I bribed the guard.")
    assert scene.card["waiting_on"] == "gm"


def test_the_gm_can_offer_a_flashback_to_one_character():
    scene = Scene()
    scene.gm.does("flashback.offer", setup="A contact", character=scene.player.character_id)
    scene.friend.cannot("flashback.take")
    scene.player.does("flashback.take", when="Last year")
    assert (scene.card["when"], scene.card["setup"]) == ("Last year", "A contact")


def test_of_a_flashback_offered_to_the_crew_one_character_takes_it_up_and_pays():
    scene = Scene()
    scene.gm.does("flashback.offer", setup="A contact")
    scene.player.cannot("flashback.withdraw", "forbidden")
    scene.friend.does("flashback.take")
    scene.player.cannot("flashback.take")
    scene.gm.does("flashback.rule", cost=2, roll="none")
    scene.player.cannot("flashback.accept", "forbidden")
    scene.friend.does("flashback.accept")
    assert (scene.player.character["stress"], scene.friend.character["stress"]) == (0, 2)


def test_only_the_gm_prices_a_flashback_and_at_no_more_than_two_stress():
    scene = Scene()
    call_flashback(scene)
    scene.player.cannot("flashback.accept")
    scene.player.cannot("flashback.rule", "forbidden", cost=0, roll="none")
    scene.gm.cannot("flashback.rule", "invalid", cost=3, roll="none")


def test_each_price_says_both_how_likely_and_how_complicated():
    scene = Scene()
    call_flashback(scene)
    assert [(price["cost"], price["gloss"]) for price in scene.card["prices"]] == [
        (0, "Very likely, or simple"),
        (1, "Less likely, or more involved"),
        (2, "Far-fetched, or elaborate"),
    ]


@pytest.mark.parametrize("cost", range(3))
@pytest.mark.parametrize(("roll", "faces"), [("none", []), ("fortune", [2, 5]), ("action", [])])
def test_any_price_goes_with_any_roll_and_only_an_action_roll_leaves_a_card(cost, roll, faces):
    scene = Scene(actions={"sway": 2})
    price_flashback(scene, cost, roll, stat="sway")
    scene.player.does("flashback.accept", faces=faces)
    assert scene.player.character["stress"] == cost
    assert [card["kind"] for card in scene.cards.values()] == ["action"] * (roll == "action")
    assert "Last night" in scene.story and "I bribed the guard." in scene.story


def test_a_fortune_roll_with_no_stat_is_one_die_and_an_action_roll_needs_an_action():
    scene = Scene()
    price_flashback(scene, 0, "fortune")
    scene.gm.cannot("flashback.rule", "invalid", cost=0, roll="action", stat="prowess")
    scene.player.does("flashback.accept", faces=[6])


def test_the_player_accepts_only_the_ruling_that_they_saw():
    scene = Scene()
    price_flashback(scene, 1)
    seen = scene.player.offer("flashback.accept")["args"]
    scene.gm.does("flashback.rule", cost=2, roll="none")
    scene.player.cannot("flashback.accept", "stale", **seen)
    scene.player.does("flashback.accept")
    assert scene.player.character["stress"] == 2


def test_accepting_marks_the_stress_once_and_ends_the_gms_chance_to_revise():
    scene = Scene()
    card = price_flashback(scene, 2, "action")
    seen = scene.player.offer("flashback.accept")["args"]
    scene.player.does("flashback.accept")
    scene.player.cannot("flashback.accept", "stale", **seen)
    scene.gm.cannot("flashback.rule", "stale", card=card, cost=0, roll="none")
    assert scene.player.character["stress"] == 2


def test_the_gm_may_turn_a_flashback_down_and_the_player_may_reword_it():
    scene = Scene()
    price_flashback(scene, 1)
    present, _past = scene.gm.view["rules"]["flashback"]["objections"]
    scene.gm.does("flashback.decline", reason=present)
    assert scene.card["objection"] == "It undoes the present."
    scene.player.cannot("flashback.accept")
    scene.player.does("flashback.reword", when="Last week", setup="I stole a flag.")
    assert (scene.card["stage"], scene.card["objection"]) == ("asked", "")


def test_rewording_a_flashback_drops_its_price():
    scene = Scene()
    price_flashback(scene, 0)
    seen = scene.gm.offer("flashback.rule")["args"]
    scene.player.does("flashback.reword", when="Last week", setup="I bribed the whole watch.")
    scene.player.cannot("flashback.accept")
    scene.gm.cannot("flashback.rule", "stale", **seen, cost=0, roll="none")


def test_withdrawing_a_flashback_costs_nothing():
    scene = Scene()
    price_flashback(scene, 2)
    scene.player.does("flashback.withdraw")
    assert scene.player.character["stress"] == 0
    assert not scene.cards and not scene.player.view["plan"]


def test_a_failed_roll_refunds_nothing():
    scene = Scene()
    pay_for_flashback(scene, 2, "action", stat="sway")
    scene.player.cannot("action.cancel")
    fail_roll(scene)
    scene.gm.does("consequence.none")
    assert scene.player.character["stress"] == 2


@pytest.mark.parametrize("tense", ["past", "present"])
def test_its_action_roll_is_an_ordinary_one_with_a_consequence_in_the_past_or_present(tense):
    scene = Scene(actions={"sway": 1})
    pay_for_flashback(scene, 1, "action", stat="sway")
    scene.gm.does("bargain.offer", text="He remembers you.")
    scene.player.does("action.push")
    scene.friend.does("action.assist")
    scene.player.does("action.roll", faces=[1, 2, 3])
    scene.gm.does("consequence.name", attribute="resolve", tense=tense)
    assert ("in the past" in scene.story) == (tense == "past")
    scene.player.does("resistance.roll", faces=[4])
    scene.player.does("resistance.pay")
    assert (scene.player.character["stress"], scene.friend.character["stress"]) == (5, 1)


def test_only_a_flashback_has_consequences_in_the_past():
    scene = Scene()
    start_roll(scene)
    fail_roll(scene)
    scene.gm.cannot("consequence.name", attribute="resolve", tense="past")


def test_only_the_gm_changes_an_action_that_the_gm_called_for():
    scene = Scene()
    pay_for_flashback(scene, 0, "action", stat="sway")
    assert scene.card["action_set_by"] == "gm"
    scene.player.cannot("action.terms", action="skulk")
    scene.gm.does("action.terms", action="skulk")
    scene.player.cannot("action.terms", action="sway")


def test_an_action_that_the_gm_left_open_is_the_players_to_pick_and_to_change():
    scene = Scene()
    pay_for_flashback(scene, 0, "action")
    scene.player.cannot("action.roll")
    scene.player.does("action.terms", action="skulk")
    scene.player.does("action.terms", action="sway")
    assert (scene.card["action"], scene.card["action_set_by"]) == ("sway", "roller")


def test_the_setup_stays_the_goal_of_its_roll():
    scene = Scene()
    pay_for_flashback(scene, 0, "action", stat="sway")
    scene.player.cannot("action.terms", goal="I bribed the whole watch.")
    scene.player.does("action.terms", goal=scene.card["goal"], position="good")


def test_what_a_flashback_established_is_pinned_to_the_job_with_its_time_price_and_result():
    scene = Scene()
    pay_for_flashback(scene, 1, "action", stat="sway")
    scene.player.does("action.roll", faces=[4, 5])
    pin = newest(scene.spectator.view["plan"])
    assert (pin["who"], pin["when"], pin["setup"]) == (
        "Marlow",
        "Last night",
        "I bribed the guard.",
    )
    assert (pin["cost"], pin["outcome"]) == (1, "mixed")


def test_a_flashback_only_adds_and_changes_no_earlier_roll_or_fact():
    scene = Scene()
    pay_for_flashback(scene, 0)
    start_roll(scene)
    fail_roll(scene)
    cards, [pin] = scene.cards, scene.spectator.view["plan"].values()
    price_flashback(scene, 0, "fortune")
    scene.player.does("flashback.accept", faces=[6])
    earlier, later = scene.spectator.view["plan"].values()
    assert (scene.cards, earlier, later["outcome"]) == (cards, pin, "good")


def test_a_full_plan_drops_its_oldest_pin_even_one_with_a_roll_to_come(monkeypatch):
    monkeypatch.setattr(limits, "PINS", 1)
    scene = Scene()
    pay_for_flashback(scene, 0, "action", stat="sway")
    pay_for_flashback(scene, 2)
    fail_roll(scene)
    assert [pin["cost"] for pin in scene.spectator.view["plan"].values()] == [2]


def test_several_flashbacks_may_be_open_at_once_beside_an_action_roll():
    scene = Scene()
    start_roll(scene)
    first = price_flashback(scene, 1)
    call_flashback(scene)
    call_flashback(scene, scene.friend)
    scene.player.does("flashback.accept", card=first)
    assert len(scene.cards) == 3


def test_an_unaffordable_price_can_be_named_but_not_accepted():
    scene = Scene(stress=8)
    price_flashback(scene, 2)
    why = scene.player.cannot("flashback.accept")
    assert why == "That takes 2 stress, and Marlow has room for 1."
    assert scene.card["prices"][2]["warning"] == why
