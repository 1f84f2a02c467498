"""Clocks. Anyone seated can work a public one. A veiled or secret one is the GM's alone."""

from typing import Annotated, Literal

from msgspec import Meta

from .. import limits
from ..commands import By, command
from ..draft import Play
from ..limits import Name
from ..refusal import require
from ..state import Clock, Table, Visibility
from ..story import EVERYONE, GMS, Moment
from .plan import CLOCK_FILLS, fillings_of, forget_filling, key_moment

LARGEST = 12
Size = Annotated[int, Meta(ge=2, le=LARGEST)]
Segments = Annotated[int, Meta(ge=0, le=LARGEST)]
Step = Annotated[int, Meta(ge=-LARGEST, le=LARGEST)]

NOW = {
    Visibility.PUBLIC: "The clock “{name}” is revealed, at {filled} of {size}.",
    Visibility.VEILED: "The clock “{name}” is running, with its progress hidden.",
    Visibility.SECRET: "The clock “{name}” is now secret.",
}


def _who_knows_of(clock: Clock) -> tuple[str]:
    return (GMS,) if clock.secret else (EVERYONE,)


def _who_sees_progress(clock: Clock) -> tuple[str]:
    return (EVERYONE,) if clock.visibility is Visibility.PUBLIC else (GMS,)


def _listed_with(table: Table, secret: bool) -> list[Clock]:
    return [clock for clock in table.clocks.values() if clock.secret == secret]


def _next_place(play: Play, visibility: Visibility) -> int:
    allowed = play.by_gm or visibility is Visibility.PUBLIC
    require(allowed, "Only the GM can hide a clock.", "forbidden")
    others = _listed_with(play.table, visibility is Visibility.SECRET)
    limits.require_room(others, limits.CLOCKS, "clocks")
    return max((clock.order for clock in others), default=0) + 1


@command("clock.create", by=By.ANY_SEAT)
def create(play: Play, name: Name, size: Size, visibility: Visibility = Visibility.PUBLIC) -> None:
    """Its offer stands for working any clock whose progress the seat can see."""
    start_clock(play, name, size, visibility)


def start_clock(play: Play, name: str, size: int, visibility: Visibility) -> Clock:
    order = _next_place(play, visibility)
    clock = Clock(id=play.new_id(), order=order, name=name, size=size, visibility=visibility)
    play.add(clock)
    play.tell(f"A clock of {size} segments starts: “{name}”", to=_who_knows_of(clock))
    return clock


def _is_full(clock: Clock) -> bool:
    return clock.filled == clock.size


def _tell_progress(play: Play, clock: Clock, was_full: bool, text: str) -> None:
    """A clock that is stepped back never filled. One that is emptied to run again did."""
    full, stepped_back = _is_full(clock), was_full and clock.filled > 0
    play.tell(
        text,
        moment=Moment.CLOCK if full else None,
        to=_who_sees_progress(clock),
        clock=(clock.id, clock.filled, clock.size),
    )
    if clock.visibility is not Visibility.PUBLIC:
        return
    if stepped_back:
        forget_filling(play, clock)
    if full:
        key_moment(play, None, CLOCK_FILLS.format(name=clock.name), clock=clock.id)


def _progress(clock: Clock) -> str:
    if _is_full(clock):
        return f"The clock “{clock.name}” is full."
    return f"The clock “{clock.name}” stands at {clock.filled} of {clock.size}."


def advance(play: Play, clock: Clock, ticks: int) -> None:
    filled, was_full = min(max(clock.filled + ticks, 0), clock.size), _is_full(clock)
    if filled != clock.filled:
        clock.filled = filled
        _tell_progress(play, clock, was_full, _progress(clock))


@command("clock.tick", by=By.ANY_SEAT, offered=False)
def tick(play: Play, clock: Clock, ticks: Step = 1) -> None:
    require(ticks <= 0 or clock.filled < clock.size, "That clock is already full.")
    require(ticks >= 0 or clock.filled > 0, "That clock is already empty.")
    advance(play, clock, ticks)


@command("clock.reset", by=By.ANY_SEAT, offered=False)
def reset(play: Play, clock: Clock) -> None:
    advance(play, clock, -clock.filled)


@command("clock.edit", by=By.ANY_SEAT, offered=False)
def edit(play: Play, clock: Clock, name: Name | None = None, size: Size | None = None) -> None:
    was_full = _is_full(clock)
    clock.name, clock.size = name or clock.name, size or clock.size
    clock.filled = min(clock.filled, clock.size)
    text = f"A clock is redrawn with {clock.size} segments: “{clock.name}”"
    play.tell(text, to=_who_knows_of(clock))
    if _is_full(clock) != was_full:
        _tell_progress(play, clock, was_full, _progress(clock))


@command("clock.show", by=By.GM, offered=False)
def show(play: Play, clock: Clock, visibility: Visibility) -> None:
    if visibility is clock.visibility:
        return
    if clock.secret or visibility is Visibility.SECRET:
        clock.order = _next_place(play, visibility)
    clock.visibility = visibility
    text = NOW[visibility].format(name=clock.name, filled=clock.filled, size=clock.size)
    if visibility is Visibility.PUBLIC:
        # It may have been full when it was last in sight. What it shows now replaces that.
        was_full = bool(fillings_of(play.table, clock))
        _tell_progress(play, clock, was_full, text)
    else:
        play.tell(text, to=_who_knows_of(clock))


@command("clock.move", by=By.ANY_SEAT, offered=False)
def reorder(play: Play, clock: Clock, way: Literal["earlier", "later"]) -> None:
    row = [
        each for each in _listed_with(play.table, clock.secret) if each.archived == clock.archived
    ]
    row.sort(key=lambda each: each.order, reverse=way == "earlier")
    require(row[-1] is not clock, "That clock cannot move any further.")
    neighbour = play.edit(row[row.index(clock) + 1])
    clock.order, neighbour.order = neighbour.order, clock.order
    text = f"The clock “{clock.name}” changes places."
    if clock.secret:
        play.tell(text, to=(GMS,))
    else:
        play.mention(text)


@command("clock.archive", by=By.ANY_SEAT, offered=False)
def archive(play: Play, clock: Clock, archived: bool = True) -> None:
    clock.archived = archived
    text = "The clock “{name}” is put away." if archived else "The clock “{name}” is back."
    play.tell(text.format(name=clock.name), to=_who_knows_of(clock))


@command("clock.remove", by=By.GM, offered=False)
def remove(play: Play, clock: Clock) -> None:
    play.remove(clock)
    play.tell(f"The clock “{clock.name}” is gone.", to=_who_knows_of(clock))
