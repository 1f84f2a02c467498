"""The keys to a table. They are kept beside its state, never in it."""

import hashlib
import secrets
from typing import Literal, NamedTuple

from msgspec import Struct

from ninthbox_rules.refusal import Refusal


class NoEntry(Refusal):
    """The table is unknown, or the key opens nothing at it."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__("forbidden", message)
        self.status = status


class Pass(NamedTuple):
    """What a key lets its holder do."""

    kind: Literal["seat", "invite", "watch"]
    seat: str | None = None


def new_key() -> str:
    return secrets.token_urlsafe(18)


def digest(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


class Keys(Struct, frozen=True):
    """Seat keys are kept only as digests. The other two can be shown to a GM again."""

    invite: str
    watch: str
    seats: dict[str, str] = {}

    def with_seat(self, key: str, seat: str) -> "Keys":
        return Keys(self.invite, self.watch, {**self.seats, digest(key): seat})

    def admit(self, key: str) -> Pass:
        # Comparing digests keeps the time taken from saying how much of a guess was right.
        shown = digest(key)
        if shown in self.seats:
            return Pass("seat", self.seats[shown])
        if shown == digest(self.watch):
            return Pass("watch")
        if shown == digest(self.invite):
            return Pass("invite")
        raise NoEntry("This link does not open this table. Ask the GM for a new one.", 401)
