"""Cards as everyone sees them, with the prices, pools and odds worked out."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from ..dice import Outcome, Roll, RollKind
from ..downtime import activities, results
from ..downtime.vice import Excess, excesses
from ..play import resistance, stress
from ..play.action import team_of
from ..play.consequences import open_ticks
from ..play.counters import bar_to_spending
from ..play.effect import effect_won
from ..play.flashback import price_in_words
from ..play.pool import POSITIONS, Term, pool, position_and_effect, terms
from ..play.position import TRADES, bar_to_trade
from ..play.stats import attributes, dice_for
from ..ruleset import binds, has_positions
from ..state import (
    ActionRoll,
    Activity,
    ActivityKind,
    AnyCard,
    Bargain,
    Boon,
    Character,
    Consequence,
    Distance,
    Flashback,
    Overindulgence,
    Position,
    Relaxation,
    RollCalled,
    Ruling,
    Stage,
    Table,
    Teamwork,
    Ticks,
    Visibility,
)
from .odds import PoolView, pool_view, share

Waiting = Literal["gm", "player", "crew"]
WAITING_ON: Mapping[Stage, Waiting] = {
    Stage.ASKED: "gm",
    Stage.CONSEQUENCE: "gm",
    Stage.ROLLED: "crew",
    Stage.AGREED: "crew",
}


class CardView(Struct, frozen=True, kw_only=True, tag_field="kind"):
    id: str
    order: int
    revision: int
    stage: Stage
    character: str | None
    waiting_on: Waiting


class RulingView(Struct, frozen=True):
    cost: int
    roll: RollCalled
    stat: str | None
    downtime: bool
    words: str
    pool: PoolView | None


class PriceView(Struct, frozen=True):
    cost: int
    gloss: str
    warning: str | None


class FlashbackView(CardView, frozen=True, kw_only=True, tag="flashback"):
    when: str
    distance: Distance | None
    setup: str
    prices: tuple[PriceView, ...]
    ruling: RulingView | None
    objection: str


class ResistanceView(Struct, frozen=True):
    dice: int
    # The chance that the price will fit in the free boxes.
    affordable: float
    roll: Roll | None
    price: int | None


class Footing(Struct, frozen=True):
    """Places on the ruleset's ladders: as the GM assessed them, and as they now stand."""

    assessed_effect: int
    position: int
    effect: int
    bonus_dice: int
    sets_up: Boon | None
    follows: Boon | None
    progress: str | None
    # By what it would gain, why a trade cannot be made.
    barred_trades: Mapping[str, str]


class ActionRollView(CardView, frozen=True, kw_only=True, tag="action"):
    action: str | None
    # Who can change the action.
    action_set_by: Literal["roller", "gm", "nobody"]
    goal: str
    flashback: str | None
    team: str | None
    target: str | None
    position: Position
    target_level: int | None
    terms: tuple[Term, ...]
    # By counter, why one cannot be spent on this roll.
    barred_counters: Mapping[str, str]
    pool: PoolView | None
    bargains: Mapping[str, Bargain]
    bargain: str | None
    roll: Roll | None
    shared: Outcome | None
    # Only in a game with position and effect, or where harm counts when it is relevant.
    footing: Footing | None
    unhurt_by: tuple[int, ...]
    consequence: Consequence | None
    resistance: ResistanceView | None


class RelaxationView(CardView, frozen=True, kw_only=True, tag="relaxation"):
    activity: str
    stat: str | None


class TeamworkView(CardView, frozen=True, kw_only=True, tag="teamwork"):
    action: str
    goal: str
    # The cards of those who take part.
    rolls: tuple[str, ...]
    leader: str | None
    cohort: str | None
    cohort_roll: Roll | None


class ActivityView(CardView, frozen=True, kw_only=True, tag="activity"):
    activity: ActivityKind
    about: str
    source: str
    dice: int
    helped: bool
    pushed: bool
    again: bool
    restricted: bool
    pool: PoolView
    # What each outcome gives, from the worst.
    results: tuple[str, ...]
    # Why a push would be wasted.
    bar_to_pushing: str | None
    roll: Roll | None


class OverindulgenceView(CardView, frozen=True, kw_only=True, tag="overindulgence"):
    excesses: tuple[Excess, ...]


AnyCardView = (
    FlashbackView
    | ActionRollView
    | RelaxationView
    | TeamworkView
    | ActivityView
    | OverindulgenceView
)


def hidden_ticks(table: Table) -> dict[str, Ticks]:
    """By card, the ticks that a consequence would put on a veiled or secret clock."""
    return {
        card.id: named.ticks
        for card in table.cards.values()
        if isinstance(card, ActionRoll) and (named := card.consequence) and named.ticks
        if named.ticks.clock in table.clocks and not open_ticks(table, named)
    }


def card_view(table: Table, card: AnyCard) -> AnyCardView:
    kind, fields = _particulars(table, card)
    return kind(
        id=card.id,
        order=card.order,
        revision=card.revision,
        stage=card.stage,
        character=card.character,
        waiting_on="crew" if isinstance(card, Teamwork) else WAITING_ON.get(card.stage, "player"),
        **fields,
    )


