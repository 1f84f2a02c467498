"""Lines from before `Line.settles` and `Line.clock`, which have those facts only in their words."""

import re

from msgspec.structs import replace

from ..dice import Outcome, Roll, RollKind
from ..play.plan import CLOCK_FILLS
from ..state import JobRecord, Table
from ..story import Line, Moment, Tone

FULL = re.compile(r"The clock “(.+)” is full\.")
PROGRESS = re.compile(r"The clock “(.+)” (?:stands|is revealed,) at (\d{1,2}) of (\d{1,2})\.")
FOR_THE_TEAM = re.compile(r"[^“]+ rolls [^“]+ for the team\.")
BEST_RESULT = re.compile(r"best result counts(?: for all)?: (bad|mixed|good|critical)\.")
ALL_ALIKE = "There is no better result to share, so nobody pays."


class OlderLines:
    """Give it lines in the order that they were told, and then the job that is still under way."""

    def __init__(self, table: Table) -> None:
        self._clock_ids = {clock.name: clock.id for clock in table.clocks.values()}
        # The names of clocks that have filled in this job, and of those stepped back since.
        self._full: set[str] = set()
        self._stepped_back: list[str] = []
        # Thrown since a team last had its result.
        self._team_rolls: list[Roll] = []

    def line(self, line: Line) -> Line:
        if line.job:
            return replace(line, job=self.job(line.job))
        if line.clock or line.settles or line.tone is Tone.CHAT:
            return line
        if found := FULL.fullmatch(line.text):
            return self._progress(line, found[1], 1, 1)
        if found := PROGRESS.fullmatch(line.text):
            return self._progress(line, found[1], int(found[2]), int(found[3]))
        if line.roll:
            if FOR_THE_TEAM.match(line.text):
                self._team_rolls.append(line.roll)
        elif line.moment is Moment.ROLL and (found := BEST_RESULT.search(line.text)):
            return self._settled(line, Outcome(found[1]))
        elif line.text.startswith(ALL_ALIKE) and self._team_rolls:
            outcome = self._team_rolls[-1].outcome
            told = replace(line, text=f"The result is {outcome}. {line.text}", moment=Moment.ROLL)
            return self._settled(told, outcome)
        return line

    def job(self, job: JobRecord) -> JobRecord:
        """Without the key moments of clocks that turned out not to be full."""
        newest_first = list(reversed(job.beats))
        for name in self._stepped_back:
            words = CLOCK_FILLS.format(name=name)
            if filling := next((b for b in newest_first if b.what == words and not b.clock), None):
                newest_first.remove(filling)
        self._full, self._stepped_back = set(), []
        return replace(job, beats=tuple(reversed(newest_first)))

    def _progress(self, line: Line, name: str, filled: int, size: int) -> Line:
        """The name of a clock that has gone stands in for its id."""
        if filled == size:
            self._full.add(name)
        elif name in self._full:
            self._full.remove(name)
            if filled > 0:
                self._stepped_back.append(name)
        return replace(line, clock=(self._clock_ids.get(name, name), filled, size))

    def _settled(self, line: Line, outcome: Outcome) -> Line:
        """A result that no character rolled alone, such as a cohort's, comes with no dice."""
        by_outcome = {roll.outcome: roll for roll in self._team_rolls}
        self._team_rolls = []
        return replace(line, settles=by_outcome.get(outcome, Roll(RollKind.ACTION, (), 0, outcome)))
