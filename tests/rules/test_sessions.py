import pytest

from tests.rules.moments import max_out, pay_for_flashback
from tests.rules.scene import Scene


def ended(**sheet):
    scene = Scene(**sheet)
    scene.gm.does("session.end")
    return scene


def test_the_gm_counts_game_sessions_apart_from_jobs():
    scene = Scene()
    scene.player.cannot("session.end", "forbidden")
    scene.gm.cannot("session.begin")
    scene.now = 604_800_000
    scene.gm.does("session.end")
    scene.gm.cannot("session.end")
    scene.gm.does("session.begin")
    view = scene.player.view
    assert (view["session"], view["session_began"]) == (2, 604_800_002)
    assert (view["phase"], view["jobs_done"]) == ("job", 0)


@pytest.mark.parametrize("traumas", [("Cold",), ("Cold", "Soft")])
def test_playing_one_or_more_traumas_is_worth_one_xp(traumas):
    scene = ended(traumas=traumas)
    scene.player.does("xp.claim", yes=["trauma", "trauma"])
    assert scene.player.character["xp"] == 1


def test_xp_for_playing_a_trauma_needs_a_trauma():
    scene = ended()
    assert scene.player.character["questions"] == ["beliefs", "flaws"]
    assert "no trauma" in scene.player.cannot("xp.claim", yes=["trauma"])


@pytest.mark.parametrize("yes", [[], ["beliefs"], ["flaws"], ["beliefs", "flaws"]])
def test_beliefs_and_flaws_are_worth_one_xp_each(yes):
    scene = ended(xp=2, phase="downtime")
    scene.player.does("xp.claim", yes=yes)
    assert scene.player.character["xp"] == 2 + len(yes)


def test_each_player_answers_for_their_own_character_once_a_session():
    scene = Scene()
    scene.player.cannot("xp.claim")
    for _ in range(2):
        scene.gm.does("session.end")
        scene.friend.cannot("xp.claim", "forbidden", character=scene.player.character_id)
        scene.player.does("xp.claim", yes=["flaws"])
        assert "already" in scene.player.cannot("xp.claim", yes=["beliefs"])
        assert scene.player.character["questions"] is None
        scene.gm.does("session.begin")
    assert scene.player.character["xp"] == 2


def test_the_gm_is_warned_of_unanswered_questions_before_the_next_session():
    scene = ended()
    scene.player.does("xp.claim")
    assert scene.gm.offer("session.begin")["warning"].endswith("none: Isaura.")
    scene.friend.does("xp.claim")
    assert "warning" not in scene.gm.offer("session.begin")


@pytest.mark.parametrize("status", ["retired", "dead"])
def test_the_retired_and_the_dead_mark_no_xp(status):
    scene = ended()
    scene.gm.does("character.correct", status=status)
    scene.player.cannot("xp.claim")
    assert scene.player.character["questions"] is None


def test_a_characters_moments_include_their_downtime_scenes():
    scene = Scene()
    pay_for_flashback(scene, 1)
    scene.gm.does("phase.set", phase="downtime")
    scene.player.does("relax", activity="Cards", faces=[6])
    scene.friend.does("relax", activity="Wine", faces=[6])
    found = scene.player.history(character=scene.player.character_id, only="moments")
    assert [line["moment"] for line in found] == ["flashback", "downtime"]


def test_a_character_who_ends_the_session_out_and_owing_a_trauma_marks_xp_for_it():
    scene = Scene()
    max_out(scene)
    scene.gm.does("session.end")
    scene.player.does("xp.claim", yes=["trauma"])
    assert scene.player.character["xp"] == 1
