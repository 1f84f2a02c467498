"""The moves that go with a change to a seat's devices. The keys themselves are the server's."""

from ..draft import Play
from ..occasion import Occasion
from ..refusal import require
from ..state import Role, Seat, Table
from ..story import SEATED

DEVICES_A_SEAT = 16
# Only an answer makes room for another, so an invite alone cannot keep adding to a table.
REQUESTS_A_SEAT = 3


def manages(by: Seat, seat: str) -> bool:
    """Whether they see this seat's devices, and say which may come in."""
    return by.id == seat or by.role is Role.GM


def _require_seat(table: Table, seat: str) -> None:
    require(seat in table.seats, "That seat is not at this table.", "stale")


def ask_for_seat(table: Table, seat: str, waiting: int, occasion: Occasion) -> Play:
    _require_seat(table, seat)
    require(
        waiting < REQUESTS_A_SEAT,
        f"{REQUESTS_A_SEAT} devices are already waiting for that seat. Ask the GM to answer them.",
    )
    play = Play(table, table.seats[seat], occasion)
    # Nobody knows yet that it is the seat's holder who asks.
    play.anonymous = True
    return play


def keep_devices(table: Table, by: str, seat: str, occasion: Occasion) -> Play:
    """A move that lets no device in or out, such as turning a request away."""
    play = Play(table, table.seats[by], occasion)
    require(manages(play.seat, seat), "Only that seat or the GM can do that.", "forbidden")
    _require_seat(table, seat)
    return play


def add_device(table: Table, by: str, seat: str, devices: int, occasion: Occasion) -> Play:
    play = keep_devices(table, by, seat, occasion)
    require(
        devices < DEVICES_A_SEAT,
        f"That seat has {DEVICES_A_SEAT} devices, which is the limit. Remove one first.",
    )
    if by != seat:
        play.tell(f"The GM lets {table.seats[seat].name} in on another device.", to=(SEATED,))
    return play


def remove_device(table: Table, by: str, seat: str, devices: int, occasion: Occasion) -> Play:
    play = keep_devices(table, by, seat, occasion)
    if by == seat:
        require(devices > 1, "This is your only device. Without it you could not get back in.")
    else:
        play.tell(f"The GM removes one of {table.seats[seat].name}'s devices.", to=(SEATED,))
    return play
