"""Setting up a table, sitting down at it, and leaving it."""

from .. import limits
from ..commands import By, command
from ..draft import Play
from ..limits import Name
from ..occasion import Occasion
from ..refusal import Refusal, only_if, require
from ..ruleset import Ruleset
from ..state import Crew, Role, Seat, Table
from ..story import SEATED, Tone
from .sheet import has_room, new_character

LINK_NEWS = {
    ("invite", True): "The GM makes a new invite link. The old one no longer works.",
    ("invite", False): "The GM closes the invite link.",
    ("watch", True): "The GM makes a new watch link. The old one no longer works.",
    ("watch", False): "The GM closes the watch link.",
}


def new_table(name: str, ruleset: Ruleset, occasion: Occasion) -> Play:
    """The first move. Its `seat` is the GM's."""
    gm = Seat(occasion.chance.token(), 0, "GM", Role.GM)
    play = Play(Table(name=name, ruleset=ruleset, sessions=(occasion.at,)), gm, occasion)
    play.table.crew = Crew(funds=ruleset.crew.starting_funds)
    play.add(gm)
    play.tell(f"The table is set for {name}.", tone=Tone.SCENE)
    return play


def take_seat(table: Table, name: str, occasion: Occasion, character: str | None = None) -> Play:
    """The move that seats a newcomer and their character, even in a pause. Its `seat` is theirs."""
    limits.require_room(table.seats, limits.SEATS, "seats")
    seat = Seat(occasion.chance.token(), 0, name, Role.PLAYER)
    play = Play(table, seat, occasion)
    seat.order = play.next_serial()
    play.add(seat)
    play.tell(f"{name} takes a seat.", actor=seat)
    if character:
        has_room(table)
        new_character(play, character)
    return play


def first_gm(table: Table) -> Seat:
    gms = (seat for seat in table.seats.values() if seat.role is Role.GM)
    return min(gms, key=lambda seat: seat.order)


def require_gm(table: Table, seat_id: str | None) -> Seat:
    seat = table.seats.get(seat_id or "")
    if seat is None or seat.role is not Role.GM:
        raise Refusal("forbidden", "Only the GM can do that.")
    return seat


def reissue_link(table: Table, gm: str | None, seat_id: str, occasion: Occasion) -> Play:
    """The move that goes with a seat's new key."""
    play = Play(table, require_gm(table, gm), occasion)
    require(seat_id in table.seats, "That seat is not at this table.", "stale")
    text = f"{table.seats[seat_id].name} has been given a new link. The old one no longer works."
    play.tell(text, to=(SEATED,))
    return play


def change_link(table: Table, gm: str | None, link: str, renewed: bool, occasion: Occasion) -> Play:
    """The move that goes with renewing or closing the invite or the watch link."""
    play = Play(table, require_gm(table, gm), occasion)
    require((link, renewed) in LINK_NEWS, "The link needs to be invite or watch.", "invalid")
    play.tell(LINK_NEWS[link, renewed], to=(SEATED,))
    return play


@command("table.rename", by=By.GM, game_move=False)
def rename_table(play: Play, name: Name) -> None:
    play.table.name = name
    play.tell(f"The crew is now called {name}.", tone=Tone.SCENE)


@command("seat.rename", by=By.EITHER, game_move=False)
def rename(play: Play, seat: Seat, name: Name) -> None:
    play.tell(f"{seat.name} now goes by {name}.", actor=seat)
    seat.name = name


def leaves_a_gm(table: Table, seat: Seat) -> None:
    others = (each for each in table.seats.values() if each.id != seat.id)
    only_if(any(each.role is Role.GM for each in others), "A table needs at least one GM.")


@command("seat.role", by=By.GM, check=leaves_a_gm, game_move=False)
def set_role(play: Play, seat: Seat, role: Role) -> None:
    seat.role = role
    text = f"{seat.name} is now a GM." if role is Role.GM else f"{seat.name} is now a player."
    play.tell(text, actor=seat)


@command("seat.remove", by=By.GM, check=leaves_a_gm, game_move=False)
def remove(play: Play, seat: Seat) -> None:
    """The seat's characters stay, and pass to a GM."""
    play.remove(seat)
    keeper = play.table.seats.get(play.seat.id) or first_gm(play.table)
    for character in play.table.characters.values():
        if character.seat == seat.id:
            play.edit(character).seat = keeper.id
    # Undoing an earlier move could hand something back to a seat that is gone.
    play.table.last_move = None
    play.tell(f"{seat.name} is no longer at the table.", actor=seat)
