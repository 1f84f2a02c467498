"""Consequences: the GM names one in words, harm or ticks, and it lands whole or reduced."""

from msgspec.structs import replace

from .. import limits
from ..commands import Button, By, command
from ..draft import Play
from ..limits import Amount, Name, Text
from ..refusal import require
from ..state import ActionRoll, Clock, Consequence, Stage, Table, Tense, Ticks, Visibility
from ..story import GMS, Moment, Tone, quoting
from . import harm as harms
from .cards import close, revise
from .clocks import Segments, advance
from .stats import pick, title

NAMED = {
    "present": "{name} faces a consequence, which {attribute} can resist.",
    "past": "{name} faces a consequence in the past, which {attribute} can resist.",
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
) -> None:
    """Resisting takes one step off the harm and the ticks, until the GM says otherwise."""
    require(tense == "present" or card.flashback, "Only a flashback has consequences in the past.")
    harms.require_level(play.rules, harm, lowest=0)
    attribute = pick(attribute, play.rules.attributes)
    ticking, left = Ticks(clock.id, ticks, ticks - 1) if clock and ticks else None, max(harm - 1, 0)
    if before := card.consequence:
        left = before.reduced_harm if before.harm == harm else left
        if before.ticks and ticking == replace(before.ticks, reduced=ticks - 1):
            ticking = before.ticks
    card.consequence = Consequence(attribute, words, reduced, tense, harm, left, ticking)
    card.stage = Stage.RESISTANCE
    revise(play, card)
    roller = play.table.characters[card.character]
    sentence = NAMED[tense].format(name=roller.name, attribute=title(attribute))
    tone = Tone.PAST if tense == "past" else Tone.PLAIN
    play.tell(quoting(sentence, words), actor=roller, tone=tone)


@command("consequence.none", by=By.GM, at=(Stage.CONSEQUENCE,))
def waive(play: Play, card: ActionRoll) -> None:
    roller = play.table.characters[card.character]
    play.tell(f"{roller.name} faces no further consequence.", actor=roller)
    close(play, card)


def open_ticks(table: Table, consequence: Consequence) -> Ticks | None:
    """A consequence's ticks, if they are on a clock whose progress everyone may see."""
    clock = table.clocks.get(consequence.ticks.clock) if consequence.ticks else None
    return consequence.ticks if clock and clock.visibility is Visibility.PUBLIC else None


@command("consequence.reduce", by=By.GM, at=FACING)
def edit_reduced(
    play: Play,
    card: ActionRoll,
    reduced: Text | None = None,
    harm: Amount | None = None,
    ticks: Segments | None = None,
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
    card.consequence = named if reduced is None else replace(named, reduced=reduced)
    text = "The GM changes what is left if the consequence is resisted."
    if reduced is None and harm is None and not open_ticks(play.table, named):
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
    sentence = quoting(f"{roller.name} takes the whole consequence.", card.consequence.words)
    play.tell(sentence, actor=roller, moment=Moment.CONSEQUENCE)
    land(play, card, resisted=False)


def land(play: Play, card: ActionRoll, resisted: bool) -> None:
    named = card.consequence
    assert named
    if level := named.reduced_harm if resisted else named.harm:
        words = (resisted and named.reduced) or named.words
        # Longer words are a description and not the name of an injury. The story has them whole.
        label = words if len(words) <= limits.NAME_LENGTH else ""
        harms.suffer(play, play.character(card.character), level, label)
    if named.ticks and (clock := play.table.clocks.get(named.ticks.clock)):
        advance(play, play.edit(clock), named.ticks.reduced if resisted else named.ticks.whole)
    close(play, card)
