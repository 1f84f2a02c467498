"""Trauma, and being out of action."""

from ..commands import Button, By, command
from ..draft import Play
from ..limits import Name
from ..refusal import only_if, require
from ..state import Character, Status, Table
from ..story import Moment, Tone
from .standing import trauma_limit
from .stats import pick


def traumas_earned(character: Character) -> int:
    return len(character.traumas) + character.traumas_owed


def require_in_play(character: Character) -> None:
    only_if(character.status is not Status.RETIRED, f"{character.name} has retired.")
    only_if(character.status is not Status.DEAD, f"{character.name} is dead.")


def require_in_action(character: Character) -> None:
    require_in_play(character)
    require(character.status is Status.ACTIVE, f"{character.name} is out of action.")
    require(character.last_card is None, f"{character.name} has only one last roll to settle.")


def go_out(play: Play, character: Character) -> None:
    character.last_card = None
    character.status = Status.OUT
    if play.rules.trauma.after == "stress resets":
        reset = {character.id: (character.stress, 0)} if character.stress else {}
        character.stress, character.sated = 0, True
        text = f"{character.name} is out of action, and will come back with no stress."
        play.tell(text, actor=character, tone=Tone.STRESS, stress=reset)
    else:
        play.tell(f"{character.name} is out of action.", actor=character, tone=Tone.STRESS)
    _retire_if_done(play, character)


def come_back(play: Play) -> None:
    """Return everyone who is out, unless they still owe the trauma that retires them."""
    if play.rules.trauma.after == "stress resets":
        return
    for character in play.table.characters.values():
        if character.status is Status.OUT and traumas_earned(character) < trauma_limit(play.table):
            bring_back(play, play.edit(character))


def may_return(table: Table, character: Character) -> None:
    is_out(table, character)
    only_if(
        traumas_earned(character) < trauma_limit(table), f"{character.name} owes a last trauma."
    )


def return_button(table: Table, character: Character) -> Button:
    return Button(f"Bring {character.name} back")


@command(
    "character.return",
    by=By.GM,
    check=may_return,
    button=return_button,
    needs=lambda rules: rules.trauma.after == "stress resets",
)
def bring_back(play: Play, character: Character) -> None:
    character.status, character.way_out = Status.ACTIVE, None
    play.tell(f"{character.name} is back with the crew.", actor=character)


def _retire_if_done(play: Play, character: Character) -> None:
    if len(character.traumas) >= trauma_limit(play.table) and character.last_card is None:
        character.status = Status.RETIRED
        character.way_out = None
        character.fatal_harm = None
        text = f"{character.name} retires for good."
        play.tell(text, actor=character, tone=Tone.STRESS, moment=Moment.TRAUMA)


def owes_trauma(table: Table, character: Character) -> None:
    only_if(character.traumas_owed, f"{character.name} owes no trauma.")


def trauma_button(table: Table, character: Character) -> Button:
    if len(character.traumas) + 1 < trauma_limit(table):
        return Button()
    return Button(warning=f"This is {character.name}'s last trauma. They retire for good.")


@command("trauma.choose", by=By.ITS_PLAYER, check=owes_trauma, button=trauma_button)
def choose(play: Play, character: Character, trauma: Name) -> None:
    trauma = pick(trauma, play.rules.trauma.names)
    require(trauma not in character.traumas, f"{character.name} is already {trauma}.")
    character.traumas += (trauma,)
    character.traumas_owed -= 1
    text = f"{character.name} is now {trauma}."
    play.tell(text, actor=character, tone=Tone.STRESS, moment=Moment.TRAUMA)
    _retire_if_done(play, character)


def is_out(table: Table, character: Character) -> None:
    only_if(character.status is Status.OUT, f"{character.name} is not out of action.")


@command("character.out", by=By.ANY_SEAT, check=is_out, needs=lambda rules: rules.trauma.ways_out)
def note_way_out(play: Play, character: Character, how: Name) -> None:
    character.way_out = pick(how, play.rules.trauma.ways_out)
    play.tell(f"{character.name} is out of action: {character.way_out}.", actor=character)
