"""What a move shows each viewer."""

from collections.abc import Sequence

from msgspec import Struct

from ..story import Line
from .audience import Audience, Viewer
from .lines import LineView, lines_for
from .patches import Operation, Patches
from .table import Views


class Seen(Struct, frozen=True):
    patch: list[Operation]
    lines: list[LineView]
    strikes: bool


class News:
    """Viewers of one audience get the very same `Seen`, unless the move singles one of them out."""

    def __init__(self, before: Views, after: Views, lines: Sequence[Line]) -> None:
        self._table, self._lines, self._patches = after.table, lines, Patches(before, after)
        self._singled_out = self._patches.singled_out().union(*[line.to for line in lines])
        self._seen: dict[Viewer | Audience, Seen] = {}

    def seen_by(self, viewer: Viewer) -> Seen:
        key = viewer if viewer.seat in self._singled_out else viewer.audience
        if (seen := self._seen.get(key)) is None:
            lines = lines_for(self._table, viewer, self._lines)
            strikes = any(line.strikes for line in lines)
            seen = self._seen[key] = Seen(self._patches.seen_by(viewer), lines, strikes)
        return seen
