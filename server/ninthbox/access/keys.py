"""The keys to a table. They are kept beside its state, never in it."""

import hashlib
import secrets
from collections.abc import Container, Iterable
from typing import Literal, NamedTuple, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from ninthbox_rules.draft import Play
from ninthbox_rules.refusal import Refusal
from ninthbox_rules.state import Table
from ninthbox_rules.view import WHOLE, Reach, Viewer

Value = TypeVar("Value")

KEY_BYTES = 18
CODES = range(1000, 10_000)


class AccessDenied(Refusal):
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


class SeatRequest(Struct, frozen=True):
    """A device that waits to be let into a seat. Until then its key is only an invite."""

    seat: str
    device: str
    # Shown to both sides, so that the asker can say which request is theirs.
    code: int
    at: int


def new_key() -> str:
    return secrets.token_urlsafe(KEY_BYTES)


def digest(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def public_id(shown: str) -> str:
    """What names a device or a request in the API."""
    return shown[:16]


def with_id(digests: Iterable[str], wanted: str, gone: str) -> str:
    for shown in digests:
        if public_id(shown) == wanted:
            return shown
    raise Refusal("stale", gone)


class Keys(Struct, frozen=True):
    """Seat keys are kept only as digests. The other two can be shown again, or be closed (None)."""

    invite: str | None
    watch: str | None
    # The seat of each key that reads all of its whispers, and of each that does not. A release that
    # knows only the first kind admits none of the second, where it would let them read too much.
    unlimited: dict[str, str] = field(default_factory=dict, name="seats")
    limited: dict[str, str] = {}
    devices: dict[str, Device] = {}
    requests: dict[str, SeatRequest] = {}

    @property
    def seats(self) -> dict[str, str]:
        return self.unlimited | self.limited

    def device(self, shown: str) -> Device:
        return self.devices.get(shown, UNKNOWN)

    def of_seat(self, seat: str) -> list[str]:
        return [shown for shown, each in self.seats.items() if each == seat]

    def with_seat(self, key: str, seat: str, device: Device = UNKNOWN) -> "Keys":
        """The seat's only key is now this one."""
        return self.without(self.of_seat(seat)).with_device(digest(key), seat, device)

    def with_device(self, shown: str, seat: str, device: Device) -> "Keys":
        kind = "unlimited" if device.reach == WHOLE else "limited"
        seats = {**getattr(self, kind), shown: seat}
        return replace(self, devices={**self.devices, shown: device}, **{kind: seats})

    def with_request(self, shown: str, seat: str, device: str, at: int) -> "Keys":
        taken = {each.code for each in self.requests.values()}
        code = secrets.choice([each for each in CODES if each not in taken])
        return replace(self, requests={**self.requests, shown: SeatRequest(seat, device, code, at)})

    def with_link(self, link: str, key: str | None) -> "Keys":
        """Those who wait to be let in came by the invite, and go with it."""
        if link == "invite":
            return replace(self, invite=key, requests={})
        return replace(self, watch=key)

    def without(self, closed: Container[str]) -> "Keys":
        def kept(by_digest: dict[str, Value]) -> dict[str, Value]:
            return {shown: each for shown, each in by_digest.items() if shown not in closed}

        return replace(
            self,
            unlimited=kept(self.unlimited),
            limited=kept(self.limited),
            devices=kept(self.devices),
            requests=kept(self.requests),
        )

    def for_seats(self, seats: Container[str]) -> "Keys":
        wanted = self.seats | {shown: each.seat for shown, each in self.requests.items()}
        return self.without({shown for shown, seat in wanted.items() if seat not in seats})

    def admit(self, shown: str) -> Pass:
        """Comparing digests keeps the time taken from saying how much of a guess was right."""
        if seat := self.unlimited.get(shown) or self.limited.get(shown):
            return Pass("seat", shown, seat, self.device(shown).reach)
        if self.watch and shown == digest(self.watch):
            return Pass("watch", shown)
        if shown in self.requests or (self.invite and shown == digest(self.invite)):
            return Pass("invite", shown)
        raise AccessDenied("This link does not open this table. Ask the GM for a new one.", 401)

    def honours(self, admitted: Pass) -> bool:
        try:
            return self.admit(admitted.digest) == admitted
        except AccessDenied:
            return False
