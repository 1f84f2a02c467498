import pytest

from tests.rules.scene import Scene


def test_chat_is_for_those_seated_until_the_gm_opens_it_and_earlier_chat_stays_closed():
    scene = Scene()
    scene.player.does("chat.say", text="Back in five")
    assert (scene.friend.heard, scene.gm.heard) == ("Ana: Back in five",) * 2
    scene.player.cannot("chat.open", "forbidden", public=True)
    for public in (True, False):
        scene.gm.does("chat.open", public=public)
        scene.player.does("chat.say", text=f"Open is {public}")
    chat = [line["text"] for line in scene.spectator.history() if line["tone"] == "chat"]
    assert chat == ["Ana: Open is True"]


def test_a_whisper_reaches_its_two_seats_and_not_even_the_gm():
    scene = Scene()
    scene.gm.does("chat.open", public=True)
    scene.player.does("chat.say", text="Trust nobody", to=scene.friend.seat)
    assert scene.player.heard == scene.friend.heard == "Ana whispers to Ben: Trust nobody"
    assert scene.friend.lines[0]["private"] and not scene.gm.lines and not scene.spectator.lines


def test_a_whisper_to_a_seat_that_is_gone_is_not_said_aloud():
    scene = Scene()
    scene.gm.does("seat.remove", seat=scene.friend.seat)
    scene.player.cannot("chat.say", "stale", text="Trust nobody", to=scene.friend.seat)


@pytest.mark.parametrize(
    ("typed", "dice", "about"),
    [
        ("/roll 3", 3, ""),
        (" /ROLL  3 \n", 3, ""),
        ("/r 2", 2, ""),
        ("/roll2", 2, ""),
        ("/roll 2d", 2, ""),
        ("/roll 2D6", 2, ""),
        ("/roll 2 d6", 2, ""),
        ("/roll d6", 1, ""),
        ("/roll 3 dice", 3, ""),
        ("/roll 0", 0, ""),
        ("/roll 20", 20, ""),
        ("/roll 3 for the guards", 3, "for the guards"),
        ("/roll 2 dogs", 2, "dogs"),
        ("/roll 2d6, the weather", 2, "the weather"),
        ("/roll 2: the weather", 2, "the weather"),
        ("/roll 2 - the weather", 2, "the weather"),
    ],
)
def test_roll_is_understood_as_people_type_it(typed, dice, about):
    scene = Scene()
    scene.player.does("chat.say", text=typed, faces=[4] * (dice or 2))
    assert scene.story.startswith(f"Ana makes a fortune roll with {dice} ")
    assert scene.story.endswith(f". “{about}”" if about else ".")


@pytest.mark.parametrize(
    "typed",
    [
        *("/roll", "/roll three", "/roll 21", "/roll 100", "/roll -1", "/roll 2.5", "/roll 2,5"),
        *("/roll 1d20", "/roll 1 d20", "/roll d66", "/roll 2d6kh", "/roll 2 d6kh1"),
        *("/roll 2d6+1", "/roll 2d6 + 1", "/roll 2d6  +1", "/roll 2 - 1", "/roll 2 dice +1"),
        *("/w Ben a secret", "/w: Ben a secret", "/whisper@Ben a secret", "/gmroll 2"),
    ],
)
def test_any_other_slash_command_is_explained_and_neither_rolled_nor_said(typed):
    assert "/roll 3" in Scene().player.cannot("chat.say", "invalid", text=typed)


@pytest.mark.parametrize("typed", ["try /roll 3", "/", "//", "/r/rpg has a thread", "1/2", "/\\"])
def test_a_slash_that_is_no_command_is_chat(typed):
    scene = Scene()
    scene.player.does("chat.say", text=typed)
    assert scene.friend.heard == f"Ana: {typed}"


def test_a_typed_roll_can_be_undone_but_a_whispered_one_never_reaches_the_gm():
    scene = Scene()
    scene.player.does("chat.say", text="/roll 1", faces=[3])
    offer = scene.gm.offer("undo")
    assert "fortune roll" in offer["label"]
    scene.player.does("chat.say", text="/roll 1 to lie", to=scene.friend.seat, faces=[3])
    assert "roll" in scene.friend.lines[0] and not scene.gm.lines
    assert scene.gm.offer("undo") == offer
