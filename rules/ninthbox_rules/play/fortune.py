"""The fortune roll: anyone, at any time, for anything. Nothing can be spent on it."""

from ..commands import By, command
from ..dice import RollKind
from ..draft import Play
from ..engine import require_player_of, say_who_stood_in
from ..limits import Dice, Label, Name
from ..refusal import require
from ..state import Character
from .stats import LUCK, crew_stats, dice_for, pick, pick_stat, title
from .trauma import require_in_action


@command("roll.fortune", by=By.ANY_SEAT)
def roll_fortune(
    play: Play,
    dice: Dice | None = None,
    character: Character | None = None,
    stat: Name | None = None,
    about: Label = "",
) -> None:
    require(dice is None or stat is None, "Roll a number of dice or a stat, not both.", "invalid")
    if character:
        require_player_of(play.seat, character)
        require_in_action(character)
        stat = pick_stat(play.table, character, stat)
        pool = dice_for(play.table, character, stat)
    elif stat:
        stat = pick(stat, crew_stats(play.table))
        pool = crew_stats(play.table)[stat]
    else:
        pool = LUCK

    actor = character or play.seat
    if dice is None:
        text = f"{actor.name} makes a fortune roll on {title(stat)}."
    else:
        pool = dice
        text = f"{actor.name} makes a fortune roll with {dice} {'die' if dice == 1 else 'dice'}."
    if about.strip():
        text = f"{text} “{about}”"
    play.tell(text, play.roll(RollKind.FORTUNE, pool), actor=actor)
    if character:
        say_who_stood_in(play, character)
