from functools import cache

import pytest

from ninthbox_rules.commands import COMMANDS
from tests.rules.random_player import RandomPlayer

SEEDS = range(30)
TURNS = 200


@cache
def game(seed):
    player = RandomPlayer(seed)
    for _ in range(TURNS):
        player.take_turn()
    return player


@pytest.mark.parametrize("seed", SEEDS)
def test_offers_tell_the_truth_and_the_invariants_hold_in_random_play(seed):
    assert game(seed).played.total() >= TURNS


def test_random_play_reaches_every_command():
    assert {name for seed in SEEDS for name in game(seed).played} == set(COMMANDS)


def test_random_play_reaches_retirement():
    characters = [each for seed in SEEDS for each in game(seed).scene.table.characters.values()]
    assert {"active", "out", "retired"} <= {character.status for character in characters}
