"""Clocks, as the GM sees them and as everyone else does."""

from msgspec import UNSET, Struct, UnsetType

from ..state import Clock, Table, Visibility


class ClockView(Struct, frozen=True):
    id: str
    order: int
    name: str
    size: int
    visibility: Visibility
    archived: bool
    filled: int | UnsetType = UNSET


def whole_clock(table: Table, clock: Clock) -> ClockView:
    return _clock_view(clock, clock.filled)


def shown_clock(table: Table, clock: Clock) -> ClockView | None:
    if clock.secret:
        return None
    return _clock_view(clock, clock.filled if clock.visibility is Visibility.PUBLIC else UNSET)


def _clock_view(clock: Clock, filled: int | UnsetType) -> ClockView:
    return ClockView(
        clock.id, clock.order, clock.name, clock.size, clock.visibility, clock.archived, filled
    )
