"""Offers: what can be done now, or why not, worked out by the checks that guard the commands."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, cast

from msgspec import UNSET, Struct, UnsetType

from ..arguments import Reference
from ..authority import holder
from ..commands import COMMANDS, Button, Command
from ..refusal import Moot, Refusal
from ..state import Stage, Table
from ..story import SEATED
from .audience import Audience, Viewer

NO_SUBJECT: type = type(None)
PLAIN = Button()


class Offer(Struct, frozen=True, gc=False):
    """Send `name` with `args` and whatever else the command takes. `why` means disabled."""

    name: str
    args: Mapping[str, int | str | bool]
    label: str | UnsetType = UNSET
    warning: str | UnsetType = UNSET
    why: str | UnsetType = UNSET


class Grant(Struct, frozen=True, gc=False):
    """An offer, and who has it besides the GM: one seat, `SEATED` for all, or `GMS` for none."""

    to: str
    offer: Offer


def is_granted(to: str, viewer: Viewer) -> bool:
    if viewer.seat is None:
        return False
    return viewer.audience is Audience.GM or to in (SEATED, viewer.seat)


def grants_on(table: Table, subject: object) -> dict[str, Grant]:
    """The offers whose first subject is this thing.

    An offer's key is its command's name and its subjects' ids, joined by colons.
    """
    grants: dict[str, Grant] = {}
    kind: type = type(subject)
    for command in _commands_on(kind, getattr(subject, "stage", None)):
        if command.needs and not command.needs(table.ruleset):
            continue
        if len(command.subjects) == 1:
            _grant(table, command, [subject], grants)
            continue
        for subjects in _combinations(table, [subject], command.subjects[1:]):
            _grant(table, command, subjects, grants)
    return grants


class _Watched:
    """Stands in for a table. Its `__dict__` holds the fields that have been read."""

    __slots__ = ("__dict__", "_table")
    # A property, which reads a field in its turn.
    session = Table.session

    def __init__(self, table: Table) -> None:
        self._table = table

    def __getattr__(self, field: str) -> Any:
        value = self.__dict__[field] = getattr(self._table, field)
        return value


class TableOffers:
    """The offers that have no subject. Each holds until a field that it was made from changes."""

    def __init__(self, table: Table, before: "TableOffers | None", changed: Sequence[str]) -> None:
        self.grants: dict[str, dict[str, Grant]] = before.grants if before else {}
        # By field, the commands whose offer has ever been made from it.
        self._readers: dict[str, dict[str, Command]] = before._readers if before else {}
        due = {} if before else {each.name: each for each in _commands_on(NO_SUBJECT, None)}
        for field in changed:
            due.update(self._readers.get(field, ()))
        if due:
            self.grants = self.grants.copy()
        for name, command in due.items():
            watched = _Watched(table)
            self.grants[name] = {}
            _grant(cast(Table, watched), command, [], self.grants[name])
            for field in watched.__dict__:
                self._readers.setdefault(field, {})[name] = command


@cache
def _commands_on(kind: type, stage: Stage | None) -> list[Command]:
    return [
        command
        for command in COMMANDS.values()
        if command.offered
        and issubclass(kind, command.subjects[0].type if command.subjects else NO_SUBJECT)
        and (not command.stages or stage in command.stages)
    ]


def _combinations(table: Table, first: list[Any], rest: Sequence[Reference]) -> Iterator[list[Any]]:
    if not rest:
        yield first
        return
    for thing in rest[0].kind.among(table, first[0]).values():
        yield from _combinations(table, [*first, thing], rest[1:])


def _grant(table: Table, command: Command, subjects: list[Any], grants: dict[str, Grant]) -> None:
    why: str | UnsetType = UNSET
    try:
        command.guard(table, subjects)
    except Moot:
        return
    except Refusal as refusal:
        why = refusal.message
    key, args = command.name, {}
    for place, thing in enumerate(subjects):
        key += f":{thing.id}"
        args[command.subjects[place].name] = thing.id
    if "revision" in command.shape.__struct_fields__:
        args["revision"] = subjects[0].revision
    label, warning, seen = command.button(table, *subjects) if command.button else PLAIN
    warns = warning if warning and why is UNSET else UNSET
    args.update(seen)
    offer = Offer(command.name, args, label or UNSET, warns, why)
    grants[key] = Grant(holder(table, command, subjects), offer)
