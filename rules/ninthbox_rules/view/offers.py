"""Offers: what can be done now, or why not, worked out by the checks that guard the commands."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, cast

from msgspec import UNSET, Struct, UnsetType

from ..arguments import Reference
from ..authority import holder
from ..commands import COMMANDS, Command
from ..refusal import Moot, Refusal
from ..state import Stage, Table
from ..story import SEATED
from .audience import Audience, Viewer

NO_SUBJECT: type = type(None)


class Offer(Struct, frozen=True):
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
    grants = {}
    kind: type = type(subject)
    for command in _commands_on(kind, getattr(subject, "stage", None)):
        if command.needs and not command.needs(table.ruleset):
            continue
        for subjects in _combinations(table, [subject], command.subjects[1:]):
            if offer := _offer(table, command, subjects):
                key = ":".join([command.name, *[each.id for each in subjects]])
                grants[key] = Grant(holder(table, command, subjects), offer)
    return grants


class _Watched:
    """Stands in for a table, and notes which of its fields are read."""

    def __init__(self, table: Table) -> None:
        self._table, self.read = table, set[str]()

    def __getattr__(self, field: str) -> Any:
        self.read.add(field)
        return getattr(self._table, field)


class TableOffers:
    """The offers that have no subject. Each holds until a field that it was made from changes."""

    def __init__(self, table: Table, before: "TableOffers | None") -> None:
        self._table = table
        self.grants: dict[str, Mapping[str, Grant]] = before.grants if before else {}
        # By field, the commands whose offer has ever been made from it.
        self._readers: dict[str, set[str]] = before._readers if before else {}
        due = before._outdated_by(table) if before else _commands_on(NO_SUBJECT, None)
        if due:
            self.grants = dict(self.grants)
        for command in due:
            watched, name = _Watched(table), command.name
            offer = _offer(cast(Table, watched), command, [])
            self.grants[name] = {name: Grant(holder(table, command, []), offer)} if offer else {}
            for field in watched.read:
                self._readers.setdefault(field, set()).add(name)

    def _outdated_by(self, table: Table) -> list[Command]:
        names = dict.fromkeys(
            name
            for field, readers in self._readers.items()
            if getattr(table, field) is not getattr(self._table, field)
            for name in readers
        )
        return [COMMANDS[name] for name in names]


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


def _offer(table: Table, command: Command, subjects: list[Any]) -> Offer | None:
    why: str | UnsetType = UNSET
    try:
        command.guard(table, subjects)
    except Moot:
        return None
    except Refusal as refusal:
        why = refusal.message
    args = {each.name: thing.id for each, thing in zip(command.subjects, subjects, strict=True)}
    if "revision" in command.shape.__struct_fields__:
        args["revision"] = subjects[0].revision
    if not command.button:
        return Offer(command.name, args, why=why)
    label, warning, seen = command.button(table, *subjects)
    warns = warning if warning and why is UNSET else UNSET
    return Offer(command.name, {**args, **seen}, label or UNSET, warns, why)
