"""Reading a pool of d6s, and its exact odds."""

from enum import StrEnum
from fractions import Fraction
from typing import Protocol

from msgspec import Struct

SIDES = 6


class Chance(Protocol):
    """Everything unpredictable. The host supplies it, so that the rules stay pure."""

    def die(self) -> int:
        """A face from 1 to 6."""

    def token(self) -> str:
        """An opaque id that has never been used."""


class Outcome(StrEnum):
    BAD = "bad"
    MIXED = "mixed"
    GOOD = "good"
    CRITICAL = "critical"

    @property
    def rank(self) -> int:
        return list(Outcome).index(self)


class RollKind(StrEnum):
    ACTION = "action"
    FORTUNE = "fortune"
    RESISTANCE = "resistance"
    # Read for its die alone, so a high one is no better than a low one.
    NUMBER = "number"


class Roll(Struct, frozen=True):
    kind: RollKind
    faces: tuple[int, ...]
    result: int
    outcome: Outcome


def band(result: int) -> Outcome:
    if result == SIDES:
        return Outcome.GOOD
    return Outcome.MIXED if result >= 4 else Outcome.BAD


def roll(chance: Chance, kind: RollKind, dice: int, criticals: bool) -> Roll:
    """The best die counts. A pool under 1 rolls two dice, and the worse counts."""
    faces = tuple(chance.die() for _ in range(dice if dice >= 1 else 2))
    result = max(faces) if dice >= 1 else min(faces)
    critical = criticals and dice >= 2 and faces.count(SIDES) >= 2
    return Roll(kind, faces, result, Outcome.CRITICAL if critical else band(result))


def chance_of_at_least(result: int, dice: int) -> Fraction:
    one_die = Fraction(min(max(SIDES + 1 - result, 0), SIDES), SIDES)
    return 1 - (1 - one_die) ** dice if dice >= 1 else one_die**2


def odds(dice: int, criticals: bool) -> dict[Outcome, Fraction]:
    chances = dict.fromkeys(Outcome, Fraction(0))
    for result in range(1, SIDES + 1):
        exactly = chance_of_at_least(result, dice) - chance_of_at_least(result + 1, dice)
        chances[band(result)] += exactly
    if criticals and dice >= 2:
        one_six = Fraction(dice * (SIDES - 1) ** (dice - 1), SIDES**dice)
        chances[Outcome.CRITICAL] = chances[Outcome.GOOD] - one_six
        chances[Outcome.GOOD] = one_six
    return chances
