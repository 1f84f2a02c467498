import pytest

from ninthbox_rules.state import Status
from tests.rules.scene import Scene, newest


def in_trouble():
    scene = Scene(phase="downtime", stress=7)
    scene.player.does("relax", activity="Cards", faces=[2])
    return scene


@pytest.mark.parametrize("phase", ["free", "job"])
def test_relaxing_waits_for_downtime(phase):
    Scene(phase=phase).player.cannot("relax", activity="Cards")


def test_with_no_stat_one_die_is_rolled_at_once():
    scene = in_trouble()
    assert scene.roll["kind"] == "fortune" and "Cards" in scene.story and not scene.cards


def test_the_player_suggests_a_stat_and_the_gm_confirms_it_in_one_tap():
    scene = Scene(phase="downtime", stress=7, actions={"sway": 3})
    scene.player.does("relax", activity="Cards", stat="sway")
    assert (scene.player.character["stress"], scene.card["waiting_on"]) == (7, "gm")
    scene.player.cannot("relax", activity="More cards")
    scene.player.cannot("relax.confirm", "forbidden")
    scene.gm.does("relax.confirm", faces=[1, 2, 6])
    assert scene.player.character["stress"] == 0 and not scene.cards


@pytest.mark.parametrize(("stat", "faces"), [("study", [6, 6]), (None, [6])])
def test_the_gm_may_change_the_stat_or_call_for_luck(stat, faces):
    scene = Scene(phase="downtime", actions={"sway": 3, "study": 2})
    scene.player.does("relax", activity="Cards", stat="sway")
    scene.gm.does("relax.confirm", stat=stat, faces=faces)
    assert scene.roll["outcome"] == "good"


@pytest.mark.parametrize("die", range(1, 7))
def test_all_stress_clears_whatever_the_dice_say_and_only_a_six_is_quiet(die):
    scene = Scene(phase="downtime", stress=9)
    scene.player.does("relax", activity="Cards", faces=[die])
    assert scene.player.character["stress"] == 0
    assert bool(scene.gm.view["held_trouble"]) == (die < 6)


def test_the_gm_may_tell_the_trouble_now():
    scene = in_trouble()
    scene.gm.does("trouble.reveal", text="You owe the house.")
    assert "You owe the house." in scene.story and not scene.gm.view["held_trouble"]


def test_the_gm_may_hold_the_trouble_and_reveal_it_later():
    scene = in_trouble()
    scene.gm.does("trouble.hold", text="You owe the house.")
    scene.gm.does("phase.set", phase="job")
    scene.gm.does("trouble.reveal")
    assert "You owe the house." in scene.story


def test_holding_trouble_again_keeps_its_words():
    scene = in_trouble()
    scene.gm.does("trouble.hold", text="You owe the house.")
    scene.gm.does("trouble.hold")
    assert newest(scene.gm.view["held_trouble"])["text"] == "You owe the house."


def test_trouble_takes_no_resource_and_cannot_be_resisted():
    scene = in_trouble()
    before = scene.player.view
    scene.gm.does("trouble.reveal", text="You owe the house.")
    assert scene.player.view == before


def test_each_character_invited_along_rolls_and_clears_for_themselves():
    scene = Scene(phase="downtime", stress=7)
    scene.arrange(scene.friend, stress=4)
    scene.player.does("relax", activity="Cards", along=[scene.friend.character_id], faces=[6])
    assert scene.friend.character["stress"] == 4
    scene.player.cannot("relax.join", "forbidden")
    scene.friend.does("relax.join", faces=[3])
    assert scene.friend.character["stress"] == 0
    assert [each["who"] for each in scene.gm.view["held_trouble"].values()] == ["Isaura"]


def test_a_guest_may_suggest_a_stat_or_stay_home():
    scene = Scene(phase="downtime")
    scene.arrange(scene.friend, stress=4)
    scene.player.does("relax", activity="Cards", along=[scene.friend.character_id], faces=[6])
    scene.friend.does("relax.join", stat="sway")
    assert scene.card["waiting_on"] == "gm"
    scene.friend.does("relax.withdraw")
    assert scene.friend.character["stress"] == 4 and not scene.cards


def test_a_refused_invitation_rolls_no_dice():
    scene = Scene(phase="downtime", stress=7)
    scene.arrange(scene.friend, status=Status.DEAD)
    scene.player.cannot("relax", activity="Cards", along=[scene.friend.character_id])
    scene.player.cannot("relax", "invalid", activity="Cards", along=[scene.player.character_id])
    scene.player.cannot("relax", "invalid", activity="Cards", along=["nobody"])
