"""One move in the making."""

from collections.abc import Mapping
from copy import copy
from typing import Any, TypeVar

from . import dice
from .dice import Roll, RollKind
from .occasion import Occasion
from .state import (
    ActionRoll,
    Activity,
    Beat,
    Boundary,
    Card,
    Character,
    Clock,
    Cohort,
    Faction,
    Feature,
    Flashback,
    Note,
    Overindulgence,
    Pin,
    Playbook,
    Relaxation,
    Role,
    Seat,
    Setup,
    Table,
    Teamwork,
    Trouble,
)
from .story import EVERYONE, Line, Moment, Tone

Thing = TypeVar(
    "Thing",
    bound=Seat
    | Character
    | Card
    | Pin
    | Beat
    | Trouble
    | Clock
    | Faction
    | Feature
    | Note
    | Boundary
    | Cohort
    | Playbook
    | Setup,
)
Part = TypeVar("Part")

# The field of `Table` that holds each kind of thing.
SHELVES: Mapping[type, str] = {
    Seat: "seats",
    Character: "characters",
    Flashback: "cards",
    ActionRoll: "cards",
    Relaxation: "cards",
    Teamwork: "cards",
    Activity: "cards",
    Overindulgence: "cards",
    Cohort: "cohorts",
    Playbook: "playbooks",
    Setup: "setups",
    Pin: "plan",
    Beat: "beats",
    Trouble: "troubles",
    Clock: "clocks",
    Faction: "factions",
    Feature: "base",
    Note: "notes",
    Boundary: "boundaries",
}


def without(parts: Mapping[str, Part], key: str) -> dict[str, Part]:
    rest = dict(parts)
    rest.pop(key, None)
    return rest


class Play:
    """The next table and its story lines, built up without touching the table before.

    Set fields on `table` itself, on a command's arguments and on what `edit` returns.
    Everything else still belongs to the table before.
    """

    def __init__(self, table: Table, seat: Seat, occasion: Occasion) -> None:
        self.table = copy(table)
        self.rules = table.ruleset
        self.seat = seat
        self.occasion = occasion
        self.lines: list[Line] = []
        self.undoable = False
        # An anonymous move is stored with no seat.
        self.anonymous = False
        self._mine: dict[str, object] = {}

    @property
    def by_gm(self) -> bool:
        return self.seat.role is Role.GM

    def edit(self, thing: Thing) -> Thing:
        """This move's own copy of the thing: the same one each time."""
        mine = self._mine.get(thing.id)
        return mine if isinstance(mine, type(thing)) else self.add(copy(thing))

    def add(self, thing: Thing) -> Thing:
        shelf = SHELVES[type(thing)]
        setattr(self.table, shelf, {**getattr(self.table, shelf), thing.id: thing})
        self._mine[thing.id] = thing
        return thing

    def remove(self, thing: Thing) -> None:
        shelf = SHELVES[type(thing)]
        setattr(self.table, shelf, without(getattr(self.table, shelf), thing.id))

    def character(self, character_id: str | None) -> Character:
        assert character_id is not None
        return self.edit(self.table.characters[character_id])

    def new_id(self) -> str:
        return self.occasion.chance.token()

    def next_serial(self) -> int:
        self.table.serial += 1
        return self.table.serial

    def roll(self, kind: RollKind, pool: int) -> Roll:
        return dice.roll(self.occasion.chance, kind, pool, self.rules.has_criticals(kind))

    def tell(
        self,
        text: str,
        roll: Roll | None = None,
        *,
        actor: Character | Seat | None = None,
        tone: Tone = Tone.PLAIN,
        moment: Moment | None = None,
        to: tuple[str, ...] = (EVERYONE,),
        **more: Any,
    ) -> None:
        """Add a story line. `actor` is whom it is about."""
        name = actor.name if actor else None
        character = actor.id if isinstance(actor, Character) else None
        at = self.occasion.at
        self.lines.append(
            Line(self.new_id(), at, text, tone, name, character, roll, moment, to=to, **more)
        )

    def mention(self, text: str, actor: Character | None = None) -> None:
        """Describe a move that everyone can see, but that is too small for the story.

        The words are used if the move is undone, or if the GM made it for a player.
        """
        self.tell(text, actor=actor, to=())
