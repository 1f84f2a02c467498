"""The difference between two states or two views, and how to apply one."""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import UNSET, Struct

Path = tuple[str, ...]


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


def _diff(before: Any, after: Any, path: Path, changes: list[Change]) -> None:
    kind = type(before)
    if before == after:
        return
    if kind is dict and type(after) is dict:
        for key, new in after.items():
            if (old := before.get(key, UNSET)) is not new:
                _diff(old, new, (*path, key), changes)
        if not before.keys() <= after.keys():
            changes += [Change((*path, key), before[key]) for key in before if key not in after]
    elif kind is type(after) and isinstance(before, Struct):
        for key in before.__struct_fields__:
            if (old := getattr(before, key)) is not (new := getattr(after, key)):
                _diff(old, new, (*path, key), changes)
    else:
        changes.append(Change(path, before, after))


def fold(document: dict[str, Any], changes: Iterable[Change]) -> None:
    """Apply changes, in place, to a state in its stored form."""
    for change in changes:
        *parents, key = change.path
        holder = document
        for parent in parents:
            holder = holder[parent]
        if change.after is UNSET:
            del holder[key]
        else:
            holder[key] = msgspec.to_builtins(change.after)


def invert(changes: Iterable[Change]) -> list[Change]:
    return [Change(change.path, change.after, change.before) for change in changes]
