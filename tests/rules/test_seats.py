import pytest

from ninthbox_rules.play.seats import change_link, reissue_link
from ninthbox_rules.refusal import Refusal
from tests.rules.moments import draw_clock, start_roll
from tests.rules.scene import Scene


def test_a_seat_is_renamed_by_its_player_or_the_gm():
    scene = Scene()
    ana = scene.player.seat
    scene.friend.cannot("seat.rename", "forbidden", seat=ana, name="Silly")
    for person, name in ((scene.player, "Anna"), (scene.gm, "Anya")):
        person.does("seat.rename", seat=ana, name=name)
        assert scene.friend.view["seats"][ana]["name"] == name


def test_only_the_gm_renames_the_table():
    scene = Scene()
    scene.player.cannot("table.rename", "forbidden", name="The Gulls")
    scene.gm.does("table.rename", name="The Gulls")
    assert scene.spectator.view["name"] == "The Gulls"


def test_a_character_is_handed_over_with_their_cards_and_one_seat_can_hold_several():
    scene = Scene()
    marlow, card = scene.player.character_id, start_roll(scene)
    scene.friend.cannot("character.hand", "forbidden", character=marlow, seat=scene.friend.seat)
    scene.player.does("character.hand", seat=scene.friend.seat)
    scene.player.cannot("action.push", "forbidden")
    scene.friend.does("action.push")
    scene.friend.does("action.assist")
    assert scene.cards[card]["pool"]["dice"] == 2


def test_a_co_gm_has_the_gms_moves_and_secrets_until_made_a_player_again():
    scene = Scene()
    clock = draw_clock(scene, "secret")
    scene.player.cannot("seat.role", "forbidden", seat=scene.player.seat, role="gm")
    scene.gm.does("seat.role", seat=scene.player.seat, role="gm")
    scene.player.does("clock.tick", clock=clock)
    assert scene.player.view["clocks"][clock]["filled"] == 1
    scene.gm.does("seat.role", seat=scene.player.seat, role="player")
    assert not scene.player.view["clocks"] and not scene.player.history(words="alarm")


def test_a_table_always_keeps_a_gm():
    scene = Scene()
    scene.gm.cannot("seat.role", seat=scene.gm.seat, role="player")
    assert "at least one GM" in scene.gm.cannot("seat.remove", seat=scene.gm.seat)


def test_a_removed_seat_has_no_more_moves_and_its_characters_pass_to_the_gm():
    scene = Scene()
    start_roll(scene)
    scene.friend.cannot("seat.remove", "forbidden", seat=scene.player.seat)
    scene.gm.does("seat.remove", seat=scene.player.seat)
    scene.player.cannot("chat.say", "forbidden", text="Hello?")
    assert scene.gm.character["seat"] == scene.gm.seat
    scene.gm.does("action.roll", faces=[6, 6])


def test_a_gm_who_leaves_passes_their_characters_to_the_other():
    scene = Scene()
    scene.player.does("character.hand", seat=scene.gm.seat)
    scene.gm.does("seat.role", seat=scene.friend.seat, role="gm")
    scene.gm.does("seat.remove", seat=scene.gm.seat)
    assert scene.player.character["seat"] == scene.friend.seat


@pytest.mark.parametrize(
    "move",
    [
        lambda table, by, occasion: reissue_link(table, by, next(iter(table.seats)), occasion),
        lambda table, by, occasion: change_link(table, by, "watch", False, occasion),
    ],
)
def test_only_the_gm_changes_a_link_and_only_those_seated_hear_of_it(move):
    scene = Scene()
    with pytest.raises(Refusal, match="Only the GM"):
        scene.host(lambda table, occasion: move(table, scene.player.seat, occasion))
    scene.host(lambda table, occasion: move(table, scene.gm.seat, occasion))
    assert "link" in scene.player.heard and not scene.story


def test_of_two_gms_the_one_who_removes_a_seat_gets_its_characters():
    scene = Scene()
    scene.gm.does("seat.role", seat=scene.friend.seat, role="gm")
    scene.friend.does("seat.remove", seat=scene.player.seat)
    assert scene.gm.character["seat"] == scene.friend.seat
