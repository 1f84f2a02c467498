"""Load: chosen for each job, and then filled by declaring things as they are needed."""

from .. import limits
from ..commands import By, command
from ..draft import Play, without
from ..limits import Amount, Name
from ..refusal import require
from ..ruleset import Ruleset
from ..state import Character
from .stats import pick

MOST_BONUS = 9


def has_load(rules: Ruleset) -> bool:
    return bool(rules.load.levels)


def allowance(rules: Ruleset, character: Character, level: str) -> int:
    return rules.load.levels[level] + character.load_bonus


def within_reach(rules: Ruleset, character: Character) -> dict[str, int]:
    """The load of everything that the character could declare: their own gear, then anyone's."""
    gear = sorted(character.gear.values(), key=lambda item: item.order)
    own = {item.name: item.load for item in gear}
    return own | {name: load for name, load in rules.load.items.items() if name not in own}


def _require_fits(rules: Ruleset, character: Character) -> None:
    total = sum(character.carried.values())
    most = allowance(rules, character, character.load) if character.load else 0
    require(total <= most, f"That makes {total} load, and {character.name} can carry {most}.")


@command("load.choose", by=By.ITS_PLAYER, offered=False, needs=has_load)
def choose(play: Play, character: Character, level: Name) -> None:
    """The first choice for a job also refreshes armor."""
    if character.load is None:
        character.armor_used = ()
    character.load = pick(level, play.rules.load.levels)
    _require_fits(play.rules, character)
    play.tell(f"{character.name}'s load is {character.load}.", actor=character)


@command("load.bonus", by=By.ITS_PLAYER, offered=False, needs=has_load)
def set_bonus(play: Play, character: Character, bonus: Amount) -> None:
    require(bonus <= MOST_BONUS, f"An ability adds at most {MOST_BONUS} load.", "invalid")
    character.load_bonus = bonus
    _require_fits(play.rules, character)
    play.mention(f"{character.name} can carry {bonus} more load.", character)


@command("load.carry", by=By.ITS_PLAYER, offered=False, needs=has_load)
def carry(play: Play, character: Character, item: Name, carried: bool = True) -> None:
    if not carried:
        character.carried = without(character.carried, pick(item, character.carried))
        play.mention(f"{character.name} did not bring this after all: “{item}”", character)
        return
    require(character.load, f"{character.name} has to choose a load first.")
    things = within_reach(play.rules, character)
    item = pick(item, things)
    require(len(character.carried) < limits.GEAR, "Nobody can carry that many things.")
    character.carried = {**character.carried, item: things[item]}
    _require_fits(play.rules, character)
    play.tell(f"{character.name} has brought this: “{item}”", actor=character)
