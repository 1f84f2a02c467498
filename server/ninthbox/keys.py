"""The keys to a table. They are kept beside its state, never in it."""

import hashlib
import secrets
from collections.abc import Container
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ninthbox_rules.draft import Play
from ninthbox_rules.refusal import Refusal
from ninthbox_rules.state import Table
from ninthbox_rules.view import WHOLE, Reach, Viewer

KEY_BYTES = 18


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
    reach: Reach = WHOLE

    def viewer(self, table: Table) -> Viewer:
        return Viewer.at(table, self.seat, self.reach)

    def issues(self, play: Play, seat: str, name: str = "") -> "Device":
        """The device that this key's holder lets into a seat, in this move of theirs."""
        at = play.occasion.at
        return Device(name, at, self.reach.passed_on(play.seat.id, seat, at))


class Device(Struct, frozen=True, omit_defaults=True):
    """What is known of one of a seat's keys."""

    # Empty until a browser has opened the key's link.
    name: str = ""
    added: int = 0
    reach: Reach = WHOLE


UNKNOWN = Device()


def new_key() -> str:
    return secrets.token_urlsafe(KEY_BYTES)


def digest(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


class Keys(Struct, frozen=True):
    """Seat keys are kept only as digests. The other two can be shown again, or be closed (None)."""

    invite: str | None
    watch: str | None
    seats: dict[str, str] = {}
    devices: dict[str, Device] = {}

    def device(self, shown: str) -> Device:
        return self.devices.get(shown, UNKNOWN)

    def of_seat(self, seat: str) -> list[str]:
        return [shown for shown, each in self.seats.items() if each == seat]

    def with_seat(self, key: str, seat: str, device: Device = UNKNOWN) -> "Keys":
        """The seat's only key is now this one."""
        return self.without(self.of_seat(seat)).with_device(digest(key), seat, device)

    def with_device(self, shown: str, seat: str, device: Device) -> "Keys":
        return replace(
            self, seats={**self.seats, shown: seat}, devices={**self.devices, shown: device}
        )

    def without(self, closed: Container[str]) -> "Keys":
        return replace(
            self,
            seats={shown: each for shown, each in self.seats.items() if shown not in closed},
            devices={shown: each for shown, each in self.devices.items() if shown not in closed},
        )

    def for_seats(self, seats: Container[str]) -> "Keys":
        return self.without({shown for shown, seat in self.seats.items() if seat not in seats})

    def admit(self, shown: str) -> Pass:
        """Comparing digests keeps the time taken from saying how much of a guess was right."""
        if shown in self.seats:
            return Pass("seat", shown, self.seats[shown], self.device(shown).reach)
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
