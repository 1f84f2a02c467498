"""Story lines: what the table is told about each move."""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct

from . import limits
from .dice import Roll
from .state import JobRecord

# A line is addressed to channels: these three, or a seat's id.
EVERYONE = "everyone"
SEATED = "seated"
GMS = "gms"


class Tone(StrEnum):
    PLAIN = "plain"
    PAST = "past"
    STRESS = "stress"
    SCENE = "scene"
    CHAT = "chat"
    STRUCK = "struck"


class Moment(StrEnum):
    """Why a line is worth remembering at the end of the evening."""

    FLASHBACK = "flashback"
    ROLL = "roll"
    CONSEQUENCE = "consequence"
    HARM = "harm"
    TRAUMA = "trauma"
    DOWNTIME = "downtime"
    XP = "xp"
    CLOCK = "clock"


class Line(Struct, frozen=True, omit_defaults=True):
    id: str
    at: int
    text: str
    tone: Tone = Tone.PLAIN
    # The name of whom it is about, and their id if they are a character.
    actor: str | None = None
    character: str | None = None
    roll: Roll | None = None
    moment: Moment | None = None
    # The stress, before and after, of each character whose stress this changed.
    stress: Mapping[str, tuple[int, int]] = {}
    # The earlier lines that this one undoes.
    voids: tuple[str, ...] = ()
    # The earlier line that this one strikes from the record.
    strikes: str | None = None
    # The plan of the job that this line ends.
    job: JobRecord | None = None
    to: tuple[str, ...] = (EVERYONE,)
    # Dice from an earlier line of a team's, with the result that this line makes final.
    settles: Roll | None = None
    # The id, filled segments and size of the clock whose progress this tells.
    clock: tuple[str, int, int] | None = None


def quoting(sentence: str, words: str) -> str:
    return f"{sentence} “{words}”" if words.strip() else sentence


def shortened(words: str, most: int = limits.NAME_LENGTH) -> str:
    return words if len(words) <= most else f"{words[: most - 1]}…"
