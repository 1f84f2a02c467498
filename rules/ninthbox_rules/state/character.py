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
