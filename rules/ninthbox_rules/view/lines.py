"""Story lines as a viewer gets them."""

from collections.abc import Iterable

from msgspec import UNSET, Struct, UnsetType

from ..dice import Roll
from ..story import Line, Tone
from .audience import Viewer

# Enough to fill a tall screen on joining.
RECENT = 60


class LineView(Struct, frozen=True):
    id: str
    at: int
    text: str
    tone: Tone
    actor: str | UnsetType = UNSET
    roll: Roll | UnsetType = UNSET


def lines_for(viewer: Viewer, lines: Iterable[Line]) -> list[LineView]:
    channels = set(viewer.channels)
    return [
        LineView(line.id, line.at, line.text, line.tone, line.actor or UNSET, line.roll or UNSET)
        for line in lines
        if not channels.isdisjoint(line.to)
    ]


class RecentLines(Struct):
    """The latest lines of each channel apart, so that secret ones never push public ones out."""

    count: int = 0
    channels: dict[str, list[tuple[int, Line]]] = {}

    def extend(self, lines: Iterable[Line]) -> None:
        for line in lines:
            self.count += 1
            for channel in line.to:
                kept = self.channels.setdefault(channel, [])
                kept.append((self.count, line))
                del kept[:-RECENT]

    def seen_by(self, viewer: Viewer) -> list[LineView]:
        merged = dict(pair for name in viewer.channels for pair in self.channels.get(name, ()))
        return lines_for(viewer, [merged[place] for place in sorted(merged)[-RECENT:]])
