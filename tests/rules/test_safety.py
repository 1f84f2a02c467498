import pytest

from ninthbox_rules import limits
from tests.rules.moments import start_roll
from tests.rules.scene import Scene


def test_anyone_can_pause_the_table_and_name_a_topic():
    scene = Scene()
    scene.player.does("safety.pause", topic="Spiders")
    assert scene.story == "The table is paused."
    for topic in ("Spiders", " ", "Drowning"):
        scene.friend.does("safety.pause", topic=topic)
    assert scene.gm.view["pause"] == {"topics": ["Spiders", "Drowning"]}
    assert (scene.spectator.view["pause"], scene.story) == ({"topics": []}, "")
    scene.gm.does("safety.resume")
    assert scene.player.view["pause"] is None and not scene.gm.history(words="spiders")


@pytest.mark.parametrize(
    "moves",
    [
        [("safety.pause", {"topic": "Spiders"}), ("safety.resume", {})],
        [("boundary.add", {"kind": "line", "text": "Spiders"})],
    ],
)
def test_nothing_stored_or_sent_says_who_used_a_safety_tool(moves):
    records = []
    for who in ("gm", "player", "friend"):
        scene = Scene()
        scene.present.clear()
        for command, args in moves:
            getattr(scene, who).does(command, **args)
            assert scene.play.anonymous
        records.append([scene.entries, *(person.received for person in scene.people)])
    assert records[0] == records[1] == records[2]


def test_a_pause_stops_every_game_move_but_not_talk():
    scene = Scene()
    start_roll(scene)
    scene.friend.does("safety.pause")
    reasons = {
        scene.player.offer("action.roll")["why"],
        scene.player.cannot("action.roll"),
        scene.gm.cannot("card.close"),
        scene.player.cannot("chat.say", text="/roll 2"),
    }
    assert reasons == {"The table is paused."}
    scene.player.does("chat.say", text="Take your time")
    scene.player.does("boundary.add", kind="veil", text="Torture")
    scene.gm.does("safety.resume")
    scene.player.does("action.roll", faces=[6, 6])


def test_the_gm_resumes_or_anyone_if_no_gm_is_connected():
    scene = Scene()
    scene.gm.cannot("safety.resume")
    scene.player.does("safety.pause")
    scene.player.cannot("safety.resume", "forbidden")
    scene.present.remove(scene.gm.seat)
    scene.player.does("safety.resume")
    assert scene.story == "Play resumes."


def test_a_full_list_of_topics_says_so_and_keeps_the_table_paused(monkeypatch):
    monkeypatch.setattr(limits, "TOPICS", 1)
    scene = Scene()
    scene.player.does("safety.pause", topic="Spiders")
    assert "the limit is 1" in scene.player.cannot("safety.pause", topic="Drowning")
    assert scene.player.view["pause"]


def test_anyone_adds_a_line_or_a_veil_and_only_the_gm_removes_one():
    scene = Scene()
    scene.player.does("boundary.add", kind="line", text="Spiders")
    [boundary] = scene.friend.view["boundaries"].values()
    assert (boundary["kind"], boundary["text"]) == ("line", "Spiders")
    scene.friend.cannot("boundary.remove", "forbidden")
    scene.gm.does("boundary.remove")
    assert not scene.friend.view["boundaries"]


def test_lines_and_veils_do_not_show_the_order_in_which_they_were_added():
    scene = Scene()
    for text in ("Spiders", "Drowning", "Fire"):
        scene.player.does("boundary.add", kind="line", text=text)
    scene.friend.connect()
    listed = [each["text"] for each in scene.friend.view["boundaries"].values()]
    assert listed == ["Drowning", "Fire", "Spiders"]
