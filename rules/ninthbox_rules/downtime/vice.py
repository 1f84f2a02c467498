"""Vice: indulging clears the stress that the die shows. A die that shows more overindulges."""

from fractions import Fraction
from typing import Literal

from msgspec.structs import replace

from ..commands import By, command
from ..dice import RollKind, chance_of_at_least
from ..draft import Play
from ..limits import Label
from ..play.cards import close, leave_play, open_card, require_card_room
from ..play.coin import Purse
from ..play.stats import attributes
from ..play.tier import add_heat
from ..refusal import require
from ..ruleset import Ruleset, has_tiers, has_vices
from ..state import Character, Overindulgence, Stage, Status, Table
from ..story import Moment, Tone, quoting
from .allowance import may_take_activity, use_activity
from .entanglements import has_entanglements

Excess = Literal["entanglement", "heat", "vanish", "purveyor"]
BRAGGING_HEAT = 2
LOST_IN_VICE = "lost in vice"
EXCESSES: dict[Excess, str] = {
    "entanglement": "{name} draws trouble, and the crew faces another entanglement.",
    "heat": f"{{name}} talks too much, which brings {BRAGGING_HEAT} heat.",
    "vanish": "{name} vanishes for weeks, and will come back healed.",
    "purveyor": "{name} is cut off, and needs a new purveyor.",
}


def vice_dice(rules: Ruleset, character: Character) -> int:
    return min(attributes(rules, character).values())


def chance_of_excess(character: Character, dice: int) -> Fraction:
    return chance_of_at_least(character.stress + 1, dice)


def excesses(table: Table) -> list[Excess]:
    possible = {
        "entanglement": has_entanglements(table.ruleset) and table.downtime,
        "heat": has_tiers(table.ruleset),
    }
    return [each for each in EXCESSES if possible.get(each, True)]


def may_indulge(table: Table, character: Character) -> None:
    may_take_activity(table, character)
    require_card_room(table)


@command("vice.indulge", by=By.ITS_PLAYER, check=may_indulge, needs=has_vices)
def indulge(
    play: Play,
    character: Character,
    about: Label = "",
    helped: bool = False,
    purse: Purse | None = None,
) -> None:
    roll = play.roll(RollKind.NUMBER, vice_dice(play.rules, character) + helped)
    marked = character.stress
    character.stress, character.sated = max(marked - roll.result, 0), True
    sentence = f"{character.name} indulges, and clears {marked - character.stress} stress."
    play.tell(quoting(sentence, about), roll, actor=character, moment=Moment.DOWNTIME)
    use_activity(play, character, purse)
    if roll.result > marked:
        open_card(play, Overindulgence, stage=Stage.OFFERED, character=character.id)
        text = f"{character.name} overindulges."
        play.tell(text, actor=character, tone=Tone.STRESS, moment=Moment.DOWNTIME)


@command("vice.overindulge", by=By.ITS_PLAYER, needs=has_vices)
def overindulge(play: Play, card: Overindulgence, excess: Excess) -> None:
    require(excess in excesses(play.table), "That cannot happen at this table just now.")
    character, downtime = play.character(card.character), play.table.downtime
    close(play, card)
    play.tell(EXCESSES[excess].format(name=character.name), actor=character, moment=Moment.DOWNTIME)
    if excess == "entanglement" and downtime:
        play.table.downtime = replace(downtime, owed=downtime.owed + 1)
    elif excess == "heat":
        add_heat(play, BRAGGING_HEAT)
    elif excess == "vanish":
        character.harm, character.healing = {}, 0
        leave_play(play, character, Status.OUT)
        character.way_out = LOST_IN_VICE
