"""Making a character and filling in the sheet. One offer, `character.edit`, covers all edits."""

from .. import limits
from ..commands import By, command
from ..draft import Play, without
from ..limits import Amount, Name, Text
from ..names import clean_name
from ..refusal import require, require_unchanged
from ..ruleset import Few
from ..state import Character, Item, Seat, Status, Table
from .cards import leave_play
from .standing import highest_earned
from .stats import pick, title

SHORT_FIELDS = ("name", "pronouns", "playbook")
FIELDS = (*SHORT_FIELDS, "look", "beliefs", "drives", "background", "notes")


def has_room(table: Table) -> None:
    limits.require_room(table.characters, limits.CHARACTERS, "characters")


@command("character.create", by=By.ANY_SEAT, check=has_room)
def create(play: Play, name: Name) -> None:
    new_character(play, name)


def new_character(play: Play, name: str) -> Character:
    character = Character(
        id=play.new_id(),
        order=play.next_serial(),
        seat=play.seat.id,
        name=name,
        actions=dict.fromkeys(play.rules.actions, 0),
    )
    play.add(character)
    play.tell(f"{name} joins the crew.", actor=character)
    return character


@command("character.edit", by=By.EITHER, game_move=False)
def edit(
    play: Play, character: Character, field: Name, text: Text, was: Text | None = None
) -> None:
    field = pick(field, (*FIELDS, *play.rules.sheet.fields))
    text = clean_name(text) if field in SHORT_FIELDS else text
    require(
        field not in SHORT_FIELDS or len(text) <= limits.NAME_LENGTH,
        f"That is too long: the limit is {limits.NAME_LENGTH} characters.",
        "invalid",
    )
    require(field != "name" or text.strip(), "A character needs a name.", "invalid")
    written = getattr(character, field) if field in FIELDS else character.details.get(field, "")
    require_unchanged(written, text, was)
    rewording = None if character.seat == play.seat.id else (play.table.session, field)
    if rewording and rewording != character.reworded:
        play.tell(f"The GM edits {character.name}'s {field}.", actor=character)
    character.reworded = rewording
    if field in FIELDS:
        setattr(character, field, text)
    else:
        character.details = {**character.details, field: text}


def dots_left(table: Table, character: Character) -> int:
    """How many of a new character's dots are still to be placed."""
    return max(table.ruleset.ratings.starting_dots - sum(character.actions.values()), 0)


@command("character.rate", by=By.ITS_PLAYER, offered=False)
def rate(
    play: Play, character: Character, action: Name, rating: Amount, guided: bool = False
) -> None:
    """`guided` holds the rating to what a new character may have."""
    ratings, action = play.rules.ratings, pick(action, character.actions)
    highest, added = ratings.highest, rating - character.actions[action]
    require(rating <= highest, f"An action is rated from 0 to {highest}.", "invalid")
    if guided and added > 0:
        most = ratings.starting_highest
        require(rating <= most, f"A new character's actions are rated at most {most}.")
        require(
            added <= dots_left(play.table, character),
            f"A new character has {ratings.starting_dots} dots. Take one off another action first.",
        )
    require(
        play.by_gm or added <= 0 or rating <= highest_earned(play.table),
        "That dot takes the crew's Mastery upgrade, or the GM.",
    )
    in_play = play.table.job or play.table.jobs_done
    say = play.tell if in_play and not guided else play.mention
    character.actions = {**character.actions, action: rating}
    say(f"{character.name}'s {title(action)} is now {rating}.", actor=character)


@command("gear.add", by=By.ITS_PLAYER, offered=False)
def add_gear(play: Play, character: Character, name: Name, load: Few = 0) -> None:
    limits.require_room(character.gear, limits.GEAR, "gear")
    item = Item(play.new_id(), play.next_serial(), name, load)
    character.gear = {**character.gear, item.id: item}
    play.mention(f"{character.name} has new gear: “{name}”", character)


@command("gear.remove", by=By.ITS_PLAYER, offered=False)
def remove_gear(play: Play, character: Character, item: Item) -> None:
    character.gear = without(character.gear, item.id)
    play.mention(f"{character.name} parts with some gear: “{item.name}”", character)


@command("character.hand", by=By.EITHER, offered=False)
def hand_over(play: Play, character: Character, seat: Seat) -> None:
    character.seat = seat.id
    play.tell(f"{character.name} is now played by {seat.name}.", actor=character)


@command("character.remove", by=By.GM)
def remove(play: Play, character: Character) -> None:
    play.tell(f"{character.name} leaves the crew.", actor=character)
    leave_play(play, character, Status.OUT)
    play.remove(character)
