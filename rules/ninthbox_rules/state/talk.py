"""What the people at the table keep, outside the fiction."""

from typing import Literal

from msgspec import Struct


class Note(Struct, kw_only=True):
    id: str
    # Secret notes are numbered apart from the others.
    order: int
    title: str
    secret: bool
    text: str = ""


BoundaryKind = Literal["line", "veil"]


class Boundary(Struct):
    """A line or a veil. It has no order, since even that could say who added it."""

    id: str
    kind: BoundaryKind
    text: str


class Pause(Struct, frozen=True):
    topics: tuple[str, ...] = ()


class Strike(Struct, frozen=True):
    at: int
    # What the line quoted. It is hidden wherever else it had appeared by then.
    quotations: tuple[str, ...]
