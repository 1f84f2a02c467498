from functools import cache

import pytest

from ninthbox_rules.commands import COMMANDS
from tests.rules.random_player import RandomPlayer

SEEDS = range(20)
TURNS = 200


@cache
def game(seed):
    player = RandomPlayer(seed)
    for _ in range(TURNS):
        player.take_turn()
    return player


@pytest.mark.parametrize("seed", SEEDS)
def test_offers_tell_the_truth_and_the_invariants_hold_in_random_play(seed):
    assert game(seed).played.total() >= 0.9 * TURNS


def test_random_play_reaches_every_command():
    assert {name for seed in SEEDS for name in game(seed).played} == set(COMMANDS)


def test_random_play_reaches_retirement_and_death():
    statuses = {status for seed in SEEDS for status in game(seed).statuses}
    assert statuses == {"active", "out", "retired", "dead"}
