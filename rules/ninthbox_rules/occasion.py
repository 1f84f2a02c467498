"""What the host knows about a move, and pure rules cannot."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from .changes import Change
from .dice import Chance
from .story import Line


class PastMove(NamedTuple):
    changes: Sequence[Change]
    lines: Sequence[Line]


class Occasion(NamedTuple):
    chance: Chance
    # The number of the entry that will hold the move.
    entry: int
    # Milliseconds since 1970, and later than the move before: a time names one move.
    at: int
    # The seats that are connected.
    present: Container[str] = ()
    # The move that `to_recall` asked for, if there is such a move.
    recalled: PastMove | None = None
