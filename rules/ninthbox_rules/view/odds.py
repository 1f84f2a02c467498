"""A pool with its odds, ready to show."""

from fractions import Fraction
from functools import cache

from msgspec import Struct

from .. import limits
from ..dice import Outcome, RollKind, odds
from ..ruleset import Ruleset


class PoolView(Struct, frozen=True):
    dice: int
    bad: float
    mixed: float
    good: float
    critical: float


def share(chance: Fraction) -> float:
    """Four places, and never 0 or 1 for something that is not certain."""
    return float(chance) if chance in (0, 1) else min(max(round(float(chance), 4), 0.0001), 0.9999)


@cache
def _pool_view(dice: int, criticals: bool) -> PoolView:
    chances = odds(dice, criticals)
    return PoolView(dice, *(share(chances[outcome]) for outcome in Outcome))


def pool_view(rules: Ruleset, kind: RollKind, dice: int) -> PoolView:
    return _pool_view(dice, rules.has_criticals(kind))


@cache
def every_pool(criticals: bool) -> tuple[PoolView, ...]:
    return tuple(_pool_view(dice, criticals) for dice in range(limits.DICE + 1))
