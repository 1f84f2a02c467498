"""The flashback: a player says what they set up earlier, and the GM puts a price on it."""

from ..commands import Button, By, command
from ..dice import RollKind
from ..draft import Play
from ..limits import Amount, Label, Name, Prose, Text
from ..refusal import only_if, require
from ..ruleset import Ruleset, has_tiers
from ..state import (
    ActionRoll,
    Character,
    Distance,
    Flashback,
    Phase,
    RollCalled,
    Ruling,
    Stage,
    Table,
)
from ..story import Moment, Tone, quoting
from . import plan, stress
from .cards import close, open_card, require_card_room, revise
from .coin import Purse, pay
from .stats import dice_for, pick, pick_stat, stat_name
from .trauma import require_in_action

PITCHED = (Stage.ASKED, Stage.RULED, Stage.DECLINED)
PRICES = {
    "none": "{cost} stress and no roll",
    "fortune": "{cost} stress and a fortune roll",
    "action": "{cost} stress and an action roll",
}


DEAREST = 20


def dearest(rules: Ruleset) -> int:
    return DEAREST if rules.flashback.open_ended else len(rules.flashback.prices) - 1


def may_call(table: Table, character: Character) -> None:
    stress.require_on_the_job(table, character)
    require_card_room(table)


def price_in_words(rules: Ruleset, ruling: Ruling) -> str:
    if ruling.downtime:
        return f"1 {rules.crew.funds_name} or 1 rep, for a downtime activity"
    return PRICES[ruling.roll].format(cost=ruling.cost)


def _ask(play: Play, card: Flashback, when: str, setup: str, sentence: str) -> None:
    card.when, card.setup = when, setup
    card.stage, card.ruling, card.objection = Stage.ASKED, None, ""
    revise(play, card)
    caller = play.table.characters[card.character or ""]
    text = sentence.format(name=caller.name)
    play.tell(f"{text} {when}: “{setup}”", actor=caller, tone=Tone.PAST)


@command("flashback.call", by=By.ITS_PLAYER, check=may_call)
def call(
    play: Play, character: Character, when: Name, setup: Prose, distance: Distance | None = None
) -> None:
    card = open_card(play, Flashback, stage=Stage.ASKED, character=character.id, when="", setup="")
    card.distance = distance
    _ask(play, card, when, setup, "{name} calls a flashback.")


@command("flashback.reword", by=By.ITS_PLAYER, at=PITCHED)
def reword(
    play: Play, card: Flashback, when: Name, setup: Prose, distance: Distance | None = None
) -> None:
    card.distance = distance
    _ask(play, card, when, setup, "{name} rewords the flashback.")


def may_offer(table: Table) -> None:
    require(table.phase is Phase.JOB, "That can only happen on a job.")
    require_card_room(table)


@command("flashback.offer", by=By.GM, check=may_offer)
def offer(play: Play, setup: Prose, when: Label = "", character: Character | None = None) -> None:
    """Offer a flashback to one character, or with none to the whole crew."""
    if character:
        require_in_action(character)
        play.tell(f"The GM offers {character.name} a flashback: “{setup}”", tone=Tone.PAST)
    else:
        play.tell(f"The GM offers the crew a flashback: “{setup}”", tone=Tone.PAST)
    to = character.id if character else None
    open_card(play, Flashback, stage=Stage.OFFERED, character=to, when=when, setup=setup)


def may_take(table: Table, card: Flashback, character: Character) -> None:
    only_if(card.character in (None, character.id), "That flashback is on offer to someone else.")
    require_in_action(character)


@command("flashback.take", by=By.ITS_PLAYER, at=(Stage.OFFERED,), check=may_take)
def take(
    play: Play,
    card: Flashback,
    character: Character,
    when: Name | None = None,
    setup: Prose | None = None,
    distance: Distance | None = None,
) -> None:
    card.character, card.distance = character.id, distance
    when = when or card.when.strip() or "Earlier"
    _ask(play, card, when, setup or card.setup, "{name} takes up the flashback.")


