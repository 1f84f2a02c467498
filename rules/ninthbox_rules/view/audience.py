"""Who is looking."""

from collections.abc import Container
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from ..state import Role, Table
from ..story import EVERYONE, GMS, SEATED, Line


class Audience(StrEnum):
    GM = "gm"
    PLAYER = "player"
    SPECTATOR = "spectator"


_AUDIENCES = {role: Audience(role) for role in Role}


class Reach(Struct, frozen=True, omit_defaults=True):
    """How far back one key reads its seat's whispers.

    A GM could keep a key that they issue, so it reads no earlier whisper that they could not.
    """

    since: int = 0
    # The GM who issued the key, and the time from which it reads the whispers with them.
    issuer: str | None = None
    issuer_since: int = 0

    def since_between(self, seats: Container[str | None]) -> int:
        return self.issuer_since if self.issuer in seats else self.since

    def passed_on(self, holder: str, seat: str, at: int) -> "Reach":
        """The reach of a key to `seat` that the holder of this one issues or approves."""
        return self if seat == holder else Reach(at, holder, self.since_between((holder, seat)))


WHOLE = Reach()


class Viewer(NamedTuple):
    audience: Audience
    seat: str | None = None
    reach: Reach = WHOLE

    @classmethod
    def at(cls, table: Table, seat: str | None, reach: Reach = WHOLE) -> "Viewer":
        if seat is None:
            return cls(Audience.SPECTATOR)
        return cls(_AUDIENCES[table.seats[seat].role], seat, reach)

    @property
    def channels(self) -> tuple[str, ...]:
        """The addresses under which this viewer's lines are found. `reads` has the last word."""
        if self.seat is None:
            return (EVERYONE,)
        if self.audience is Audience.GM:
            return (EVERYONE, SEATED, GMS, self.seat)
        return (EVERYONE, SEATED, self.seat)

    def reads(self, line: Line) -> bool:
        for channel in self.channels:
            if channel in line.to:
                return channel != self.seat or line.at >= self.reach.since_between(line.to)
        return False
