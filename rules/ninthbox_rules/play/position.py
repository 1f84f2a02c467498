"""Position and effect: the GM's assessment, trading one for the other, and the other two pushes."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from ..commands import Button, By, command
from ..draft import Play
from ..limits import Amount
from ..refusal import Refusal, only_if, require
from ..ruleset import has_more_pushes, has_positions, weighs_harm
from ..state import ActionRoll, Boon, Clock, Position, Setup, Table, Visibility
from . import stress
from .action import TERMS, mention, team_of
from .boosts import is_held_back, would_matter
from .cards import firm_up, revise
from .harm import require_level
from .pool import BEST_EFFECT, position_and_effect, position_step

Effect = Annotated[int, Meta(ge=0, le=BEST_EFFECT)]
BonusDice = Annotated[int, Meta(ge=-5, le=5)]
TRADES: dict[Boon, int] = {"effect": 1, "position": -1}
FOR_EFFECT = ("Push for effect", "Take back the push for effect")
TO_ACT = ("Push to act", "Take back the push to act")


def _with_its_team(play: Play, card: ActionRoll) -> list[ActionRoll]:
    return [play.edit(each) for each in team_of(play.table, card.team)] if card.team else [card]


@command("action.assess", by=By.GM, at=TERMS, needs=has_positions)
def assess(
    play: Play, card: ActionRoll, position: Position | None = None, effect: Effect | None = None
) -> None:
    """A new assessment takes back any trade, which was made on the old one. A team shares one."""
    position, effect = position or card.position, card.effect if effect is None else effect
    for each in _with_its_team(play, card):
        each.position, each.effect = position, effect
        if not each.thrown:
            each.traded = 0
            firm_up(play, each)
    if card.team:
        play.mention("The GM sets the position and effect of the group action.")
    else:
        mention(play, card, "The GM sets the position and effect of {name}'s roll.")


def bar_to_trade(table: Table, card: ActionRoll, gain: Boon) -> str | None:
    after = replace(card, traded=card.traded + TRADES[gain])
    if not 0 <= position_step(after) <= 2:
        return "The position cannot go any further that way."
    if position_and_effect(table, after)[1] == position_and_effect(table, card)[1]:
        return "The effect cannot go any further that way."
    return None


@command("action.trade", by=By.EITHER, at=TERMS, needs=has_positions)
def trade(play: Play, card: ActionRoll, gain: Boon) -> None:
    if why := bar_to_trade(play.table, card, gain):
        raise Refusal("refused", why)
    card.traded += TRADES[gain]
    firm_up(play, card)
    mention(play, card, "{name} trades position and effect.")


@command("action.angle", by=By.EITHER, at=TERMS, needs=has_positions)
def set_angle(
    play: Play,
    card: ActionRoll,
    bonus_dice: BonusDice | None = None,
    sets_up: Boon | UnsetType | None = UNSET,
    follows: Setup | None = None,
    progress: Clock | None = None,
    clear: Literal["follows", "progress"] | None = None,
) -> None:
    """Dice from abilities and claims, setting up or following through, and the clock to tick."""
    if bonus_dice is not None:
        card.bonus_dice = bonus_dice
    if sets_up is not UNSET:
        card.sets_up = sets_up
    if progress or clear == "progress":
        public = progress is None or progress.visibility is Visibility.PUBLIC
        require(public, "An action can only be counted on a public clock.")
        card.progress = progress.id if progress else None
    for each in _with_its_team(play, card):
        each.progress, each.sets_up = card.progress, card.sets_up
        revise(play, each)
    if follows or clear == "follows":
        card.follows, card.traded = follows.boon if follows else None, 0
        firm_up(play, card)
    mention(play, card, "{name}'s roll has new terms.")


def is_hurt(table: Table, card: ActionRoll) -> None:
    roller = table.characters[card.character]
    only_if(roller.harm, f"{roller.name} has no harm.")


@command("action.harm", by=By.EITHER, at=TERMS, check=is_hurt, needs=weighs_harm)
def weigh_harm(play: Play, card: ActionRoll, level: Amount, relevant: bool) -> None:
    require_level(play.rules, level, lowest=1)
    others = {*card.unhurt_by} - {level}
    card.unhurt_by = tuple(sorted(others if relevant else others | {level}))
    firm_up(play, card)
    mention(play, card, "{name}'s roll has new terms.")


def _require_worth_a_push(table: Table, card: ActionRoll, push: str, why_not: str) -> None:
    """One that is already on the roll can always be taken back."""
    if not getattr(card, push):
        require(would_matter(table, card, **{push: True}), why_not)
        roller = table.characters[card.character]
        stress.require_affordable(table, roller, table.ruleset.stress.push)


def may_push_for_effect(table: Table, card: ActionRoll) -> None:
    _require_worth_a_push(table, card, "pushed_for_effect", "A push would not raise the effect.")


def _push_button(table: Table, card: ActionRoll, pushed: bool, labels: tuple[str, str]) -> Button:
    push, take_back = labels
    if pushed:
        return Button(take_back, args={"pushed": False})
    cost = table.ruleset.stress.push
    warning = stress.warning(table, table.characters[card.character], cost)
    return Button(f"{push} · {cost} stress", warning, {"pushed": True})


@command(
    "push.effect",
    by=By.ITS_PLAYER,
    at=TERMS,
    check=may_push_for_effect,
    button=lambda table, card: _push_button(table, card, card.pushed_for_effect, FOR_EFFECT),
    needs=lambda rules: has_more_pushes(rules) and has_positions(rules),
)
def push_for_effect(play: Play, card: ActionRoll, pushed: bool = True) -> None:
    card.pushed_for_effect = pushed
    firm_up(play, card)
    mention(play, card, "{name} pushes for effect." if pushed else "{name} takes back the push.")


def may_push_to_act(table: Table, card: ActionRoll) -> None:
    only_if(card.pushed_to_act or is_held_back(table, card), "No harm stops this action.")
    _require_worth_a_push(table, card, "pushed_to_act", "The assist is enough to act.")


@command(
    "push.act",
    by=By.ITS_PLAYER,
    at=TERMS,
    check=may_push_to_act,
    button=lambda table, card: _push_button(table, card, card.pushed_to_act, TO_ACT),
    needs=lambda rules: has_more_pushes(rules) and weighs_harm(rules),
)
def push_to_act(play: Play, card: ActionRoll, pushed: bool = True) -> None:
    card.pushed_to_act = pushed
    firm_up(play, card)
    mention(play, card, "{name} pushes to act." if pushed else "{name} takes back the push.")
