"""The crew as everyone sees it, with what its holdings come to worked out."""

from collections.abc import Mapping

from msgspec import Struct

from .. import limits
from ..downtime.checklist import HEAT_OF_WAR, rep_for, tithe
from ..downtime.entanglements import scaled
from ..play import cohorts, counters, flashback, standing, stress
from ..play.factions import STATUSES
from ..play.tracks import tracks
from ..ruleset import Way, has_tiers
from ..state import Cohort, Table


class CohortView(Struct, frozen=True):
    cohort: Cohort
    order: int
    quality: int
    size: str
    dice: int


class WayView(Struct, frozen=True):
    text: str
    price: str
    needs_faction: bool
    needs_character: bool
    rolls: bool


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
        tracks=tracks(table.ruleset),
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
        rep_for=tuple(rep_for(table, each) for each in range(limits.LEVEL + 1)),
        statuses=STATUSES,
        cohort_harms=cohorts.HARMS,
        cohorts={key: _cohort(table, each) for key, each in table.cohorts.items()},
        ways_out={name: tuple(_way(table, way) for way in listed[name]) for name in rolled},
    )


def _cohort(table: Table, cohort: Cohort) -> CohortView:
    quality, dice = cohorts.quality(table, cohort), cohorts.dice_of(table, cohort, True)
    return CohortView(cohort, cohort.order, quality, cohorts.size(table, cohort), dice)


def _way(table: Table, way: Way) -> WayView:
    words, each_tier = table.ruleset.crew, way.scale == "times their tier"
    amounts = {
        words.funds_name: scaled(table, way, way.coin, 1),
        "rep": scaled(table, way, way.rep, 1),
        "heat": way.heat,
    }
    price = " and ".join(f"{amount} {name}" for name, amount in amounts.items() if amount)
    price = f"{price} for each of their {words.level_name}s" if price and each_tier else price
    falls_on_one = way.resistible or bool(way.harm)
    return WayView(
        way.text, price, each_tier or bool(way.status), falls_on_one, bool(way.heat_by_result)
    )
