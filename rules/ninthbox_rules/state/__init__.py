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
    Distance,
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
from .plan import Beat, JobRecord, Pin
from .table import Crew, Job, LastMove, Phase, Role, Seat, Table, Trouble
from .talk import Boundary, BoundaryKind, Note, Pause, Strike
from .world import Clock, Faction, FactionKind, Feature, Visibility

__all__ = [
    "Ability",
    "ActionRoll",
    "AnyCard",
    "Bargain",
    "Beat",
    "Boundary",
    "BoundaryKind",
    "Card",
    "Character",
    "Clock",
    "Consequence",
    "Crew",
    "Distance",
    "Faction",
    "FactionKind",
    "Feature",
    "Flashback",
    "Harm",
    "Item",
    "Job",
    "JobRecord",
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
    "Strike",
    "Table",
    "Teamwork",
    "Tense",
    "Ticks",
    "Treatment",
    "Trouble",
    "Visibility",
]
