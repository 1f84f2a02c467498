"""A pool with its odds, ready to show."""

from fractions import Fraction
from functools import cache

from msgspec import Struct

from ..dice import Outcome, RollKind, odds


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
def pool_view(kind: RollKind, dice: int) -> PoolView:
    chances = odds(kind, dice)
    return PoolView(dice, *(share(chances[outcome]) for outcome in Outcome))
