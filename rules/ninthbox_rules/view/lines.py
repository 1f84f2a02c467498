"""Story lines as a viewer gets them."""

from collections.abc import Iterable, Mapping

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from ..dice import Roll
from ..redaction import STRUCK, is_struck, struck_since, without_words
from ..state import JobRecord, Table
from ..story import EVERYONE, SEATED, Line, Moment, Tone
from ..talk.chat import is_whisper
from .audience import Viewer

# Enough to fill a tall screen on joining.
RECENT = 60
# Of its lines that are longer than this, a channel keeps only so many characters in all.
LONG_LINE = 1000
RECENT_LENGTH = 60_000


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
    # It is between two seats, and either of them can remove it.
    whisper: bool | UnsetType = UNSET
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
        whisper=is_whisper(line) or UNSET,
        void=line.id in table.voided or UNSET,
        voids=line.voids or UNSET,
        strikes=line.strikes or UNSET,
        job=line.job or UNSET,
    )


def length_of(line: Line) -> int:
    """The characters in a line, with those of the plan that it may hold."""
    if line.job is None:
        return len(line.text)
    words = [*(pin.setup for pin in line.job.pins), *(beat.what for beat in line.job.beats)]
    return len(line.text) + sum(map(len, words))


class RecentLines(Struct, omit_defaults=True):
    """The latest lines of each channel apart, so that secret ones never push public ones out."""

    count: int = 0
    channels: dict[str, list[tuple[int, Line]]] = {}
    # By channel, the number of the last line that it let go to make room for long ones.
    cut: dict[str, int] = {}

    def __post_init__(self) -> None:
        # An earlier release kept lines of any length.
        for channel in self.channels:
            self._shorten(channel)

    def extend(self, lines: Iterable[Line]) -> None:
        for line in lines:
            self.count += 1
            for channel in line.to:
                kept = self.channels.setdefault(channel, [])
                kept.append((self.count, line))
                del kept[:-RECENT]
                if length_of(line) > LONG_LINE:
                    self._shorten(channel)

    def forget(self, channel: str) -> None:
        self.channels.pop(channel, None)
        self.cut.pop(channel, None)

    def _shorten(self, channel: str) -> None:
        """The newest line stays, however long it is."""
        kept, total = self.channels[channel], 0
        for place in reversed(range(len(kept))):
            if (length := length_of(kept[place][1])) > LONG_LINE:
                total += length
            if total > RECENT_LENGTH and place < len(kept) - 1:
                self.cut[channel] = kept[place][0]
                del kept[: place + 1]
                return

    def extended(self, lines: Iterable[Line]) -> "RecentLines":
        channels = {name: [*kept] for name, kept in self.channels.items()}
        copy = RecentLines(self.count, channels, {**self.cut})
        copy.extend(lines)
        return copy

    def seen_by(self, table: Table, viewer: Viewer) -> list[LineView]:
        merged = dict(pair for name in viewer.channels for pair in self.channels.get(name, ()))
        # The lines from before a cut would leave a gap, which reading further back never fills.
        cut = self._cut_for(viewer)
        unbroken = [line for number, line in sorted(merged.items()) if number > cut]
        return lines_for(table, viewer, list(filter(viewer.reads, unbroken))[-RECENT:])

    def is_cut_short(self, viewer: Viewer) -> bool:
        """Whether long lines have pushed out any of this viewer's."""
        return self._cut_for(viewer) > 0

    def _cut_for(self, viewer: Viewer) -> int:
        return max(self.cut.get(channel, 0) for channel in viewer.channels)
