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
    Teamwork,
    Tense,
    Ticks,
    Treatment,
)
from .character import Ability, Character, Harm, Item, Status
from .table import Crew, Job, LastMove, Phase, Pin, Role, Seat, Table, Trouble
from .talk import Boundary, BoundaryKind, Note, Pause
from .world import Clock, Faction, FactionKind, Feature, Visibility

__all__ = [
    "Ability",
    "ActionRoll",
    "AnyCard",
    "Bargain",
    "Boundary",
    "BoundaryKind",
    "Card",
    "Character",
    "Clock",
    "Consequence",
    "Crew",
    "Faction",
    "FactionKind",
    "Feature",
    "Flashback",
    "Harm",
    "Item",
    "Job",
    "LastMove",
    "Note",
    "Pause",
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
    "Teamwork",
    "Tense",
    "Ticks",
    "Treatment",
    "Trouble",
    "Visibility",
]
