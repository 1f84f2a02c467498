"""What a table remembers.

A state is never changed once it is stored. `Play.edit` hands out a private copy of one thing.
All that a move leaves alone is shared with the state before, so views and diffs skip it by
identity. Collections are keyed by id, and `order` says how to list them.
"""

from .cards import (
    ActionRoll,
    AnyCard,
    Bargain,
    Card,
    Consequence,
    Flashback,
    Position,
    Relaxation,
    RollCalled,
    Ruling,
    Stage,
    Tense,
)
from .character import Ability, Character, Item, Status
from .table import Crew, Job, Phase, Pin, Role, Seat, Table, Trouble

__all__ = [
    "Ability",
    "ActionRoll",
    "AnyCard",
    "Bargain",
    "Card",
    "Character",
    "Consequence",
    "Crew",
    "Flashback",
    "Item",
    "Job",
    "Phase",
    "Pin",
    "Position",
    "Relaxation",
    "Role",
    "RollCalled",
    "Ruling",
    "Seat",
    "Stage",
    "Status",
    "Table",
    "Tense",
    "Trouble",
]
