"""The record of play: striking a line from it, and opening earlier sessions to spectators."""

from collections.abc import Set

from msgspec.structs import replace

from ..commands import By, command
from ..draft import Play
from ..limits import Id, Time
from ..redaction import quotations, redacted
from ..refusal import Refusal, require
from ..state import Strike
from ..story import EVERYONE, GMS, SEATED, Line, Tone
from .chat import is_whisper


def _told(play: Play, line: str, readable: Set[str]) -> Line:
    past = play.occasion.recalled.lines if play.occasion.recalled else ()
    found = next((each for each in past if each.id == line and readable & {*each.to}), None)
    if found is None:
        raise Refusal("stale", "That line is not in the story.")
    return found


@command("line.strike", by=By.GM, game_move=False)
def strike(play: Play, line: Id, at: Time) -> None:
    """What a line did stands. Its words go, from the past too, and do not come back."""
    table, found = play.table, _told(play, line, {EVERYONE, SEATED, GMS, play.seat.id})
    # Chat is quoted nowhere else, and hiding a secret line's words would show in public.
    spreads = EVERYONE in found.to and found.tone is not Tone.CHAT
    words = quotations(found.text) if spreads else set()
    # Striking one tick of a clock is no reason to take the clock's name away.
    words -= {clock.name for clock in table.clocks.values() if not clock.secret}
    words -= {feature.name for feature in table.base.values()}
    if line in table.struck:
        words.update(table.struck[line].quotations)
    struck = {**table.struck, line: Strike(play.occasion.at, tuple(sorted(words)))}
    # Undoing an earlier move could bring the words back, and the undo button may be quoting them.
    last_move = table.last_move if found.tone is Tone.CHAT else None
    play.table = replace(redacted(table, words), struck=struck, last_move=last_move)
    play.tell("The GM strikes a line from the record.", to=found.to, strikes=line)


@command("whisper.remove", by=By.ANY_SEAT, offered=False, game_move=False)
def remove_whisper(play: Play, line: Id, at: Time) -> None:
    """Either of its two seats can strike a whisper, for both. Nobody else hears of it."""
    seat, found = play.seat, _told(play, line, {play.seat.id})
    require(is_whisper(found), "That line is not a whisper.")
    require(line not in play.table.struck, "That whisper has already been removed.", "stale")
    play.table.struck = {**play.table.struck, line: Strike(play.occasion.at, ())}
    play.tell(f"{seat.name} removes a whisper.", actor=seat, to=found.to, strikes=line)


@command("archive.open", by=By.GM, game_move=False)
def open_archive(play: Play, public: bool) -> None:
    play.table.open_archive = public
    if public:
        play.tell("Spectators can now look back at earlier sessions.")
    else:
        play.tell("Spectators can now see only the present session.")
