"""Treating a crewmate: a successful roll moves one harm down a row."""

from msgspec.structs import replace

from ..commands import By, command
from ..dice import Outcome, RollKind
from ..draft import Play, without
from ..limits import Id
from ..refusal import Refusal, require
from ..state import Character, Harm, Table, Treatment
from ..story import Moment, quoting
from . import harm as harms
from .cards import open_roll, require_card_room
from .stats import title
from .stress import is_time_for_action
from .trauma import require_in_action, require_in_play


def may_treat(table: Table, healer: Character) -> None:
    require_in_action(healer)
    harms.require_able(table, healer)
    if is_time_for_action(table):
        require_card_room(table)


def treatable(table: Table, treatment: Treatment) -> tuple[Character, Harm]:
    patient = table.characters.get(treatment.patient)
    if patient is None or treatment.harm not in patient.harm:
        raise Refusal("stale", "That harm is not on the sheet.")
    require_in_play(patient)
    harm = patient.harm[treatment.harm]
    require(
        harm.level == 1 or not harms.is_full(table.ruleset, patient, harm.level - 1),
        f"The row below is full, so {patient.name}'s lighter harm has to be treated first.",
    )
    return patient, harm


@command(
    "harm.treat", by=By.ITS_PLAYER, check=may_treat, needs=lambda rules: rules.harm.treated_with
)
def treat(play: Play, character: Character, patient: Id, harm: Id) -> None:
    """On a job this opens an action roll. Off a job it is a fortune roll, made at once."""
    require(patient != character.id, "Nobody can treat their own harm.")
    treatment, action = Treatment(patient, harm), play.rules.harm.treated_with
    hurt, wound = treatable(play.table, treatment)
    if is_time_for_action(play.table):
        goal = quoting(f"Treat {hurt.name}.", wound.text)
        open_roll(play, character, action=action, goal=goal, treatment=treatment)
        play.mention(f"{character.name} sets about treating {hurt.name}.", character)
        return
    roll = play.roll(RollKind.FORTUNE, character.actions[action])
    text = f"{character.name} treats {hurt.name}, with a fortune roll on {title(action)}."
    play.tell(text, roll, actor=character, moment=Moment.DOWNTIME)
    conclude(play, treatment, roll.outcome)


def conclude(play: Play, treatment: Treatment, outcome: Outcome) -> None:
    if outcome is Outcome.BAD:
        play.tell("The treatment does not help.")
        return
    try:
        patient, harm = treatable(play.table, treatment)
    except Refusal as changed_meanwhile:
        play.tell(f"The treatment does not help. {changed_meanwhile.message}")
        return
    patient = play.edit(patient)
    if harm.level == 1:
        patient.harm = without(patient.harm, harm.id)
        sentence = f"{patient.name}'s harm is healed."
    else:
        patient.harm = {**patient.harm, harm.id: replace(harm, level=harm.level - 1)}
        sentence = f"{patient.name}'s harm eases to {harms.row(play.rules, harm.level - 1).name}."
    play.tell(quoting(sentence, harm.text), actor=patient)
    harms.stop_if_incapacitated(play, patient)
