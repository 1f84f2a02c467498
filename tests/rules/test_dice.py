from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from ninthbox.games import GAMES
from ninthbox_rules.dice import Outcome, RollKind, chance_of_at_least, odds, roll
from ninthbox_rules.play.resistance import chance_affordable, price
from ninthbox_rules.view.odds import pool_view
from tests.rules.scene import ScriptedChance

RULES = GAMES["quick-job"]
# Dice, ways to fall, then how many are critical, good, mixed and bad, and the mean price to resist.
ODDS = [
    (0, 36, (0, 1, 8, 27), Fraction(125, 36)),
    (1, 6, (0, 1, 2, 3), Fraction(5, 2)),
    (2, 36, (1, 10, 16, 9), Fraction(55, 36)),
    (3, 216, (16, 75, 98, 27), Fraction(25, 24)),
    (4, 1296, (171, 500, 544, 81), Fraction(979, 1296)),
]


def rolled(kind, dice, faces):
    chance = ScriptedChance(faces=faces)
    made = roll(chance, RollKind(kind), dice, RULES.has_criticals(RollKind(kind)))
    assert not chance.faces
    return made


def every_roll(kind, dice):
    return [rolled(kind, dice, faces) for faces in product(range(1, 7), repeat=dice or 2)]


@pytest.mark.parametrize(
    ("best", "outcome"),
    [(1, "bad"), (2, "bad"), (3, "bad"), (4, "mixed"), (5, "mixed"), (6, "good")],
)
def test_the_best_die_counts_and_not_the_sum(best, outcome):
    made = rolled("action", 3, [1, best, 1])
    assert (made.faces, made.result, made.outcome) == ((1, best, 1), best, outcome)


@pytest.mark.parametrize("dice", [0, -2])
def test_a_pool_under_one_rolls_two_dice_and_the_worse_counts(dice):
    assert rolled("action", dice, [6, 3]).result == 3


def test_two_sixes_on_no_dice_are_a_plain_six():
    assert rolled("action", 0, [6, 6]).outcome == "good"


@pytest.mark.parametrize("faces", [[6, 6], [6, 1, 6], [6, 6, 6]])
def test_two_or_more_sixes_on_an_action_roll_are_a_critical(faces):
    assert rolled("action", len(faces), faces).outcome == "critical"


@pytest.mark.parametrize("kind", ["fortune", "resistance"])
def test_fortune_and_resistance_rolls_have_no_critical(kind):
    assert rolled(kind, 2, [6, 6]).outcome == "good"


@pytest.mark.parametrize(("dice", "ways", "counts", "mean_price"), ODDS)
def test_the_odds_are_exactly_those_of_the_table(dice, ways, counts, mean_price):
    chances = odds(dice, criticals=True)
    assert tuple(chances[outcome] * ways for outcome in reversed(Outcome)) == counts
    assert sum(1 - chance_of_at_least(result, dice) for result in range(2, 7)) == mean_price
    assert Fraction(sum(map(price, every_roll("resistance", dice))), ways) == mean_price


@pytest.mark.parametrize("kind", RollKind)
@pytest.mark.parametrize("dice", range(6))
def test_the_odds_match_a_count_of_every_roll(kind, dice):
    counts = Counter(made.outcome for made in every_roll(kind, dice))
    chances = odds(dice, RULES.has_criticals(kind))
    assert chances == {each: Fraction(counts[each], counts.total()) for each in Outcome}


@pytest.mark.parametrize("dice", range(4))
def test_the_chance_of_affording_to_resist_matches_a_count_of_every_roll(dice):
    prices = [price(made) for made in every_roll("resistance", dice)]
    for free in range(10):
        affordable = sum(each <= free for each in prices)
        assert chance_affordable(dice, free) == Fraction(affordable, len(prices))


def test_shown_odds_are_never_rounded_to_a_certainty():
    assert pool_view(RULES, RollKind.ACTION, 20).bad > 0
    assert pool_view(RULES, RollKind.FORTUNE, 66).good < 1
    assert pool_view(RULES, RollKind.ACTION, 1).critical == 0
