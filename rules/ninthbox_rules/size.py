"""A table's size in bytes, and the limit on it. A full table takes no more writing, but plays on.

The GM's secrets are measured apart from the rest, or a refusal would betray their size. What has
only names and numbers, such as a clock, is held small by its own limit and is not measured.
"""

from collections.abc import Callable, Iterator, Mapping
from operator import attrgetter
from typing import Any

from msgspec.json import encode
from msgspec.structs import replace

from . import limits
from .draft import Play
from .play.sheet import FIELDS
from .refusal import require
from .state import ActionRoll, Note, Table, Trouble

# Arguments of up to this many bytes bring no long text.
BRIEF_BYTES = 2048
# Undo may bring back what was deleted from a full table, up to this many times the limit.
UNDO_ALLOWANCE = 2
FULL = (
    "This table is full: the limit is {most} MB of sheets, notes and cards. "
    "Shorten or delete something first."
)
SECRETS_FULL = (
    "There is no room for more secret notes and trouble: the limit is {most} MB. "
    "Shorten or delete something first."
)
# For each field of `Table` that people write in, the part of a thing there that is their writing.
WRITING: Mapping[str, Callable[[Any], object]] = {
    "characters": attrgetter(*FIELDS, "details", "abilities", "gear"),
    "notes": attrgetter("title", "text"),
    "factions": attrgetter("name", "notes"),
    "base": attrgetter("name", "text"),
    "playbooks": attrgetter("name", "trigger", "abilities", "gear"),
    "crew_details": str,
    "troubles": lambda trouble: trouble.text or None,
}
IN_PLAY = ("cards", "plan", "beats")


def require_room_for(play: Play, before: Table, brief: bool = False) -> None:
    """Refuse a move that adds to a full table. A `brief` one brings no long text of its own.

    Only a move that writes has the table measured, so most moves cost nothing here.
    """
    for secret in (False, True) if play.by_gm else (False,):
        if _growth(before, play.table, secret, brief) <= 0:
            continue
        most = limits.TABLE_BYTES
        if play.occasion.recalled:
            # Without a ceiling, deleting, writing again and undoing could go on for ever.
            most *= UNDO_ALLOWANCE
            fits = _is_within(most, play.table, secret) or not _is_within(most, before, secret)
        else:
            fits = _is_within(most, play.table, secret)
        require(fits, (SECRETS_FULL if secret else FULL).format(most=most // 2**20))


def _growth(before: Table, after: Table, secret: bool, brief: bool) -> int:
    """The bytes of writing that a move adds. Unless it is `brief`, what is in play counts too."""
    growth = 0
    for field, writing in WRITING.items():
        if getattr(before, field) is not getattr(after, field):
            for old, new in _changed(before, after, field, secret):
                was, now = old and writing(old), new and writing(new)
                if was != now:
                    growth += _bytes(now) - _bytes(was)
    for field in () if brief else IN_PLAY:
        for old, new in _changed(before, after, field, secret):
            growth += _bytes(new) - _bytes(old)
    return growth


def _changed(before: Table, after: Table, field: str, secret: bool) -> Iterator[tuple[Any, Any]]:
    """Each changed thing, as it was and as it is. It is None where it was not there to count."""
    old, new = getattr(before, field), getattr(after, field)
    for key, thing in new.items():
        if thing is not old.get(key):
            yield _counted(old.get(key), secret), _counted(thing, secret)
    for key in old.keys() - new.keys():
        yield _counted(old[key], secret), None


def _is_within(most: int, table: Table, secret: bool) -> bool:
    size = 0
    for field in (*WRITING, *IN_PLAY):
        for thing in getattr(table, field).values():
            size += _bytes(_counted(thing, secret))
            if size > most:
                return False
    return True


def _counted(thing: object, secret: bool) -> object:
    """What counts of a thing towards the GM's secrets, or else towards the rest."""
    if secret != (isinstance(thing, Trouble) or (isinstance(thing, Note) and thing.secret)):
        return None
    if isinstance(thing, ActionRoll) and thing.consequence:
        # Its ticks may be on a hidden clock.
        return replace(thing, consequence=replace(thing.consequence, ticks=None))
    return thing


def _bytes(value: object) -> int:
    return len(encode(value)) if value else 0
