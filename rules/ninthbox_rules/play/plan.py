"""The plan, as it turns out: a job's flashbacks in story time, and then its key moments."""

from operator import attrgetter
from typing import Literal, get_args

from .. import limits
from ..commands import By, command
from ..dice import Outcome
from ..draft import Play
from ..refusal import require
from ..state import Beat, Character, Clock, Distance, Flashback, JobRecord, Pin, Ruling, Table
from ..story import Tone

DISTANCES = get_args(Distance)
CLOCK_FILLS = "The clock “{name}” fills"
ORDER = attrgetter("order")


def pin(play: Play, card: Flashback, ruling: Ruling, caller: Character) -> Pin:
    """Pin a flashback before the first that is nearer. With no rough time, it goes last."""
    if len(play.table.plan) >= limits.PINS:
        play.remove(min(play.table.plan.values(), key=ORDER))
    pins = sorted(play.table.plan.values(), key=ORDER)
    nearer = DISTANCES[DISTANCES.index(card.distance) + 1 :] if card.distance else ()
    last = play.next_serial()
    order = next((each.order for each in pins if each.distance in nearer), last)
    later = [each for each in pins if each.order >= order]
    for each, place in zip(later, [*map(ORDER, later), last][1:], strict=True):
        play.edit(each).order = place
    return play.add(
        Pin(
            id=play.new_id(),
            order=order,
            who=caller.name,
            when=card.when,
            distance=card.distance,
            setup=card.setup,
            cost=ruling.cost,
            roll=ruling.roll,
            character=caller.id,
        )
    )


@command("plan.move", by=By.GM, offered=False)
def reorder(play: Play, pin: Pin, way: Literal["earlier", "later"]) -> None:
    row = sorted(play.table.plan.values(), key=ORDER, reverse=way == "earlier")
    require(row[-1] is not pin, "That flashback cannot move any further.")
    neighbour = play.edit(row[row.index(pin) + 1])
    pin.order, neighbour.order = neighbour.order, pin.order
    play.mention(f"The GM moves {pin.who}'s flashback in the plan.")


def key_moment(
    play: Play,
    who: Character | None,
    what: str,
    outcome: Outcome | None = None,
    clock: str | None = None,
) -> None:
    if play.table.job is None:
        return
    if len(play.table.beats) >= limits.BEATS:
        play.remove(min(play.table.beats.values(), key=ORDER))
    name, character = (who.name, who.id) if who else (None, None)
    play.add(Beat(play.new_id(), play.next_serial(), name, what, outcome, character, clock))


def fillings_of(table: Table, clock: Clock) -> list[Beat]:
    """One that was stored before `Beat.clock` names its clock only in words."""
    words = CLOCK_FILLS.format(name=clock.name)
    return [
        beat
        for beat in table.beats.values()
        if beat.clock == clock.id or (beat.clock is None and beat.what == words)
    ]


def forget_filling(play: Play, clock: Clock) -> None:
    """Take back the key moment of a clock that turns out not to be full."""
    if fillings := fillings_of(play.table, clock):
        play.remove(max(fillings, key=ORDER))


def record_of(table: Table) -> JobRecord | None:
    """The job under way, if anything has come of it."""
    if not table.job or not (table.plan or table.beats):
        return None
    pins, beats = sorted(table.plan.values(), key=ORDER), sorted(table.beats.values(), key=ORDER)
    return JobRecord(table.job.name.strip(), tuple(pins), tuple(beats))


def end_job(play: Play) -> None:
    """The plan leaves the table, and is kept in the story."""
    table = play.table
    if record := record_of(table):
        play.tell("The job is over, and its plan is on record.", tone=Tone.SCENE, job=record)
    table.jobs_done += table.job is not None
    table.job, table.plan, table.beats = None, {}, {}
