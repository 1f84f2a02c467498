"""The whole view: each part of it, who sees that part, and what it is made from."""

from collections.abc import Callable, Mapping
from operator import attrgetter
from typing import Any

from msgspec import UNSET, Struct, UnsetType

from .. import limits
from ..dice import RollKind
from ..play.crew import holding_warnings
from ..play.phases import phase_warnings
from ..play.stats import LUCK, crew_stats
from ..ruleset import Ruleset
from ..state import (
    Beat,
    Boundary,
    Crew,
    Downtime,
    Faction,
    Feature,
    Job,
    Note,
    Pause,
    Phase,
    Pin,
    Playbook,
    Seat,
    Setup,
    Table,
    Ticks,
    Trouble,
)
from .audience import Audience
from .cards import AnyCardView, card_view, hidden_ticks
from .characters import CharacterView, character_view
from .clocks import ClockView, shown_clock, whole_clock
from .crew import Standing, standing_view
from .odds import PoolView, every_pool
from .offers import Offer
from .stakes import stakes


class Shared(Struct, frozen=True, kw_only=True):
    """What a whole audience sees. A field that is unset is not for that audience."""

    name: str
    rules: Ruleset
    # The odds of a fortune roll, by its number of dice.
    fortune: tuple[PoolView, ...]
    # The dice of a fortune roll on no stat.
    luck: int
    highest_level: int
    phase: Phase
    session: int
    session_began: int
    session_over: bool
    jobs_done: int
    job: Job | None
    crew: Crew
    crew_stats: Mapping[str, int]
    standing: Standing
    crew_details: Mapping[str, str]
    downtime: Downtime | None
    playbooks: Mapping[str, Playbook]
    setups: Mapping[str, Setup]
    seats: Mapping[str, Seat]
    characters: Mapping[str, CharacterView]
    cards: Mapping[str, AnyCardView]
    clocks: Mapping[str, ClockView]
    plan: Mapping[str, Pin]
    beats: Mapping[str, Beat]
    factions: Mapping[str, Faction]
    base: Mapping[str, Feature]
    pause: Pause | None
    public_chat: bool
    open_archive: bool
    stakes: str
    notes: Mapping[str, Note] | UnsetType = UNSET
    boundaries: Mapping[str, Boundary] | UnsetType = UNSET
    holding_warnings: Mapping[str, str] | UnsetType = UNSET
    hidden_ticks: Mapping[str, Ticks] | UnsetType = UNSET
    phase_warnings: Mapping[str, str] | UnsetType = UNSET
    held_trouble: Mapping[str, Trouble] | UnsetType = UNSET


class You(Struct, frozen=True):
    role: Audience
    seat: str | None


class View(Shared, frozen=True, kw_only=True):
    you: You
    offers: Mapping[str, Offer]


class Part(Struct, frozen=True):
    """A field of `Shared`, as some audiences see it."""

    field: str
    seen_by: tuple[Audience, ...]
    # The fields of `Table` that it is made from, besides those in `views.SETTING`.
    reads: tuple[str, ...]
    # From the table; or, with `each`, from the table and each thing in the first field it reads.
    make: Callable[..., Any]
    each: bool = False


GM = (Audience.GM,)
NOT_GM = (Audience.PLAYER, Audience.SPECTATOR)
SEATED = (Audience.GM, Audience.PLAYER)
ALL = tuple(Audience)
# What a card's prices and odds, and the stakes, can depend on.
IN_PLAY = ("cards", "characters", "clocks")


def _as_stored(seen_by: tuple[Audience, ...], *fields: str) -> list[Part]:
    return [Part(field, seen_by, (field,), attrgetter(field)) for field in fields]


def _fortune(table: Table) -> tuple[PoolView, ...]:
    return every_pool(table.ruleset.has_criticals(RollKind.FORTUNE))


def _cards(table: Table) -> dict[str, AnyCardView]:
    return {key: card_view(table, card) for key, card in table.cards.items()}


def _boundaries(table: Table) -> dict[str, Boundary]:
    """By the alphabet, since the order of adding could say who did."""
    return {each.id: each for each in sorted(table.boundaries.values(), key=attrgetter("text"))}


def _shared_note(table: Table, note: Note) -> Note | None:
    return None if note.secret else note


PARTS = (
    *_as_stored(ALL, "name", "phase", "session_over", "jobs_done", "job", "crew", "crew_details"),
    *_as_stored(ALL, "downtime", "playbooks", "setups", "seats", "plan", "beats", "factions"),
    *_as_stored(ALL, "base", "public_chat", "open_archive"),
    Part("rules", ALL, (), attrgetter("ruleset")),
    Part("fortune", ALL, (), _fortune),
    Part("luck", ALL, (), lambda _: LUCK),
    Part("highest_level", ALL, (), lambda _: limits.LEVEL),
    Part("session", ALL, (), attrgetter("session")),
    Part("session_began", ALL, (), lambda table: table.sessions[-1]),
    Part("crew_stats", ALL, (), crew_stats),
    Part("standing", ALL, (), standing_view),
    Part("characters", ALL, ("characters", "cards"), character_view, each=True),
    Part("cards", ALL, IN_PLAY, _cards),
    Part("stakes", ALL, IN_PLAY, stakes),
    Part("clocks", NOT_GM, ("clocks",), shown_clock, each=True),
    Part("clocks", GM, ("clocks",), whole_clock, each=True),
    # Its topics are for those seated.
    Part("pause", (Audience.SPECTATOR,), (), lambda table: table.pause and Pause()),
    *_as_stored(SEATED, "pause"),
    Part("boundaries", SEATED, ("boundaries",), _boundaries),
    Part("holding_warnings", SEATED, ("characters",), holding_warnings),
    Part("notes", (Audience.PLAYER,), ("notes",), _shared_note, each=True),
    *_as_stored(GM, "notes"),
    Part("hidden_ticks", GM, ("cards", "clocks"), hidden_ticks),
    Part("phase_warnings", GM, ("cards", "characters"), phase_warnings),
    Part("held_trouble", GM, ("troubles",), attrgetter("troubles")),
)
