import pytest

from ninthbox_rules import limits
from tests.rules.moments import call_flashback, fail_roll, pay_for_flashback, start_roll
from tests.rules.scene import Scene, newest

ATTRIBUTES = {
    "insight": ["operate", "study", "tinker"],
    "prowess": ["attack", "maneuver", "skulk"],
    "resolve": ["attune", "command", "sway"],
}


def test_a_new_character_belongs_to_the_sender_and_has_nine_actions_at_zero():
    scene = Scene()
    character = scene.player.character
    assert character["actions"] == {each: 0 for three in ATTRIBUTES.values() for each in three}
    assert (character["seat"], character["status"]) == (scene.player.seat, "active")


def test_an_action_is_rated_from_zero_to_three():
    scene = Scene()
    scene.player.does("character.rate", action="Skulk", rating=3)
    assert scene.player.character["actions"]["skulk"] == 3
    scene.player.cannot("character.rate", "invalid", action="skulk", rating=4)
    scene.player.cannot("character.rate", "invalid", action="skulk", rating=-1)
    scene.player.cannot("character.rate", "invalid", action="prowess", rating=1)


@pytest.mark.parametrize("attribute", ATTRIBUTES)
def test_an_attribute_is_the_number_of_its_actions_rated_one_or_more(attribute):
    scene = Scene()
    for count, action in enumerate(ATTRIBUTES[attribute], 1):
        scene.player.does("character.rate", action=action, rating=count)
        expected = dict.fromkeys(ATTRIBUTES, 0) | {attribute: count}
        assert scene.player.character["attributes"] == expected
    assert not hasattr(scene.table.characters[scene.player.character_id], "attributes")


def test_each_attribute_says_what_it_resists():
    attributes = Scene().player.view["rules"]["attributes"]
    assert [each["resists"].split()[0] for each in attributes.values()] == [
        "Mental",
        "Physical",
        "Social",
    ]


@pytest.mark.parametrize(
    "field", ["name", "pronouns", "playbook", "look", "beliefs", "drives", "background", "notes"]
)
def test_the_sheet_keeps_its_words_as_typed(field):
    scene = Scene()
    scene.player.does("character.edit", field=field, text=" <b>影</b> {name} ~/ شبح")
    assert scene.spectator.character[field] == " <b>影</b> {name} ~/ شبح"


def test_gear_can_be_added_and_removed():
    scene = Scene()
    scene.player.does("gear.add", name="Rope")
    scene.player.does("gear.add", name="Lantern")
    scene.player.does("gear.remove")
    assert [item["name"] for item in scene.player.character["gear"].values()] == ["Rope"]


def test_only_its_player_or_the_gm_edits_a_sheet_and_only_that_sheet_changes():
    scene = Scene()
    marlow, isaura = scene.player.character, scene.friend.character
    scene.friend.cannot(
        "character.edit", "forbidden", character=marlow["id"], field="look", text="Silly"
    )
    scene.gm.does("character.rate", character=isaura["id"], action="sway", rating=2)
    assert scene.friend.character["actions"]["sway"] == 2
    assert scene.player.character == marlow


def test_two_people_editing_different_fields_both_keep_their_edits():
    scene = Scene()
    scene.gm.does("character.edit", field="notes", text="Owes money", was="")
    scene.player.does("character.edit", field="look", text="Tall", was="")
    character = scene.player.character
    assert (character["notes"], character["look"]) == ("Owes money", "Tall")


def test_a_later_writer_cannot_wipe_out_words_that_they_have_not_seen():
    scene = Scene()
    scene.gm.does("character.edit", field="notes", text="Owes money", was="")
    scene.player.cannot("character.edit", "stale", field="notes", text="Rich", was="")
    scene.player.does("character.edit", field="notes", text="Rich", was="Owes money")


def test_a_very_long_background_is_kept_whole_or_refused_with_the_limit_named():
    scene = Scene()
    text = "x" * limits.TEXT_LENGTH
    scene.player.does("character.edit", field="background", text=text)
    why = scene.player.cannot("character.edit", "invalid", field="background", text=text + "x")
    assert "20,000" in why
    assert scene.player.character["background"] == text


@pytest.mark.parametrize("name", [" ", "x" * 121])
def test_a_name_is_neither_blank_nor_endless(name):
    Scene().player.cannot("character.edit", "invalid", field="name", text=name)


def test_removing_a_character_cancels_their_cards_and_releases_their_helper():
    scene = Scene()
    call_flashback(scene)
    start_roll(scene)
    scene.friend.does("action.assist")
    scene.player.cannot("character.remove", "forbidden")
    scene.gm.does("character.remove")
    assert not scene.cards
    assert (scene.friend.character["stress"], scene.friend.character["promised"]) == (0, 0)
    assert newest(scene.gm.view["characters"])["name"] == "Isaura"


def test_removing_a_helper_takes_their_die_away():
    scene = Scene(actions={"skulk": 1})
    start_roll(scene)
    scene.friend.does("action.assist")
    scene.gm.does("character.remove", character=scene.friend.character_id)
    assert scene.card["pool"]["dice"] == 1


def test_a_roll_is_still_settled_after_its_helper_is_removed():
    scene = Scene()
    start_roll(scene)
    scene.friend.does("action.assist")
    fail_roll(scene)
    scene.gm.does("character.remove", character=scene.friend.character_id)
    scene.gm.does("consequence.none")


def test_a_character_can_be_removed_in_the_middle_of_their_last_roll():
    scene = Scene(stress=8)
    pay_for_flashback(scene, 1, "action", stat="skulk")
    scene.gm.does("character.remove")
    assert not scene.cards
    assert "other card" not in scene.story


def test_a_new_character_is_guided_to_seven_dots_with_at_most_two_in_an_action():
    scene = Scene(actions={"skulk": 2, "sway": 2, "study": 2})
    assert scene.player.character["dots_left"] == 1
    assert "at most 2" in scene.player.cannot(
        "character.rate", action="sway", rating=3, guided=True
    )
    assert "7 dots" in scene.player.cannot("character.rate", action="attack", rating=2, guided=True)
    scene.player.does("character.rate", action="attack", rating=1, guided=True)
    assert scene.player.character["dots_left"] == 0


def test_the_sheet_allows_more_than_the_guide_and_the_guide_always_allows_less():
    scene = Scene(actions={"skulk": 3, "sway": 3, "study": 3})
    scene.player.does("character.rate", action="attack", rating=3)
    scene.player.does("character.rate", action="attack", rating=2, guided=True)
    assert scene.player.character["dots_left"] == 0


def test_the_story_says_once_that_the_gm_is_rewording_a_sheet():
    scene, told = Scene(), []
    for text in ("T", "Tall"):
        scene.gm.does("character.edit", field="look", text=text)
        told.append(scene.story)
    assert told == ["The GM edits Marlow's look.", ""]


def test_a_dot_added_in_play_is_told_and_the_last_takes_mastery_or_the_gm():
    scene = Scene(game="forged")
    scene.gm.does("phase.set", phase="job")
    scene.player.does("character.rate", action="hunt", rating=3)
    assert "Hunt is now 3" in scene.spectator.heard
    assert "Mastery" in scene.player.cannot("character.rate", action="hunt", rating=4)
    scene.gm.does("character.rate", action="hunt", rating=4)
