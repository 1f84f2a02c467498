"""What a move shows each viewer."""

from collections.abc import Sequence

from msgspec import Struct

from ..story import Line
from .audience import Audience, Viewer
from .lines import LineView, lines_for
from .patches import Operation, Patches
from .views import Views


class Seen(Struct, frozen=True):
    patch: list[Operation]
    lines: list[LineView]


class News:
    """Viewers of one audience get the very same `Seen`, unless the move singles one of them out."""

    def __init__(self, before: Views, after: Views, lines: Sequence[Line]) -> None:
        self.views, self.lines, self._patches = after, lines, Patches(before, after)
        self.reseats = before.table.seats is not after.table.seats
        self._own_patch = self._patches.singled_out()
        self._own_lines = {channel for line in lines for channel in line.to}
        self._lines_seen: dict[Viewer | Audience, list[LineView]] = {}
        self._seen: dict[Viewer | Audience, Seen] = {}

    def seen_by(self, viewer: Viewer) -> Seen:
        reader = viewer if viewer.seat in self._own_lines else viewer.audience
        # Every GM has every offer.
        singled_out = viewer.seat in self._own_patch and viewer.audience is not Audience.GM
        key = viewer if singled_out else reader
        if (seen := self._seen.get(key)) is None:
            if (lines := self._lines_seen.get(reader)) is None:
                lines = self._lines_seen[reader] = lines_for(self.views.table, viewer, self.lines)
            seen = self._seen[key] = Seen(self._patches.seen_by(viewer), lines)
        return seen
