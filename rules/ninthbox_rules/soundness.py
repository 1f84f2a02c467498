"""Whether a state that comes from a file hangs together, and is safe to run."""

from collections.abc import Mapping
from typing import Any

from . import limits
from .refusal import require
from .state import ActionRoll, Role, Table

DEEPEST = 12
# A line can quote several texts of full length.
LONGEST = 8 * limits.TEXT_LENGTH
WIDEST = 1_000_000
# Only these count without end. Any other number may become dice to roll or boxes to draw.
COUNTS = {"serial", "order", "revision", "firm_since", "entry", "at", "sessions", "tally"}
COUNTS |= {"answered", "reworded", "jobs_done"}
MOST = {
    "seats": limits.SEATS,
    "characters": limits.CHARACTERS,
    "cards": limits.CARDS,
    "plan": limits.PINS,
    "beats": limits.BEATS,
    "clocks": 2 * limits.CLOCKS,
    "notes": 2 * limits.NOTES,
    "factions": limits.FACTIONS,
    "base": limits.FEATURES,
    "boundaries": limits.BOUNDARIES,
}


def _sound(condition: object, fault: str) -> None:
    require(condition, fault, "invalid")


def require_bounded(value: Any, name: str, depth: int = 0) -> None:
    """Hold a piece of a stored state, which sits under this name, to the sizes of real play."""
    kind = type(value)
    if kind is str:
        _sound(len(value) <= LONGEST, f"its “{name}” is too long")
    elif kind is int:
        _sound(
            0 <= value <= (2**53 if name in COUNTS else limits.AMOUNT),
            f"its “{name}” is out of range",
        )
    elif kind in (dict, list):
        _sound(depth < DEEPEST and len(value) <= WIDEST, f"its “{name}” is too large")
        for key, each in value.items() if kind is dict else ((name, each) for each in value):
            require_bounded(each, key, depth + 1)


def require_sound(table: Table) -> None:
    for shelf, most in MOST.items():
        things: Mapping[str, Any] = getattr(table, shelf)
        _sound(len(things) <= most, f"it has more than {most} {shelf}")
        _sound(all(key == thing.id for key, thing in things.items()), f"its {shelf} are mixed up")
    rules = table.ruleset
    _sound(
        table.sessions and list(table.sessions) == sorted(table.sessions),
        "its sessions are mixed up",
    )
    _sound(any(seat.role is Role.GM for seat in table.seats.values()), "it has no GM")
    _sound(rules.stress.boxes and len(rules.actions) <= 100, "its rules cannot be played")
    for character in table.characters.values():
        _sound(
            character.seat in table.seats
            and character.actions.keys() == set(rules.actions)
            and character.stress <= rules.stress.boxes
            and all(1 <= harm.level <= len(rules.harm.rows) for harm in character.harm.values())
            and len(character.abilities) <= limits.ABILITIES
            and len(character.gear) <= limits.GEAR,
            "a character's sheet does not fit its rules",
        )
    for card in table.cards.values():
        helper = card.helper if isinstance(card, ActionRoll) and card.roll is None else None
        named = {card.character, helper} - {None}
        _sound(named <= table.characters.keys(), "a card names a character who is not there")
