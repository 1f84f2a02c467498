"""Factions and NPCs. Their level is what an action roll against them is measured by."""

from .. import limits
from ..commands import By, command
from ..draft import Play
from ..limits import Level, Name, Text
from ..refusal import require_unchanged
from ..state import Faction, FactionKind


@command("faction.add", by=By.GM)
def add(play: Play, name: Name, level: Level = 0, kind: FactionKind = "faction") -> None:
    """Its offer stands for all editing of factions."""
    limits.require_room(play.table.factions, limits.FACTIONS, "factions and NPCs")
    play.add(Faction(id=play.new_id(), order=play.next_serial(), name=name, kind=kind, level=level))
    play.tell(f"{name} enters the story, at level {level}.")


@command("faction.set", by=By.GM, offered=False)
def set_faction(
    play: Play, faction: Faction, name: Name | None = None, level: Level | None = None
) -> None:
    if name is not None and name != faction.name:
        play.tell(f"{faction.name} is now called {name}.")
        faction.name = name
    if level is not None and level != faction.level:
        faction.level = level
        play.tell(f"{faction.name} is now level {level}.")


@command("faction.describe", by=By.GM, offered=False, game_move=False)
def describe(play: Play, faction: Faction, text: Text, was: Text | None = None) -> None:
    require_unchanged(faction.notes, text, was)
    faction.notes = text


@command("faction.remove", by=By.GM, offered=False)
def remove(play: Play, faction: Faction) -> None:
    play.remove(faction)
    play.tell(f"{faction.name} leaves the story.")
