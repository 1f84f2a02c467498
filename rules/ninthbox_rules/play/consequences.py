"""Consequences: the GM names one in words, harm or ticks, and it lands whole or reduced."""

from msgspec.structs import replace

from ..commands import Button, By, command
from ..draft import Play
from ..limits import Amount, Name, Text
from ..refusal import only_if, require
from ..ruleset import binds, has_tiers
from ..state import (
    ActionRoll,
    Character,
    Clock,
    Consequence,
    Stage,
    Table,
    Tense,
    Ticks,
    Visibility,
)
from ..story import GMS, Moment, Tone, quoting, shortened
from . import harm as harms
from .cards import open_card, require_card_room, revise
from .clocks import Segments, advance
from .effect import finish
from .stats import pick, title
from .tier import add_heat
from .trauma import require_in_action

NAMED = {
    "present": "{name} faces a consequence, which {attribute} can resist.",
    "past": "{name} faces a consequence in the past, which {attribute} can resist.",
}
TAKEN = {
    False: "{name} takes the whole consequence.",
    True: "{name} takes what the armor has left of the consequence.",
}
FACING = (Stage.RESISTANCE, Stage.PRICE)


@command("consequence.name", by=By.GM, at=(Stage.CONSEQUENCE, Stage.RESISTANCE))
def name_consequence(
    play: Play,
    card: ActionRoll,
    attribute: Name,
    words: Text = "",
    reduced: Text = "",
    tense: Tense = "present",
    harm: Amount = 0,
    clock: Clock | None = None,
    ticks: Segments = 1,
    heat: Segments = 0,
    less_effect: bool = False,
    avoidable: bool = False,
    more: bool = False,
) -> None:
    """Resisting takes one step off the harm, ticks and heat, until the GM says otherwise."""
    require(tense == "present" or card.flashback, "Only a flashback has consequences in the past.")
    require(not heat or has_tiers(play.rules), "This table's crew has no heat.")
    require(not less_effect or card.thrown, "This roll has no effect to reduce.")
    require(not more or binds(play.rules), "In this game a roll has one consequence.")
    harms.require_level(play.rules, harm, lowest=0)
    attribute = pick(attribute, play.rules.attributes)
    ticking = Ticks(clock.id, ticks, 0) if clock and ticks else None
    named = Consequence(
        attribute, words, reduced, tense, harm, 0, ticking, heat, 0, less_effect, avoidable, more
    )
    card.consequence = _with_remainder(named, card.consequence)
    card.stage = Stage.RESISTANCE
    revise(play, card)
    roller = play.table.characters[card.character]
    sentence = NAMED[tense].format(name=roller.name, attribute=title(attribute))
    tone = Tone.PAST if tense == "past" else Tone.PLAIN
    play.tell(quoting(sentence, words), actor=roller, tone=tone)


def _with_remainder(named: Consequence, before: Consequence | None = None) -> Consequence:
    """What the GM has already said is left stands, for each part that is still the same."""

    def left(whole: int) -> int:
        return 0 if named.avoidable else max(whole - 1, 0)

    harm, heat = left(named.harm), left(named.heat)
    ticks = named.ticks and replace(named.ticks, reduced=left(named.ticks.whole))
    if before and before.avoidable == named.avoidable:
        harm = before.reduced_harm if before.harm == named.harm else harm
        heat = before.reduced_heat if before.heat == named.heat else heat
        if ticks and before.ticks and replace(before.ticks, reduced=ticks.reduced) == ticks:
            ticks = before.ticks
    return replace(named, reduced_harm=harm, ticks=ticks, reduced_heat=heat)


def confront(play: Play, character: Character, named: Consequence) -> None:
    """Open a card for a consequence that no roll of the character's has brought."""
    card = open_card(
        play, ActionRoll, stage=Stage.RESISTANCE, character=character.id, action=None, goal=""
    )
    card.consequence = named


def lessened(named: Consequence) -> Consequence:
    """For armor: a step off the whole of it, and off what resisting would leave."""

    def less(amount: int) -> int:
        return max(amount - 1, 0)

    ticks = named.ticks
    return replace(
        named,
        harm=less(named.harm),
        reduced_harm=less(named.reduced_harm),
        ticks=ticks and replace(ticks, whole=less(ticks.whole), reduced=less(ticks.reduced)),
        heat=less(named.heat),
        reduced_heat=less(named.reduced_heat),
        less_effect=False,
        softened=True,
    )


def threaten(
    play: Play, character: Character, attribute: str, words: str, harm: int = 0, heat: int = 0
) -> None:
    confront(
        play,
        character,
        _with_remainder(Consequence(attribute, words, "", "present", harm, heat=heat)),
    )
    sentence = NAMED["present"].format(name=character.name, attribute=title(attribute))
    play.tell(quoting(sentence, words), actor=character)


def may_be_threatened(table: Table, character: Character) -> None:
    require_in_action(character)
    require_card_room(table)


@command("consequence.call", by=By.GM, check=may_be_threatened, needs=binds)
def call(
    play: Play, character: Character, attribute: Name, words: Text = "", harm: Amount = 0
) -> None:
    """A danger that strikes first, before the character can act."""
    harms.require_level(play.rules, harm, lowest=0)
    threaten(play, character, pick(attribute, play.rules.attributes), words, harm)


