"""Chat, whispers and `/roll`."""

import re

from .. import limits
from ..commands import By, command, require_unpaused
from ..draft import Play
from ..limits import Prose
from ..play.fortune import roll_plain_dice
from ..refusal import Refusal, require
from ..state import Seat
from ..story import EVERYONE, GMS, SEATED, Line, Tone

SLASH_COMMAND = re.compile(r"\s*/[a-z]++(?!/)", re.IGNORECASE)
ROLL = re.compile(
    r"""
    /r(?:oll)? \s*
    (?: (?P<dice>\d{1,2}) (?:\s*(?:d6|dice|die|d)\b)?+ | d6 )
    (?:
        (?:\s*(?:[,:]|-(?!\s*\d)))? \s++
        # A modifier or another kind of die must not pass for what the roll is about.
        (?![+-]|\d*d\d) (?P<about>.+)
    )?
    """,
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
USAGE = (
    f"The only command is /roll, with 0 to {limits.DICE} dice: “/roll 3 for the guards”. "
    "To whisper, pick who it is for."
)


@command("chat.say", by=By.ANY_SEAT, game_move=False)
def say(play: Play, text: Prose, to: Seat | None = None) -> None:
    """A whisper reaches its two seats and nobody else, not even the GM."""
    speaker = play.seat
    pair = tuple(dict.fromkeys((speaker.id, to.id))) if to else None
    # An unknown command is never sent as chat: “/w Ana ...” was meant to be private.
    if SLASH_COMMAND.match(text):
        _roll(play, text.strip(), pair)
    elif to and pair:
        whisper = f"{speaker.name} whispers to {to.name}: {text}"
        play.tell(whisper, actor=speaker, tone=Tone.CHAT, to=pair)
    else:
        audience = EVERYONE if play.table.public_chat else SEATED
        play.tell(f"{speaker.name}: {text}", actor=speaker, tone=Tone.CHAT, to=(audience,))


def is_whisper(line: Line) -> bool:
    return bool(line.to) and {EVERYONE, SEATED, GMS}.isdisjoint(line.to)


def _roll(play: Play, text: str, whispered: tuple[str, ...] | None) -> None:
    asked = ROLL.fullmatch(text)
    if asked is None:
        raise Refusal("invalid", USAGE)
    dice = int(asked["dice"] or 1)
    require(dice <= limits.DICE, USAGE, "invalid")
    require_unpaused(play.table)
    roll_plain_dice(play, play.seat, dice, asked["about"] or "", whispered or (EVERYONE,))
    # The undo button would show a whispered roll to the GM.
    play.undoable = whispered is None


@command("chat.open", by=By.GM, game_move=False)
def open_to_spectators(play: Play, public: bool) -> None:
    """It holds for what is said from now on. Earlier chat stays as private as it was."""
    play.table.public_chat = public
    if public:
        play.tell("From now on, spectators can read the chat.")
    else:
        play.tell("From now on, spectators cannot read the chat.")
