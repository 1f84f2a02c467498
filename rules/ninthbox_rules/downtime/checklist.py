"""Downtime in order: the payoff, the heat, an entanglement, and then activities."""

from collections.abc import Callable, Iterator
from typing import get_args

from msgspec.structs import replace

from ..commands import By, command
from ..draft import Play
from ..limits import Amount, Level, Name, Names
from ..play import standing, stress
from ..play.cohorts import mend
from ..play.coin import add_funds
from ..play.load import has_load
from ..play.stats import pick
from ..play.tier import add_heat, add_rep
from ..refusal import only_if
from ..ruleset import has_tiers, has_vices
from ..state import Character, Downtime, Phase, Status, Step, Table
from ..story import Moment, Tone

STEPS: tuple[Step, ...] = get_args(Step)
HEAT_OF_WAR = 1
# By the step that downtime has reached.
UNSETTLED = {
    "payoff": "The last job's payoff and heat are not settled, and nor is any entanglement.",
    "heat": "The last job's heat is not settled, and nor is any entanglement.",
    "entanglement": "The crew's entanglement is not settled.",
    "activities": "An entanglement is not settled.",
}


def begin_downtime(play: Play, after_a_job: bool) -> None:
    if play.table.downtime:
        return
    # The last box is the special one. The others wait for the next load, in a game that has load.
    waiting = play.rules.harm.armor[:-1] if has_load(play.rules) else ()
    for character in play.table.characters.values():
        armor = tuple(box for box in character.armor_used if box in waiting)
        rested = replace(
            character, load=None, carried={}, armor_used=armor, activities=0, trained=()
        )
        if rested != character:
            play.add(rested)
    if has_tiers(play.rules) or has_vices(play.rules):
        reckoning = after_a_job and has_tiers(play.rules)
        play.table.downtime = Downtime("payoff", owed=1) if reckoning else Downtime("activities")
    if has_tiers(play.rules):
        for cohort in play.table.cohorts.values():
            mend(play, cohort)


def is_entangled(downtime: Downtime) -> bool:
    return bool(downtime.owed or downtime.entanglements)


def _unsettled(downtime: Downtime) -> str | None:
    done = downtime.step == "activities" and not is_entangled(downtime)
    return None if done else UNSETTLED[downtime.step]


def _price_of_neglect(table: Table, character: Character) -> int:
    neglected = has_vices(table.ruleset) and not character.sated
    if not neglected or character.status is not Status.ACTIVE:
        return 0
    return stress.as_much_as_can_be(table, character, len(character.traumas))


def ending_warnings(table: Table) -> Iterator[str]:
    """What to know before the next job ends this downtime."""
    if table.downtime is None:
        return
    if unsettled := _unsettled(table.downtime):
        yield f"{unsettled} A new job drops all that is left."
    for each in sorted(table.characters.values(), key=lambda each: each.order):
        cost = _price_of_neglect(table, each)
        if cost and each.stress + cost >= standing.stress_boxes(table):
            yield f"{each.name} has gone without their vice, and would take a trauma."


def end_downtime(play: Play) -> None:
    """Whoever has not indulged their vice marks stress for each trauma."""
    if play.table.downtime is None:
        return
    if unsettled := _unsettled(play.table.downtime):
        play.tell(f"{unsettled} The GM passes over all that is left.", moment=Moment.DOWNTIME)
    play.table.downtime = None
    for each in sorted(play.table.characters.values(), key=lambda each: each.order):
        cost = _price_of_neglect(play.table, each)
        if each.sated:
            play.edit(each).sated = False
        if cost:
            after = min(each.stress + cost, standing.stress_boxes(play.table))
            marked = {each.id: (each.stress, after)} if after != each.stress else {}
            text = f"{each.name} has gone without their vice, and marks {cost} stress."
            play.tell(text, actor=each, tone=Tone.STRESS, stress=marked)
            stress.mark(play, play.edit(each), cost)


def at_step(*steps: Step) -> Callable[[Table], None]:
    def check(table: Table) -> None:
        there = table.phase is Phase.DOWNTIME and table.downtime and table.downtime.step in steps
        only_if(there, "Downtime is not at that step.")

    return check


def next_step(play: Play) -> None:
    downtime = play.table.downtime
    assert downtime
    step = STEPS[STEPS.index(downtime.step) + 1]
    if step == "entanglement" and not play.rules.downtime.columns:
        step = "activities"
    play.table.downtime = replace(downtime, step=step) if step != "activities" else Downtime(step)


def without_one_entanglement(downtime: Downtime) -> Downtime:
    """Less the one that has been rolled, or else the next that is owed."""
    return Downtime("activities", downtime.owed - (not downtime.entanglements))


def may_skip(table: Table) -> None:
    entangled = table.downtime and is_entangled(table.downtime)
    at_step(*(STEPS if entangled else STEPS[:-1]))(table)


@command("downtime.skip", by=By.GM, check=may_skip, needs=has_tiers)
def skip(play: Play) -> None:
    downtime = play.table.downtime
    assert downtime
    if downtime.step in ("payoff", "heat"):
        play.tell(f"The GM passes over the {downtime.step}.")
        next_step(play)
    else:
        play.tell("The GM passes over the entanglement.")
        play.table.downtime = without_one_entanglement(downtime)


def rep_for(table: Table, target_level: int) -> int:
    return max(table.ruleset.downtime.rep + target_level - standing.level(table), 0)


def tithe(table: Table) -> int:
    return standing.level(table) + 1


@command("downtime.payoff", by=By.GM, check=at_step("payoff"), needs=has_tiers)
def payoff(
    play: Play,
    coin: Amount,
    target_level: Level = 0,
    unheard_of: bool = False,
    tithed: bool = False,
    rep: Amount | None = None,
) -> None:
    """`rep` overrules the arithmetic."""
    if rep is None:
        rep = 0 if unheard_of else rep_for(play.table, target_level)
    owed, word = tithe(play.table) * tithed, play.rules.crew.funds_name
    add_funds(play, coin - owed)
    add_rep(play, rep)
    play.tell(f"The job pays {coin} {word} and {rep} rep.", moment=Moment.DOWNTIME)
    if owed:
        play.tell(f"The crew pays a tithe of {owed} {word}.", moment=Moment.DOWNTIME)
    next_step(play)


@command("downtime.heat", by=By.GM, check=at_step("heat"), needs=has_tiers)
def take_heat(
    play: Play, exposure: Name | None = None, factors: Names = (), heat: Amount | None = None
) -> None:
    """`heat` overrules the arithmetic."""
    rules = play.rules.downtime
    if heat is None:
        heat = rules.exposures[pick(exposure, rules.exposures)] if exposure else 0
        heat += sum(
            rules.heat_factors[each]
            for each in {pick(each, rules.heat_factors) for each in factors}
        )
        heat += HEAT_OF_WAR * standing.at_war(play.table)
    play.tell(f"The job brings {heat} heat.", moment=Moment.DOWNTIME)
    add_heat(play, heat)
    next_step(play)
