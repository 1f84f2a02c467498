"""The devil's bargain: a die now for a complication, in place of a push."""

from .. import limits
from ..commands import By, command
from ..draft import Play
from ..limits import Prose
from ..refusal import only_if, require
from ..state import ActionRoll, Bargain, Table
from .action import TERMS, mention
from .cards import firm_up, revise


def has_room(table: Table, card: ActionRoll) -> None:
    limits.require_room(card.bargains, limits.BARGAINS, "bargains")


@command("bargain.offer", by=By.ANY_SEAT, at=TERMS, check=has_room)
def offer(play: Play, card: ActionRoll, text: Prose) -> None:
    revise(play, card)
    bargain = Bargain(play.new_id(), card.revision, play.seat.id, text)
    card.bargains = {**card.bargains, bargain.id: bargain}
    play.tell(f"{play.seat.name} offers a devil's bargain: “{text}”", actor=play.seat)


def may_accept(table: Table, card: ActionRoll, bargain: Bargain) -> None:
    only_if(card.bargain != bargain.id, "That bargain is already accepted.")
    require(not card.pushed, "A roll takes a push or a devil's bargain, never both.")


@command("bargain.accept", by=By.ITS_PLAYER, at=TERMS, check=may_accept)
def accept(play: Play, card: ActionRoll, bargain: Bargain) -> None:
    card.bargain = bargain.id
    mention(play, card, "{name} takes the devil's bargain.")
    firm_up(play, card)


def has_bargain(table: Table, card: ActionRoll) -> None:
    only_if(card.bargain, "No bargain has been accepted.")


@command("bargain.drop", by=By.ITS_PLAYER, at=TERMS, check=has_bargain)
def drop(play: Play, card: ActionRoll) -> None:
    card.bargain = None
    mention(play, card, "{name} backs out of the devil's bargain.")
    revise(play, card)
