import pytest

from tests.rules.moments import learn_ability, price_flashback, start_roll
from tests.rules.scene import Scene


def rolling(skulk=2, **sheet):
    scene = Scene(actions={"skulk": skulk}, **sheet)
    start_roll(scene)
    return scene


def pool(scene):
    return scene.card["pool"]["dice"]


@pytest.mark.parametrize("rating", range(4))
def test_the_pool_starts_at_the_actions_rating(rating):
    scene = rolling(rating)
    assert pool(scene) == rating
    scene.player.does("action.roll", faces=[4] * (rating or 2))


def test_the_card_shows_the_odds_of_its_pool():
    odds = {"dice": 2, "bad": 0.25, "mixed": 0.4444, "good": 0.2778, "critical": 0.0278}
    assert rolling().card["pool"] == odds


@pytest.mark.parametrize(("target", "dice"), [(0, 4), (2, 2), (3, 1), (9, 0), (None, 2)])
def test_each_level_that_the_crew_is_above_or_below_the_target_is_a_die(target, dice):
    scene = rolling()
    scene.gm.does("crew.set", level=2)
    scene.gm.does("action.terms", target_level=1)
    scene.gm.does("action.terms", target_level=target)
    assert pool(scene) == dice


@pytest.mark.parametrize(("position", "dice"), [("good", 3), ("even", 2), ("bad", 1)])
def test_a_good_position_adds_a_die_and_a_bad_one_takes_one(position, dice):
    scene = rolling()
    scene.gm.does("action.terms", position=position)
    assert pool(scene) == dice


def test_penalties_below_zero_still_eat_a_bonus():
    scene = rolling(0)
    scene.gm.does("action.terms", position="bad")
    scene.player.does("action.push")
    assert pool(scene) == 0


def test_a_push_adds_one_die_for_two_stress():
    scene = rolling()
    scene.player.does("action.push")
    scene.player.cannot("action.push")
    scene.player.does("action.roll", faces=[1, 2, 6])
    assert scene.player.character["stress"] == 2


def test_anyone_may_offer_a_bargain_and_the_roller_may_take_one_for_a_die():
    scene = rolling()
    for person in (scene.gm, scene.player, scene.friend):
        person.does("bargain.offer", text=f"A debt to {person.seat}")
        scene.friend.cannot("bargain.accept", "forbidden")
        scene.player.does("bargain.accept")
    scene.player.does("action.roll", faces=[1, 2, 6])
    assert scene.story.count("A debt") == 1 and f"A debt to {scene.friend.seat}" in scene.story
    assert scene.player.character["stress"] == 0


def test_a_roll_takes_a_push_or_a_bargain_but_never_both():
    scene = rolling()
    scene.gm.does("bargain.offer", text="A witness")
    scene.player.does("action.push")
    assert "never both" in scene.player.cannot("bargain.accept")
    scene.player.does("action.unpush")
    scene.player.does("bargain.accept")
    assert "never both" in scene.player.cannot("action.push")
    scene.player.does("bargain.drop")
    scene.player.does("action.push")
    assert pool(scene) == 3


def test_one_crewmate_may_assist_for_a_die_and_one_stress_of_their_own():
    scene = rolling()
    third = scene.join("Cy", "Quill")
    scene.friend.does("action.assist")
    third.cannot("action.assist")
    scene.player.does("action.roll", faces=[1, 2, 6])
    assert [each.character["stress"] for each in (scene.player, scene.friend, third)] == [0, 1, 0]


def test_nobody_assists_their_own_roll_or_volunteers_someone_else():
    scene = rolling()
    scene.player.cannot("action.assist")
    scene.player.cannot("action.assist", "forbidden", character=scene.friend.character_id)


@pytest.mark.parametrize(
    ("faces", "verdict", "consequence"),
    [
        ([6, 6], "succeeds, with a bonus.", False),
        ([6, 1], "succeeds.", False),
        ([5, 4], "succeeds, with a consequence.", True),
        ([3, 1], "fails, with a consequence.", True),
    ],
)
def test_the_result_decides_success_bonus_and_consequence(faces, verdict, consequence):
    scene = rolling()
    scene.player.does("action.roll", faces=faces)
    assert scene.story == f"Marlow rolls Skulk and {verdict}"
    assert bool(scene.cards) == consequence


