"""The fortune roll: anyone, at any time, for anything."""

from typing import Annotated

from msgspec import Meta

from ..authority import require_holder, say_who_stood_in
from ..commands import By, command
from ..dice import RollKind
from ..draft import Play
from ..limits import Dice, Label, Name
from ..refusal import require
from ..state import Character, Faction, Seat
from ..story import EVERYONE, GMS, quoting
from . import stress
from .stats import LUCK, crew_stats, dice_for, pick, pick_stat, stat_name, title
from .trauma import require_in_action

Advantage = Annotated[int, Meta(ge=-4, le=4)]


@command("roll.fortune", by=By.ANY_SEAT)
def roll_fortune(
    play: Play,
    dice: Dice | None = None,
    character: Character | None = None,
    stat: Name | None = None,
    faction: Faction | None = None,
    about: Label = "",
    secret: bool = False,
    push: bool = False,
    advantage: Advantage = 0,
) -> None:
    """A secret roll is seen only by the GM and whoever made it."""
    named = sum(each is not None for each in (dice, stat, faction))
    require(named <= 1, "Roll a number of dice, a stat or a faction's level: only one.", "invalid")
    if character:
        require_holder(play.table, play.seat, character.seat)
        require_in_action(character)
    if push or advantage:
        require(play.rules.rolls.fortune != "plain", "In this game nothing adds to a fortune roll.")
        require(dice is None, "For plain dice, roll as many as you mean.", "invalid")
    if push:
        require(character and not secret, "Only a character can push, and only in the open.")
    actor = character or play.seat
    to = (EVERYONE,) if not secret else (GMS,) if play.by_gm else (GMS, play.seat.id)
    if dice is not None:
        roll_plain_dice(play, actor, dice, about, to)
    else:
        pool, source = _pool(play, character, stat, faction)
        require(not push or pool + advantage >= 0, "A push would still leave no dice.")
        text = quoting(f"{actor.name} makes a fortune roll on {source}.", about)
        cost = play.rules.stress.push
        text = f"{text} {actor.name} pushes, and marks {cost} stress." if push else text
        play.tell(text, play.roll(RollKind.FORTUNE, pool + push + advantage), actor=actor, to=to)
        if character and push:
            stress.require_affordable(play.table, character, cost)
            stress.mark(play, character, cost)
    if character:
        say_who_stood_in(play, character)


def roll_plain_dice(
    play: Play, actor: Character | Seat, dice: int, about: str, to: tuple[str, ...]
) -> None:
    if dice == 1:
        text = f"{actor.name} makes a fortune roll with 1 die."
    else:
        text = f"{actor.name} makes a fortune roll with {dice} dice."
    play.tell(quoting(text, about), play.roll(RollKind.FORTUNE, dice), actor=actor, to=to)


def count_faces(play: Play) -> None:
    """Add a move's open dice to the table's tally. Undo leaves them there: they were rolled."""
    for line in play.lines:
        if line.roll and EVERYONE in line.to:
            counts = enumerate(play.table.tally, start=1)
            play.table.tally = tuple(count + line.roll.faces.count(face) for face, count in counts)


def _pool(
    play: Play, character: Character | None, stat: str | None, faction: Faction | None
) -> tuple[int, str]:
    if faction:
        return faction.level, f"the level of {faction.name}"
    if character:
        stat = pick_stat(play.table, character, stat)
        return dice_for(play.table, character, stat), stat_name(play.rules, stat)
    if stat:
        stat = pick(stat, crew_stats(play.table))
        return crew_stats(play.table)[stat], stat_name(play.rules, stat)
    return LUCK, title(None)
