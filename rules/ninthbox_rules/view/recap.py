"""One game session in brief. It is made to be passed on, so it holds only what everyone saw."""

from collections.abc import Sequence

from msgspec import Struct

from ..dice import Outcome
from ..play.plan import record_of
from ..play.standing import stress_boxes
from ..redaction import redacted, struck_since
from ..ruleset import has_tiers, has_vices
from ..state import Character, JobRecord, Table
from ..story import EVERYONE, Line, Moment
from .lines import as_it_reads

DECISIVE_ROLLS = 8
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
    rolls: list[Line]
    tracks: list[Track]
    wounds: list[Line]
    downtime: list[Line]
    xp: list[Line]
    clocks: list[Line]


def recap(present: Table, at_its_end: Table, ended: int, told: Sequence[Line]) -> Recap:
    """`told` is the session's story. `present` says what has been undone or struck since."""
    table = redacted(at_its_end, struck_since(present, ended))
    lines = [
        as_it_reads(present, line)
        for line in told
        if EVERYONE in line.to and line.id not in present.voided and not line.voids
    ]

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
        jobs=[job for job in (*(line.job for line in lines), record_of(table)) if job],
        rolls=_decisive([line for line in moments(Moment.ROLL) if line.roll]),
        tracks=[track for character in crew if (track := _track(character, lines))],
        wounds=moments(Moment.TRAUMA, Moment.HARM),
        downtime=moments(Moment.DOWNTIME) if eventful else [],
        xp=moments(Moment.XP),
        clocks=moments(Moment.CLOCK),
    )


def _decisive(rolls: list[Line]) -> list[Line]:
    """Criticals, failures and the rolls that people paid for, with the later ones preferred."""

    def weight(line: Line) -> tuple[int, int]:
        assert line.roll
        return WEIGHTS[line.roll.outcome] + len(line.stress), line.at

    return sorted(sorted(rolls, key=weight)[-DECISIVE_ROLLS:], key=lambda line: line.at)


def _track(character: Character, lines: list[Line]) -> Track | None:
    changes = [line.stress[character.id] for line in lines if character.id in line.stress]
    if changes:
        return Track(character.name, (changes[0][0], *(after for _, after in changes)))
    return Track(character.name, (character.stress,)) if character.status.in_play else None
