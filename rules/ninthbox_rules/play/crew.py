"""The crew: its level, funds and xp, and its base."""

from msgspec.structs import replace

from .. import limits
from ..commands import By, command
from ..draft import Play
from ..limits import Amount, Level, Name
from ..state import Feature


@command("crew.set", by=By.GM)
def set_crew(
    play: Play, level: Level | None = None, funds: Amount | None = None, xp: Amount | None = None
) -> None:
    if level is not None:
        play.table.crew = replace(play.table.crew, level=level)
        play.tell(f"The crew is level {level}.")
    if funds is not None:
        play.table.crew = replace(play.table.crew, funds=funds)
        play.tell(f"The crew's funds stand at {funds}.")
    if xp is not None:
        play.table.crew = replace(play.table.crew, xp=xp)
        play.tell(f"The crew has {xp} xp.")


@command("base.add", by=By.ANY_SEAT)
def add_feature(play: Play, name: Name) -> None:
    """Its offer stands for all editing of the base."""
    limits.require_room(play.table.base, limits.FEATURES, "features of the base")
    play.add(Feature(id=play.new_id(), order=play.next_serial(), name=name))
    play.tell(f"The base gains a feature: “{name}”")


@command("base.damage", by=By.ANY_SEAT, offered=False)
def damage(play: Play, feature: Feature, damaged: bool = True) -> None:
    feature.damaged = damaged
    sentence = "Part of the base is damaged:" if damaged else "Part of the base is repaired:"
    play.tell(f"{sentence} “{feature.name}”")


@command("base.remove", by=By.ANY_SEAT, offered=False)
def remove_feature(play: Play, feature: Feature) -> None:
    play.remove(feature)
    play.tell(f"The base loses a feature: “{feature.name}”")
