"""The game, as pure functions: no I/O, no clock and no randomness of its own."""

from . import downtime, play, talk
from .engine import decide
from .recall import to_recall

__all__ = ["decide", "downtime", "play", "talk", "to_recall"]
