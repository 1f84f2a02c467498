"""The messages on the wire. The client's types are generated from these."""

from typing import Any

from msgspec import UNSET, Struct, UnsetType

from ninthbox_rules.limits import Id, Name
from ninthbox_rules.refusal import Code
from ninthbox_rules.view import LineView, Operation, View

from .games import DEFAULT_GAME


class Auth(Struct):
    table: Id
    key: Id


class Command(Struct):
    id: Id
    name: Id
    args: dict[str, Any] = {}


class Answer(Struct, frozen=True):
    ok: bool
    code: Code | UnsetType = UNSET
    message: str | UnsetType = UNSET


class SnapshotEvent(Struct):
    view: View
    lines: list[LineView]


class UpdateEvent(Struct):
    patch: list[Operation]
    lines: list[LineView]


class PresenceEvent(Struct):
    seats: list[str]
    watching: int


class NewTable(Struct):
    name: Name
    game: Name = DEFAULT_GAME


class TableMade(Struct):
    table: str
    keys: dict[str, str]


class NewSeat(Struct):
    name: Name


class SeatMade(Struct):
    seat: str
    key: str


class KeyInfo(Struct):
    """What a key opens. `role` is `gm`, `player`, `spectator` or `invite`."""

    table_name: str
    role: str
    seat: str | None
    seat_name: str | None


class Links(Struct):
    origin: str
    # True when nobody on another device could open these links.
    local_only: bool
    invite: str
    watch: str
    invite_qr: str
