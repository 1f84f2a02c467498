"""Setting up a table, and sitting down at it."""

from .. import limits
from ..dice import Chance
from ..draft import Play
from ..ruleset import Ruleset
from ..state import Role, Seat, Table
from ..story import Tone


def new_table(name: str, ruleset: Ruleset, chance: Chance) -> Play:
    """The first move. Its `seat` is the GM's."""
    gm = Seat(chance.token(), 0, "GM", Role.GM)
    play = Play(Table(name=name, ruleset=ruleset), gm, chance)
    play.add(gm)
    play.tell(f"The table is set for {name}.", tone=Tone.SCENE)
    return play


def take_seat(table: Table, name: str, chance: Chance) -> Play:
    """The move that seats a newcomer. Its `seat` is theirs."""
    limits.require_room(table.seats, limits.SEATS, "seats")
    seat = Seat(chance.token(), 0, name, Role.PLAYER)
    play = Play(table, seat, chance)
    seat.order = play.next_serial()
    play.add(seat)
    play.tell(f"{name} takes a seat.", actor=seat)
    return play
