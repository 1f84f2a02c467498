"""Lines from before `Line.settles` and `Line.clock`, which have those facts only in their words."""

import re

from msgspec.structs import replace

from ..dice import Outcome, Roll, RollKind
from ..story import Line, Moment, Tone

FULL = re.compile(r"The clock “(.+)” is full\.")
PROGRESS = re.compile(r"The clock “(.+)” (?:stands|is revealed,) at (\d{1,2}) of (\d{1,2})\.")
BEST_RESULT = re.compile(r"best result counts(?: for all)?: (bad|mixed|good|critical)\.")


def brought_up_to_date(line: Line) -> Line:
    """A clock's name stands in for its id, and a team's result comes with no dice."""
    if line.clock or line.settles or line.tone is Tone.CHAT:
        return line
    if found := FULL.fullmatch(line.text):
        return replace(line, clock=(found[1], 1, 1))
    if found := PROGRESS.fullmatch(line.text):
        return replace(line, clock=(found[1], int(found[2]), int(found[3])))
    if line.moment is Moment.ROLL and not line.roll and (found := BEST_RESULT.search(line.text)):
        return replace(line, settles=Roll(RollKind.ACTION, (), 0, Outcome(found[1])))
    return line
