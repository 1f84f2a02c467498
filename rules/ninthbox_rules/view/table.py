"""The whole view, for each audience."""

from collections.abc import Callable, Collection, Iterable, Mapping
from operator import attrgetter, is_
from typing import Any, TypeVar

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict, replace

from .. import limits
from ..dice import RollKind
from ..play import stress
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
from .audience import Audience, Viewer
from .cards import AnyCardView, card_view, hidden_ticks
from .characters import CharacterView, character_view
from .clocks import ClockView, shown_clock, whole_clock
from .crew import Standing, standing_view
from .odds import PoolView, every_pool
from .offers import Grant, Offer, TableOffers, grants_on, is_granted
from .stakes import stakes

Made = TypeVar("Made")

# The shelves of `Table` whose things can be a command's first subject.
SUBJECT_SHELVES = ("seats", "characters", "cards", "troubles")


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
    hidden_ticks: Mapping[str, Ticks] | UnsetType = UNSET
    held_trouble: Mapping[str, Trouble] | UnsetType = UNSET


class You(Struct, frozen=True):
    role: Audience
    seat: str | None


class View(Shared, frozen=True, kw_only=True):
    you: You
    offers: Mapping[str, Offer]


class Views:
    """Every view of one state. Given those of the state before, it redoes only what changed."""

    def __init__(self, table: Table, before: "Views | None" = None, offers: bool = True) -> None:
        self.table = table
        self._made: dict[object, dict[str, Any]] = {}
        reusable = before is not None and _setting(before.table) == _setting(table)
        self._before = before if reusable else None
        self._unsettled = _unsettled(before.table, table) if before else ()

        # Offers by shelf, then by the id of their first subject, then by their own key.
        self.grants: dict[str, Mapping[str, Mapping[str, Grant]]] = {}
        self._offers: TableOffers | None = None
        if offers:
            self.grants = {shelf: self._each(shelf, grants_on) for shelf in SUBJECT_SHELVES}
            self._offers = TableOffers(table, before._offers if before else None)
            self.grants["table"] = self._offers.grants
        kept = self._before.shared[Audience.SPECTATOR] if self._before else None
        public: Shared = Shared(
            name=table.name,
            rules=table.ruleset,
            fortune=every_pool(table.ruleset.has_criticals(RollKind.FORTUNE)),
            luck=LUCK,
            highest_level=limits.LEVEL,
            phase=table.phase,
            session=table.session,
            session_began=table.sessions[-1],
            session_over=table.session_over,
            jobs_done=table.jobs_done,
            job=table.job,
            crew=table.crew,
            crew_stats=kept.crew_stats if kept else crew_stats(table),
            standing=kept.standing if kept else standing_view(table),
            crew_details=table.crew_details,
            downtime=table.downtime,
            playbooks=table.playbooks,
            setups=table.setups,
            seats=table.seats,
            characters=self._each("characters", character_view),
            cards=self._each("cards", card_view),
            clocks=self._each("clocks", shown_clock),
            plan=table.plan,
            beats=table.beats,
            factions=table.factions,
            base=table.base,
            # Its topics are for those seated.
            pause=table.pause and Pause(),
            public_chat=table.public_chat,
            open_archive=table.open_archive,
            stakes=kept.stakes
            if kept and self._same("characters", "cards", "clocks")
            else stakes(table),
        )
        seated = replace(
            public,
            pause=table.pause,
            notes=self._each("notes", _shared_note),
            boundaries=table.boundaries,
        )
        whole = replace(
            seated,
            clocks=self._each("clocks", whole_clock),
            notes=table.notes,
            hidden_ticks=hidden_ticks(table),
            held_trouble=table.troubles,
        )
        self.shared: dict[Audience, Shared] = {
            Audience.SPECTATOR: public,
            Audience.PLAYER: seated,
            Audience.GM: whole,
        }
        self._before = None

    def offers_to(self, viewer: Viewer) -> dict[str, Offer]:
        return {
            key: grant.offer
            for shelf in self.grants.values()
            for group in shelf.values()
            for key, grant in group.items()
            if is_granted(grant.to, viewer)
        }

    def seen_by(self, viewer: Viewer) -> View:
        you, offers = You(viewer.audience, viewer.seat), self.offers_to(viewer)
        return View(**asdict(self.shared[viewer.audience]), you=you, offers=offers)

    def _same(self, *shelves: str) -> bool:
        get = attrgetter(*shelves)
        return self._before is not None and all(map(is_, get(self.table), get(self._before.table)))

    def _each(self, shelf: str, make: Callable[[Table, Any], Made | None]) -> Mapping[str, Made]:
        """`make` of each thing on a shelf, reusing what was made of it before where that holds.

        A thing of which None is made is left out.
        """
        name, things = (shelf, make), getattr(self.table, shelf)
        old_things = getattr(self._before.table, shelf) if self._before else {}
        old = self._before._made[name] if self._before else {}
        if things is old_things and things.keys().isdisjoint(self._unsettled):
            self._made[name] = old
        else:
            made = self._made[name] = {}
            for thing in _listed(shelf, things.values()):
                key = thing.id
                holds = thing is old_things.get(key) and key not in self._unsettled
                if (each := old.get(key) if holds else make(self.table, thing)) is not None:
                    made[key] = each
        return self._made[name]


def _listed(shelf: str, things: Iterable[Any]) -> Iterable[Any]:
    """The state keeps things as they were made, which would tell how long one was a secret."""
    return sorted(things, key=attrgetter("order")) if shelf in ("clocks", "notes") else things


def _shared_note(table: Table, note: Note) -> Note | None:
    return None if note.secret else note


def _setting(table: Table) -> object:
    """All that any view or offer may depend on besides its own subject and the open cards."""
    return (
        id(table.ruleset),
        table.base,
        table.factions,
        table.cohorts,
        table.counters,
        table.downtime,
        table.phase,
        table.crew,
        table.session,
        table.session_over,
        table.pause is None,
        # No move is offered that opens more than two cards.
        min(limits.CARDS - len(table.cards), 2),
    )


def _unsettled(before: Table, after: Table) -> Collection[str]:
    """The ids of things whose views and offers may differ although they did not change."""
    unsettled = set() if before.seats is after.seats else set(after.seats)
    if before.cards is after.cards and before.characters is after.characters:
        return unsettled if before.clocks is after.clocks else unsettled.union(after.cards)
    unsettled.update(after.cards)
    for table, other in ((before, after), (after, before)):
        for key, card in table.cards.items():
            if card is not other.cards.get(key):
                unsettled.update(stress.promises(table, card), [card.character or ""])
    return unsettled