def may_protect(table: Table, card: ActionRoll, protector: Character) -> None:
    only_if(protector.id != card.character, "Nobody can protect themselves.")
    may_be_threatened(table, protector)


def protect_button(table: Table, card: ActionRoll, protector: Character) -> Button:
    return Button(f"Protect as {protector.name}")


@command(
    "consequence.protect",
    by=By.ITS_PLAYER,
    at=(Stage.RESISTANCE,),
    check=may_protect,
    button=protect_button,
    needs=binds,
)
def protect(play: Play, card: ActionRoll, character: Character) -> None:
    assert card.consequence
    sheltered = play.table.characters[card.character]
    play.tell(
        f"{character.name} steps in, and faces {sheltered.name}'s consequence.", actor=character
    )
    confront(play, character, replace(card.consequence, more=False, less_effect=False))
    card.effect_lost += card.consequence.less_effect
    _go_on(play, card)


@command("consequence.none", by=By.GM, at=(Stage.CONSEQUENCE,))
def waive(play: Play, card: ActionRoll) -> None:
    roller = play.table.characters[card.character]
    play.tell(f"{roller.name} faces no further consequence.", actor=roller)
    finish(play, card)


def open_ticks(table: Table, consequence: Consequence) -> Ticks | None:
    """A consequence's ticks, if they are on a clock whose progress everyone may see."""
    clock = table.clocks.get(consequence.ticks.clock) if consequence.ticks else None
    return consequence.ticks if clock and clock.visibility is Visibility.PUBLIC else None


def is_measured(table: Table, named: Consequence) -> bool:
    """Whether it is more than words. Ticks on a hidden clock do not count: that would show them."""
    ticks = open_ticks(table, named)
    return bool(named.harm or named.heat or named.less_effect or (ticks and ticks.whole))


def is_avoided_by_resisting(table: Table, named: Consequence) -> bool:
    """The GM may have called it avoidable, and then said that something is left."""
    ticks = open_ticks(table, named)
    left = named.reduced_harm or named.reduced_heat or (ticks and ticks.reduced)
    return named.avoidable and not left


@command("consequence.reduce", by=By.GM, at=FACING)
def edit_reduced(
    play: Play,
    card: ActionRoll,
    reduced: Text | None = None,
    harm: Amount | None = None,
    ticks: Segments | None = None,
    heat: Segments | None = None,
) -> None:
    """Say what is left of the consequence if it is resisted."""
    assert card.consequence
    named = card.consequence
    if ticks is not None:
        whole = named.ticks.whole if named.ticks else 0
        require(ticks <= whole, "Resisting cannot make a consequence worse.")
        named = replace(named, ticks=named.ticks and replace(named.ticks, reduced=ticks))
    if harm is not None:
        require(harm <= named.harm, "Resisting cannot make a consequence worse.")
        named = replace(named, reduced_harm=harm)
    if heat is not None:
        require(heat <= named.heat, "Resisting cannot make a consequence worse.")
        named = replace(named, reduced_heat=heat)
    card.consequence = named if reduced is None else replace(named, reduced=reduced)
    text = "The GM changes what is left if the consequence is resisted."
    if (reduced, harm, heat) == (None, None, None) and not open_ticks(play.table, named):
        play.tell(text, to=(GMS,))
    else:
        revise(play, card)
        play.mention(text)


def harm_warning(table: Table, card: ActionRoll, level: int) -> str | None:
    roller = table.characters[card.character]
    if not level:
        return None
    landed = harms.landing(table.ruleset, roller, level)
    if landed is None:
        return f"{roller.name} has no box left for this harm. It kills, if the GM confirms it."
    if landed > level:
        name = harms.row(table.ruleset, landed).name
        return f"{roller.name} has no lighter box left, so the harm will be {name}."
    return None


def take_button(table: Table, card: ActionRoll) -> Button:
    assert card.consequence
    return Button(warning=harm_warning(table, card, card.consequence.harm))


@command("consequence.take", by=By.ITS_PLAYER, at=FACING, button=take_button)
def take(play: Play, card: ActionRoll, revision: int) -> None:
    assert card.consequence
    roller = play.table.characters[card.character]
    sentence = TAKEN[card.consequence.softened].format(name=roller.name)
    play.tell(quoting(sentence, card.consequence.words), actor=roller, moment=Moment.CONSEQUENCE)
    land(play, card, resisted=False)


def land(play: Play, card: ActionRoll, resisted: bool) -> None:
    named = card.consequence
    assert named
    if level := named.reduced_harm if resisted else named.harm:
        words = (resisted and named.reduced.strip() and named.reduced) or named.words
        harms.suffer(play, play.character(card.character), level, shortened(words))
    if named.ticks and (clock := play.table.clocks.get(named.ticks.clock)):
        advance(play, play.edit(clock), named.ticks.reduced if resisted else named.ticks.whole)
    if heat := named.reduced_heat if resisted else named.heat:
        add_heat(play, heat)
    card.effect_lost += named.less_effect and not resisted
    _go_on(play, card)


def _go_on(play: Play, card: ActionRoll) -> None:
    assert card.consequence
    if card.consequence.more and card.id in play.table.cards:
        card.stage, card.consequence, card.resistance = Stage.CONSEQUENCE, None, None
        revise(play, card)
    else:
        finish(play, card)
