"""Whose move it is, and saying so when the GM makes it for them."""

from collections.abc import Sequence

from msgspec.structs import replace

from .commands import By, Command
from .draft import Play
from .refusal import Refusal
from .state import Character, Clock, Role, Seat, Table, Visibility
from .story import EVERYONE, GMS, SEATED
from .subjects import acting_character, is_secret


def holder(table: Table, command: Command, subjects: Sequence[object]) -> str:
    """Who may make the move besides a GM: one seat, `SEATED` for all, or `GMS` for nobody."""
    first = subjects[0] if subjects else None
    if command.by is By.GM or is_secret(first):
        return GMS
    if isinstance(first, Clock) and first.visibility is Visibility.VEILED:
        return GMS
    if command.by is By.ANY_SEAT:
        return SEATED
    if isinstance(first, Seat):
        return first.id
    actor = acting_character(table, subjects)
    return actor.seat if actor else GMS


def require_holder(table: Table, seat: Seat, holder: str) -> None:
    if seat.role is Role.GM or holder in (SEATED, seat.id):
        return
    if holder == GMS:
        raise Refusal("forbidden", "Only the GM can do that.")
    raise Refusal("forbidden", f"Only {table.seats[holder].name} or the GM can do that.")


def say_who_stood_in(play: Play, character: Character) -> None:
    if play.lines and character.seat != play.seat.id:
        first = play.lines[0]
        text = f"{first.text} (The GM acted for {play.table.seats[character.seat].name}.)"
        play.lines[0] = replace(first, text=text, to=first.to or (EVERYONE,))
