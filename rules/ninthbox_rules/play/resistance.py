"""The one chance to resist a consequence: roll, see the price, then choose."""

from fractions import Fraction

from ..commands import Button, By, command
from ..dice import SIDES, Roll, RollKind, chance_of_at_least
from ..draft import Play
from ..state import ActionRoll, Stage, Table
from ..story import Moment, quoting
from . import stress
from .cards import revise
from .consequences import harm_warning, land
from .stats import attributes, title


def price(roll: Roll) -> int:
    return SIDES - roll.result


def chance_affordable(dice: int, free_boxes: int) -> Fraction:
    return chance_of_at_least(SIDES - free_boxes, dice)


def resist_button(table: Table, card: ActionRoll) -> Button:
    assert card.consequence
    return Button(f"Roll {title(card.consequence.attribute)} to resist")


@command("resistance.roll", by=By.ITS_PLAYER, at=(Stage.RESISTANCE,), button=resist_button)
def resist(play: Play, card: ActionRoll, revision: int) -> None:
    assert card.consequence
    roller = play.table.characters[card.character]
    attribute = card.consequence.attribute
    card.resistance = play.roll(RollKind.RESISTANCE, attributes(play.rules, roller)[attribute])
    card.stage = Stage.PRICE
    revise(play, card)
    cost = price(card.resistance)
    play.tell(
        f"{roller.name} rolls {title(attribute)} to resist. The price is {cost} stress.",
        card.resistance,
        actor=roller,
    )


def may_pay(table: Table, card: ActionRoll) -> None:
    assert card.resistance
    stress.require_affordable(table, table.characters[card.character], price(card.resistance))


def pay_button(table: Table, card: ActionRoll) -> Button:
    assert card.consequence and card.resistance
    cost = price(card.resistance)
    label = f"Mark {cost} stress and resist" if cost else "Resist for free"
    warnings = (
        stress.warning(table, table.characters[card.character], cost),
        harm_warning(table, card, card.consequence.reduced_harm),
    )
    return Button(label, " ".join(filter(None, warnings)))


@command("resistance.pay", by=By.ITS_PLAYER, at=(Stage.PRICE,), check=may_pay, button=pay_button)
def pay(play: Play, card: ActionRoll, revision: int) -> None:
    assert card.consequence and card.resistance
    roller = play.character(card.character)
    cost = price(card.resistance)
    sentence = f"{roller.name} resists for {cost} stress, and the consequence is reduced."
    play.tell(quoting(sentence, card.consequence.reduced), actor=roller, moment=Moment.CONSEQUENCE)
    stress.mark(play, roller, cost, paying_for=card)
    land(play, card, resisted=True)
