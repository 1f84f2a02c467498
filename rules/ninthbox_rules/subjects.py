"""The things that a command can name by id, and where each is found."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from .state import (
    Ability,
    Bargain,
    Boundary,
    Card,
    Character,
    Clock,
    Cohort,
    Faction,
    Feature,
    Harm,
    Item,
    Note,
    Pin,
    Playbook,
    Seat,
    Setup,
    Table,
    Trouble,
)


class Kind(NamedTuple):
    """`among` gets the table and the command's first subject, which holds the nested kinds."""

    among: Callable[[Table, Any], Mapping[str, Any]]
    gone: str


def sheet_of(table: Table, holder: Character | Card) -> Character:
    return holder if isinstance(holder, Character) else table.characters[holder.character or ""]


KINDS: Mapping[type, Kind] = {
    Character: Kind(lambda table, _: table.characters, "That character is not at this table."),
    Card: Kind(lambda table, _: table.cards, "That card is no longer open."),
    Seat: Kind(lambda table, _: table.seats, "That seat is not at this table."),
    Trouble: Kind(lambda table, _: table.troubles, "That trouble is no longer held."),
    Clock: Kind(lambda table, _: table.clocks, "That clock is not at this table."),
    Faction: Kind(lambda table, _: table.factions, "That faction or NPC is not at this table."),
    Feature: Kind(lambda table, _: table.base, "That is not part of the base."),
    Note: Kind(lambda table, _: table.notes, "That note is not at this table."),
    Boundary: Kind(lambda table, _: table.boundaries, "That line or veil is no longer listed."),
    Pin: Kind(lambda table, _: table.plan, "That flashback is not in the plan."),
    Cohort: Kind(lambda table, _: table.cohorts, "That cohort is not with the crew."),
    Playbook: Kind(lambda table, _: table.playbooks, "That playbook is not at this table."),
    Setup: Kind(lambda table, _: table.setups, "That set-up has passed."),
    Harm: Kind(lambda _, character: character.harm, "That harm is not on the sheet."),
    Bargain: Kind(lambda _, card: card.bargains, "That bargain is no longer on offer."),
    Item: Kind(lambda _, character: character.gear, "That item is not on the sheet."),
    Ability: Kind(
        lambda table, holder: sheet_of(table, holder).abilities,
        "That ability is not on the sheet.",
    ),
}


def kind_of(annotation: object) -> Kind | None:
    if not isinstance(annotation, type):
        return None
    return KINDS.get(Card if issubclass(annotation, Card) else annotation)


def is_secret(thing: object) -> bool:
    """Whether only a GM may know that the thing exists."""
    return isinstance(thing, Clock | Note) and thing.secret


def acting_character(table: Table, subjects: Sequence[object]) -> Character | None:
    """Whose move it is: the character that it names, or else the one on its card."""
    for subject in reversed(subjects):
        if isinstance(subject, Character):
            return subject
        if isinstance(subject, Card) and subject.character:
            return table.characters[subject.character]
    return None