def test_promised_stress_is_reserved_and_marked_only_when_the_dice_are_rolled():
    scene = rolling()
    scene.player.does("action.push")
    assert (scene.player.character["stress"], scene.player.character["promised"]) == (0, 2)
    scene.player.does("action.roll", faces=[1, 1, 1])
    assert (scene.player.character["stress"], scene.player.character["promised"]) == (2, 0)


def test_cancelling_a_roll_releases_all_the_stress_promised_to_it():
    scene = rolling()
    scene.player.does("action.push")
    scene.friend.does("action.assist")
    scene.player.does("action.cancel")
    for person in (scene.player, scene.friend):
        assert (person.character["stress"], person.character["promised"]) == (0, 0)


def test_pushes_assists_and_abilities_on_all_open_cards_count_against_the_nine_boxes():
    scene = rolling(stress=4)
    learn_ability(scene, cost=1)
    scene.player.does("action.push")
    scene.player.does("ability.apply")
    theirs = start_roll(scene, scene.friend)
    scene.player.does("action.assist")
    start_roll(scene)
    assert "room for 1" in scene.player.cannot("action.push")
    scene.player.does("action.unassist", card=theirs)
    scene.player.does("action.push")


def test_a_flashbacks_price_reserves_nothing_until_it_is_accepted():
    scene = rolling(stress=6)
    price_flashback(scene, 2)
    scene.player.does("action.push")
    scene.player.cannot("flashback.accept")


def test_the_roller_and_the_gm_both_set_the_terms_and_each_keeps_the_others():
    scene = rolling()
    scene.gm.does("action.terms", target_level=1)
    scene.player.does("action.terms", position="good", goal="Slip past")
    scene.friend.cannot("action.terms", "forbidden", position="bad")
    assert (scene.card["target_level"], scene.card["position"]) == (1, "good")
    scene.player.does("action.roll", faces=[6, 1])
    assert "Slip past" in scene.story


@pytest.mark.parametrize(
    ("command", "args"),
    [
        ("action.terms", {"position": "bad"}),
        ("action.terms", {"target_level": 1}),
        ("action.terms", {"action": "sway"}),
        ("character.rate", {"action": "skulk", "rating": 1}),
        ("action.push", {}),
        ("ability.apply", {}),
        ("bargain.accept", {}),
    ],
)
def test_a_roll_sent_on_terms_that_have_since_become_worse_is_refused(command, args):
    scene = rolling()
    scene.arrange(scene.player, actions={"sway": 2})
    learn_ability(scene, cost=1)
    scene.gm.does("bargain.offer", text="A witness")
    seen = scene.player.offer("action.roll")["args"]
    scene.gm.does(command, **args)
    scene.player.cannot("action.roll", "stale", **seen)
    scene.player.does("action.roll", faces=[6] * pool(scene))


def test_a_withdrawn_assist_refuses_the_roll_that_counted_on_it():
    scene = rolling()
    scene.friend.does("action.assist")
    seen = scene.player.offer("action.roll")["args"]
    scene.friend.does("action.unassist")
    scene.player.cannot("action.roll", "stale", **seen)


def test_a_late_assist_or_a_better_position_is_no_reason_to_refuse():
    scene = rolling()
    seen = scene.player.offer("action.roll")["args"]
    scene.friend.does("action.assist")
    scene.friend.does("bargain.offer", text="A witness")
    scene.gm.does("action.terms", position="good")
    scene.player.does("action.roll", **seen, faces=[1, 1, 1, 6])
    assert scene.friend.character["stress"] == 1


def test_the_dice_are_rolled_once():
    scene = rolling()
    seen = scene.player.offer("action.roll")["args"]
    scene.player.does("action.roll", faces=[1, 1])
    scene.player.cannot("action.roll", **seen)
    scene.player.cannot("action.cancel")
