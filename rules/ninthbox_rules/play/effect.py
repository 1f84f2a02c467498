"""What an action roll's effect comes to, once its consequences are settled."""

from .. import limits
from ..dice import Outcome
from ..draft import Play
from ..state import ActionRoll, Setup, Visibility
from .cards import close
from .clocks import advance
from .pool import BEST_EFFECT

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
    if (won := effect_won(card)) is not None:
        roller, effect = play.table.characters[card.character], play.rules.ladders.effects[won]
        play.tell(f"{roller.name}'s action has {effect.name} effect.", actor=roller)
        clock = play.table.clocks.get(card.progress or "")
        if clock and clock.visibility is Visibility.PUBLIC:
            advance(play, play.edit(clock), effect.ticks)
        if card.sets_up:
            if len(play.table.setups) >= limits.SETUPS:
                play.remove(min(play.table.setups.values(), key=lambda each: each.order))
            play.add(Setup(play.new_id(), play.next_serial(), roller.name, card.sets_up))
            play.tell(BOONS[card.sets_up].format(name=roller.name), actor=roller)
    close(play, card)
