"""Declaring a command: who may send it, when it is allowed, and what its button says."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple, TypeVar

from msgspec import Struct

from .arguments import Reference, read_signature
from .refusal import only_if, require
from .ruleset import Ruleset
from .state import Stage, Table

Rule = TypeVar("Rule", bound=Callable[..., None])


class By(Enum):
    GM = auto()
    # The player of the acting character, or the GM on their behalf.
    ITS_PLAYER = auto()
    # The same two, but the GM in their own right.
    EITHER = auto()
    ANY_SEAT = auto()


class Button(NamedTuple):
    """What to know before the click, and any arguments that tie the click to what was shown."""

    label: str | None = None
    warning: str | None = None
    args: Mapping[str, int | str | bool] = {}


class Command(Struct, frozen=True):
    name: str
    rule: Callable[..., None]
    shape: type[Struct]
    references: Sequence[Reference]
    subjects: Sequence[Reference]
    by: By
    stages: tuple[Stage, ...]
    check: Callable[..., None] | None
    button: Callable[..., Button] | None
    offered: bool
    any_revision: bool
    game_move: bool
    needs: Callable[[Ruleset], object] | None

    def guard(self, table: Table, subjects: Sequence[object]) -> None:
        if self.needs:
            only_if(self.needs(table.ruleset), "This table's rules have no such move.")
        if self.check:
            self.check(table, *subjects)
        if self.game_move:
            require_unpaused(table)


def require_unpaused(table: Table) -> None:
    require(table.pause is None, "The table is paused.")


COMMANDS: dict[str, Command] = {}


def command(
    name: str,
    *,
    by: By,
    at: tuple[Stage, ...] = (),
    check: Callable[..., None] | None = None,
    button: Callable[..., Button] | None = None,
    offered: bool = True,
    any_revision: bool = False,
    game_move: bool = True,
    needs: Callable[[Ruleset], object] | None = None,
) -> Callable[[Rule], Rule]:
    """Register a rule, whose parameters after `play` are the command's arguments.

    The required parameters that name things (a character, a card) are its *subjects*. `check` and
    `button` take the table and the subjects. The same `check` guards the command and makes its
    offer, unless `offered` is false. `at` lists the stages at which its card takes it.
    A `revision` argument has to be the card's present one, unless `any_revision` is true.
    A `game_move` can be undone, and has to wait while the table is paused. Talk and text are not.
    `needs` says whether a ruleset has the move at all.
    """

    def register(rule: Rule) -> Rule:
        shape, references = read_signature(rule)
        subjects = [reference for reference in references if reference.required]
        switches = offered, any_revision, game_move, needs
        COMMANDS[name] = Command(
            name, rule, shape, references, subjects, by, at, check, button, *switches
        )
        return rule

    return register
