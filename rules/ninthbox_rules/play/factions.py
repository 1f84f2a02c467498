"""Factions and NPCs. Their level is what an action roll against them is measured by."""

from typing import Annotated

from msgspec import Meta

from .. import limits
from ..commands import By, command
from ..draft import Play
from ..limits import Level, Name, Text
from ..refusal import require, require_unchanged
from ..ruleset import has_tiers
from ..state import Faction, FactionKind
from ..story import Moment
from .standing import WAR

Standing = Annotated[int, Meta(ge=WAR, le=-WAR)]
STATUSES = ("at war", "hostile", "interfering", "neutral", "helpful", "friendly", "allied")


@command("faction.add", by=By.GM)
def add(play: Play, name: Name, level: Level = 0, kind: FactionKind = "faction") -> None:
    """Its offer stands for all editing of factions."""
    limits.require_room(play.table.factions, limits.FACTIONS, "factions and NPCs")
    play.add(Faction(id=play.new_id(), order=play.next_serial(), name=name, kind=kind, level=level))
    play.tell(f"{name} enters the story, at {play.rules.crew.level_name} {level}.")


@command("faction.set", by=By.GM, offered=False)
def set_faction(
    play: Play,
    faction: Faction,
    name: Name | None = None,
    level: Level | None = None,
    status: Standing | None = None,
) -> None:
    if name is not None and name != faction.name:
        play.tell(f"{faction.name} is now called {name}.")
        faction.name = name
    if level is not None and level != faction.level:
        faction.level = level
        play.tell(f"{faction.name} is now {play.rules.crew.level_name} {level}.")
    if status is not None:
        require(has_tiers(play.rules), "This table's crew has no status with anyone.")
        shift_status(play, faction, status - faction.status)


def shift_status(play: Play, faction: Faction, by: int) -> None:
    status = min(max(faction.status + by, WAR), -WAR)
    if status != faction.status:
        faction.status = status
        text = f"The crew's status with {faction.name} is now {STATUSES[status - WAR]}."
        play.tell(text, moment=Moment.DOWNTIME)


@command("faction.describe", by=By.GM, offered=False, game_move=False)
def describe(play: Play, faction: Faction, text: Text, was: Text | None = None) -> None:
    require_unchanged(faction.notes, text, was)
    faction.notes = text


@command("faction.remove", by=By.GM, offered=False)
def remove(play: Play, faction: Faction) -> None:
    play.remove(faction)
    play.tell(f"{faction.name} leaves the story.")