def _particulars(table: Table, card: AnyCard) -> tuple[type[AnyCardView], dict[str, Any]]:
    match card:
        case Flashback():
            return FlashbackView, _flashback(table, card)
        case ActionRoll():
            return ActionRollView, _action_roll(table, card)
        case Relaxation():
            return RelaxationView, {"activity": card.activity, "stat": card.stat}
        case Teamwork():
            rolls = tuple(each.id for each in team_of(table, card.id))
            cohort, roll = card.cohort or (None, None)
            group = {"leader": card.leader, "cohort": cohort, "cohort_roll": roll}
            return TeamworkView, {"action": card.action, "goal": card.goal, "rolls": rolls, **group}
        case Activity():
            return ActivityView, _activity(table, card)
        case Overindulgence():
            return OverindulgenceView, {"excesses": tuple(excesses(table))}


def _flashback(table: Table, card: Flashback) -> dict[str, Any]:
    caller = table.characters.get(card.character or "")
    return {
        "when": card.when,
        "distance": card.distance,
        "setup": card.setup,
        "prices": _prices(table, caller) if caller else (),
        "ruling": _ruling(table, caller, card.ruling) if caller and card.ruling else None,
        "objection": card.objection,
    }


def _prices(table: Table, caller: Character) -> tuple[PriceView, ...]:
    return tuple(
        PriceView(
            cost,
            gloss,
            stress.shortfall(table, caller, cost) or stress.warning(table, caller, cost),
        )
        for cost, gloss in enumerate(table.ruleset.flashback.prices)
    )


def _ruling(table: Table, caller: Character, ruling: Ruling) -> RulingView:
    odds = None
    if ruling.roll == "fortune" or ruling.stat:
        odds = pool_view(table.ruleset, RollKind(ruling.roll), dice_for(table, caller, ruling.stat))
    words = price_in_words(table.ruleset, ruling)
    return RulingView(ruling.cost, ruling.roll, ruling.stat, ruling.downtime, words, odds)


def _action_roll(table: Table, card: ActionRoll) -> dict[str, Any]:
    unrolled, fixed, named = (
        card.stage is Stage.TERMS,
        card.team or card.treatment,
        card.consequence,
    )
    return {
        "action": card.action,
        "action_set_by": "nobody" if fixed else "gm" if card.action_called else "roller",
        "goal": card.goal,
        "flashback": card.flashback,
        "team": card.team,
        "target": card.target,
        "position": card.position,
        "target_level": card.target_level,
        "terms": tuple(terms(table, card)) if unrolled else (),
        "barred_counters": _barred_counters(table, card) if unrolled else {},
        "pool": pool_view(table.ruleset, RollKind.ACTION, pool(table, card))
        if unrolled and card.action
        else None,
        "bargains": card.bargains,
        "bargain": card.bargain,
        "roll": card.roll,
        "shared": card.shared,
        "footing": _footing(table, card)
        if has_positions(table.ruleset) and (unrolled or card.thrown)
        else None,
        "unhurt_by": card.unhurt_by,
        "consequence": replace(named, ticks=open_ticks(table, named)) if named else None,
        "resistance": _resistance(table, card, named) if named else None,
    }


def _barred_counters(table: Table, card: ActionRoll) -> dict[str, str]:
    """One that is already on the roll can always be taken off."""
    return {
        name: why
        for name, counter in table.ruleset.counters.items()
        if counter.buys_a_die and name not in card.counters
        if (why := bar_to_spending(table, card, name))
    }


def _footing(table: Table, card: ActionRoll) -> Footing:
    position, effect = position_and_effect(table, card)
    clock = table.clocks.get(card.progress or "")
    progress = clock.id if clock and clock.visibility is Visibility.PUBLIC else None
    won, trades = effect_won(card), () if card.thrown else TRADES
    return Footing(
        card.effect,
        POSITIONS.index(position),
        effect if won is None else won,
        card.bonus_dice,
        card.sets_up,
        card.follows,
        progress,
        {gain: why for gain in trades if (why := bar_to_trade(table, card, gain))},
    )


def _activity(table: Table, card: Activity) -> dict[str, Any]:
    shown = (
        "activity",
        "about",
        "source",
        "dice",
        "helped",
        "pushed",
        "again",
        "restricted",
        "roll",
    )
    return {name: getattr(card, name) for name in shown} | {
        "pool": pool_view(table.ruleset, RollKind.FORTUNE, activities.pool(table, card)),
        "results": tuple(results.in_words(table, card, each.rank) for each in Outcome),
        "bar_to_pushing": activities.bar_to_pushing(table, card),
    }


def _resistance(table: Table, card: ActionRoll, consequence: Consequence) -> ResistanceView:
    roller = table.characters[card.character]
    dice = attributes(table.ruleset, roller)[consequence.attribute]
    # A binding price is always paid, so what matters is whether it stops short of the last box.
    room = stress.free_boxes(table, roller) - binds(table.ruleset)
    affordable = share(resistance.chance_affordable(dice, room))
    price = resistance.price(card.resistance) if card.resistance else None
    return ResistanceView(dice, affordable, card.resistance, price)
