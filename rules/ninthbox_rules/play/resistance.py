"""Consequences, and the one chance to resist them: roll, see the price, then choose."""

from fractions import Fraction

from msgspec.structs import replace

from ..commands import Button, By, command
from ..dice import SIDES, Roll, RollKind, chance_of_at_least
from ..draft import Play
from ..limits import Name, Text
from ..refusal import require
from ..state import ActionRoll, Consequence, Stage, Table, Tense
from ..story import Tone
from . import stress
from .cards import close, revise
from .stats import attributes, pick, title

NAMED = {
    "present": "{name} faces a consequence, which {attribute} can resist.",
    "past": "{name} faces a consequence in the past, which {attribute} can resist.",
}


def price(roll: Roll) -> int:
    return SIDES - roll.result


def chance_affordable(dice: int, free_boxes: int) -> Fraction:
    return chance_of_at_least(SIDES - free_boxes, dice)


def _quoting(sentence: str, words: str) -> str:
    return f"{sentence} “{words}”" if words.strip() else sentence


@command("consequence.name", by=By.GM, at=(Stage.CONSEQUENCE, Stage.RESISTANCE))
def name_consequence(
    play: Play,
    card: ActionRoll,
    attribute: Name,
    words: Text = "",
    reduced: Text = "",
    tense: Tense = "present",
) -> None:
    require(tense == "present" or card.flashback, "Only a flashback has consequences in the past.")
    attribute = pick(attribute, play.rules.attributes)
    card.consequence = Consequence(attribute, words, reduced, tense)
    card.stage = Stage.RESISTANCE
    revise(play, card)
    roller = play.table.characters[card.character]
    sentence = NAMED[tense].format(name=roller.name, attribute=title(attribute))
    tone = Tone.PAST if tense == "past" else Tone.PLAIN
    play.tell(_quoting(sentence, words), actor=roller, tone=tone)


@command("consequence.none", by=By.GM, at=(Stage.CONSEQUENCE,))
def waive(play: Play, card: ActionRoll) -> None:
    roller = play.table.characters[card.character]
    play.tell(f"{roller.name} faces no further consequence.", actor=roller)
    close(play, card)


@command("consequence.reduce", by=By.GM, at=(Stage.RESISTANCE, Stage.PRICE))
def edit_reduced(play: Play, card: ActionRoll, reduced: Text) -> None:
    """Say what is left of the consequence if it is resisted."""
    assert card.consequence
    card.consequence = replace(card.consequence, reduced=reduced)
    revise(play, card)


@command("consequence.take", by=By.ITS_PLAYER, at=(Stage.RESISTANCE, Stage.PRICE))
def take(play: Play, card: ActionRoll, revision: int) -> None:
    assert card.consequence
    roller = play.table.characters[card.character]
    sentence = f"{roller.name} takes the whole consequence."
    play.tell(_quoting(sentence, card.consequence.words), actor=roller)
    close(play, card)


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
    assert card.resistance
    cost = price(card.resistance)
    label = f"Mark {cost} stress and resist" if cost else "Resist for free"
    return Button(label, stress.warning(table, table.characters[card.character], cost))


@command("resistance.pay", by=By.ITS_PLAYER, at=(Stage.PRICE,), check=may_pay, button=pay_button)
def pay(play: Play, card: ActionRoll, revision: int) -> None:
    assert card.consequence and card.resistance
    roller = play.character(card.character)
    cost = price(card.resistance)
    sentence = f"{roller.name} resists for {cost} stress, and the consequence is reduced."
    play.tell(_quoting(sentence, card.consequence.reduced), actor=roller)
    stress.mark(play, roller, cost, paying_for=card)
    close(play, card)
