"""How many activities a character gets, and what the ones after that cost."""

from ..draft import Play
from ..play import standing
from ..play.coin import Purse, pay
from ..play.trauma import require_in_action
from ..refusal import Refusal, require
from ..ruleset import has_tiers
from ..state import Character, Phase, Table


def is_time(table: Table) -> bool:
    return table.phase is Phase.DOWNTIME and bool(
        table.downtime and table.downtime.step == "activities"
    )


def activities_left(table: Table, character: Character) -> int:
    rules = table.ruleset.downtime
    free = rules.activities_at_war if standing.at_war(table) else rules.activities
    return character.granted + max(free - character.activities, 0) * is_time(table)


def may_take_activity(table: Table, character: Character) -> None:
    require_in_action(character)
    if not character.granted:
        require(table.phase is Phase.DOWNTIME, "That has to wait for downtime.")
        require(is_time(table), "The payoff, the heat and the entanglement come first.")


def use_activity(play: Play, character: Character, purse: Purse | None) -> None:
    """Call it after the activity's own first line."""
    if not has_tiers(play.rules):
        return
    if character.granted:
        character.granted -= 1
    elif activities_left(play.table, character):
        character.activities += 1
    elif purse is None:
        raise Refusal("refused", f"{character.name} has no free activity left. Pay for another.")
    else:
        price = pay(play, character, purse)
        play.tell(f"{character.name} pays {price} for the extra activity.", actor=character)
