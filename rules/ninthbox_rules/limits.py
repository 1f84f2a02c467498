"""How much a table holds, and the argument types that say so. Each is well above real play."""

from collections.abc import Sized
from typing import Annotated

from msgspec import Meta

from .refusal import require

ID_LENGTH = 64
NAME_LENGTH = 120
TEXT_LENGTH = 20_000
# Sheets, notes and cards, as UTF-8 JSON. The GM's secrets may take as much again.
TABLE_BYTES = 4 * 2**20
DICE = 20
LEVEL = 10
SEATS = 32
CHARACTERS = 200
CARDS = 50
BARGAINS = 10
ABILITIES = 50
GEAR = 100
# Secret clocks and notes are counted apart from the others, or a refusal would betray them.
CLOCKS = 500
NOTES = 100
FACTIONS = 200
FEATURES = 100
COHORTS = 30
PLAYBOOKS = 100
SETUPS = 20
BOUNDARIES = 100
TOPICS = 10
TROUBLES = 200
# The characters, in all, of the activities that held trouble quotes.
TROUBLE_QUOTES = 200_000
AMOUNT = 999
# A longer plan drops its earliest pins and key moments, which stay in the story.
PINS = 200
BEATS = 30

Id = Annotated[str, Meta(min_length=1, max_length=ID_LENGTH)]
Name = Annotated[str, Meta(max_length=NAME_LENGTH, pattern=r"\S")]
Label = Annotated[str, Meta(max_length=NAME_LENGTH)]
Prose = Annotated[str, Meta(max_length=TEXT_LENGTH, pattern=r"\S")]
Text = Annotated[str, Meta(max_length=TEXT_LENGTH)]
Time = Annotated[int, Meta(ge=0, le=2**53)]
Dice = Annotated[int, Meta(ge=0, le=DICE)]
Level = Annotated[int, Meta(ge=0, le=LEVEL)]
Amount = Annotated[int, Meta(ge=0, le=AMOUNT)]


Names = Annotated[tuple[Name, ...], Meta(max_length=30)]


def require_room(things: Sized, limit: int, what: str, needed: int = 1) -> None:
    fits = len(things) + needed <= limit
    require(fits, f"There is no room for more {what}: the limit is {limit}.")
