"""The messages on the wire. The client's types are generated from these."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from ninthbox_rules.limits import Id, Label, Name, Time
from ninthbox_rules.refusal import Code
from ninthbox_rules.state import Role
from ninthbox_rules.view import LineView, OfferChange, Operation, Tally, View
from ninthbox_rules.view.versions import Version

from .games import DEFAULT_GAME


class Auth(Struct):
    table: Id
    key: Id
    # An overlay is not counted among those watching.
    overlay: bool = False


class Command(Struct):
    id: Id
    name: Id
    args: dict[str, Any] = {}
    # Asks for the answer's `offers`.
    offers: bool | UnsetType = UNSET


class Answer(Struct, frozen=True):
    ok: bool
    code: Code | UnsetType = UNSET
    message: str | UnsetType = UNSET
    # What the move did to the offers on its card.
    offers: dict[str, OfferChange] | UnsetType = UNSET


class SnapshotEvent(Struct):
    view: View
    lines: list[LineView]
    # Long lines have pushed out earlier ones, which the history has.
    more: bool | UnsetType = UNSET


class UpdateEvent(Struct):
    patch: list[Operation]
    lines: list[LineView]


class PresenceEvent(Struct):
    seats: list[str]
    watching: int


class KeysEvent(Struct):
    """A link, a device or a request has changed. What changed is read over HTTP."""


class NewTable(Struct):
    name: Name
    game: Name = DEFAULT_GAME


class TableMade(Struct):
    table: str
    keys: dict[str, str]


class NewSeat(Struct):
    name: Name
    character: Name | None = None
    device: Label = ""


class SeatMade(Struct):
    seat: str
    key: str


class RosterSeat(Struct):
    id: str
    name: str
    role: Role
    characters: list[str]


class Roster(Struct):
    seats: list[RosterSeat]


class NewDevice(Struct):
    name: Label = ""


class DeviceName(Struct):
    name: Name


class DeviceView(Struct):
    id: str
    seat: str
    # Empty for a link that no browser has opened.
    name: str
    # 0 if it is not known.
    added: int
    # Whether it is the key that asked.
    this: bool


class RequestView(Struct):
    id: str
    seat: str
    device: str
    code: int
    at: int


class Devices(Struct):
    """Those of the asker's seat, or of every seat for a GM."""

    devices: list[DeviceView]
    requests: list[RequestView]


class Waiting(Struct):
    seat_name: str
    code: int


class KeyInfo(Struct):
    """What a key opens. `role` is `gm`, `player`, `spectator` or `invite`."""

    table_name: str
    role: str
    seat: str | None
    seat_name: str | None
    # The name of the device that has this key, once one has.
    device: str | UnsetType = UNSET
    # While the key waits to be let into a seat.
    waiting: Waiting | UnsetType = UNSET
    # If it reads the seat's whispers with other players only from this time on.
    whispers_since: int | UnsetType = UNSET


class Link(Struct):
    url: str
    # A picture, as a data URI.
    qr: str


class Links(Struct):
    origin: str
    # True when nobody on another device could open these links.
    local_only: bool
    # The link of whoever asked.
    own: Link
    # For a GM, while they are open.
    invite: Link | None
    watch: Link | None


class Reissued(Struct):
    key: str
    link: Link


class History(Struct):
    lines: list[LineView]
    # Whether there are earlier ones.
    more: bool


class HistoryQuery(Struct):
    # The id and time of the earliest line that the reader already has.
    before: Id | None = None
    at: Time = 0
    since: Time = 0
    # The story as it stood at this time, for a replay.
    until: Time = 0
    words: Label = ""
    character: Id | None = None
    only: Literal["", "stress", "moments", "jobs"] = ""


class Versions(Struct):
    """Newest first."""

    versions: list[Version]
    more: bool


class VersionsQuery(Struct):
    path: Annotated[str, Meta(max_length=300)]
    # The time of the last version that the reader already has.
    before: Time = 0


class Session(Struct):
    number: int
    began: int
    # None for the present one.
    ended: int | None


class Sessions(Struct):
    """Those that the reader may look back at."""

    sessions: list[Session]


class SessionQuery(Struct):
    session: Annotated[int, Meta(ge=1, le=100_000)] | None = None


class Marks(Struct):
    """The times of a session's lines, thinned out evenly if there are very many."""

    marks: list[int]


class ReplayQuery(Struct):
    at: Time
    steps: Annotated[int, Meta(ge=0, le=100)] = 0


class Step(UpdateEvent):
    at: int


class Replay(SnapshotEvent, kw_only=True):
    """The table as it stood after the last move that the reader saw, and the moves after that."""

    at: int
    steps: list[Step]


class DiceTally(Struct):
    tally: Tally


class SheetImported(Struct):
    # None for a crew.
    character: str | None
    skipped: list[str]
