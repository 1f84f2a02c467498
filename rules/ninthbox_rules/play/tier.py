"""A crew with a tier: its rep and hold, its heat and wanted level, and prison."""

from msgspec.structs import replace

from .. import limits
from ..commands import Button, By, command
from ..dice import Outcome, RollKind
from ..draft import Play
from ..limits import Label
from ..refusal import require
from ..ruleset import has_tiers
from ..state import Character, Faction, Feature, Status, Table
from ..story import Moment, Tone
from . import standing
from .cards import leave_play
from .coin import add_funds
from .factions import shift_status
from .standing import holdings, trauma_limit
from .trauma import require_in_play, traumas_earned

CHEAPER_TIER = 2
PRISON_REP = 3
IN_PRISON = "in prison"


def add_heat(play: Play, amount: int) -> None:
    crew, rules = play.table.crew, play.rules.crew
    rises, heat = divmod(max(crew.heat + amount, 0), rules.heat)
    play.table.crew = replace(crew, heat=heat, wanted=min(crew.wanted + rises, rules.most_wanted))
    if rises:
        text = (
            f"The heat boils over. The wanted level is {play.table.crew.wanted}, with {heat} heat."
        )
        play.tell(text, tone=Tone.STRESS, moment=Moment.DOWNTIME)
    else:
        play.tell(f"The crew's heat stands at {heat}.")


def add_rep(play: Play, amount: int) -> None:
    """A full track gains no more."""
    crew = play.table.crew
    most = max(standing.rep_needed(play.table), crew.rep)
    play.table.crew = replace(crew, rep=min(max(crew.rep + amount, 0), most))


def tier_price(table: Table) -> int:
    discount = CHEAPER_TIER * bool(holdings(table, "cheaper tier"))
    return max(table.ruleset.crew.tier_price * (table.crew.level + 1) - discount, 0)


def may_develop(table: Table) -> None:
    crew, needed = table.crew, standing.rep_needed(table)
    require(crew.rep >= needed, f"That takes {needed} rep, and the crew has {crew.rep}.")
    if not crew.weak_hold:
        require(crew.level < limits.LEVEL, "The crew is as high as it goes.")
        price, coin = tier_price(table), table.ruleset.crew.funds_name
        require(crew.funds >= price, f"That takes {price} {coin}, and the crew has {crew.funds}.")


def develop_button(table: Table) -> Button:
    words = table.ruleset.crew
    if table.crew.weak_hold:
        return Button("Spend the rep on a strong hold")
    price = f"{tier_price(table)} {words.funds_name}"
    return Button(f"Spend the rep and {price} on {words.level_name} {table.crew.level + 1}")


@command("crew.develop", by=By.ANY_SEAT, check=may_develop, button=develop_button, needs=has_tiers)
def develop(play: Play) -> None:
    if play.table.crew.weak_hold:
        play.table.crew = replace(play.table.crew, rep=0, weak_hold=False)
        play.tell("The crew's hold is now strong.", moment=Moment.DOWNTIME)
        return
    add_funds(play, -tier_price(play.table))
    level = play.table.crew.level + 1
    play.table.crew = replace(play.table.crew, rep=0, weak_hold=True, level=level)
    play.tell(
        f"The crew rises to {play.rules.crew.level_name} {level}, with a weak hold.",
        moment=Moment.DOWNTIME,
    )


@command("crew.weaken", by=By.GM, needs=has_tiers)
def lose_hold(play: Play) -> None:
    crew = play.table.crew
    if crew.weak_hold and not crew.level:
        play.tell("The crew has no hold left to lose. Its lair is under threat.", tone=Tone.STRESS)
        return
    level, weak = standing.with_less_hold(crew.level, crew.weak_hold)
    play.table.crew = replace(crew, level=level, weak_hold=weak)
    play.tell(
        f"The crew slips to {play.rules.crew.level_name} {level}, with a weak hold.",
        tone=Tone.STRESS,
        moment=Moment.DOWNTIME,
    )


@command("crew.incarcerate", by=By.GM, needs=has_tiers)
def incarcerate(
    play: Play, character: Character | None = None, who: Label = "", helped: Faction | None = None
) -> None:
    """Someone takes the fall. Only a character rolls for their time inside."""
    crew, sentences = play.table.crew, play.rules.downtime.sentences
    name = character.name if character else who.strip() or "Someone"
    step = max(crew.wanted - bool(holdings(play.table, "shorter sentence")), 0)
    term = sentences[min(step, len(sentences) - 1)] if sentences else ""
    play.table.crew = replace(crew, wanted=max(crew.wanted - 1, 0), heat=0)
    wanted = f"The heat clears, and the wanted level is {play.table.crew.wanted}."
    text = " ".join(filter(None, (f"{name} goes to prison.", term, wanted)))
    play.tell(text, actor=character, moment=Moment.DOWNTIME)
    if character:
        require_in_play(character)
        require(character.last_card is None, f"{name} has one last roll to settle first.")
        leave_play(play, character, Status.OUT)
        character.way_out = IN_PRISON
        _do_time(play, character, helped)


def _do_time(play: Play, character: Character, helped: Faction | None) -> None:
    dice = standing.level(play.table) + bool(holdings(play.table, "prison die"))
    roll, name = play.roll(RollKind.FORTUNE, dice), character.name
    scarred = roll.outcome is Outcome.BAD and not holdings(play.table, "safe prison")
    if scarred and traumas_earned(character) < trauma_limit(play.table):
        character.traumas_owed += 1
        play.tell(f"{name} has a terrible time inside, and takes a trauma.", roll, actor=character)
    elif roll.outcome in (Outcome.BAD, Outcome.MIXED):
        play.tell(f"{name} keeps their head down inside.", roll, actor=character)
    else:
        play.tell(f"{name} does well inside, and wins a prison claim.", roll, actor=character)
        if len(play.table.base) < limits.FEATURES:
            play.add(
                Feature(
                    id=play.new_id(), order=play.next_serial(), name="Prison claim", kind="claim"
                )
            )
        if helped:
            shift_status(play, helped, 1)
        if roll.outcome is Outcome.CRITICAL:
            add_rep(play, PRISON_REP)
            play.tell(f"Word gets out, and the crew's rep stands at {play.table.crew.rep}.")
