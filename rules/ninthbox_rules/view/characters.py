"""A character as everyone sees them."""

from collections.abc import Mapping

from msgspec import Struct

from ..downtime.activities import barred_activities
from ..downtime.advancement import actions_to_raise
from ..downtime.allowance import activities_left
from ..downtime.relax import may_relax
from ..downtime.sessions import owes_answers, questions_for
from ..downtime.vice import chance_of_excess, vice_dice
from ..play import counters, stress
from ..play.coin import lifestyle, retirement
from ..play.harm import is_incapacitated
from ..play.load import has_load
from ..play.sheet import dots_left
from ..play.stats import attributes
from ..play.treatment import treatable
from ..refusal import why_not
from ..ruleset import has_tiers, has_vices
from ..state import Ability, Character, Harm, Item, Phase, Status, Table, Treatment
from .odds import share


class Kit(Struct, frozen=True):
    load: str | None
    bonus: int
    carried: Mapping[str, int]


class Means(Struct, frozen=True):
    coin: int
    stash: int
    lifestyle: int
    retirement: str
    activities_left: int
    granted: int
    trained: tuple[str, ...]
    # By kind, why an activity would do nothing.
    barred_activities: Mapping[str, str]


class Vice(Struct, frozen=True):
    dice: int
    sated: bool
    # The chance of overindulging: alone, and with a friend's help.
    excess: tuple[float, ...]


def _means(table: Table, pc: Character) -> Means:
    rules, left = table.ruleset, activities_left(table, pc)
    return Means(
        pc.coin,
        pc.stash,
        lifestyle(rules, pc),
        retirement(rules, pc),
        left,
        pc.granted,
        pc.trained,
        barred_activities(table, pc),
    )


def _vice(table: Table, pc: Character) -> Vice:
    dice = vice_dice(table.ruleset, pc)
    return Vice(
        dice, pc.sated, tuple(share(chance_of_excess(pc, each)) for each in (dice, dice + 1))
    )


def _barred_treatments(table: Table, pc: Character) -> dict[str, str]:
    harms = pc.harm if table.ruleset.harm.treated_with else ()
    return {key: why for key in harms if (why := why_not(treatable, table, Treatment(pc.id, key)))}


def _bar_to_relaxing(table: Table, pc: Character) -> str | None:
    is_time = table.phase is Phase.DOWNTIME and not has_vices(table.ruleset)
    return why_not(may_relax, table, pc) if is_time else None


def _fortune_push_warning(table: Table, pc: Character) -> str | None:
    rules = table.ruleset
    return None if rules.rolls.fortune == "plain" else stress.warning(table, pc, rules.stress.push)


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
    raisable: tuple[str, ...]
    details: Mapping[str, str]
    counters: Mapping[str, int]
    attribute_xp: Mapping[str, int]
    healing: int
    armor_used: tuple[str, ...]
    # By harm, why a crewmate cannot treat it.
    barred_treatments: Mapping[str, str]
    # In downtime, why they cannot be invited along to relax.
    bar_to_relaxing: str | None
    fortune_push_warning: str | None
    # Each of these is there only if the ruleset has it.
    kit: Kit | None
    means: Means | None
    vice: Vice | None


def character_view(table: Table, character: Character) -> CharacterView:
    rules = table.ruleset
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
        raisable=tuple(actions_to_raise(table, character)),
        details=character.details,
        counters=counters.held(table, character),
        attribute_xp=character.attribute_xp,
        healing=character.healing,
        armor_used=character.armor_used,
        barred_treatments=_barred_treatments(table, character),
        bar_to_relaxing=_bar_to_relaxing(table, character),
        fortune_push_warning=_fortune_push_warning(table, character),
        kit=Kit(character.load, character.load_bonus, character.carried)
        if has_load(rules)
        else None,
        means=_means(table, character) if has_tiers(rules) else None,
        vice=_vice(table, character) if has_vices(rules) else None,
        questions=questions_for(table, character) if owes_answers(table, character) else None,
    )
