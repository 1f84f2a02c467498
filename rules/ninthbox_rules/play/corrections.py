"""The GM has the last word on a sheet. A correction changes what it names, and triggers no rule."""

from typing import Annotated

from msgspec import Meta

from ..commands import By, command
from ..draft import Play
from ..limits import Amount, Name
from ..refusal import require
from ..ruleset import has_tiers
from ..state import Character, Status
from .cards import leave_play
from .harm import most_healing
from .standing import stress_boxes, trauma_limit
from .stats import pick, title
from .stress import may_overspend, promised
from .tracks import PLAYBOOK, mark_xp, tracks, xp_on
from .trauma import traumas_earned

Traumas = Annotated[tuple[Name, ...], Meta(max_length=20)]
CORRECTED = {
    "stash": "The GM corrects {name}'s stash to {value}.",
    "healing": "The GM corrects {name}'s healing clock to {value}.",
    "granted": "The GM corrects {name}'s extra activities to {value}.",
}
STATUSES = {
    Status.ACTIVE: "The GM brings {name} back into action.",
    Status.OUT: "The GM takes {name} out of action.",
    Status.RETIRED: "The GM retires {name}.",
    Status.DEAD: "The GM rules that {name} is dead.",
}


@command("character.correct", by=By.GM, offered=False)
def correct(
    play: Play,
    character: Character,
    stress: Amount | None = None,
    xp: Amount | None = None,
    traumas: Traumas | None = None,
    traumas_owed: Amount | None = None,
    status: Status | None = None,
    track: Name = PLAYBOOK,
    stash: Amount | None = None,
    healing: Amount | None = None,
    granted: Amount | None = None,
) -> None:
    """`xp` is for the `track` named. `granted` is extra downtime activities."""
    name, track = character.name, pick(track, tracks(play.rules))
    rules = play.rules
    for field, value, most in (
        ("stash", stash, rules.crew.stash * has_tiers(rules)),
        ("healing", healing, most_healing(rules)),
        ("granted", granted, 9 * has_tiers(rules)),
    ):
        if value is not None and value != getattr(character, field):
            require(value <= most, f"That runs from 0 to {most}.", "invalid")
            _tell(play, character, CORRECTED[field].format(name=name, value=value))
            setattr(character, field, value)
    if stress is not None and stress != character.stress:
        _correct_stress(play, character, stress)
    if xp is not None and xp != (before := xp_on(character, track)):
        kind = "xp" if track == PLAYBOOK else f"{title(track)} xp"
        _tell(play, character, f"The GM corrects {name}'s {kind} from {before} to {xp}.")
        mark_xp(character, track, xp - before)
    picked = tuple(dict.fromkeys(pick(each, play.rules.trauma.names) for each in traumas or ()))
    if traumas is not None and picked != character.traumas:
        character.traumas = picked
        listed = ", ".join(picked) or "none"
        _tell(play, character, f"The GM corrects {name}'s traumas: {listed}.")
    if traumas_owed is not None and traumas_owed != character.traumas_owed:
        character.traumas_owed = traumas_owed
        _tell(play, character, f"The GM corrects the traumas that {name} owes to {traumas_owed}.")
    _settle_status(play, character, status)


def _tell(play: Play, character: Character, text: str) -> None:
    play.tell(text, actor=character)


def _correct_stress(play: Play, character: Character, stress: int) -> None:
    name, boxes = character.name, stress_boxes(play.table)
    require(stress <= boxes, f"Stress runs from 0 to {boxes}.", "invalid")
    require(
        may_overspend(play.table) or stress + promised(play.table, character) <= boxes,
        f"That leaves no room for the stress that {name} has promised to open rolls.",
    )
    _tell(play, character, f"The GM corrects {name}'s stress from {character.stress} to {stress}.")
    character.stress, character.last_card = stress, None


def _settle_status(play: Play, character: Character, asked: Status | None) -> None:
    """Take the status that the GM asked for, or the nearest one that the traumas allow."""
    limit, name = trauma_limit(play.table), character.name
    require(traumas_earned(character) <= limit, f"Traumas run from 0 to {limit}.")
    status = asked or character.status
    if status.in_play:
        if len(character.traumas) == limit and (asked or not character.last_card):
            status = Status.RETIRED
        elif traumas_earned(character) == limit and (asked or not character.last_card):
            status = Status.OUT
        require(asked in (None, status), f"{name} has too many traumas for that.")
        boxes = stress_boxes(play.table)
        require(character.stress <= boxes, f"Stress runs from 0 to {boxes}. Correct that as well.")
    elif status is character.status:
        require(not character.traumas_owed, f"{name} is no longer in play.")
    if status is character.status:
        return
    _tell(play, character, STATUSES[status].format(name=name))
    if status is Status.ACTIVE:
        character.status, character.way_out = status, None
    else:
        leave_play(play, character, status)
