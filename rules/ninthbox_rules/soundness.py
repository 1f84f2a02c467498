"""Whether a state hangs together, and is safe to run.

Every move passes `require_sound_move` before it is stored, whether it comes from play or from a
file. So what has been stored can always be read in again. The bounds also have to take in all that
an earlier release could store, so they can be loosened and never tightened.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from . import limits
from .changes import Change, changed_fields
from .dice import SIDES
from .house_rules.rulebook import checked
from .play.cohorts import DESTROYED
from .play.standing import WAR, stress_boxes
from .play.stats import stats
from .play.stress import promises
from .refusal import Refusal, require
from .ruleset import Ruleset
from .state import ActionRoll, AnyCard, Character, Flashback, Relaxation, Role, Table
from .story import Line
from .view.cards import card_view

DEEPEST = 12
# A line can quote several texts of full length.
LONGEST = 8 * limits.TEXT_LENGTH
# Only these count without end. Any other number may become dice to roll or boxes to draw.
COUNTS = {"serial", "order", "revision", "firm_since", "entry", "at", "sessions", "tally"}
COUNTS |= {"answered", "reworded", "jobs_done", "granted", "owed", "effect_lost"}
# People choose the names in these, so a name there says nothing of what its number is.
FREELY_NAMED = {"actions", "attribute_xp", "carried", "counters", "gear"}
SIGNED = {"status", "traded", "bonus_dice"}
CREW = {"crew", "downtime", "cohorts", "factions"}
MOST = {
    "cohorts": limits.COHORTS,
    "playbooks": limits.PLAYBOOKS,
    "setups": limits.SETUPS,
    "seats": limits.SEATS,
    "characters": limits.CHARACTERS,
    "cards": limits.CARDS,
    "plan": limits.PINS,
    "beats": limits.BEATS,
    # An earlier release kept written trouble without limit.
    "troubles": 50 * limits.TROUBLES,
    "clocks": 2 * limits.CLOCKS,
    "notes": 2 * limits.NOTES,
    "factions": limits.FACTIONS,
    "base": limits.FEATURES,
    "boundaries": limits.BOUNDARIES,
}


def _sound(condition: object, fault: str) -> None:
    require(condition, fault, "invalid")


def require_sound_move(
    before: Table, after: Table, changes: Sequence[Change], lines: Sequence[Line]
) -> None:
    """`changes` lead to `after` from `before`, which is taken to be sound."""
    for change in changes:
        path = change.path
        require_bounded(change.after, path[-1], len(path), path[-2] if len(path) > 1 else "")
    for line in lines:
        require_bounded(line, "line")
    if changes:
        _require_consistent(after, before)


def require_playable_move(
    before: Table, after: Table, changes: Sequence[Change], lines: Sequence[Line]
) -> None:
    """Refuse the move that would leave a table which could not be imported."""
    try:
        require_sound_move(before, after, changes, lines)
    except Refusal as fault:
        # Refusing every move would not mend a table that is unsound already.
        if _is_sound(before):
            raise Refusal("refused", f"The table cannot keep that move: {fault.message}.") from None


def require_bounded(value: Any, name: str, depth: int = 0, holder: str = "") -> None:
    """Hold a piece of a state, which sits under this name, to the sizes that play can reach."""
    kind = type(value)
    if kind is str:
        fits = len(value) <= LONGEST
    elif kind is int:
        known = "" if holder in FREELY_NAMED else name
        fits = -9 * (known in SIGNED) <= value <= (2**53 if known in COUNTS else limits.AMOUNT)
    elif (name, depth) == ("ruleset", 1):
        # A ruleset has bounds of its own.
        return
    elif kind in (dict, list, tuple) or isinstance(value, msgspec.Struct):
        if fits := depth < DEEPEST and not _is_too_many_dice(value, name):
            _require_parts_bounded(value, name, depth + 1)
    else:
        return
    if not fits:
        _sound(False, f"its “{name[: limits.ID_LENGTH]}” is out of range")


def _is_too_many_dice(value: Any, name: str) -> bool:
    return name == "faces" and isinstance(value, list | tuple) and len(value) > limits.AMOUNT


def _require_parts_bounded(whole: Any, name: str, depth: int) -> None:
    if isinstance(whole, list | tuple):
        parts: Any = ((name, each) for each in whole)
    else:
        parts = (whole if isinstance(whole, dict) else msgspec.structs.asdict(whole)).items()
    for key, each in parts:
        if each:
            require_bounded(each, key, depth, name)


def require_sound(table: Table, before: Table | None = None) -> None:
    """What the table shares with a sound state `before` is not looked at again."""
    _require_consistent(table, before)
    require_showable(table)


def require_showable(table: Table) -> None:
    """Play has no need of this, since it makes the views of a move before storing it."""
    for card in table.cards.values():
        _sound(_can_be_shown(table, card), "a card does not fit its rules")


def _is_sound(table: Table) -> bool:
    try:
        require_bounded(table, "table")
        require_sound(table)
    except Refusal:
        return False
    return True


def _require_consistent(table: Table, before: Table | None) -> None:
    if before and before.ruleset is not table.ruleset:
        before = None
    if before is None:
        _sound(_is_playable(table.ruleset), "its rules cannot be played")
    fields = changed_fields(before, table) if before else table.__struct_fields__
    changed = {shelf: _changed_on(shelf, table, before) for shelf in fields if shelf in MOST}
    if "sessions" in fields:
        in_order = list(table.sessions) == sorted(table.sessions)
        _sound(table.sessions and in_order, "its sessions are mixed up")
    if "seats" in fields:
        _sound(any(seat.role is Role.GM for seat in table.seats.values()), "it has no GM")
    _sound(len(table.tally) == SIDES, "its count of the dice is mixed up")
    for each in (table.crew, *changed.get("factions", ())):
        _sound(each.level <= limits.LEVEL, "a level is too high")
    for clock in changed.get("clocks", ()):
        _sound(clock.filled <= clock.size, "a clock is overfull")
    if not CREW.isdisjoint(fields):
        _sound(_crew_fits(table), "the crew's sheet does not fit its rules")
    sheets = table.characters.values() if "seats" in fields else changed.get("characters", ())
    for character in sheets:
        _sound(character.seat in table.seats, "a character belongs to a seat that is not there")
        _sound(_fits(table, character), "a character's sheet does not fit its rules")
    if "cards" in fields or "characters" in fields:
        for card in table.cards.values():
            _sound(_is_anchored(table, card), "a card names something that is not there")


def _changed_on(shelf: str, table: Table, before: Table | None) -> list[Any]:
    things: Mapping[str, Any] = getattr(table, shelf)
    old = getattr(before, shelf) if before else {}
    _sound(len(things) <= MOST[shelf], f"it has more than {MOST[shelf]} {shelf}")
    changed = {key: thing for key, thing in things.items() if thing is not old.get(key)}
    _sound(all(key == thing.id for key, thing in changed.items()), f"its {shelf} are mixed up")
    return list(changed.values())


def _is_playable(rules: Ruleset) -> bool:
    try:
        checked(msgspec.to_builtins(rules), in_play=True)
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
