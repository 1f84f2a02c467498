"""One move in the making."""

from collections.abc import Mapping
from copy import copy
from typing import TypeVar

from . import dice
from .dice import Chance, Roll, RollKind
from .state import (
    ActionRoll,
    Card,
    Character,
    Flashback,
    Pin,
    Relaxation,
    Role,
    Seat,
    Table,
    Trouble,
)
from .story import EVERYONE, Line, Tone

Thing = TypeVar("Thing", bound=Seat | Character | Card | Pin | Trouble)
Part = TypeVar("Part")

# The field of `Table` that holds each kind of thing.
SHELVES: Mapping[type, str] = {
    Seat: "seats",
    Character: "characters",
    Flashback: "cards",
    ActionRoll: "cards",
    Relaxation: "cards",
    Pin: "plan",
    Trouble: "troubles",
}


def without(parts: Mapping[str, Part], key: str) -> dict[str, Part]:
    return {each: part for each, part in parts.items() if each != key}


class Play:
    """The next table and its story lines, built up without touching the table before.

    Set fields on `table` itself, on a command's arguments and on what `edit` returns.
    Everything else still belongs to the table before.
    """

    def __init__(self, table: Table, seat: Seat, chance: Chance) -> None:
        self.table = copy(table)
        self.rules = table.ruleset
        self.seat = seat
        self.lines: list[Line] = []
        self._chance = chance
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
        return self._chance.token()

    def now(self) -> int:
        return self._chance.now()

    def next_serial(self) -> int:
        self.table.serial += 1
        return self.table.serial

    def roll(self, kind: RollKind, pool: int) -> Roll:
        return dice.roll(self._chance, kind, pool)

    def tell(
        self,
        text: str,
        roll: Roll | None = None,
        *,
        actor: Character | Seat | None = None,
        tone: Tone = Tone.PLAIN,
        to: tuple[str, ...] = (EVERYONE,),
    ) -> None:
        """Add a story line. `actor` is whoever the sentence starts with."""
        name = actor.name if actor else None
        self.lines.append(Line(self.new_id(), self.now(), text, tone, name, roll, to))
