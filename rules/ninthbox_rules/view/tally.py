"""The dice that have been rolled in the open, beside what fair dice would give."""

import math

from msgspec import Struct

from ..dice import SIDES
from ..state import Table

# The test below needs about five of each face before it means anything.
ENOUGH = 5 * SIDES


class Tally(Struct, frozen=True):
    # By face, from 1.
    rolled: tuple[int, ...]
    expected: float
    # How often fair dice come out at least this uneven.
    chance: float | None


def tally(table: Table) -> Tally:
    expected = sum(table.tally) / SIDES
    if sum(table.tally) < ENOUGH:
        return Tally(table.tally, expected, None)
    spread = sum((count - expected) ** 2 / expected for count in table.tally)
    # The tail of the chi-squared distribution with five degrees of freedom.
    density = math.sqrt(2 * spread / math.pi) * math.exp(-spread / 2)
    return Tally(
        table.tally, expected, math.erfc(math.sqrt(spread / 2)) + density * (1 + spread / 3)
    )
