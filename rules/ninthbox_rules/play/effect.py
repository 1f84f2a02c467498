"""What an action roll's effect comes to, once its consequences are settled."""

from .. import limits
from ..dice import Outcome
from ..draft import Play
from ..state import ActionRoll, Boon, Character, Setup, Table, Visibility
from .cards import close
from .clocks import advance
from .pool import BEST_EFFECT

OWN_EFFECT = "{name}'s action has {effect} effect."
GROUP_EFFECT = "The group's action has {effect} effect."
BOONS = {
    "effect": "{name}'s set-up works. Whoever follows through has more effect.",
    "position": "{name}'s set-up works. Whoever follows through has a better position.",
}


def effect_won(card: ActionRoll) -> int | None:
    """None unless it was rolled with position and effect, and succeeded."""
    outcome = card.shared or (card.roll and card.roll.outcome)
    if not card.thrown or outcome in (None, Outcome.BAD):
        return None
    return max(
        min(card.thrown[1] + (outcome is Outcome.CRITICAL), BEST_EFFECT) - card.effect_lost, 0
    )


def finish(play: Play, card: ActionRoll) -> None:
    """A group acts once. A member who settles later adds only what their effect is better by."""
    won, before = effect_won(card), card.group_effect
    if won is not None and (before is None or won > before):
        roller, effects = play.table.characters[card.character], play.rules.ladders.effects
        sentence = GROUP_EFFECT if card.group else OWN_EFFECT
        play.tell(sentence.format(name=roller.name, effect=effects[won].name), actor=roller)
        clock = play.table.clocks.get(card.progress or "")
        if clock and clock.visibility is Visibility.PUBLIC:
            ticked = 0 if before is None else effects[before].ticks
            advance(play, play.edit(clock), max(effects[won].ticks - ticked, 0))
        if card.sets_up and before is None:
            _leave_setup(play, roller, card.sets_up)
        for other in _rest_of_group(play.table, card):
            play.edit(other).group_effect = won
    close(play, card)


def _leave_setup(play: Play, roller: Character, boon: Boon) -> None:
    if len(play.table.setups) >= limits.SETUPS:
        play.remove(min(play.table.setups.values(), key=lambda each: each.order))
    play.add(Setup(play.new_id(), play.next_serial(), roller.name, boon))
    play.tell(BOONS[boon].format(name=roller.name), actor=roller)


def _rest_of_group(table: Table, card: ActionRoll) -> list[ActionRoll]:
    rolls = (each for each in table.cards.values() if isinstance(each, ActionRoll))
    return [each for each in rolls if card.group and each.group == card.group and each is not card]
