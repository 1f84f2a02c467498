"""Trouble from relaxing. It is story only, and the GM's secret until told."""

from .. import limits
from ..commands import By, command
from ..draft import Play
from ..limits import Text
from ..refusal import require_unchanged
from ..state import Character, Trouble
from ..story import GMS, Moment, Tone, quoting


def brew_trouble(play: Play, character: Character, activity: str) -> None:
    troubles = play.table.troubles.values()
    if len(troubles) >= limits.TROUBLES:
        # Refusing to relax would tell the players how much is held. Written trouble always stays.
        unwritten = [each for each in troubles if not each.text]
        if unwritten:
            play.remove(min(unwritten, key=lambda each: each.order))
    if len(activity) + sum(len(each.activity) for each in troubles) > limits.TROUBLE_QUOTES:
        # The story has the words whole.
        activity = activity if len(activity) <= limits.NAME_LENGTH else "…"
    play.add(
        Trouble(id=play.new_id(), order=play.next_serial(), who=character.name, activity=activity)
    )


@command("trouble.hold", by=By.GM)
def hold(play: Play, trouble: Trouble, text: Text | None = None, was: Text | None = None) -> None:
    """Holding it is a game move. Rewriting what is already held is only a text edit."""
    if text and not trouble.text:
        written = [each for each in play.table.troubles.values() if each.text]
        limits.require_room(written, limits.TROUBLES, "written trouble")
    if text is not None:
        require_unchanged(trouble.text, text, was)
        trouble.text = text
    if not trouble.held:
        trouble.held = True
        play.tell(f"Trouble is held for {trouble.who}.", to=(GMS,))


@command("trouble.reveal", by=By.GM)
def reveal(play: Play, trouble: Trouble, text: Text | None = None) -> None:
    words = trouble.text if text is None else text
    sentence = f"Trouble catches up with {trouble.who}."
    play.tell(quoting(sentence, words), tone=Tone.STRESS, moment=Moment.DOWNTIME)
    play.remove(trouble)


@command("trouble.drop", by=By.GM)
def drop(play: Play, trouble: Trouble) -> None:
    play.tell(f"The trouble for {trouble.who} is dropped.", to=(GMS,))
    play.remove(trouble)
