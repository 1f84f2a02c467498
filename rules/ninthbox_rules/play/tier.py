"""A crew with a tier: its rep and hold, and its heat and wanted level."""

from msgspec.structs import replace

from .. import limits
from ..commands import Button, By, command
from ..draft import Play
from ..refusal import require
from ..ruleset import has_tiers
from ..state import Table
from ..story import Moment, Tone
from . import standing
from .coin import add_funds, require_funds
from .standing import holdings

CHEAPER_TIER = 2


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
        require_funds(table, tier_price(table))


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
