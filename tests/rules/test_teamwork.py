import pytest

from ninthbox_rules import limits
from tests.rules.moments import (
    card_of,
    form_team,
    hurt,
    on_own_card,
    roll_as_a_team,
    start_roll,
    throw,
)
from tests.rules.scene import Scene


def stresses(*people):
    return [person.character["stress"] for person in people]


def facing_consequences(scene):
    assert {card["stage"] for card in scene.cards.values()} <= {"consequence"}
    names = scene.gm.view["characters"]
    return [names[card["character"]]["name"] for card in scene.cards.values()]


def test_everyone_taking_part_makes_their_own_roll_with_the_same_action():
    scene = Scene(actions={"skulk": 2})
    team = form_team(scene)
    cards = [card_of(scene.player), card_of(scene.friend)]
    assert scene.cards[team]["rolls"] == [card["id"] for card in cards]
    assert [(card["action"], card["pool"]["dice"]) for card in cards] == [
        ("skulk", 2),
        ("skulk", 0),
    ]
    scene.gm.cannot("action.terms", action="sway")
    scene.player.cannot("action.roll", "forbidden", card=cards[1]["id"])
    scene.friend.cannot("team.join")


def test_a_team_has_no_leader_and_goes_on_without_whoever_called_for_it():
    scene = Scene()
    third = scene.join("Cy", "Quill")
    form_team(scene, third)
    on_own_card(scene.player, "action.cancel")
    throw(scene.friend, 6)
    throw(third, 1)
    assert card_of(third)["stage"] == "sharing"


def test_nobody_rolls_as_a_team_of_one_and_calling_it_off_leaves_no_card():
    scene = Scene()
    scene.player.does("team.start", action="skulk")
    assert "Wait for a crewmate" in scene.player.cannot("action.roll")
    scene.player.does("action.cancel")
    assert not scene.cards


def test_the_offer_of_teamwork_says_when_there_is_no_room_for_its_two_cards(monkeypatch):
    monkeypatch.setattr(limits, "CARDS", 2)
    scene = Scene()
    start_roll(scene)
    why = scene.player.cannot("team.start", action="sway")
    assert why == scene.player.offer("team.start")["why"]


def test_if_everyone_marks_one_stress_the_best_result_counts_for_all():
    scene = Scene()
    roll_as_a_team(scene, 6, 1)
    on_own_card(scene.player, "team.pay")
    assert (stresses(scene.player), scene.player.character["promised"]) == ([0], 1)
    on_own_card(scene.friend, "team.pay")
    assert stresses(scene.player, scene.friend) == [1, 1] and not scene.cards


def test_a_shared_mixed_result_brings_each_a_consequence():
    scene = Scene()
    roll_as_a_team(scene, 1, 4)
    for person in (scene.player, scene.friend):
        on_own_card(person, "team.pay")
    assert facing_consequences(scene) == ["Marlow", "Isaura"]
    assert card_of(scene.player)["shared"] == "mixed"


def test_the_stress_of_teamwork_is_pinned_to_the_line_that_charges_it():
    scene = Scene()
    roll_as_a_team(scene, 6, 1)
    for person in (scene.player, scene.friend):
        on_own_card(person, "team.pay")
    [cause] = scene.player.history(character=scene.player.character_id, only="stress")
    assert "Everyone marks 1 stress" in cause["text"]


def test_if_one_will_not_pay_nobody_pays_and_each_keeps_their_own_result():
    scene = Scene()
    roll_as_a_team(scene, 6, 1)
    on_own_card(scene.friend, "team.pay")
    on_own_card(scene.player, "team.refuse")
    assert (stresses(scene.player, scene.friend), scene.friend.character["promised"]) == ([0, 0], 0)
    assert facing_consequences(scene) == ["Isaura"]


def test_if_one_cannot_pay_nobody_is_asked_to():
    scene = Scene(stress=9)
    roll_as_a_team(scene, 1, 6)
    assert "Marlow cannot pay" in scene.story
    assert facing_consequences(scene) == ["Marlow"]


