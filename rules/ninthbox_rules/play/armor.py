"""Armor: marking a box lightens a consequence with no roll."""

from ..commands import By, command
from ..draft import Play
from ..limits import Name
from ..refusal import only_if, require
from ..ruleset import Ruleset
from ..state import ActionRoll, Character, Stage, Table
from .cards import revise
from .consequences import land, lessened, open_ticks
from .stats import pick


def has_armor(rules: Ruleset) -> bool:
    return bool(rules.harm.armor)


def has_box_left(table: Table, card: ActionRoll) -> None:
    wearer = table.characters[card.character]
    only_if({*table.ruleset.harm.armor} - {*wearer.armor_used}, f"{wearer.name} has no armor left.")


@command("armor.use", by=By.ITS_PLAYER, at=(Stage.RESISTANCE,), check=has_box_left, needs=has_armor)
def use(play: Play, card: ActionRoll, revision: int, box: Name) -> None:
    assert card.consequence
    wearer, box = play.character(card.character), pick(box, play.rules.harm.armor)
    require(box not in wearer.armor_used, "That box is already marked.")
    wearer.armor_used += (box,)
    left = card.consequence = lessened(card.consequence)
    play.tell(f"{wearer.name} marks {box} armor, and the consequence is reduced.", actor=wearer)
    revise(play, card)
    # Ticks on a hidden clock must not be what keeps the card open.
    ticks = open_ticks(play.table, left)
    if not (left.harm or left.heat or (ticks and ticks.whole)):
        land(play, card, resisted=False)


@command("armor.set", by=By.ITS_PLAYER, offered=False, needs=has_armor)
def set_box(play: Play, character: Character, box: Name, used: bool) -> None:
    box = pick(box, play.rules.harm.armor)
    others = tuple(each for each in character.armor_used if each != box)
    character.armor_used = (*others, box) if used else others
    text = "{name}'s {box} armor is marked." if used else "{name}'s {box} armor is cleared."
    play.mention(text.format(name=character.name, box=box), character)
