"""Story lines as a viewer gets them."""

from collections.abc import Iterable, Mapping

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from ..dice import Roll
from ..redaction import STRUCK, is_struck, struck_since, without_words
from ..state import JobRecord, Table
from ..story import EVERYONE, SEATED, Line, Moment, Tone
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
    moment: Moment | UnsetType = UNSET
    stress: Mapping[str, tuple[int, int]] | UnsetType = UNSET
    # Not everyone seated can read it.
    private: bool | UnsetType = UNSET
    void: bool | UnsetType = UNSET
    voids: tuple[str, ...] | UnsetType = UNSET
    strikes: str | UnsetType = UNSET
    job: JobRecord | UnsetType = UNSET


def earliest_for(table: Table, viewer: Viewer) -> int:
    """The time from which a viewer may look at the past."""
    return table.sessions[0 if viewer.seat or table.open_archive else -1]


def lines_for(table: Table, viewer: Viewer, lines: Iterable[Line]) -> list[LineView]:
    earliest = earliest_for(table, viewer)
    return [_line_view(table, line) for line in lines if line.at >= earliest and viewer.reads(line)]


def as_it_reads(table: Table, line: Line) -> Line:
    if is_struck(table, line):
        return replace(line, text=STRUCK, tone=Tone.STRUCK, actor=None, moment=None, job=None)
    if line.id in table.voided:
        return replace(line, moment=None, job=None)
    if line.job and table.struck:
        return replace(line, job=without_words(line.job, struck_since(table, line.at)))
    return line


def _line_view(table: Table, told: Line) -> LineView:
    line = as_it_reads(table, told)
    return LineView(
        line.id,
        line.at,
        line.text,
        line.tone,
        line.actor or UNSET,
        line.roll or UNSET,
        line.moment or UNSET,
        line.stress or UNSET,
        private=line.to[0] not in (EVERYONE, SEATED) or UNSET,
        void=line.id in table.voided or UNSET,
        voids=line.voids or UNSET,
        strikes=line.strikes or UNSET,
        job=line.job or UNSET,
    )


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

    def extended(self, lines: Iterable[Line]) -> "RecentLines":
        copy = RecentLines(self.count, {name: [*kept] for name, kept in self.channels.items()})
        copy.extend(lines)
        return copy

    def seen_by(self, table: Table, viewer: Viewer) -> list[LineView]:
        merged = dict(pair for name in viewer.channels for pair in self.channels.get(name, ()))
        readable = [line for _, line in sorted(merged.items()) if viewer.reads(line)]
        return lines_for(table, viewer, readable[-RECENT:])
