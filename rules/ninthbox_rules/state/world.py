"""What the crew is up against, and what it has built."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct


class Visibility(StrEnum):
    PUBLIC = "public"
    VEILED = "veiled"
    SECRET = "secret"


class Clock(Struct, kw_only=True):
    id: str
    # Secret clocks are numbered apart from the others.
    order: int
    name: str
    size: int
    visibility: Visibility
    filled: int = 0
    archived: bool = False

    @property
    def secret(self) -> bool:
        return self.visibility is Visibility.SECRET


FactionKind = Literal["faction", "npc"]


class Faction(Struct, kw_only=True):
    id: str
    order: int
    name: str
    kind: FactionKind
    level: int
    notes: str = ""


class Feature(Struct, kw_only=True):
    """A part of the crew's base."""

    id: str
    order: int
    name: str
    damaged: bool = False
