"""Shared texts: which moves wrote in one, and who may read what it said before."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from ..changes import Change
from ..play.sheet import FIELDS
from ..redaction import struck_since, without_words
from ..refusal import require
from ..state import Table
from .audience import Audience, Viewer
from .views import Views

# A text is named by its keys in the view. They are its keys in the state too, except for these.
IN_THE_VIEW = {"troubles": "held_trouble"}
SHARED_TEXT = re.compile(
    rf"""
      notes/[^/]+/(?:title|text)
    | characters/[^/]+/(?:{"|".join(FIELDS)}|details/.+|abilities/[^/]+/text)
    | crew_details/.+
    | factions/[^/]+/notes
    | (?:base|held_trouble)/[^/]+/text
    """,
    re.VERBOSE,
)
SHARING = re.compile(r"notes/[^/]+/secret")


class Version(Struct, frozen=True):
    """A text as an edit found it."""

    text: str
    # When the edit began, and who made it, if they still have a seat.
    at: int
    editor: str | None


def rewritten(changes: Iterable[Change]) -> Iterator[tuple[str, Change]]:
    """The changes that write in a shared text, or that share or hide a note, each with its path."""
    for change in changes:
        if isinstance(change.after, str | bool):
            shelf, *keys = change.path
            path = "/".join((IN_THE_VIEW.get(shelf, shelf), *keys))
            if SHARED_TEXT.fullmatch(path) or SHARING.fullmatch(path):
                yield path, change


def require_readable(views: Views, viewer: Viewer, path: str) -> None:
    """Only what the viewer is shown now has a past. Whether anything else exists is a secret."""
    require(viewer.seat, "Only someone with a seat can read earlier versions.", "forbidden")
    require(SHARED_TEXT.fullmatch(path), "That is not the path of a shared text.", "invalid")
    shelf, key, *_ = path.split("/")
    shown = getattr(views.shared(viewer.audience), shelf) or {}
    require(key in shown or shelf == "crew_details", "That text is not at this table.", "stale")


def hidden_behind(viewer: Viewer, path: str) -> str | None:
    """The path whose latest change ends what the viewer may read: a note's sharing, to a player."""
    shelf, key, *_ = path.split("/")
    return (
        f"notes/{key}/secret" if shelf == "notes" and viewer.audience is not Audience.GM else None
    )


def version_of(table: Table, text: str, at: int, seat: str | None) -> Version:
    editor = table.seats.get(seat or "")
    version = Version(text, at, editor.name if editor else None)
    return without_words(version, struck_since(table, at))
