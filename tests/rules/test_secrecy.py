import pytest
from msgspec.json import encode

from ninthbox_rules.refusal import Refusal
from ninthbox_rules.story import GMS, Line
from ninthbox_rules.view import RecentLines, Views
from ninthbox_rules.view.lines import RECENT
from tests.rules.moments import pay_for_flashback
from tests.rules.scene import Scene, newest


def holding(secret):
    scene = Scene(phase="downtime", stress=7)
    scene.player.does("relax", activity="Cards", faces=[2])
    scene.gm.does("trouble.hold", text=secret)
    return scene


def test_what_held_trouble_says_makes_no_difference_to_players_or_spectators():
    one, other = holding("The dealer is a spy."), holding("")
    for scene in (one, other):
        scene.friend.does("relax", activity="Wine", faces=[1])
        scene.gm.does("trouble.drop")
        scene.gm.does("phase.set", phase="job")
        pay_for_flashback(scene, 1)
        scene.join("Cy", "Quill")
    for here, there in zip(one.people, other.people, strict=True):
        same = here is not one.gm
        assert (here.received == there.received) == same
        snapshots = [encode(Views(each.table).seen_by(here.viewer)) for each in (one, other)]
        assert (snapshots[0] == snapshots[1]) == same


@pytest.mark.parametrize(
    ("command", "args"), [("trouble.hold", {"text": "A spy"}), ("trouble.drop", {})]
)
def test_a_secret_move_sends_the_others_nothing_and_leaves_no_gap(command, args):
    scene = holding("")
    others = [person for person in scene.people if person is not scene.gm]
    sent, serial = [list(person.received) for person in others], scene.table.serial
    scene.gm.does(command, **args)
    assert [person.received for person in others] == sent
    assert scene.table.serial == serial
    assert not any("held_trouble" in person.view for person in others)


@pytest.mark.parametrize("command", ["trouble.hold", "trouble.reveal", "trouble.drop"])
def test_a_refusal_does_not_tell_a_player_whether_trouble_is_held(command):
    scene = holding("A spy")
    answers = set()
    for trouble in (newest(scene.gm.view["held_trouble"])["id"], "nothing"):
        with pytest.raises(Refusal) as refused:
            scene.send(scene.player.seat, command, {"trouble": trouble})
        answers.add((refused.value.code, refused.value.message))
    assert answers == {("forbidden", "Only the GM can do that.")}


def test_secret_lines_never_push_public_ones_out_of_the_recent_story():
    scene, recent = Scene(), RecentLines()
    recent.extend([Line("public", 0, "All see this.")])
    recent.extend(Line(str(n), n, "A secret.", to=(GMS,)) for n in range(2 * RECENT))
    for person in (scene.player, scene.spectator):
        assert [line.id for line in recent.seen_by(scene.table, person.viewer)] == ["public"]
    seen = recent.seen_by(scene.table, scene.gm.viewer)
    assert [line.at for line in seen] == list(range(RECENT, 2 * RECENT))
