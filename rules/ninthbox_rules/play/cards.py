"""Opening, revising and closing cards. None can get stuck: the GM can close any."""

from typing import Any, TypeVar

from .. import limits
from ..commands import By, command
from ..draft import Play
from ..state import ActionRoll, Card, Character, Consequence, Stage, Status, Table, Teamwork
from ..story import quoting
from .trauma import go_out

Opened = TypeVar("Opened", bound=Card)


def require_card_room(table: Table, needed: int = 1) -> None:
    limits.require_room(table.cards, limits.CARDS, "open cards", needed)


def open_card(play: Play, kind: type[Opened], **fields: Any) -> Opened:
    require_card_room(play.table)
    serial = play.next_serial()
    return play.add(kind(id=play.new_id(), order=serial, revision=serial, **fields))


def open_roll(play: Play, character: Character, **fields: Any) -> ActionRoll:
    """The first rolls of a job start from the position that its engagement roll gave."""
    opening = play.table.job and play.table.job.opening
    return open_card(
        play,
        ActionRoll,
        stage=Stage.TERMS,
        character=character.id,
        position=opening or "even",
        **fields,
    )


def revise(play: Play, card: Card) -> None:
    card.revision = play.next_serial()


def firm_up(play: Play, card: ActionRoll) -> None:
    """Revise a card in a way that the roller has to see before rolling."""
    revise(play, card)
    card.firm_since = card.revision


def close(play: Play, card: Card) -> None:
    """Take a card off the table, which releases any stress promised to it."""
    play.remove(card)
    if card.character and play.table.characters[card.character].last_card == card.id:
        go_out(play, play.character(card.character))


def named_consequence(card: Card | None) -> Consequence | None:
    return card.consequence if isinstance(card, ActionRoll) else None


def _cancel(play: Play, card: Card, character: Character) -> None:
    close(play, card)
    if named := named_consequence(card):
        sentence = f"{character.name}'s open card is cancelled, and its consequence does not land."
        play.tell(quoting(sentence, named.words), actor=character)
    else:
        play.tell(f"{character.name}'s open card is cancelled.", actor=character)


def drop_out_of_cards(play: Play, character: Character) -> None:
    """Cancel a character's cards and assists, all but the roll that their last box paid for."""
    for card in play.table.cards.values():
        if card.character == character.id and card.id != character.last_card:
            _cancel(play, card, character)
    _stop_assisting(play, character)


def drop_out_of_rolls(play: Play, character: Character) -> None:
    """Cancel what a character has yet to do in the present. Flashbacks and thrown dice stand."""
    for card in play.table.cards.values():
        unrolled = isinstance(card, ActionRoll) and card.stage is Stage.TERMS and not card.flashback
        if unrolled and card.character == character.id:
            _cancel(play, card, character)
    _stop_assisting(play, character)


def leave_play(play: Play, character: Character, status: Status) -> None:
    """Take a character out at once, with no last roll to settle."""
    character.status, character.last_card, character.way_out = status, None, None
    if status is not Status.OUT:
        character.traumas_owed, character.fatal_harm = 0, None
    drop_out_of_cards(play, character)


def _stop_assisting(play: Play, character: Character) -> None:
    for card in play.table.cards.values():
        if (
            isinstance(card, ActionRoll)
            and card.helper == character.id
            and card.stage is Stage.TERMS
        ):
            unassisted = play.edit(card)
            unassisted.helper = None
            revise(play, unassisted)
            roller = play.table.characters[card.character]
            play.tell(f"{character.name} can no longer assist {roller.name}.", actor=character)


@command("card.close", by=By.GM)
def close_card(play: Play, card: Card) -> None:
    if card.character:
        play.tell(f"The GM closes {play.table.characters[card.character].name}'s card.")
    elif isinstance(card, Teamwork):
        play.tell("The GM calls off the teamwork.")
    else:
        play.tell("The GM takes back the offer.")
    close(play, card)
