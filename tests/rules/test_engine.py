import pytest
from msgspec import to_builtins

from ninthbox.games import GAMES
from ninthbox_rules import decide, limits
from ninthbox_rules.migrations import FORMAT, migrate
from ninthbox_rules.refusal import Refusal
from ninthbox_rules.sample import sample_job
from ninthbox_rules.view import Viewer, Views
from tests.rules.invariants import check_invariants
from tests.rules.moments import call_flashback, start_roll
from tests.rules.scene import Scene, occasion


def test_the_gm_may_send_a_players_command_and_the_story_says_so():
    scene = Scene()
    call_flashback(scene, scene.gm)
    assert scene.story.endswith("(The GM acted for Ana.)")
    call_flashback(scene)
    assert "acted for" not in scene.story


def test_a_spectator_has_no_offers_and_no_moves():
    scene = Scene()
    start_roll(scene)
    assert scene.spectator.view["offers"] == {}
    scene.spectator.cannot("roll.fortune", "forbidden", dice=1)


def test_a_move_for_one_kind_of_card_is_invalid_on_another():
    scene = Scene()
    scene.player.cannot("action.push", "invalid", card=call_flashback(scene))


def test_offers_follow_a_character_to_another_seat():
    scene = Scene()
    start_roll(scene)
    scene.arrange(scene.player, seat=scene.friend.seat, stress=7)
    assert scene.player.offer("action.push") is None
    assert scene.friend.offer("action.push") == scene.gm.offer("action.push")


def test_a_full_table_seats_nobody_else(monkeypatch):
    monkeypatch.setattr(limits, "SEATS", 3)
    scene = Scene()
    with pytest.raises(Refusal, match="the limit is 3"):
        scene.join("Cy", "Quill")


def test_a_table_from_a_newer_release_is_not_opened():
    document = to_builtins(Scene().table)
    with pytest.raises(Refusal, match="Upgrade"):
        migrate(document, FORMAT + 1)


def test_the_sample_job_is_ready_for_a_flashback():
    play, player = sample_job(GAMES["quick-job"], occasion())
    check_invariants(play.table)
    assert migrate(to_builtins(play.table), FORMAT) == play.table
    offers = Views(play.table).seen_by(Viewer.at(play.table, player.id)).offers
    for character in play.table.characters.values():
        assert sum(character.actions.values()) == play.rules.ratings.starting_dots
        args = {**offers[f"flashback.call:{character.id}"].args, "when": "Then", "setup": "A flag"}
        assert decide(play.table, player.id, "flashback.call", args, occasion(2)).table.cards
