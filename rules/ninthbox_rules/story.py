"""Story lines: what the table is told about each move."""

from enum import StrEnum

from msgspec import Struct

from .dice import Roll

# A line is addressed to channels: these three, or a seat's id.
EVERYONE = "everyone"
SEATED = "seated"
GMS = "gms"


class Tone(StrEnum):
    PLAIN = "plain"
    PAST = "past"
    STRESS = "stress"
    SCENE = "scene"


class Line(Struct, frozen=True, omit_defaults=True):
    id: str
    at: int
    text: str
    tone: Tone = Tone.PLAIN
    actor: str | None = None
    roll: Roll | None = None
    to: tuple[str, ...] = (EVERYONE,)
