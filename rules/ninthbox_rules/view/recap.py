"""One game session in brief. It is made to be passed on, so it holds only what everyone saw."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from ..dice import Outcome
from ..play.plan import record_of
from ..play.standing import stress_boxes
from ..redaction import redacted, struck_since
from ..refusal import require
from ..ruleset import has_tiers, has_vices
from ..state import Character, JobRecord, Table
from ..story import EVERYONE, Line, Moment, Tone
from .lines import LONG_LINE, as_it_reads, length_of
from .names import Names
from .older_lines import OlderLines

DECISIVE_ROLLS = 8
RECAP_LENGTH = 5_000_000
TOO_LONG = f"That session is too long for a recap: the limit is {RECAP_LENGTH:,} characters."
WEIGHTS = {Outcome.CRITICAL: 3, Outcome.BAD: 2, Outcome.GOOD: 1, Outcome.MIXED: 0}


class Track(Struct, frozen=True):
    name: str
    # At the start, and then after each change.
    stress: tuple[int, ...]


class Recap(Struct, frozen=True, kw_only=True):
    crew: str
    session: int
    began: int
    boxes: int
    jobs: list[JobRecord]
    # The ids of the flashbacks and key moments that a job brought with it from earlier sessions.
    earlier: frozenset[str]
    rolls: list[Line]
    tracks: list[Track]
    wounds: list[Line]
    downtime: list[Line]
    xp: list[Line]
    clocks: list[Line]


class RecapLines:
    """A session's lines, given newest first, without the long ones that no recap would show."""

    def __init__(self) -> None:
        self.newest_first: list[Line] = []
        self._length = 0

    def add(self, line: Line) -> None:
        if EVERYONE not in line.to:
            return
        if (length := length_of(line)) > LONG_LINE:
            if not (line.moment or line.job or line.stress or line.clock):
                return
            self._length += length
            require(self._length <= RECAP_LENGTH, TOO_LONG)
        self.newest_first.append(line)


def recap(
    present: Table,
    at_its_end: Table,
    ended: int,
    told: Sequence[Line],
    at_its_start: Table | None = None,
) -> Recap:
    """`told` is the session's story. `present` says what has been undone or struck since."""
    table = redacted(at_its_end, struck_since(present, ended))
    names = Names(at_its_start.characters.values() if at_its_start else (), table.characters)
    older = OlderLines(table)
    public = (
        older.line(as_it_reads(present, line))
        for line in told
        if EVERYONE in line.to and line.id not in present.voided and not line.voids
    )
    lines = list(names.in_lines(public))
    under_way = record_of(table)
    jobs = (*(line.job for line in lines), under_way and older.job(under_way))

    def moments(*kinds: Moment) -> list[Line]:
        return [line for line in lines if line.moment in kinds]

    crew = sorted(table.characters.values(), key=lambda each: each.order)
    # Where downtime is only relaxing, the stress tracks already tell it.
    eventful = has_tiers(table.ruleset) or has_vices(table.ruleset)
    return Recap(
        crew=table.name,
        session=table.session,
        began=table.sessions[-1],
        boxes=stress_boxes(table),
        jobs=[names.in_job(job) for job in jobs if job],
        earlier=frozenset([*at_its_start.plan, *at_its_start.beats] if at_its_start else ()),
        rolls=_decisive(moments(Moment.ROLL, Moment.FLASHBACK)),
        tracks=[track for character in crew if (track := _track(character, lines))],
        wounds=moments(Moment.TRAUMA, Moment.HARM),
        downtime=moments(Moment.DOWNTIME) if eventful else [],
        xp=moments(Moment.XP),
        clocks=_clocks_filled(lines),
    )


def _decisive(moments: list[Line]) -> list[Line]:
    """Criticals, failures, paid rolls and those that open a job, with the later ones preferred."""

    def weight(line: Line) -> tuple[int, int]:
        assert line.roll
        opens_a_job = line.tone is Tone.SCENE
        return WEIGHTS[line.roll.outcome] + len(line.stress) + 2 * opens_a_job, line.at

    rolls = [replace(line, roll=roll) for line in moments if (roll := line.roll or line.settles)]
    return sorted(sorted(rolls, key=weight)[-DECISIVE_ROLLS:], key=lambda line: line.at)


def _clocks_filled(lines: list[Line]) -> list[Line]:
    """Each once. A filling that was stepped back does not count, but one that was reset does."""
    standing: dict[str, Line] = {}
    reset: dict[str, Line] = {}
    for line in lines:
        if not line.clock:
            continue
        clock, filled, size = line.clock
        if filled == size:
            standing[clock] = line
        elif (filling := standing.pop(clock, None)) and filled == 0:
            reset[clock] = filling
    fillings = (each for each in (reset | standing).values() if each.tone is not Tone.STRUCK)
    return sorted(fillings, key=lambda line: line.at)


def _track(character: Character, lines: list[Line]) -> Track | None:
    changes = [line.stress[character.id] for line in lines if character.id in line.stress]
    if changes:
        return Track(character.name, (changes[0][0], *(after for _, after in changes)))
    return Track(character.name, (character.stress,)) if character.status.in_play else None
