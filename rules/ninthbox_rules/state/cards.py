"""Cards: rules that take several steps, and wait on someone between them."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Literal

from msgspec import Struct

from ..dice import Outcome, Roll


class Stage(StrEnum):
    OFFERED = "offered"
    ASKED = "asked"
    RULED = "ruled"
    DECLINED = "declined"
    TERMS = "terms"
    # A roll that is part of teamwork: waiting for the others, asked to pay, and willing to.
    ROLLED = "rolled"
    SHARING = "sharing"
    AGREED = "agreed"
    CONSEQUENCE = "consequence"
    RESISTANCE = "resistance"
    PRICE = "price"


class Card(Struct, kw_only=True, tag_field="kind"):
    id: str
    order: int
    revision: int
    stage: Stage
    # None while the card is open to the whole crew.
    character: str | None


RollCalled = Literal["none", "fortune", "action"]


# How long ago a flashback was, from the farthest.
Distance = Literal["long ago", "weeks", "days", "hours", "moments"]


class Ruling(Struct, frozen=True):
    cost: int
    roll: RollCalled
    stat: str | None
    # It is a downtime activity, paid for in coin or rep.
    downtime: bool = False


class Flashback(Card, kw_only=True, tag="flashback"):
    when: str
    setup: str
    distance: Distance | None = None
    ruling: Ruling | None = None
    objection: str = ""


Position = Literal["bad", "even", "good"]
Boon = Literal["effect", "position"]
Tense = Literal["past", "present"]


class Bargain(Struct, frozen=True):
    id: str
    order: int
    seat: str
    text: str


class Ticks(Struct, frozen=True):
    clock: str
    whole: int
    reduced: int


class Consequence(Struct, frozen=True):
    attribute: str
    words: str
    reduced: str
    tense: Tense
    # Levels of harm, with 0 for none.
    harm: int = 0
    reduced_harm: int = 0
    ticks: Ticks | None = None
    heat: int = 0
    reduced_heat: int = 0
    less_effect: bool = False
    # Resisting leaves nothing of it.
    avoidable: bool = False
    # Another consequence follows this one.
    more: bool = False
    # Armor has taken a step off it.
    softened: bool = False


class Treatment(Struct, frozen=True):
    patient: str
    harm: str


class ActionRoll(Card, kw_only=True, tag="action"):
    character: str
    action: str | None
    # With no action and no dice, the card is a consequence that came some other way.
    goal: str
    # The pin of the flashback that called for this roll.
    flashback: str | None = None
    # The teamwork card that this roll is part of, until that is settled.
    team: str | None = None
    treatment: Treatment | None = None
    # The GM named the action as part of a flashback's price, so only the GM can change it.
    action_called: bool = False
    position: Position = "even"
    target: str | None = None
    target_level: int | None = None
    pushed: bool = False
    helper: str | None = None
    bargains: Mapping[str, Bargain] = {}
    bargain: str | None = None
    abilities: tuple[str, ...] = ()
    counters: tuple[str, ...] = ()
    # The GM's assessment, as a place on the ladder, and the steps of position traded for it.
    effect: int = 2
    traded: int = 0
    bonus_dice: int = 0
    pushed_for_effect: bool = False
    pushed_to_act: bool = False
    # The rows of harm that have no bearing on this roll.
    unhurt_by: tuple[int, ...] = ()
    sets_up: Boon | None = None
    follows: Boon | None = None
    # The clock that a success ticks.
    progress: str | None = None
    # Position and effect as they stood when the dice were thrown.
    thrown: tuple[Position, int] | None = None
    effect_lost: int = 0
    # A roll sent on an earlier revision has not seen a new action, a new price or a new bargain.
    firm_since: int = 0
    roll: Roll | None = None
    # The team's best result, where it counts in place of this roll's.
    shared: Outcome | None = None
    # The settled team whose one action this is, and the best effect that it has had so far.
    group: str | None = None
    group_effect: int | None = None
    consequence: Consequence | None = None
    resistance: Roll | None = None


class Relaxation(Card, kw_only=True, tag="relaxation"):
    character: str
    activity: str
    stat: str | None = None


class Teamwork(Card, kw_only=True, tag="teamwork"):
    """Those who take part are the action rolls that name this card."""

    action: str
    goal: str
    # The result that they are being asked to pay for.
    best: Outcome | None = None
    leader: str | None = None
    # A cohort's name and roll.
    cohort: tuple[str, Roll] | None = None


ActivityKind = Literal["acquire", "project", "recover", "reduce heat"]
Care = Literal["healer", "self", "none"]


class Activity(Card, kw_only=True, tag="activity"):
    character: str
    activity: ActivityKind
    about: str
    # What the dice come from, and how many that gives.
    source: str
    dice: int
    clock: str | None = None
    care: Care = "healer"
    helped: bool = False
    pushed: bool = False
    again: bool = False
    restricted: bool = False
    roll: Roll | None = None
    # The steps by which coin has raised the result.
    bought: int = 0


class Overindulgence(Card, kw_only=True, tag="overindulgence"):
    character: str


AnyCard = Flashback | ActionRoll | Relaxation | Teamwork | Activity | Overindulgence
