"""Trouble from relaxing. It is story only, and the GM's secret until told."""

from ..commands import By, command
from ..draft import Play
from ..limits import Text
from ..state import Character, Trouble
from ..story import Tone


def brew_trouble(play: Play, character: Character, activity: str) -> None:
    play.add(
        Trouble(id=play.new_id(), order=play.next_serial(), who=character.name, activity=activity)
    )


@command("trouble.hold", by=By.GM)
def hold(play: Play, trouble: Trouble, text: Text | None = None) -> None:
    if text is not None:
        trouble.text = text
    trouble.held = True


@command("trouble.reveal", by=By.GM)
def reveal(play: Play, trouble: Trouble, text: Text | None = None) -> None:
    words = trouble.text if text is None else text
    sentence = f"Trouble catches up with {trouble.who}."
    play.tell(f"{sentence} “{words}”" if words.strip() else sentence, tone=Tone.STRESS)
    play.remove(trouble)


@command("trouble.drop", by=By.GM)
def drop(play: Play, trouble: Trouble) -> None:
    play.remove(trouble)
