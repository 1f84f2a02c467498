"""The game, as pure functions: no I/O, no clock and no randomness of its own."""

from . import downtime, play, talk
from .engine import decide
from .play.undo import entry_to_recall

__all__ = ["decide", "downtime", "entry_to_recall", "play", "talk"]
