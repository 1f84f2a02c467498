"""A job as it turns out: what its flashbacks established, and its key moments in the present."""

from msgspec import Struct

from ..dice import Outcome
from .cards import Distance, RollCalled


class Pin(Struct, kw_only=True):
    """What a flashback established."""

    id: str
    # Its place in story time.
    order: int
    who: str
    when: str
    distance: Distance | None = None
    setup: str
    cost: int
    # What was paid in place of stress, such as "1 coin".
    paid: str | None = None
    roll: RollCalled
    outcome: Outcome | None = None
    # The id of `who`, whose name may change.
    character: str | None = None


class Beat(Struct):
    id: str
    order: int
    who: str | None
    what: str
    outcome: Outcome | None
    # The id of `who`, or of the clock that filled.
    character: str | None = None
    clock: str | None = None


class JobRecord(Struct, frozen=True):
    name: str
    pins: tuple[Pin, ...]
    beats: tuple[Beat, ...]
