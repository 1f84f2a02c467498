import pytest

from tests.rules.scene import Scene


def named(line):
    return {"line": line["id"], "at": line["at"]}


@pytest.mark.parametrize(("text", "faces"), [("You fool", []), ("/roll 1 You fool", [3])])
def test_whoever_gets_a_whisper_can_remove_it_and_nobody_else_hears_of_it(text, faces):
    scene = Scene()
    scene.friend.does("chat.say", text=text, to=scene.player.seat, faces=faces)
    [whisper], heard = scene.player.lines, [*scene.gm.received]
    scene.player.does("whisper.remove", **named(whisper))
    assert scene.player.history(words="fool") == scene.friend.history(words="fool") == []
    assert scene.friend.heard == "Ana removes a whisper."
    assert scene.gm.received == heard
    scene.player.cannot("whisper.remove", "stale", **named(whisper))


def test_no_other_line_can_be_removed_as_a_whisper():
    scene = Scene()
    scene.friend.does("chat.say", text="Psst", to=scene.gm.seat)
    scene.player.cannot("whisper.remove", "stale", **named(scene.friend.lines[0]))
    scene.friend.does("chat.say", text="Hello")
    scene.player.cannot("whisper.remove", "stale", **named(scene.player.lines[0]))
    scene.player.does("roll.fortune", dice=1, secret=True, faces=[1])
    scene.player.cannot("whisper.remove", **named(scene.player.lines[0]))
