"""Views that are made from the ones before, and the patches between them."""

import pytest
from msgspec.json import encode

from ninthbox.games import GAMES
from ninthbox_rules.commands import COMMANDS
from ninthbox_rules.draft import SHELVES
from ninthbox_rules.view import Views, patches
from ninthbox_rules.view.offers import _Watched
from ninthbox_rules.view.views import EVERY_PART, GRANTS, SETTING
from tests.rules.random_player import RandomPlayer
from tests.rules.random_rules import random_rules
from tests.rules.scene import Scene

RULESETS = GAMES | {"house rules": random_rules(0)}
TURNS = 40


def fields_read(part, table):
    watched = _Watched(table)
    if part.each:
        for thing in getattr(table, part.reads[0]).values():
            part.make(watched, thing)
    else:
        part.make(watched)
    return set(vars(watched))


def fields_followed(part):
    """A part that is made thing by thing follows only the things, and a character's cards."""
    if not part.each:
        return set(part.reads)
    return {part.reads[0]} | ({"cards"} & set(part.reads))


def evening(game):
    """The scene, after each turn of random play."""
    player = RandomPlayer(0, RULESETS[game], second_thoughts=0)
    for _ in range(TURNS):
        player.take_turn()
        yield player.scene


@pytest.mark.parametrize("game", RULESETS)
def test_each_part_of_a_view_reads_only_the_fields_that_it_is_made_again_for(game):
    for scene in evening(game):
        for part in EVERY_PART:
            unlisted = fields_read(part, scene.table) - SETTING - fields_followed(part)
            assert not unlisted, (
                f"The {part.field} made from {part.reads} would go stale. "
                f"Take {unlisted} out of `BUSY` in view/views.py."
            )


@pytest.mark.parametrize("game", RULESETS)
def test_a_snapshot_is_the_same_to_the_byte_however_long_the_table_has_been_open(game):
    for scene in evening(game):
        fresh = Views(scene.table)
        for person in scene.people:
            assert encode(scene.views.seen_by(person.viewer)) == encode(
                fresh.seen_by(person.viewer)
            )


def test_each_offered_command_is_about_a_kind_of_thing_that_has_offers():
    shelves = {part.reads[0] for part in GRANTS}
    kinds = tuple(kind for kind, shelf in SHELVES.items() if shelf in shelves)
    never_offered = [
        name
        for name, command in COMMANDS.items()
        if command.offered and command.subjects
        if not any(issubclass(kind, command.subjects[0].type) for kind in kinds)
    ]
    assert not never_offered, "Add a part to `GRANTS` in view/views.py, or say `offered=False`."


def test_offers_that_are_sent_as_a_whole_are_each_seats_own(monkeypatch):
    monkeypatch.setattr(patches, "MOST_OFFER_CHANGES", 0)
    scene = Scene()
    scene.gm.does("crew.set", xp=6, funds=1)
    assert b'"path":"/offers",' in scene.friend.received[-1]
    assert scene.friend.offer("action.start")
    assert not scene.friend.offer("action.start", character=scene.player.character_id)
