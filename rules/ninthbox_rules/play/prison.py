"""Prison: someone takes the fall, which clears the heat and lowers the wanted level."""

from msgspec.structs import replace

from .. import limits
from ..commands import By, command
from ..dice import Outcome, RollKind
from ..draft import Play
from ..limits import Label
from ..refusal import require
from ..ruleset import has_tiers
from ..state import Character, Faction, Feature, Status
from ..story import Moment
from . import standing
from .cards import leave_play
from .factions import shift_status
from .going_out import settle_cards
from .standing import holdings, trauma_limit
from .tier import add_rep
from .trauma import require_in_play, traumas_earned

PRISON_REP = 3
IN_PRISON = "in prison"


@command("crew.incarcerate", by=By.GM, needs=has_tiers)
def incarcerate(
    play: Play, character: Character | None = None, who: Label = "", helped: Faction | None = None
) -> None:
    """Someone takes the fall. Only a character rolls for their time inside."""
    crew, sentences = play.table.crew, play.rules.downtime.sentences
    name = character.name if character else who.strip() or "Someone"
    step = max(crew.wanted - bool(holdings(play.table, "shorter sentence")), 0)
    term = sentences[min(step, len(sentences) - 1)] if sentences else ""
    play.table.crew = replace(crew, wanted=max(crew.wanted - 1, 0), heat=0)
    wanted = f"The heat clears, and the wanted level is {play.table.crew.wanted}."
    text = " ".join(filter(None, (f"{name} goes to prison.", term, wanted)))
    play.tell(text, actor=character, moment=Moment.DOWNTIME)
    if character:
        require_in_play(character)
        require(character.last_card is None, f"{name} has one last roll to settle first.")
        settle_cards(play, character)
        leave_play(play, character, Status.OUT)
        character.way_out = IN_PRISON
        _do_time(play, character, helped)


def _do_time(play: Play, character: Character, helped: Faction | None) -> None:
    dice = standing.level(play.table) + bool(holdings(play.table, "prison die"))
    roll, name = play.roll(RollKind.FORTUNE, dice), character.name
    scarred = roll.outcome is Outcome.BAD and not holdings(play.table, "safe prison")
    if scarred and traumas_earned(character) < trauma_limit(play.table):
        character.traumas_owed += 1
        play.tell(f"{name} has a terrible time inside, and takes a trauma.", roll, actor=character)
    elif roll.outcome in (Outcome.BAD, Outcome.MIXED):
        play.tell(f"{name} keeps their head down inside.", roll, actor=character)
    else:
        play.tell(f"{name} does well inside, and wins a prison claim.", roll, actor=character)
        if len(play.table.base) < limits.FEATURES:
            play.add(
                Feature(
                    id=play.new_id(), order=play.next_serial(), name="Prison claim", kind="claim"
                )
            )
        if helped:
            shift_status(play, helped, 1)
        if roll.outcome is Outcome.CRITICAL:
            add_rep(play, PRISON_REP)
            play.tell(f"Word gets out, and the crew's rep stands at {play.table.crew.rep}.")
