"""Spending xp: a dot or an ability for a character, and a level for the crew."""

from .. import limits
from ..commands import Button, By, command
from ..draft import Play
from ..limits import Amount, Name, Text
from ..play import abilities
from ..play.stats import pick, title
from ..play.trauma import require_in_play
from ..refusal import only_if, require
from ..state import Character, Crew, Table
from ..story import Moment


def may_advance(table: Table, character: Character) -> None:
    require_in_play(character)
    price = table.ruleset.xp.advance
    only_if(
        character.xp >= price, f"That takes {price} xp, and {character.name} has {character.xp}."
    )


def _spend(play: Play, character: Character, sentence: str, **words: object) -> None:
    price = play.rules.xp.advance
    character.xp -= price
    text = sentence.format(name=character.name, price=price, **words)
    play.tell(text, actor=character, moment=Moment.XP)


@command("advance.action", by=By.ITS_PLAYER, check=may_advance)
def add_dot(play: Play, character: Character, action: Name) -> None:
    action = pick(action, character.actions)
    rating = character.actions[action] + 1
    require(rating <= play.rules.ratings.highest, f"{title(action)} is as high as it goes.")
    character.actions = {**character.actions, action: rating}
    sentence = "{name} spends {price} xp, and raises {action} to {rating}."
    _spend(play, character, sentence, action=title(action), rating=rating)


@command("advance.ability", by=By.ITS_PLAYER, check=may_advance)
def add_ability(
    play: Play,
    character: Character,
    name: Name,
    text: Text = "",
    cost: Amount = 0,
    adds_die: bool = False,
) -> None:
    _spend(play, character, "{name} spends {price} xp, and learns {ability}.", ability=name)
    abilities.write(play, character, name, text, cost, adds_die)


def crew_may_advance(table: Table) -> None:
    crew, prices = table.crew, table.ruleset.xp
    require(crew.level < limits.LEVEL, "The crew is at the highest level.")
    require(
        crew.xp >= prices.crew_advance and crew.funds >= prices.crew_advance_funds,
        f"A level takes {prices.crew_advance} crew xp and {prices.crew_advance_funds} funds.",
    )


def crew_button(table: Table) -> Button:
    prices = table.ruleset.xp
    return Button(
        f"Spend {prices.crew_advance} xp and {prices.crew_advance_funds} funds on a level"
    )


@command("advance.crew", by=By.ANY_SEAT, check=crew_may_advance, button=crew_button)
def add_level(play: Play) -> None:
    crew, prices = play.table.crew, play.rules.xp
    play.table.crew = Crew(
        crew.level + 1, crew.funds - prices.crew_advance_funds, crew.xp - prices.crew_advance
    )
    play.tell(f"The crew rises to level {crew.level + 1}.", moment=Moment.XP)
