"""The game, as pure functions: no I/O, no clock and no randomness of its own."""

from importlib import import_module
from pkgutil import walk_packages

from .engine import decide
from .recall import to_recall

# Importing a rule's file registers its commands, so a new rule is listed nowhere.
for module in walk_packages(__path__, f"{__name__}."):
    import_module(module.name)

__all__ = ["decide", "to_recall"]
