"""Armor: marking a box lightens a consequence with no roll."""

from ..commands import Button, By, command
from ..draft import Play
from ..limits import Name
from ..refusal import only_if, require
from ..ruleset import Ruleset
from ..state import ActionRoll, Character, Consequence, Stage, Table
from .cards import revise
from .consequences import is_measured, land, lessened
from .harm import landing
from .stats import pick


def has_armor(rules: Ruleset) -> bool:
    return bool(rules.harm.armor)


def has_box_left(table: Table, card: ActionRoll) -> None:
    wearer = table.characters[card.character]
    only_if({*table.ruleset.harm.armor} - {*wearer.armor_used}, f"{wearer.name} has no armor left.")


def use_button(table: Table, card: ActionRoll) -> Button:
    assert card.consequence
    wearer, harm = table.characters[card.character], card.consequence.harm
    rules = table.ruleset
    if harm > 1 and landing(rules, wearer, harm - 1) == landing(rules, wearer, harm):
        return Button(warning=f"{wearer.name}'s lighter row is full, so one box eases no harm.")
    return Button()


def _is_stopped(table: Table, before: Consequence, left: Consequence) -> bool:
    """Words that come with harm are its name. Others, written or said, can still be resisted."""
    in_words = not is_measured(table, before) or (before.words.strip() and not before.harm)
    return not (in_words or is_measured(table, left))


@command(
    "armor.use",
    by=By.ITS_PLAYER,
    at=(Stage.RESISTANCE,),
    check=has_box_left,
    button=use_button,
    needs=has_armor,
)
def use(play: Play, card: ActionRoll, revision: int, box: Name) -> None:
    assert card.consequence
    wearer, box = play.character(card.character), pick(box, play.rules.harm.armor)
    require(box not in wearer.armor_used, "That box is already marked.")
    wearer.armor_used += (box,)
    before, card.consequence = card.consequence, lessened(card.consequence)
    play.tell(f"{wearer.name} marks {box} armor, and the consequence is reduced.", actor=wearer)
    revise(play, card)
    if _is_stopped(play.table, before, card.consequence):
        land(play, card, resisted=False)


@command("armor.set", by=By.ITS_PLAYER, offered=False, needs=has_armor)
def set_box(play: Play, character: Character, box: Name, used: bool) -> None:
    box = pick(box, play.rules.harm.armor)
    others = tuple(each for each in character.armor_used if each != box)
    character.armor_used = (*others, box) if used else others
    text = "{name}'s {box} armor is marked." if used else "{name}'s {box} armor is cleared."
    play.mention(text.format(name=character.name, box=box), character)
