"""The plan and the engagement roll, which fixes the position of a job's opening actions."""

from msgspec.structs import replace

from ..commands import By, command
from ..dice import RollKind
from ..draft import Play
from ..limits import Label, Name, Names
from ..refusal import only_if
from ..state import ActionRoll, Phase, Position, Stage, Table
from ..story import Moment, Tone, quoting
from .cards import firm_up
from .plan import key_moment
from .pool import POSITIONS
from .stats import LUCK, pick


def is_unengaged(table: Table) -> None:
    only_if(
        table.phase is Phase.JOB and table.job and not table.job.plan, "There is no job to open."
    )


@command("job.engage", by=By.GM, check=is_unengaged, needs=lambda rules: rules.engagement.plans)
def engage(play: Play, plan: Name, detail: Label = "", factors: Names = ()) -> None:
    assert play.table.job
    rules = play.rules.engagement
    plan, counted = pick(plan, rules.plans), {pick(each, rules.factors) for each in factors}
    roll = play.roll(RollKind.FORTUNE, LUCK + sum(rules.factors[each] for each in counted))
    step = min(roll.outcome.rank, len(POSITIONS) - 1)
    play.table.job = replace(play.table.job, plan=plan, detail=detail, opening=POSITIONS[step])
    _place_open_rolls(play, POSITIONS[step])
    sentences = [
        quoting(f"The plan is {plan}.", detail),
        f"The job opens in a {play.rules.ladders.positions[step].name} position.",
        "The first obstacle is already behind the crew." * (roll.outcome.rank > step),
    ]
    play.tell(" ".join(filter(None, sentences)), roll, tone=Tone.SCENE, moment=Moment.ROLL)
    key_moment(play, None, detail.strip() or f"The plan is {plan}", roll.outcome)


def _place_open_rolls(play: Play, opening: Position) -> None:
    """A roll that was set up before the engagement is one of the opening actions too."""
    for card in play.table.cards.values():
        if isinstance(card, ActionRoll) and card.stage is Stage.TERMS and not card.flashback:
            placed = play.edit(card)
            placed.position, placed.traded = opening, 0
            firm_up(play, placed)
