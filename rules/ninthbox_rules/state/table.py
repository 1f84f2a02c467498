"""The table, and what belongs to it rather than to a character or a card."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Literal

from msgspec import Struct

from ..dice import SIDES
from ..ruleset import Ruleset
from .cards import AnyCard, Boon, Position
from .character import Character
from .plan import Beat, Pin
from .talk import Boundary, Note, Pause, Strike
from .world import Clock, Cohort, Faction, Feature, Playbook


class Phase(StrEnum):
    FREE = "free"
    JOB = "job"
    DOWNTIME = "downtime"


class Role(StrEnum):
    GM = "gm"
    PLAYER = "player"


class Seat(Struct):
    id: str
    order: int
    name: str
    role: Role


class Crew(Struct, frozen=True):
    level: int = 0
    funds: int = 0
    xp: int = 0
    rep: int = 0
    heat: int = 0
    wanted: int = 0
    weak_hold: bool = False
    # The last game session for which the crew's xp questions were answered.
    answered: int = 0
    # Upgrade boxes that an advance has paid for. An ability takes two.
    boxes_due: int = 0


class Job(Struct, frozen=True):
    id: str
    name: str = ""
    plan: str = ""
    detail: str = ""
    # What the engagement roll gave, until the first action is rolled.
    opening: Position | None = None


class Setup(Struct):
    id: str
    order: int
    who: str
    boon: Boon


Step = Literal["payoff", "heat", "entanglement", "activities"]


class Downtime(Struct, frozen=True):
    """It lasts until the next job, through any free play in between."""

    step: Step
    # Entanglements that are still to be rolled, and the choice that the last roll gave.
    owed: int = 0
    entanglements: tuple[str, ...] = ()


class Trouble(Struct, kw_only=True):
    id: str
    order: int
    who: str
    activity: str
    text: str = ""
    held: bool = False


class LastMove(Struct, frozen=True):
    """What undo would take back. Undoing it restores the one before, so they form a chain."""

    id: str
    entry: int
    label: str


class Table(Struct, kw_only=True):
    name: str
    ruleset: Ruleset
    # The source of every `order` and `revision`. Secret moves leave it alone: a gap would show.
    serial: int = 0
    phase: Phase = Phase.FREE
    # When each game session began.
    sessions: tuple[int, ...]
    session_over: bool = False
    jobs_done: int = 0
    job: Job | None = None
    crew: Crew = Crew()
    seats: Mapping[str, Seat] = {}
    characters: Mapping[str, Character] = {}
    cards: Mapping[str, AnyCard] = {}
    plan: Mapping[str, Pin] = {}
    beats: Mapping[str, Beat] = {}
    troubles: Mapping[str, Trouble] = {}
    clocks: Mapping[str, Clock] = {}
    factions: Mapping[str, Faction] = {}
    base: Mapping[str, Feature] = {}
    crew_details: Mapping[str, str] = {}
    counters: Mapping[str, int] = {}
    cohorts: Mapping[str, Cohort] = {}
    playbooks: Mapping[str, Playbook] = {}
    setups: Mapping[str, Setup] = {}
    downtime: Downtime | None = None
    notes: Mapping[str, Note] = {}
    boundaries: Mapping[str, Boundary] = {}
    pause: Pause | None = None
    public_chat: bool = False
    last_move: LastMove | None = None
    # Whether spectators can read and replay the sessions before this one.
    open_archive: bool = False
    # Story lines that have been undone or struck, by id.
    voided: Mapping[str, bool] = {}
    struck: Mapping[str, Strike] = {}
    # How often each face has come up in the open.
    tally: tuple[int, ...] = (0,) * SIDES

    @property
    def session(self) -> int:
        return len(self.sessions)
