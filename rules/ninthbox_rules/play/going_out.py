"""What becomes of a character's other cards when they go out: what is already decided stands."""

from ..dice import SIDES
from ..downtime.results import take_result
from ..draft import Play
from ..state import ActionRoll, Activity, Card, Character, Stage, Table
from ..story import Moment, quoting
from .cards import named_consequence
from .consequences import land
from .effect import finish


def with_what_lands(
    table: Table, character: Character, warning: str, besides: Card | None = None
) -> str:
    """A warning about the last stress box, with what else going out would bring."""
    for card in table.cards.values():
        if card.character == character.id and card is not besides and named_consequence(card):
            return f"{warning} Any other consequence that they face then lands unresisted."
    return warning


def settle_cards(play: Play, character: Character) -> None:
    """Named consequences land, and thrown dice count. The card that the last box paid for waits."""
    for key in list(play.table.cards):
        card = play.table.cards.get(key)
        if card is None or card.character != character.id or key == character.last_card:
            continue
        if isinstance(card, Activity) and card.roll:
            take_result(play, card)
        elif isinstance(card, ActionRoll) and card.stage is not Stage.TERMS and not card.team:
            _settle_roll(play, play.edit(card), character)


def _settle_roll(play: Play, card: ActionRoll, roller: Character) -> None:
    if card.consequence:
        _land(play, card, roller)
    if card.id in play.table.cards:
        text = f"{roller.name}'s roll stands, and any more consequence is for the GM to tell."
        play.tell(text, actor=roller)
        finish(play, card)


def _land(play: Play, card: ActionRoll, roller: Character) -> None:
    assert card.consequence
    resisted_for_free = card.resistance is not None and card.resistance.result == SIDES
    if resisted_for_free:
        sentence = f"{roller.name} has already resisted a consequence, for free."
        words = card.consequence.reduced
    else:
        sentence = f"{roller.name} can no longer resist, and takes the consequence."
        words = card.consequence.words
    play.tell(quoting(sentence, words), actor=roller, moment=Moment.CONSEQUENCE)
    land(play, card, resisted=resisted_for_free)
