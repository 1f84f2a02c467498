"""Resisting a consequence: the price is either seen and then chosen, or binding once rolled."""

from fractions import Fraction

from ..commands import Button, By, command
from ..dice import SIDES, Outcome, Roll, RollKind, chance_of_at_least
from ..draft import Play
from ..ruleset import binds
from ..state import ActionRoll, Stage, Table
from ..story import Moment, quoting
from . import stress
from .cards import revise
from .consequences import harm_warning, is_avoided_by_resisting, land
from .going_out import with_what_lands
from .stats import attributes, title

RESISTED = {
    False: "{name} resists for {cost} stress, and the consequence is reduced.",
    True: "{name} resists for {cost} stress, and avoids the consequence.",
}


def price(roll: Roll) -> int:
    return SIDES - roll.result


def chance_affordable(dice: int, free_boxes: int) -> Fraction:
    return chance_of_at_least(SIDES - free_boxes, dice)


def resist_button(table: Table, card: ActionRoll) -> Button:
    assert card.consequence
    roller, warning = table.characters[card.character], None
    free = stress.free_boxes(table, roller)
    if binds(table.ruleset) and free < SIDES and not roller.last_card:
        warning = (
            "Once you roll, you cannot back out. "
            f"If it costs {max(free, 1)} stress or more, {roller.name} takes a trauma."
        )
        warning = with_what_lands(table, roller, warning, besides=card)
    return Button(f"Roll {title(card.consequence.attribute)} to resist", warning)


def may_resist(table: Table, card: ActionRoll) -> None:
    if binds(table.ruleset):
        stress.require_affordable(table, table.characters[card.character], 1)


@command(
    "resistance.roll",
    by=By.ITS_PLAYER,
    at=(Stage.RESISTANCE,),
    check=may_resist,
    button=resist_button,
)
def resist(play: Play, card: ActionRoll, revision: int) -> None:
    assert card.consequence
    roller = play.character(card.character)
    attribute = card.consequence.attribute
    card.resistance = play.roll(RollKind.RESISTANCE, attributes(play.rules, roller)[attribute])
    card.stage = Stage.PRICE
    revise(play, card)
    cost = price(card.resistance)
    if card.resistance.outcome is Outcome.CRITICAL:
        text = f"{roller.name} rolls {title(attribute)} to resist. It is a critical, so it is free."
        if roller.stress and not roller.last_card:
            roller.stress -= 1
            text = f"{text} 1 stress clears."
        play.tell(text, card.resistance, actor=roller)
        _pay(play, card, 0)
        return
    play.tell(
        f"{roller.name} rolls {title(attribute)} to resist. The price is {cost} stress.",
        card.resistance,
        actor=roller,
    )
    if binds(play.rules):
        _pay(play, card, stress.as_much_as_can_be(play.table, roller, cost))


def may_pay(table: Table, card: ActionRoll) -> None:
    assert card.resistance
    stress.require_affordable(table, table.characters[card.character], price(card.resistance))


def pay_button(table: Table, card: ActionRoll) -> Button:
    assert card.consequence and card.resistance
    cost = price(card.resistance)
    label = f"Mark {cost} stress and resist" if cost else "Resist for free"
    warnings = (
        stress.warning(table, table.characters[card.character], cost, paying_for=card),
        harm_warning(table, card, card.consequence.reduced_harm),
    )
    return Button(label, " ".join(filter(None, warnings)))


@command("resistance.pay", by=By.ITS_PLAYER, at=(Stage.PRICE,), check=may_pay, button=pay_button)
def pay(play: Play, card: ActionRoll, revision: int) -> None:
    assert card.resistance
    _pay(play, card, price(card.resistance))


def _pay(play: Play, card: ActionRoll, cost: int) -> None:
    assert card.consequence
    roller = play.character(card.character)
    avoided = is_avoided_by_resisting(play.table, card.consequence)
    sentence = RESISTED[avoided].format(name=roller.name, cost=cost)
    play.tell(quoting(sentence, card.consequence.reduced), actor=roller, moment=Moment.CONSEQUENCE)
    stress.mark(play, roller, cost, paying_for=card)
    land(play, card, resisted=True)
