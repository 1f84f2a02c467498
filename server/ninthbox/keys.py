"""The keys to a table. They are kept beside its state, never in it."""

import hashlib
import secrets
from collections.abc import Container
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ninthbox_rules.refusal import Refusal


class NoEntry(Refusal):
    """The table is unknown, or the key opens nothing at it."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__("forbidden", message)
        self.status = status


class Pass(NamedTuple):
    """What a key lets its holder do, for as long as that key holds."""

    kind: Literal["seat", "invite", "watch"]
    digest: str
    seat: str | None = None


def new_key() -> str:
    return secrets.token_urlsafe(18)


def digest(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


class Keys(Struct, frozen=True):
    """Seat keys are kept only as digests. The other two can be shown again, or be closed (None)."""

    invite: str | None
    watch: str | None
    seats: dict[str, str] = {}

    def with_seat(self, key: str, seat: str) -> "Keys":
        """The seat's only key is now this one."""
        others = {shown: each for shown, each in self.seats.items() if each != seat}
        return replace(self, seats={**others, digest(key): seat})

    def for_seats(self, seats: Container[str]) -> "Keys":
        return replace(self, seats={key: seat for key, seat in self.seats.items() if seat in seats})

    def admit(self, shown: str) -> Pass:
        """Comparing digests keeps the time taken from saying how much of a guess was right."""
        if shown in self.seats:
            return Pass("seat", shown, self.seats[shown])
        if self.watch and shown == digest(self.watch):
            return Pass("watch", shown)
        if self.invite and shown == digest(self.invite):
            return Pass("invite", shown)
        raise NoEntry("This link does not open this table. Ask the GM for a new one.", 401)

    def honours(self, admitted: Pass) -> bool:
        try:
            return self.admit(admitted.digest) == admitted
        except NoEntry:
            return False
