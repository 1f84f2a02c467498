"""A character's sheet."""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct


class Status(StrEnum):
    ACTIVE = "active"
    OUT = "out"
    RETIRED = "retired"
    DEAD = "dead"

    @property
    def in_play(self) -> bool:
        return self in (Status.ACTIVE, Status.OUT)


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
    load: int = 0
    # Only an acquired asset has one.
    quality: int | None = None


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
    # What the ruleset adds to the sheet, by its name there.
    details: Mapping[str, str] = {}
    counters: Mapping[str, int] = {}
    attribute_xp: Mapping[str, int] = {}
    healing: int = 0
    armor_used: tuple[str, ...] = ()
    load: str | None = None
    load_bonus: int = 0
    # The load of each thing that has been declared on this job.
    carried: Mapping[str, int] = {}
    coin: int = 0
    stash: int = 0
    # In this downtime: the free activities taken, the tracks trained, and whether vice has its due.
    activities: int = 0
    trained: tuple[str, ...] = ()
    sated: bool = False
    # Activities from a flashback or the GM, to be taken at any time.
    granted: int = 0
