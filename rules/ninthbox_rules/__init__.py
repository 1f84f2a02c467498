"""The game, as pure functions: no I/O, no clock and no randomness of its own."""

from . import downtime, play
from .engine import decide

__all__ = ["decide", "downtime", "play"]
