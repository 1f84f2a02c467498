"""Who is looking."""

from enum import StrEnum
from typing import NamedTuple

from ..state import Role, Table
from ..story import EVERYONE, GMS, SEATED


class Audience(StrEnum):
    GM = "gm"
    PLAYER = "player"
    SPECTATOR = "spectator"


_AUDIENCES = {role: Audience(role) for role in Role}


class Viewer(NamedTuple):
    audience: Audience
    seat: str | None = None

    @classmethod
    def at(cls, table: Table, seat: str | None) -> "Viewer":
        if seat is None:
            return cls(Audience.SPECTATOR)
        return cls(_AUDIENCES[table.seats[seat].role], seat)

    @property
    def channels(self) -> tuple[str, ...]:
        """The addresses of the story lines that this viewer reads."""
        if self.seat is None:
            return (EVERYONE,)
        if self.audience is Audience.GM:
            return (EVERYONE, SEATED, GMS, self.seat)
        return (EVERYONE, SEATED, self.seat)
