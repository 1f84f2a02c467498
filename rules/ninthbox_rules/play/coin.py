"""Coin: in a character's hand, in their stash, and with the crew."""

from typing import Literal

from msgspec.structs import replace

from .. import limits
from ..commands import By, command
from ..draft import Play
from ..limits import Amount
from ..refusal import require
from ..ruleset import Ruleset, has_tiers
from ..state import Character, Table

Purse = Literal["own", "crew", "rep"]
STASH_FOR_A_COIN = 2
LIFESTYLES = 4
RETIREMENTS = ("destitute", "meagre", "modest", "fine")
MOVED = {
    "take": "{name} takes {amount} {coin} from the crew.",
    "give": "{name} gives {amount} {coin} to the crew.",
    "stash": "{name} stashes {amount} {coin}.",
    "withdraw": "{name} draws {amount} {coin} out of their stash.",
    "earn": "{name} gets {amount} {coin}.",
    "spend": "{name} spends {amount} {coin}.",
}


def lifestyle(rules: Ruleset, character: Character) -> int:
    return character.stash * LIFESTYLES // rules.crew.stash


def retirement(rules: Ruleset, character: Character) -> str:
    quarters = character.stash * LIFESTYLES / rules.crew.stash
    return RETIREMENTS[(quarters > 1) + (quarters > 2) + (quarters >= LIFESTYLES)]


def require_funds(table: Table, price: int) -> None:
    funds, coin = table.crew.funds, table.ruleset.crew.funds_name
    require(funds >= price, f"That takes {price} {coin}, and the crew has {funds}.")


def add_funds(play: Play, amount: int) -> None:
    require_funds(play.table, -amount)
    crew = play.table.crew
    play.table.crew = replace(crew, funds=min(crew.funds + amount, limits.AMOUNT))


def pay(play: Play, character: Character, purse: Purse, amount: int = 1) -> str:
    """Take the payment, and say what it was."""
    coin = play.rules.crew.funds_name
    if purse == "own":
        require(
            character.coin >= amount,
            f"That takes {amount} {coin}, and {character.name} has {character.coin}.",
        )
        character.coin -= amount
        return f"{amount} {coin}"
    if purse == "crew":
        add_funds(play, -amount)
        return f"{amount} of the crew's {coin}"
    require(play.table.crew.rep >= amount, "The crew has no rep to spend.")
    play.table.crew = replace(play.table.crew, rep=play.table.crew.rep - amount)
    return f"{amount} rep"


@command("coin.move", by=By.ITS_PLAYER, offered=False, needs=has_tiers)
def move(
    play: Play,
    character: Character,
    way: Literal["take", "give", "stash", "withdraw", "earn", "spend"],
    amount: Amount = 1,
) -> None:
    rules, name = play.rules.crew, character.name
    if way in ("give", "stash", "spend"):
        pay(play, character, "own", amount)
    else:
        character.coin += amount
        require(
            character.coin <= rules.purse, f"{name} can hold only {rules.purse} {rules.funds_name}."
        )
    if way in ("take", "give"):
        add_funds(play, amount if way == "give" else -amount)
    if way in ("stash", "withdraw"):
        character.stash += amount if way == "stash" else -STASH_FOR_A_COIN * amount
        require(character.stash <= rules.stash, f"{name}'s stash is full.")
        require(
            character.stash >= 0, f"It takes {STASH_FOR_A_COIN} stash to draw 1 {rules.funds_name}."
        )
    play.tell(MOVED[way].format(name=name, amount=amount, coin=rules.funds_name), actor=character)
