"""Making a character and filling in the sheet. One offer, `character.edit`, covers all edits."""

from typing import Literal

from .. import limits
from ..commands import By, command
from ..draft import Play, without
from ..limits import Amount, Name, Text
from ..refusal import require
from ..state import Character, Item, Table
from .cards import drop_out_of_cards
from .stats import pick

Field = Literal["name", "pronouns", "playbook", "look", "beliefs", "drives", "background", "notes"]
SHORT_FIELDS = ("name", "pronouns", "playbook")


def has_room(table: Table) -> None:
    limits.require_room(table.characters, limits.CHARACTERS, "characters")


@command("character.create", by=By.ANY_SEAT, check=has_room)
def create(play: Play, name: Name) -> None:
    character = Character(
        id=play.new_id(),
        order=play.next_serial(),
        seat=play.seat.id,
        name=name,
        actions=dict.fromkeys(play.rules.actions, 0),
    )
    play.add(character)
    play.tell(f"{name} joins the crew.", actor=character)


def require_unchanged(present: str, text: str, was: str | None) -> None:
    """Stop a later writer from wiping out words that they have not seen."""
    require(
        was is None or present in (was, text),
        "Someone else changed this while you were writing.",
        "stale",
    )


@command("character.edit", by=By.ITS_PLAYER)
def edit(
    play: Play, character: Character, field: Field, text: Text, was: Text | None = None
) -> None:
    require(
        field not in SHORT_FIELDS or len(text) <= limits.NAME_LENGTH,
        f"That is too long: the limit is {limits.NAME_LENGTH} characters.",
        "invalid",
    )
    require(field != "name" or text.strip(), "A character needs a name.", "invalid")
    require_unchanged(getattr(character, field), text, was)
    setattr(character, field, text)


@command("character.rate", by=By.ITS_PLAYER, offered=False)
def rate(play: Play, character: Character, action: Name, rating: Amount) -> None:
    highest = play.rules.ratings.highest
    require(rating <= highest, f"An action is rated from 0 to {highest}.", "invalid")
    character.actions = {**character.actions, pick(action, character.actions): rating}


@command("gear.add", by=By.ITS_PLAYER, offered=False)
def add_gear(play: Play, character: Character, name: Name) -> None:
    limits.require_room(character.gear, limits.GEAR, "gear")
    item = Item(play.new_id(), play.next_serial(), name)
    character.gear = {**character.gear, item.id: item}


@command("gear.remove", by=By.ITS_PLAYER, offered=False)
def remove_gear(play: Play, character: Character, item: Item) -> None:
    character.gear = without(character.gear, item.id)


@command("character.remove", by=By.GM)
def remove(play: Play, character: Character) -> None:
    play.tell(f"{character.name} leaves the crew.", actor=character)
    character.last_card = None
    drop_out_of_cards(play, character)
    play.remove(character)
