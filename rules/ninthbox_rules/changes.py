"""The difference between two states or two views, and how to apply one."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import compress
from operator import is_not
from typing import Any, TypeVar, get_type_hints

import msgspec
from msgspec import UNSET, Struct
from msgspec.structs import astuple

Path = tuple[str, ...]
State = TypeVar("State", bound=Struct)


class Change(Struct, frozen=True):
    """A value that differs. `UNSET` is a key that is not there."""

    path: Path
    before: Any = UNSET
    after: Any = UNSET


def diff(before: object, after: object, path: Path = ()) -> list[Change]:
    changes: list[Change] = []
    if before is not after:
        _diff(before, after, path, changes)
    return changes


def changed_fields(before: Struct, after: Any) -> tuple[str, ...]:
    """The fields that are not the very same object in both."""
    return tuple(compress(before.__struct_fields__, map(is_not, astuple(before), astuple(after))))


@cache
def _changes_as_a_whole(kind: type) -> bool:
    return hasattr(kind, "changes_as_a_whole")


def _diff(before: Any, after: Any, path: Path, changes: list[Change]) -> None:
    kind: type = type(before)
    if kind is dict and type(after) is dict:
        for key, new in after.items():
            if (old := before.get(key, UNSET)) is not new:
                _diff(old, new, (*path, key), changes)
        if not before.keys() <= after.keys():
            changes += [Change((*path, key), before[key]) for key in before if key not in after]
    elif not (isinstance(before, Struct) and after.__class__ is kind):
        if before != after:
            changes.append(Change(path, before, after))
    elif _changes_as_a_whole(kind):
        if msgspec.json.encode(before) != msgspec.json.encode(after):
            changes.append(Change(path, before, after))
    # Two tables are equal even if their rules' lists are in another order, so look inside those.
    elif before != after or not path:
        for key in changed_fields(before, after):
            _diff(getattr(before, key), getattr(after, key), (*path, key), changes)


def fold(document: dict[str, Any], changes: Iterable[Change]) -> None:
    """Apply changes, in place, to a state in its stored form."""
    for change in changes:
        *parents, key = change.path
        holder = document
        for parent in parents:
            # A state from an earlier release lacks the collections that have been added since.
            holder = holder.setdefault(parent, {})
        if change.after is UNSET:
            del holder[key]
        else:
            holder[key] = msgspec.to_builtins(change.after)


def excerpt(state: Struct, changes: Iterable[Change]) -> dict[str, Any]:
    """The stored form of only those parts of a state that the changes touch."""
    parts: dict[str, Any] = {}
    for change in changes:
        field = change.path[0]
        value = getattr(state, field)
        if type(value) is dict:
            shelf = parts.setdefault(field, {})
            if (key := change.path[1]) in value:
                shelf[key] = value[key]
        else:
            parts[field] = value
    document: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(parts))
    return document


def applied(state: State, changes: Sequence[Change]) -> State:
    """The state after the changes. It shares with the state before all that they leave alone."""
    document = excerpt(state, changes)
    touched = {field: set(part) for field, part in document.items() if type(part) is dict}
    fold(document, changes)
    fields = {}
    for field, part in document.items():
        old, new = getattr(state, field), msgspec.convert(part, _field_types(type(state))[field])
        if type(old) is dict:
            gone = touched[field] - new.keys()
            new = {key: each for key, each in (old | new).items() if key not in gone}
        fields[field] = new
    return msgspec.structs.replace(state, **fields)


_field_types = cache(get_type_hints)


def invert(changes: Iterable[Change]) -> list[Change]:
    return [Change(change.path, change.after, change.before) for change in changes]
