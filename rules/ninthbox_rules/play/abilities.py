"""Special abilities: written on the sheet, used alone or as part of an action roll."""

from .. import limits
from ..commands import Button, By, command
from ..draft import Play, without
from ..limits import Amount, Name, Text
from ..refusal import only_if, require, require_unchanged
from ..state import Ability, ActionRoll, Character, Stage, Table
from . import stress
from .action import mention
from .cards import firm_up, revise
from .harm import require_able
from .trauma import require_in_action


@command("ability.write", by=By.ITS_PLAYER, offered=False)
def write(
    play: Play,
    character: Character,
    name: Name,
    text: Text = "",
    cost: Amount = 0,
    adds_die: bool = False,
    ability: Ability | None = None,
    was: Text | None = None,
) -> None:
    """Add an ability, or rewrite the one named."""
    dearest = play.rules.stress.dearest_ability
    require(cost <= dearest, f"An ability costs from 0 to {dearest} stress.", "invalid")
    if ability:
        _require_not_in_use(play.table, ability)
        require_unchanged(ability.text, text, was)
        written = Ability(ability.id, ability.order, name, text, cost, adds_die)
    else:
        limits.require_room(character.abilities, limits.ABILITIES, "abilities")
        written = Ability(play.new_id(), play.next_serial(), name, text, cost, adds_die)
    character.abilities = {**character.abilities, written.id: written}
    play.mention(f"{character.name} has the ability {name}.", character)


@command("ability.remove", by=By.ITS_PLAYER, offered=False)
def remove(play: Play, character: Character, ability: Ability) -> None:
    _require_not_in_use(play.table, ability)
    character.abilities = without(character.abilities, ability.id)
    play.mention(f"{character.name} loses the ability {ability.name}.", character)


def _require_not_in_use(table: Table, ability: Ability) -> None:
    for card in table.cards.values():
        if isinstance(card, ActionRoll) and card.stage is Stage.TERMS:
            require(ability.id not in card.abilities, f"{ability.name} is part of an open roll.")


def may_use(table: Table, character: Character, ability: Ability) -> None:
    require_in_action(character)
    require_able(table, character)
    if ability.cost:
        stress.require_time_for_action(table, character)
        stress.require_affordable(table, character, ability.cost)


def use_button(table: Table, character: Character, ability: Ability) -> Button:
    label = f"Mark {ability.cost} stress and use it" if ability.cost else "Use it"
    return Button(label, stress.warning(table, character, ability.cost))


@command("ability.use", by=By.ITS_PLAYER, check=may_use, button=use_button)
def use(play: Play, character: Character, ability: Ability) -> None:
    if ability.cost:
        text = f"{character.name} uses {ability.name} and marks {ability.cost} stress."
    else:
        text = f"{character.name} uses {ability.name}."
    play.tell(text, actor=character)
    stress.mark(play, character, ability.cost)


def may_apply(table: Table, card: ActionRoll, ability: Ability) -> None:
    only_if(ability.id not in card.abilities, f"{ability.name} is already part of this roll.")
    stress.require_affordable(table, table.characters[card.character], ability.cost)


def apply_button(table: Table, card: ActionRoll, ability: Ability) -> Button:
    label = f"{ability.name} · {ability.cost} stress" if ability.cost else ability.name
    return Button(label, stress.warning(table, table.characters[card.character], ability.cost))


@command("ability.apply", by=By.ITS_PLAYER, at=(Stage.TERMS,), check=may_apply, button=apply_button)
def apply(play: Play, card: ActionRoll, ability: Ability) -> None:
    card.abilities += (ability.id,)
    mention(play, card, "{name} adds {ability} to the roll.", ability=ability.name)
    if ability.cost:
        firm_up(play, card)
    else:
        revise(play, card)


def is_applied(table: Table, card: ActionRoll, ability: Ability) -> None:
    only_if(ability.id in card.abilities, f"{ability.name} is not part of this roll.")


@command("ability.drop", by=By.ITS_PLAYER, at=(Stage.TERMS,), check=is_applied)
def drop(play: Play, card: ActionRoll, ability: Ability) -> None:
    card.abilities = tuple(each for each in card.abilities if each != ability.id)
    mention(play, card, "{name} takes {ability} off the roll.", ability=ability.name)
    revise(play, card)