@command("flashback.rule", by=By.GM, at=PITCHED)
def rule(
    play: Play,
    card: Flashback,
    cost: Amount,
    roll: RollCalled,
    stat: Name | None = None,
    revision: int | None = None,
    downtime: bool = False,
) -> None:
    """With no stat, a fortune roll is one die of luck and an action roll's action is left open."""
    most = dearest(play.rules)
    require(cost <= most, f"A flashback costs from 0 to {most} stress.", "invalid")
    if downtime:
        require(has_tiers(play.rules), "This table's rules have no downtime activities.")
        cost, roll = 0, "none"
    caller = play.table.characters[card.character or ""]
    if roll == "none":
        stat = None
    elif roll == "action" and stat:
        stat = pick(stat, caller.actions)
    else:
        stat = pick_stat(play.table, caller, stat)
    card.stage, card.ruling, card.objection = Stage.RULED, Ruling(cost, roll, stat, downtime), ""
    revise(play, card)
    price = price_in_words(play.rules, card.ruling)
    play.tell(f"The GM prices {caller.name}'s flashback at {price}.", tone=Tone.PAST)


@command("flashback.decline", by=By.GM, at=(Stage.ASKED, Stage.RULED))
def decline(play: Play, card: Flashback, reason: Text = "") -> None:
    card.stage, card.ruling, card.objection = Stage.DECLINED, None, reason
    revise(play, card)
    caller = play.table.characters[card.character or ""]
    play.tell(quoting(f"The GM turns down {caller.name}'s flashback.", reason), tone=Tone.PAST)


def is_taken(table: Table, card: Flashback) -> None:
    only_if(card.character, "That flashback is on offer to the whole crew.")


@command("flashback.withdraw", by=By.ITS_PLAYER, check=is_taken)
def withdraw(play: Play, card: Flashback) -> None:
    caller = play.table.characters[card.character or ""]
    play.tell(f"{caller.name} lets the flashback go, and pays nothing.", actor=caller)
    close(play, card)


def may_accept(table: Table, card: Flashback) -> None:
    assert card.character and card.ruling
    stress.require_affordable(table, table.characters[card.character], card.ruling.cost)


def accept_button(table: Table, card: Flashback) -> Button:
    assert card.character and card.ruling
    if card.ruling.downtime:
        return Button("Pay, and take the activity")
    cost = card.ruling.cost
    paid, free = {
        "none": (f"Mark {cost} stress and make it so", "Make it so, for free"),
        "fortune": (f"Mark {cost} stress and roll", "Roll, for free"),
        "action": (f"Mark {cost} stress and set up the roll", "Set up the roll, for free"),
    }[card.ruling.roll]
    warning = stress.warning(table, table.characters[card.character], cost)
    return Button(paid if cost else free, warning)


@command(
    "flashback.accept", by=By.ITS_PLAYER, at=(Stage.RULED,), check=may_accept, button=accept_button
)
def accept(play: Play, card: Flashback, revision: int, purse: Purse = "own") -> None:
    assert card.ruling
    ruling, caller = card.ruling, play.character(card.character)
    close(play, card)
    pin = plan.pin(play, card, ruling, caller)
    pin.paid = pay(play, caller, purse) if ruling.downtime else None
    price = pin.paid or f"{ruling.cost} stress"
    caller.granted += ruling.downtime
    text = f"{caller.name} flashes back for {price}. {card.when}: “{card.setup}”"
    fortune = action = None
    if ruling.roll == "fortune":
        fortune = play.roll(RollKind.FORTUNE, dice_for(play.table, caller, ruling.stat))
        pin.outcome = fortune.outcome
        text = f"{text} The fortune roll is on {stat_name(play.rules, ruling.stat)}."
    elif ruling.roll == "action":
        action = open_card(
            play,
            ActionRoll,
            stage=Stage.TERMS,
            character=caller.id,
            action=ruling.stat,
            action_called=ruling.stat is not None,
            goal=card.setup,
            flashback=pin.id,
        )
    play.tell(text, fortune, actor=caller, tone=Tone.PAST, moment=Moment.FLASHBACK)
    stress.mark(play, caller, ruling.cost, paying_for=action)
