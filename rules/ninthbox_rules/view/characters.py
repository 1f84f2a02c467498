"""A character as everyone sees them."""

from collections.abc import Mapping

from msgspec import Struct

from ..downtime.sessions import owes_answers, questions_for
from ..play import stress
from ..play.harm import is_incapacitated
from ..play.sheet import dots_left
from ..play.stats import attributes
from ..state import Ability, Character, Harm, Item, Status, Table


class CharacterView(Struct, frozen=True, kw_only=True):
    id: str
    order: int
    seat: str
    name: str
    pronouns: str
    playbook: str
    look: str
    beliefs: str
    drives: str
    background: str
    notes: str
    actions: Mapping[str, int]
    attributes: Mapping[str, int]
    abilities: Mapping[str, Ability]
    gear: Mapping[str, Item]
    stress: int
    promised: int
    traumas: tuple[str, ...]
    traumas_owed: int
    status: Status
    way_out: str | None
    harm: Mapping[str, Harm]
    incapacitated: bool
    fatal_harm: str | None
    dots_left: int
    xp: int
    # The xp questions that can get a yes, while the character has yet to answer them.
    questions: tuple[str, ...] | None


def character_view(table: Table, character: Character) -> CharacterView:
    return CharacterView(
        id=character.id,
        order=character.order,
        seat=character.seat,
        name=character.name,
        pronouns=character.pronouns,
        playbook=character.playbook,
        look=character.look,
        beliefs=character.beliefs,
        drives=character.drives,
        background=character.background,
        notes=character.notes,
        actions=character.actions,
        attributes=attributes(table.ruleset, character),
        abilities=character.abilities,
        gear=character.gear,
        stress=character.stress,
        promised=stress.promised(table, character),
        traumas=character.traumas,
        traumas_owed=character.traumas_owed,
        status=character.status,
        way_out=character.way_out,
        harm=character.harm,
        incapacitated=is_incapacitated(table.ruleset, character),
        fatal_harm=character.fatal_harm,
        dots_left=dots_left(table, character),
        xp=character.xp,
        questions=questions_for(table, character) if owes_answers(table, character) else None,
    )
