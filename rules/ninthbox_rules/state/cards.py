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


class Flashback(Card, kw_only=True, tag="flashback"):
    when: str
    setup: str
    distance: Distance | None = None
    ruling: Ruling | None = None
    objection: str = ""


Position = Literal["bad", "even", "good"]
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


class Treatment(Struct, frozen=True):
    patient: str
    harm: str


class ActionRoll(Card, kw_only=True, tag="action"):
    character: str
    action: str | None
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
    # A roll sent on an earlier revision has not seen a new action, a new price or a new bargain.
    firm_since: int = 0
    roll: Roll | None = None
    # The team's best result, where it counts in place of this roll's.
    shared: Outcome | None = None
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


AnyCard = Flashback | ActionRoll | Relaxation | Teamwork