def test_a_box_promised_to_another_roll_cannot_pay_for_teamwork():
    scene = Scene(stress=7)
    start_roll(scene)
    scene.player.does("action.push")
    roll_as_a_team(scene, 1, 6)
    assert "room for 0" in scene.player.cannot("team.pay", card=card_of(scene.player)["id"])


def test_sixes_on_different_rolls_are_no_critical():
    scene = Scene()
    third = scene.join("Cy", "Quill")
    form_team(scene, third)
    team = {scene.player: 6, scene.friend: 6, third: 1}
    for person, die in team.items():
        throw(person, die)
    for person in team:
        on_own_card(person, "team.pay")
    assert scene.story.endswith("counts for all: good.")


def test_nobody_pays_when_all_the_results_are_alike():
    scene = Scene()
    roll_as_a_team(scene, 4, 5)
    assert "nobody pays" in scene.story
    assert facing_consequences(scene) == ["Marlow", "Isaura"]


def test_nobody_joins_once_the_last_dice_are_thrown():
    scene = Scene()
    roll_as_a_team(scene, 6, 1)
    scene.join("Cy", "Quill").cannot("team.join")


def test_the_gm_can_drop_an_absent_participant_and_the_rest_go_on():
    scene = Scene()
    third = scene.join("Cy", "Quill")
    form_team(scene, third)
    throw(scene.player, 6)
    throw(scene.friend, 1)
    scene.gm.does("card.close", card=card_of(third)["id"])
    for person in (scene.player, scene.friend):
        on_own_card(person, "team.pay")
    assert stresses(scene.player, scene.friend, third) == [1, 1, 0] and not scene.cards


@pytest.mark.parametrize(("dropped", "marked"), [(6, 0), (1, 1)])
def test_those_who_agreed_to_pay_are_asked_again_if_the_best_result_leaves(dropped, marked):
    scene = Scene()
    third = scene.join("Cy", "Quill")
    form_team(scene, third)
    for person, die in {scene.player: 4, scene.friend: 1, third: dropped}.items():
        throw(person, die)
    for person in (scene.player, scene.friend):
        on_own_card(person, "team.pay")
    scene.gm.does("card.close", card=card_of(third)["id"])
    assert stresses(scene.player, scene.friend) == [marked, marked]
    assert card_of(scene.player)["stage"] == ("consequence" if marked else "sharing")


def test_calling_off_the_teamwork_keeps_the_dice_that_were_thrown():
    scene = Scene()
    team = form_team(scene)
    throw(scene.player, 1)
    scene.gm.does("card.close", card=team)
    assert facing_consequences(scene) == ["Marlow"]


def test_paying_for_teamwork_with_the_ninth_box_warns_first_and_settles_the_roll():
    scene = Scene(stress=8)
    roll_as_a_team(scene, 1, 4)
    card = card_of(scene.player)["id"]
    assert "last stress box" in scene.player.offer("team.pay", card=card)["warning"]
    for person in (scene.player, scene.friend):
        on_own_card(person, "team.pay")
    assert (scene.player.character["status"], stresses(scene.player)) == ("active", [9])
    scene.gm.does("consequence.none", card=card)
    assert (scene.player.character["status"], scene.player.character["traumas_owed"]) == ("out", 1)


def test_pushing_with_the_ninth_box_leaves_nothing_to_pay_for_the_best_result():
    scene = Scene(stress=7)
    form_team(scene)
    on_own_card(scene.player, "action.push")
    throw(scene.player, 6)
    throw(scene.friend, 1)
    assert (scene.player.character["status"], facing_consequences(scene)) == ("out", ["Isaura"])


def test_a_member_who_assists_with_their_ninth_box_drops_out_of_the_team():
    scene = Scene(stress=8)
    form_team(scene)
    scene.player.does("action.assist", card=card_of(scene.friend)["id"])
    throw(scene.friend, 1)
    assert (scene.player.character["status"], facing_consequences(scene)) == ("out", ["Isaura"])


def test_a_team_does_not_wait_for_a_member_who_is_struck_down():
    scene = Scene()
    form_team(scene)
    throw(scene.player, 1)
    hurt(scene.friend, 3)
    assert facing_consequences(scene) == ["Marlow"]
