"""Spending xp: a dot or an ability for a character, and a level or new holdings for the crew."""

from msgspec.structs import replace

from .. import limits
from ..commands import Button, By, command
from ..draft import Play
from ..limits import Amount, Name, Text
from ..play import abilities, standing
from ..play.crew import ABILITY_BOXES
from ..play.stats import pick, title
from ..play.tracks import PLAYBOOK, mark_xp, track_of, tracks, xp_on
from ..play.trauma import require_in_play
from ..refusal import only_if, require
from ..ruleset import Ruleset, has_tiers
from ..state import Character, Table
from ..story import Moment

STASH_OVER_TIER = 2
# By whether it takes funds as well as xp.
CREW_PRICE = {
    False: "That takes {xp} crew xp.",
    True: "That takes {xp} crew xp and {amount} of the crew's {funds}.",
}
CREW_LEVEL = {
    False: "Spend {xp} xp on the next {level}",
    True: "Spend {xp} xp and {amount} of the crew's {funds} on the next {level}",
}
CREW_ADVANCE = {
    False: "Spend {xp} xp on an advance",
    True: "Spend {xp} xp and {amount} of the crew's {funds} on an advance",
}


def _is_full(rules: Ruleset, character: Character, track: str) -> bool:
    return xp_on(character, track) >= tracks(rules)[track]


def actions_to_raise(table: Table, character: Character) -> list[str]:
    rules, highest = table.ruleset, standing.highest_earned(table)
    if not (character.xp or character.attribute_xp):
        return []
    return [
        action
        for action in rules.actions
        if _is_full(rules, character, track_of(rules, action))
        and character.actions[action] < highest
    ]


def _spend(play: Play, character: Character, track: str, sentence: str, **words: object) -> None:
    price = tracks(play.rules)[track]
    require(_is_full(play.rules, character, track), f"That takes {price} xp in {title(track)}.")
    mark_xp(character, track, -price)
    text = sentence.format(name=character.name, price=price, **words)
    play.tell(text, actor=character, moment=Moment.XP)


def may_spend_playbook_xp(table: Table, character: Character) -> None:
    require_in_play(character)
    only_if(
        _is_full(table.ruleset, character, PLAYBOOK),
        f"That takes {table.ruleset.xp.advance} xp, and {character.name} has {character.xp}.",
    )


def may_add_dot(table: Table, character: Character) -> None:
    rules = table.ruleset
    if not rules.xp.attribute_track:
        may_spend_playbook_xp(table, character)
        return
    require_in_play(character)
    full = any(_is_full(rules, character, track) for track in rules.attributes)
    only_if(full, f"That takes {rules.xp.attribute_track} xp in one attribute.")


@command("advance.action", by=By.ITS_PLAYER, check=may_add_dot)
def add_dot(play: Play, character: Character, action: Name) -> None:
    action = pick(action, character.actions)
    rating = character.actions[action] + 1
    require(
        rating <= standing.highest_earned(play.table), f"{title(action)} is as high as it goes."
    )
    character.actions = {**character.actions, action: rating}
    sentence = "{name} spends {price} xp, and raises {action} to {rating}."
    _spend(
        play, character, track_of(play.rules, action), sentence, action=title(action), rating=rating
    )


@command("advance.ability", by=By.ITS_PLAYER, check=may_spend_playbook_xp)
def add_ability(
    play: Play,
    character: Character,
    name: Name,
    text: Text = "",
    cost: Amount = 0,
    adds_die: bool = False,
) -> None:
    _spend(
        play, character, PLAYBOOK, "{name} spends {price} xp, and learns {ability}.", ability=name
    )
    abilities.write(play, character, name, text, cost, adds_die)


def _with_crew_prices(rules: Ruleset, text: str) -> str:
    return text.format(
        xp=rules.xp.crew_advance,
        amount=rules.xp.crew_advance_funds,
        funds=rules.crew.funds_name,
        level=rules.crew.level_name,
    )


def crew_may_advance(table: Table) -> None:
    crew, prices = table.crew, table.ruleset.xp
    require(
        has_tiers(table.ruleset) or crew.level < limits.LEVEL, "The crew is at the highest level."
    )
    affordable = crew.xp >= prices.crew_advance and crew.funds >= prices.crew_advance_funds
    sentence = CREW_PRICE[bool(prices.crew_advance_funds)]
    require(affordable, _with_crew_prices(table.ruleset, sentence))


def crew_button(table: Table) -> Button:
    rules = table.ruleset
    labels = CREW_ADVANCE if has_tiers(rules) else CREW_LEVEL
    return Button(_with_crew_prices(rules, labels[bool(rules.xp.crew_advance_funds)]))


@command("advance.crew", by=By.ANY_SEAT, check=crew_may_advance, button=crew_button)
def advance_crew(play: Play) -> None:
    crew, prices = play.table.crew, play.rules.xp
    crew = replace(
        crew, funds=crew.funds - prices.crew_advance_funds, xp=crew.xp - prices.crew_advance
    )
    if not has_tiers(play.rules):
        play.table.crew = replace(crew, level=crew.level + 1)
        play.tell(
            f"The crew rises to {play.rules.crew.level_name} {crew.level + 1}.", moment=Moment.XP
        )
        return
    play.table.crew = replace(crew, boxes_due=min(crew.boxes_due + ABILITY_BOXES, limits.AMOUNT))
    share = standing.level(play.table) + STASH_OVER_TIER
    for character in play.table.characters.values():
        if character.status.in_play:
            play.edit(character).stash = min(character.stash + share, play.rules.crew.stash)
    play.tell(
        f"The crew earns an ability or two upgrade boxes, and everyone gets {share} stash.",
        moment=Moment.XP,
    )
