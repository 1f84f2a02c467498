"""Cohorts: the gangs and experts who work for the crew."""

from typing import Annotated

from msgspec import Meta

from .. import limits
from ..commands import By, command
from ..dice import Roll, RollKind
from ..draft import Play
from ..limits import Name
from ..refusal import require
from ..ruleset import has_tiers
from ..state import Cohort, CohortKind, Table
from . import standing

Pair = Annotated[tuple[Name, ...], Meta(max_length=2)]
HARMS = ("unhurt", "weakened", "impaired", "broken", "destroyed")
WEAKENED, IMPAIRED, BROKEN, DESTROYED = range(1, len(HARMS))
Hurt = Annotated[int, Meta(ge=0, le=DESTROYED)]
GANG_SIZES = ("1 or 2", "3 to 6", "12", "20", "40", "80")


def quality(table: Table, cohort: Cohort) -> int:
    return standing.level(table) + (cohort.kind == "expert")


def size(table: Table, cohort: Cohort) -> str:
    return (
        "1"
        if cohort.kind == "expert"
        else GANG_SIZES[min(standing.level(table), len(GANG_SIZES) - 1)]
    )


def dice_of(table: Table, cohort: Cohort, in_its_line: bool) -> int:
    dice = quality(table, cohort) + cohort.elite if in_its_line else 0
    return max(dice - (cohort.harm >= IMPAIRED), 0)


@command("cohort.write", by=By.ANY_SEAT, needs=has_tiers)
def write(
    play: Play,
    name: Name,
    kind: CohortKind = "gang",
    types: Pair = (),
    edges: Pair = (),
    flaws: Pair = (),
    elite: bool = False,
    cohort: Cohort | None = None,
) -> None:
    """Add a cohort, or rewrite the one named. Its offer stands for all that cohorts do."""
    if cohort is None:
        limits.require_room(play.table.cohorts, limits.COHORTS, "cohorts")
        cohort = play.add(Cohort(id=play.new_id(), order=play.next_serial(), name=name, kind=kind))
        play.tell(f"{name} joins the crew as a cohort.")
    else:
        play.mention(f"A cohort is rewritten: {name}.")
    cohort.name, cohort.kind, cohort.elite = name, kind, elite
    cohort.types, cohort.edges, cohort.flaws = types, edges, flaws


@command("cohort.harm", by=By.ANY_SEAT, offered=False, needs=has_tiers)
def set_harm(play: Play, cohort: Cohort, harm: Hurt) -> None:
    cohort.harm = harm
    play.tell(f"The cohort {cohort.name} is now {HARMS[harm]}.")


def can_mend(cohort: Cohort) -> bool:
    return 0 < cohort.harm < DESTROYED


def mend(play: Play, cohort: Cohort) -> None:
    if can_mend(cohort):
        set_harm(play, play.edit(cohort), cohort.harm - 1)


@command("cohort.remove", by=By.ANY_SEAT, offered=False, needs=has_tiers)
def remove(play: Play, cohort: Cohort) -> None:
    play.remove(cohort)
    play.tell(f"The cohort {cohort.name} is no longer with the crew.")


def roll_cohort(play: Play, cohort: Cohort, in_its_line: bool) -> Roll:
    require(
        cohort.harm < BROKEN, f"The cohort {cohort.name} is {HARMS[cohort.harm]}, and cannot act."
    )
    roll = play.roll(RollKind.ACTION, dice_of(play.table, cohort, in_its_line))
    weakly = " Its harm lessens the effect." if cohort.harm else ""
    play.tell(f"The cohort {cohort.name} rolls its quality.{weakly}", roll)
    return roll


@command("cohort.roll", by=By.ANY_SEAT, offered=False, needs=has_tiers)
def roll_alone(play: Play, cohort: Cohort, in_its_line: bool = True) -> None:
    roll_cohort(play, cohort, in_its_line)
