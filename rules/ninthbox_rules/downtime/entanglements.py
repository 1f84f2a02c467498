"""Entanglements: heat picks the column, the wanted level rolls, and the crew finds a way out."""

from msgspec.structs import replace

from ..commands import By, command
from ..dice import Outcome, RollKind
from ..draft import Play
from ..limits import Amount, Dice, Name
from ..play import harm, standing
from ..play.coin import add_funds
from ..play.consequences import may_be_threatened, threaten
from ..play.factions import shift_status
from ..play.stats import pick
from ..play.tier import add_heat, add_rep, lose_hold
from ..refusal import Refusal, only_if, require
from ..ruleset import Ruleset, Way, has_tiers
from ..state import Character, Downtime, Faction, Phase, Table
from ..story import Moment, Tone
from .checklist import is_entangled, without_one_entanglement

USUAL_DICE = 2


def has_entanglements(rules: Ruleset) -> bool:
    return has_tiers(rules) and bool(rules.downtime.columns)


def _downtime(table: Table) -> Downtime:
    under_way = table.phase is Phase.DOWNTIME and table.downtime
    only_if(
        under_way and under_way.step in ("entanglement", "activities"), "It is not time for that."
    )
    assert table.downtime
    return table.downtime


def is_owed(table: Table) -> None:
    downtime = _downtime(table)
    only_if(
        downtime.owed and not downtime.entanglements, "No entanglement is waiting to be rolled."
    )


@command("entanglement.roll", by=By.GM, check=is_owed, needs=has_entanglements)
def roll_entanglement(play: Play) -> None:
    crew, downtime, columns = play.table.crew, _downtime(play.table), play.rules.downtime.columns
    column = max(
        (each for each in columns if each.from_heat <= crew.heat), key=lambda each: each.from_heat
    )
    roll = play.roll(RollKind.NUMBER, crew.wanted)
    names = {Outcome.BAD: column.bad, Outcome.MIXED: column.mixed}.get(roll.outcome, column.good)
    play.table.downtime = replace(downtime, owed=downtime.owed - 1, entanglements=names)
    play.tell(f"The crew is entangled: {' or '.join(names)}.", roll, tone=Tone.STRESS)


def is_due(table: Table) -> None:
    only_if(is_entangled(_downtime(table)), "No entanglement is waiting.")


@command("entanglement.pick", by=By.GM, check=is_due, needs=has_entanglements)
def pick_entanglement(play: Play, entanglement: Name) -> None:
    """The GM overrules the dice, before they are thrown or after."""
    name, downtime = pick(entanglement, play.rules.downtime.entanglements), _downtime(play.table)
    owed = without_one_entanglement(downtime).owed
    play.table.downtime = replace(downtime, owed=owed, entanglements=(name,))
    play.tell(f"The GM picks the crew's entanglement: {name}.", tone=Tone.STRESS)


def is_rolled(table: Table) -> None:
    only_if(_downtime(table).entanglements, "No entanglement has been rolled.")


def scaled(table: Table, way: Way, amount: int, their_level: int) -> int:
    if not amount:
        return 0
    return {
        "none": amount,
        "plus wanted": amount + table.crew.wanted,
        "plus tier": amount + standing.level(table),
        "times their tier": amount * their_level,
    }[way.scale]


def cost_in_words(rules: Ruleset, coin: int, rep: int) -> str:
    amounts = ((coin, rules.crew.funds_name), (rep, "rep"))
    return " and ".join(f"{amount} {name}" for amount, name in amounts if amount)


@command("entanglement.settle", by=By.GM, check=is_rolled, needs=has_entanglements)
def settle(
    play: Play,
    entanglement: Name,
    way: Amount,
    faction: Faction | None = None,
    character: Character | None = None,
    dice: Dice = USUAL_DICE,
) -> None:
    """`way` counts from 0. The GM may pick any entanglement in place of those rolled."""
    listed = play.rules.downtime.entanglements
    entanglement = pick(entanglement, listed)
    require(way < len(listed[entanglement]), f"{entanglement} has no such way out.", "invalid")
    chosen = listed[entanglement][way]
    if faction is None and (chosen.status or chosen.scale == "times their tier"):
        raise Refusal("refused", "Say which faction this is about.")
    level = faction.level if faction else 0
    coin, rep = (scaled(play.table, chosen, each, level) for each in (chosen.coin, chosen.rep))
    add_funds(play, -coin)
    add_rep(play, -rep)
    sentences = [f"{entanglement}: {chosen.text}"]
    if faction:
        sentences.append(f"It concerns {faction.name}.")
    if cost := cost_in_words(play.rules, coin, rep):
        sentences.append(f"It costs {cost}.")
    play.tell(" ".join(sentences), moment=Moment.DOWNTIME)
    if faction:
        shift_status(play, faction, chosen.status)
    _take_the_rest(play, chosen, character, dice)
    play.table.downtime = without_one_entanglement(_downtime(play.table))


def _take_the_rest(play: Play, way: Way, character: Character | None, dice: int) -> None:
    if way.resistible or way.harm:
        if character is None:
            raise Refusal("refused", "Say which character this falls on.")
        may_be_threatened(play.table, character)
    if character and way.resistible:
        attributes = list(play.rules.attributes)
        if way.harm:
            threaten(play, character, attributes[len(attributes) // 2], "", harm=way.harm)
        if way.heat:
            threaten(play, character, attributes[-1], "", heat=way.heat)
    else:
        if character and way.harm:
            harm.suffer(play, character, way.harm, "")
        if way.heat:
            add_heat(play, way.heat)
    if way.heat_by_result:
        roll = play.roll(RollKind.FORTUNE, dice)
        heat = (*way.heat_by_result, 0, 0, 0)[roll.outcome.rank]
        play.tell(f"The questioning brings {heat} heat.", roll, moment=Moment.DOWNTIME)
        add_heat(play, heat)
    if way.also == "clear heat":
        add_heat(play, -play.table.crew.heat)
    elif way.also == "lose hold":
        lose_hold(play)
