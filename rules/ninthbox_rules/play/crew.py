"""The crew's level and funds."""

from msgspec.structs import replace

from ..commands import By, command
from ..draft import Play
from ..limits import Amount, Level


@command("crew.set", by=By.GM)
def set_crew(play: Play, level: Level | None = None, funds: Amount | None = None) -> None:
    if level is not None:
        play.table.crew = replace(play.table.crew, level=level)
        play.tell(f"The crew is level {level}.")
    if funds is not None:
        play.table.crew = replace(play.table.crew, funds=funds)
        play.tell(f"The crew's funds stand at {funds}.")
