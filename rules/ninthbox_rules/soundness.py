"""Whether a state that comes from a file hangs together, and is safe to run."""

from collections.abc import Mapping
from typing import Any

import msgspec

from . import limits
from .dice import SIDES
from .house_rules.rulebook import checked
from .play.cohorts import DESTROYED
from .play.standing import WAR, stress_boxes
from .play.stats import stats
from .play.stress import promises
from .refusal import Refusal, require
from .ruleset import Ruleset
from .state import ActionRoll, AnyCard, Character, Flashback, Relaxation, Role, Table
from .view.cards import card_view

DEEPEST = 12
# A line can quote several texts of full length.
LONGEST = 8 * limits.TEXT_LENGTH
# Only these count without end. Any other number may become dice to roll or boxes to draw.
COUNTS = {"serial", "order", "revision", "firm_since", "entry", "at", "sessions", "tally"}
COUNTS |= {"answered", "reworded", "jobs_done"}
SIGNED = {"status", "traded", "bonus_dice"}
MOST = {
    "cohorts": limits.COHORTS,
    "playbooks": limits.PLAYBOOKS,
    "setups": limits.SETUPS,
    "seats": limits.SEATS,
    "characters": limits.CHARACTERS,
    "cards": limits.CARDS,
    "plan": limits.PINS,
    "beats": limits.BEATS,
    "troubles": limits.TROUBLES,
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
    # A ruleset has bounds of its own.
    kind = type(None if name == "ruleset" else value)
    if kind is str:
        fits = len(value) <= LONGEST
    elif kind is int:
        fits = -9 * (name in SIGNED) <= value <= (2**53 if name in COUNTS else limits.AMOUNT)
    elif kind in (dict, list, tuple):
        if fits := depth < DEEPEST:
            for key, each in value.items() if kind is dict else ((name, each) for each in value):
                require_bounded(each, key, depth + 1)
    else:
        return
    if not fits:
        _sound(False, f"its “{name[: limits.ID_LENGTH]}” is out of range")


def require_sound(table: Table, before: Table | None = None) -> None:
    """What the table shares with a sound state `before` is not looked at again."""
    if before and before.ruleset is not table.ruleset:
        before = None
    if before is None:
        _sound(_is_playable(table.ruleset), "its rules cannot be played")
    changed = {shelf: _changed_on(shelf, table, before) for shelf in MOST}
    _sound(
        table.sessions and list(table.sessions) == sorted(table.sessions),
        "its sessions are mixed up",
    )
    _sound(any(seat.role is Role.GM for seat in table.seats.values()), "it has no GM")
    _sound(len(table.tally) == SIDES, "its count of the dice is mixed up")
    levels = [table.crew.level, *(faction.level for faction in changed["factions"])]
    _sound(max(levels) <= limits.LEVEL, "a level is too high")
    _sound(all(each.filled <= each.size for each in changed["clocks"]), "a clock is overfull")
    _sound(_crew_fits(table), "the crew's sheet does not fit its rules")
    reseated = before is None or before.seats is not table.seats
    for character in table.characters.values() if reseated else changed["characters"]:
        _sound(character.seat in table.seats, "a character belongs to a seat that is not there")
        _sound(_fits(table, character), "a character's sheet does not fit its rules")
    for card in table.cards.values():
        _sound(_is_anchored(table, card), "a card names something that is not there")
        _sound(_can_be_shown(table, card), "a card does not fit its rules")


def _changed_on(shelf: str, table: Table, before: Table | None) -> list[Any]:
    things: Mapping[str, Any] = getattr(table, shelf)
    old = getattr(before, shelf) if before else {}
    if things is old:
        return []
    _sound(len(things) <= MOST[shelf], f"it has more than {MOST[shelf]} {shelf}")
    changed = {key: thing for key, thing in things.items() if thing is not old.get(key)}
    _sound(all(key == thing.id for key, thing in changed.items()), f"its {shelf} are mixed up")
    return list(changed.values())


def _is_playable(rules: Ruleset) -> bool:
    try:
        checked(msgspec.to_builtins(rules))
    except Refusal:
        return False
    return True


def _crew_fits(table: Table) -> bool:
    rules, rolled = table.ruleset, table.downtime.entanglements if table.downtime else ()
    return (
        table.crew.wanted <= rules.crew.most_wanted
        and rules.downtime.entanglements.keys() >= set(rolled)
        and all(cohort.harm <= DESTROYED for cohort in table.cohorts.values())
        and all(abs(faction.status) <= -WAR for faction in table.factions.values())
    )


def _fits(table: Table, character: Character) -> bool:
    rules, gone = table.ruleset, not character.status.in_play
    parts: list[Mapping[str, Any]] = [character.harm, character.abilities, character.gear]
    return (
        character.actions.keys() == set(rules.actions)
        and max(character.actions.values()) <= rules.ratings.highest
        # The retired and the dead may have used an extra box that the crew has since lost.
        and character.stress <= max(stress_boxes(table), rules.stress.boxes + gone)
        and all(1 <= harm.level <= len(rules.harm.rows) for harm in character.harm.values())
        and all(key == each.id for part in parts for key, each in part.items())
        and character.load in (None, *rules.load.levels)
        and len(character.abilities) <= limits.ABILITIES
        and len(character.gear) <= limits.GEAR
    )


def _is_anchored(table: Table, card: AnyCard) -> bool:
    if card.character is None:
        return not (isinstance(card, Flashback) and card.ruling)
    if (character := table.characters.get(card.character)) is None:
        return False
    match card:
        case Flashback(ruling=ruling) if ruling:
            return ruling.stat in (None, *stats(table, character))
        case Relaxation():
            return card.stat in (None, *stats(table, character))
        case ActionRoll():
            # Once it is rolled, its helper and its abilities are free to go.
            payable = card.roll is not None or (
                card.helper in (None, *table.characters)
                and character.abilities.keys() >= set(card.abilities)
            )
            return (
                payable
                and card.action in (None, *character.actions)
                and card.team in (None, *table.cards)
                and card.bargain in (None, *card.bargains)
            )
    return True


def _can_be_shown(table: Table, card: AnyCard) -> bool:
    try:
        card_view(table, card)
        promises(table, card)
    except (LookupError, ValueError):
        return False
    return True
