"""For a longer hunt, set RANDOM_GAMES to the number of games to play under each kind of rules."""

import os
from functools import cache

import pytest

from ninthbox.games import GAMES
from ninthbox_rules.commands import COMMANDS
from tests.rules.random_player import RandomPlayer
from tests.rules.random_rules import random_rules, switches

KINDS = [*GAMES, "house rules"]
SEEDS = range(int(os.environ.get("RANDOM_GAMES", "6")) * len(KINDS))
TURNS = 120
# The most games that it may take to reach every command.
PATIENCE = 90


@cache
def game(seed):
    """What was played, every command reached so far, and each status that a character had."""
    kind = sorted(KINDS)[seed % len(KINDS)]
    reached = game(seed - 1)[1] if seed else ()
    player = RandomPlayer(seed, GAMES.get(kind) or random_rules(seed), reached=reached)
    for _ in range(TURNS):
        player.take_turn()
    return player.played, player.reached, player.statuses


@pytest.mark.parametrize("seed", SEEDS)
def test_offers_tell_the_truth_and_the_invariants_hold_in_random_play(seed):
    played, _, _ = game(seed)
    assert played.total() >= 0.8 * TURNS


def test_random_play_reaches_every_command():
    for seed in range(PATIENCE):
        if not (missed := COMMANDS.keys() - game(seed)[1]):
            break
    assert missed == set()


def test_random_play_reaches_retirement_and_death():
    for status in ("active", "out", "retired", "dead"):
        assert any(status in game(seed)[2] for seed in range(PATIENCE))


def test_random_rules_set_each_switch_both_ways():
    hacks = [random_rules(seed) for seed in range(12)]
    for part, key, values in switches():
        assert {getattr(getattr(rules, part), key) for rules in hacks} == set(values)
