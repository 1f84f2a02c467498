"""Free play, the job and downtime."""

from msgspec.structs import replace

from ..commands import Button, By, command
from ..downtime.checklist import begin_downtime, end_downtime, ending_warnings
from ..draft import Play
from ..limits import Label
from ..refusal import only_if, require
from ..state import Activity, Job, Phase, Table
from ..story import Tone
from .cards import close, named_consequence
from .plan import end_job
from .trauma import come_back

ANNOUNCEMENTS = {
    Phase.FREE: "The table is in free play.",
    Phase.JOB: "The crew is on a job.",
    Phase.DOWNTIME: "Downtime begins.",
}
CARDS_OPEN = "Cards are still open. Changing phase cancels them, and charges nothing more."


def _cards_warning(table: Table) -> str | None:
    cards = table.cards.values()
    sentences = [CARDS_OPEN] if cards else []
    if any(named_consequence(card) for card in cards):
        sentences.append("A consequence that has been named will not land.")
    if any(isinstance(card, Activity) and card.roll for card in cards):
        sentences.append("An activity that has been rolled will give nothing.")
    return " ".join(sentences) or None


def phase_warnings(table: Table) -> dict[str, str]:
    """By phase, what changing to it would drop or cost."""
    cards = _cards_warning(table)
    warnings = dict.fromkeys(Phase, cards)
    warnings[Phase.JOB] = " ".join(filter(None, (cards, *ending_warnings(table))))
    return {phase.value: text for phase, text in warnings.items() if text and phase != table.phase}


def phase_button(table: Table) -> Button:
    return Button(warning=_cards_warning(table))


@command("phase.set", by=By.GM, button=phase_button)
def set_phase(play: Play, phase: Phase, confirm: bool = False) -> None:
    table = play.table
    if phase is table.phase:
        return
    require(confirm or not table.cards, f"{CARDS_OPEN} Confirm to go on.")
    if table.cards:
        play.tell("The open cards are cancelled.")
    for card in table.cards.values():
        close(play, card)
    table.phase, table.setups = phase, {}
    play.tell(ANNOUNCEMENTS[phase], tone=Tone.SCENE)
    # A job lasts until downtime, so a scene of free play in the middle loses nothing of its plan.
    if phase is Phase.JOB and table.job is None:
        table.job = Job(play.new_id())
        end_downtime(play)
    if phase is Phase.DOWNTIME:
        begin_downtime(play, after_a_job=table.job is not None)
        end_job(play)
        come_back(play)


def has_job(table: Table) -> None:
    only_if(table.job, "There is no job under way.")


@command("job.name", by=By.GM, check=has_job)
def name_job(play: Play, name: Label) -> None:
    assert play.table.job
    play.table.job = replace(play.table.job, name=name)
    if name.strip():
        play.tell(f"The job is {name}.", tone=Tone.SCENE)
    else:
        play.mention("The job has no name.")
