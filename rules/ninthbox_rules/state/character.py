"""A character's sheet."""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct


class Status(StrEnum):
    ACTIVE = "active"
    OUT = "out"
    RETIRED = "retired"
    DEAD = "dead"


class Ability(Struct, frozen=True):
    id: str
    order: int
    name: str
    text: str
    cost: int
    adds_die: bool


class Item(Struct, frozen=True):
    id: str
    order: int
    name: str


class Harm(Struct, frozen=True):
    id: str
    order: int
    level: int
    text: str


class Character(Struct, kw_only=True):
    id: str
    order: int
    seat: str
    name: str
    pronouns: str = ""
    playbook: str = ""
    look: str = ""
    beliefs: str = ""
    drives: str = ""
    background: str = ""
    notes: str = ""
    actions: Mapping[str, int]
    abilities: Mapping[str, Ability] = {}
    gear: Mapping[str, Item] = {}
    stress: int = 0
    traumas: tuple[str, ...] = ()
    traumas_owed: int = 0
    status: Status = Status.ACTIVE
    way_out: str | None = None
    # The card that the last stress box paid for. The character is out once it closes.
    last_card: str | None = None
    harm: Mapping[str, Harm] = {}
    # Harm that found no box, until the GM says whether it kills.
    fatal_harm: str | None = None
    xp: int = 0
    # The last game session for which the xp questions were answered.
    answered: int = 0
    # The session and field of the GM's last rewording, so that a spell of typing is told once.
    reworded: tuple[int, str] | None = None
