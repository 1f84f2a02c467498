"""What is at stake, in one line, for someone who does not know the rules."""

from ..play import stress
from ..play.standing import stress_boxes, trauma_limit
from ..play.trauma import traumas_earned
from ..ruleset import has_vices
from ..state import Character, Flashback, Phase, Status, Table, Visibility

# With this few boxes left, one more move could take them all.
CLOSE = 3
BETWEEN_JOBS = {
    Phase.FREE: "The crew is talking and scheming. The danger starts with the job.",
    Phase.DOWNTIME: "The job is over. Relaxing clears stress, but can bring trouble.",
}


def stakes(table: Table) -> str:
    crew = sorted(table.characters.values(), key=lambda each: each.order)
    for character in crew:
        if character.fatal_harm is not None:
            return f"{character.name} may not survive this."
    if table.phase is Phase.DOWNTIME and has_vices(table.ruleset):
        return "The job is over. A vice clears stress, but it is easy to go too far."
    if table.phase is Phase.FREE and stress.is_time_for_action(table):
        return "The crew is talking and scheming. Even between jobs, a risk calls for a roll."
    if table.phase in BETWEEN_JOBS:
        return BETWEEN_JOBS[table.phase]
    boxes = stress_boxes(table)
    able = [each for each in crew if each.status is Status.ACTIVE and each.stress < boxes]
    for card in table.cards.values():
        if isinstance(card, Flashback) and card.ruling and card.ruling.cost:
            caller = table.characters[card.character or ""]
            if stress.warning(table, caller, card.ruling.cost):
                return _on_the_edge(table, caller)
    nearest = max(able, key=lambda each: each.stress, default=None)
    if nearest and boxes - nearest.stress <= CLOSE:
        return _on_the_edge(table, nearest)
    nearly_full = [
        (clock.order, clock.name)
        for clock in table.clocks.values()
        if clock.filled + 1 == clock.size
        and clock.visibility is Visibility.PUBLIC
        and not clock.archived
    ]
    if nearly_full:
        return f"One more tick fills “{min(nearly_full)[1]}”."
    if table.ruleset.trauma.after == "stress resets":
        return (
            f"Stress buys dice and flashbacks. Whoever reaches {boxes} takes a trauma, "
            "and is out of the scene."
        )
    return f"Stress buys dice and flashbacks. Whoever reaches {boxes} is out of the job."


def _on_the_edge(table: Table, character: Character) -> str:
    left = stress_boxes(table) - character.stress
    if traumas_earned(character) + 1 >= trauma_limit(table):
        return f"{left} more stress and {character.name} is out for good."
    return f"{left} more stress and {character.name} is out."
