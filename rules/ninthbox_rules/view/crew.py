"""The crew as everyone sees it, with what its holdings come to worked out."""

from collections import OrderedDict
from collections.abc import Iterator, Mapping

from msgspec import Struct

from .. import limits
from ..dice import Outcome
from ..downtime.activities import healing_action
from ..downtime.checklist import HEAT_OF_WAR, rep_for, tithe
from ..downtime.entanglements import cost_in_words, scaled
from ..play import cohorts, counters, flashback, standing, stress
from ..play.coin import require_funds
from ..play.factions import STATUSES
from ..play.tracks import tracks
from ..refusal import why_not
from ..ruleset import Way, has_tiers
from ..state import Cohort, Table

ALSO = {"clear heat": "The heat clears.", "lose hold": "The crew loses hold."}
NO_PRICE = "It has no set price."


class CohortView(Struct, frozen=True):
    cohort: Cohort
    order: int
    quality: int
    size: str
    dice: int
    # It has harm that can heal.
    mends: bool


class WayView(Struct, frozen=True):
    text: str
    price: str
    needs_faction: bool
    needs_character: bool
    rolls: bool
    # Why the crew cannot take it.
    barred: str | None


class Tier(Struct, frozen=True, kw_only=True):
    # As they stand, with any war.
    level: int
    weak_hold: bool
    at_war: bool
    turf: int
    rep_needed: int
    vault: int
    tithe: int
    heat_of_war: int
    # What someone rolls to treat themselves. With None, they pick an action.
    healing_action: str | None
    # By the target's level.
    rep_for: tuple[int, ...]
    # From war upwards, and from unhurt.
    statuses: tuple[str, ...]
    cohort_harms: tuple[str, ...]
    cohorts: Mapping[str, CohortView]
    ways_out: Mapping[str, tuple[WayView, ...]]


class Standing(Struct, frozen=True, kw_only=True):
    stress_boxes: int
    trauma_limit: int
    dearest_flashback: int
    action_rolls: bool
    tracks: Mapping[str, int]
    counters: Mapping[str, int]
    tier: Tier | None


def standing_view(table: Table) -> Standing:
    return Standing(
        stress_boxes=standing.stress_boxes(table),
        trauma_limit=standing.trauma_limit(table),
        dearest_flashback=flashback.dearest(table.ruleset),
        action_rolls=stress.is_time_for_action(table),
        # A plain dict is patched key by key, which would move a renamed track to the end.
        tracks=OrderedDict(tracks(table.ruleset)),
        counters=counters.held(table, None),
        tier=_tier(table) if has_tiers(table.ruleset) else None,
    )


def _tier(table: Table) -> Tier:
    level, weak = standing.level_and_hold(table)
    rolled = table.downtime.entanglements if table.downtime else ()
    listed = table.ruleset.downtime.entanglements
    return Tier(
        level=level,
        weak_hold=weak,
        at_war=standing.at_war(table),
        turf=standing.turf(table),
        rep_needed=standing.rep_needed(table),
        vault=standing.vault(table),
        tithe=tithe(table),
        heat_of_war=HEAT_OF_WAR * standing.at_war(table),
        healing_action=healing_action(table.ruleset),
        rep_for=tuple(rep_for(table, each) for each in range(limits.LEVEL + 1)),
        statuses=STATUSES,
        cohort_harms=cohorts.HARMS,
        cohorts={key: _cohort(table, each) for key, each in table.cohorts.items()},
        ways_out={name: tuple(_way(table, way) for way in listed[name]) for name in rolled},
    )


def _cohort(table: Table, cohort: Cohort) -> CohortView:
    quality, dice = cohorts.quality(table, cohort), cohorts.dice_of(table, cohort, True)
    size = cohorts.size(table, cohort)
    return CohortView(cohort, cohort.order, quality, size, dice, cohorts.can_mend(cohort))


def _way(table: Table, way: Way) -> WayView:
    return WayView(
        way.text,
        price=" ".join(_prices(table, way)) or NO_PRICE,
        needs_faction=way.scale == "times their tier" or bool(way.status),
        needs_character=way.resistible or bool(way.harm),
        rolls=bool(way.heat_by_result),
        # With the faction still to be picked, a price for each of its tiers may come to nothing.
        barred=why_not(require_funds, table, scaled(table, way, way.coin, their_level=0)),
    )


def _prices(table: Table, way: Way) -> Iterator[str]:
    """A sentence for each thing that a way out does."""
    words = table.ruleset.crew
    cost = cost_in_words(
        table.ruleset, *(scaled(table, way, each, 1) for each in (way.coin, way.rep))
    )
    if cost and way.scale == "times their tier":
        yield f"It costs {cost} for each {words.level_name} of the faction."
    elif cost:
        yield f"It costs {cost}."
    if way.status <= 1 - len(STATUSES):
        yield "Status with the faction falls to war."
    elif way.status < 0:
        yield f"It costs {-way.status} status with the faction."
    elif way.status:
        yield f"It gains {way.status} status with the faction."
    if way.harm:
        yield f"One character takes level {way.harm} harm."
    if way.heat:
        yield f"It brings {way.heat} heat."
    if way.resistible and (way.harm or way.heat):
        yield "Each can be resisted." if way.harm and way.heat else "That can be resisted."
    for outcome, heat in zip(Outcome, way.heat_by_result, strict=False):
        if heat:
            yield f"A {outcome} roll brings {heat} heat."
    if way.also in ALSO:
        yield ALSO[way.also]
