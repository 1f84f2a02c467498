"""What the crew is up against, and what it has built."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Literal

from msgspec import Struct

from ..ruleset import Gift
from .character import Ability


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
    status: int = 0


FeatureKind = Literal["feature", "claim", "upgrade", "ability"]


class Feature(Struct, kw_only=True):
    """A part of the crew's base, or something else that the crew has."""

    id: str
    order: int
    name: str
    damaged: bool = False
    kind: FeatureKind = "feature"
    text: str = ""
    gives: Gift = "nothing"
    # The xp track that it trains.
    track: str = ""
    # It counts once every box is marked.
    boxes: int = 1
    marked: int = 1


CohortKind = Literal["gang", "expert"]


class Cohort(Struct, kw_only=True):
    id: str
    order: int
    name: str
    kind: CohortKind
    types: tuple[str, ...] = ()
    edges: tuple[str, ...] = ()
    flaws: tuple[str, ...] = ()
    elite: bool = False
    harm: int = 0


class Playbook(Struct, kw_only=True):
    """A kind of character or of crew, as this table has written it."""

    id: str
    order: int
    name: str
    of_crew: bool
    trigger: str = ""
    actions: Mapping[str, int] = {}
    abilities: Mapping[str, Ability] = {}
    gear: Mapping[str, int] = {}
