"""A game's numbers, lists, words and switches. Each table keeps its own copy.

A switch picks between procedures that exist in code. Any mix of them can be played.
"""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from .dice import RollKind

Word = Annotated[str, Meta(min_length=1, max_length=60)]
Sentence = Annotated[str, Meta(max_length=300)]
Few = Annotated[int, Meta(ge=0, le=20)]
Some = Annotated[int, Meta(ge=1, le=20)]
Many = Annotated[int, Meta(ge=0, le=99)]
Shift = Annotated[int, Meta(ge=-9, le=9)]
Words = Annotated[tuple[Word, ...], Meta(max_length=30)]
# For a bad, a mixed, a good and a critical result.
ByResult = Annotated[tuple[Few, ...], Meta(min_length=4, max_length=4)]
Listed = Meta(max_length=60)

Gift = Literal[
    "nothing",
    "turf",
    "vault",
    "stress box",
    "trauma box",
    "mastery",
    "training",
    "synchronized",
    "cheaper tier",
    "safe prison",
    "prison die",
    "shorter sentence",
]


class Part(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Attribute(Part, frozen=True):
    resists: Sentence
    actions: Annotated[tuple[Word, ...], Meta(min_length=1, max_length=8)]


class Ratings(Part, frozen=True):
    highest: Annotated[int, Meta(ge=1, le=6)]
    starting_dots: Many
    starting_highest: Few
    # How many of the top dots need the crew's mastery before xp can buy them.
    mastery: Few = 0


class Rolls(Part, frozen=True):
    difficulty: Literal["dice", "position and effect"] = "dice"
    action_rolls: Literal["on a job", "any time"] = "on a job"
    fortune: Literal["plain", "pushes and criticals"] = "plain"
    resistance: Literal["see the price", "binding"] = "see the price"
    group: Literal["everyone pays", "leader pays"] = "everyone pays"


class StressRules(Part, frozen=True):
    boxes: Annotated[int, Meta(ge=2, le=20)]
    push: Few
    assist: Few
    teamwork: Few
    dearest_ability: Few
    overspending: Literal["refused", "allowed"] = "refused"
    pushes: Literal["a die", "a die, effect or acting"] = "a die"
    relief: Literal["relax", "vice"] = "relax"


class TraumaRules(Part, frozen=True):
    limit: Some
    ways_out: Words
    names: Annotated[Mapping[Word, Sentence], Listed]
    after: Literal["stress stays", "stress resets"] = "stress stays"


class FlashbackRules(Part, frozen=True):
    prices: Annotated[tuple[Sentence, ...], Meta(min_length=1, max_length=6)]
    objections: Annotated[tuple[Sentence, ...], Meta(max_length=6)]
    # The last price means that much or more.
    open_ended: bool = False


class HarmRow(Part, frozen=True):
    name: Word
    boxes: Annotated[int, Meta(ge=1, le=4)]
    penalty: Few = 0
    less_effect: bool = False
    incapacitates: bool = False


class HarmRules(Part, frozen=True):
    # From the lightest, which is level 1.
    rows: Annotated[tuple[HarmRow, ...], Meta(min_length=1, max_length=5)]
    treated_with: Sentence = ""
    counts: Literal["full rows", "when relevant"] = "full rows"
    fatal_level: bool = False
    healing_clock: Annotated[int, Meta(ge=0, le=12)] = 0
    armor: Words = ()


class Question(Part, frozen=True):
    text: Sentence
    needs_trauma: bool = False
    most: Annotated[int, Meta(ge=1, le=3)] = 1


class XpRules(Part, frozen=True):
    advance: Some
    crew_advance: Some
    crew_advance_funds: Few
    questions: Annotated[Mapping[Word, Question], Meta(max_length=6)]
    # With a track for each attribute, `advance` is the length of the playbook's.
    attribute_track: Few = 0
    crew_questions: Annotated[Mapping[Word, Question], Meta(max_length=6)] = {}


class Position(Part, frozen=True):
    name: Word
    # What the GM might pick after a mixed result and after a bad one, and the harm that suits.
    mixed: Words = ()
    bad: Words = ()
    harm: Few = 0


class Effect(Part, frozen=True):
    name: Word
    ticks: Annotated[int, Meta(ge=0, le=12)]


class Ladders(Part, frozen=True):
    """Each from the worst. A roll starts in the middle of both."""

    positions: Annotated[tuple[Position, ...], Meta(min_length=3, max_length=3)] = (
        Position("desperate", harm=3),
        Position("risky", harm=2),
        Position("controlled", harm=1),
    )
    effects: Annotated[tuple[Effect, ...], Meta(min_length=5, max_length=5)] = (
        Effect("zero", 0),
        Effect("limited", 1),
        Effect("standard", 2),
        Effect("great", 3),
        Effect("extreme", 5),
    )


class Sheet(Part, frozen=True):
    # More things to write down about a character, and about the crew.
    fields: Words = ()
    crew_fields: Words = ()
    playbooks: bool = False


class Load(Part, frozen=True):
    levels: Annotated[Mapping[Word, Few], Meta(max_length=6)] = {}
    items: Annotated[Mapping[Word, Few], Listed] = {}


class Engagement(Part, frozen=True):
    # Each plan, with the detail that it needs.
    plans: Annotated[Mapping[Word, Sentence], Meta(max_length=12)] = {}
    factors: Annotated[Mapping[Word, Shift], Meta(max_length=12)] = {}


class Upgrade(Part, frozen=True):
    boxes: Annotated[int, Meta(ge=1, le=6)] = 1
    gives: Gift = "nothing"


class CrewRules(Part, frozen=True):
    kind: Literal["level", "tier"] = "level"
    level_name: Word = "level"
    funds_name: Word = "funds"
    starting_funds: Many = 0
    # The rest is for a crew with a tier.
    rep: Some = 12
    most_turf: Few = 6
    tier_price: Many = 8
    heat: Some = 9
    most_wanted: Few = 4
    vault: Many = 4
    purse: Many = 4
    stash: Annotated[int, Meta(ge=1, le=99)] = 40
    upgrades: Annotated[Mapping[Word, Upgrade], Listed] = {}
    cohort_types: Words = ()
    cohort_edges: Words = ()
    cohort_flaws: Words = ()


class Way(Part, frozen=True):
    """One way out of an entanglement."""

    text: Sentence
    coin: Few = 0
    rep: Few = 0
    scale: Literal["none", "plus wanted", "plus tier", "times their tier"] = "none"
    heat: Few = 0
    harm: Few = 0
    # The heat and the harm fall on one character, who may resist each.
    resistible: bool = False
    # With any, a fortune roll is made, and its result picks the heat.
    heat_by_result: Annotated[tuple[Few, ...], Meta(max_length=4)] = ()
    status: Shift = 0
    also: Literal["nothing", "clear heat", "lose hold"] = "nothing"


class Column(Part, frozen=True):
    from_heat: Few
    bad: Words
    mixed: Words
    good: Words


class DowntimeRules(Part, frozen=True):
    """For a crew with a tier."""

    activities: Few = 2
    activities_at_war: Few = 1
    ticks: ByResult = (1, 2, 3, 5)
    rep: Few = 2
    takes: Annotated[Mapping[Word, Many], Meta(max_length=12)] = {}
    exposures: Annotated[Mapping[Word, Few], Meta(max_length=12)] = {}
    heat_factors: Annotated[Mapping[Word, Few], Meta(max_length=12)] = {}
    sentences: Annotated[tuple[Sentence, ...], Meta(max_length=12)] = ()
    columns: Annotated[tuple[Column, ...], Meta(max_length=6)] = ()
    entanglements: Annotated[
        Mapping[Word, Annotated[tuple[Way, ...], Meta(min_length=1, max_length=6)]], Listed
    ] = {}
    # What happens in each entanglement, by its name.
    premises: Annotated[Mapping[Word, Sentence], Listed] = {}


class Counter(Part, frozen=True):
    owner: Literal["each character", "the crew"] = "each character"
    start: Many = 0
    most: Annotated[int, Meta(ge=1, le=99)] = 6
    buys_a_die: bool = False


class Ruleset(Part, frozen=True):
    # Its lists are in order, and a change to one entry would not say so.
    changes_as_a_whole: ClassVar[bool] = True

    name: Word
    attributes: Annotated[Mapping[Word, Attribute], Meta(min_length=1, max_length=6)]
    ratings: Ratings
    stress: StressRules
    trauma: TraumaRules
    flashback: FlashbackRules
    harm: HarmRules
    xp: XpRules
    rolls: Rolls = Rolls()
    ladders: Ladders = Ladders()
    sheet: Sheet = Sheet()
    load: Load = Load()
    engagement: Engagement = Engagement()
    crew: CrewRules = CrewRules()
    downtime: DowntimeRules = DowntimeRules()
    counters: Annotated[Mapping[Word, Counter], Meta(max_length=12)] = {}
    # Who made the game, and under what licence.
    credit: Annotated[str, Meta(max_length=1000)] = ""

    @property
    def actions(self) -> list[str]:
        return [action for attribute in self.attributes.values() for action in attribute.actions]

    def attribute_of(self, action: str) -> str:
        return next(name for name, each in self.attributes.items() if action in each.actions)

    def has_criticals(self, kind: RollKind) -> bool:
        if kind is RollKind.FORTUNE:
            return self.rolls.fortune != "plain"
        return kind is RollKind.ACTION or (kind is RollKind.RESISTANCE and binds(self))


def has_positions(rules: Ruleset) -> bool:
    return rules.rolls.difficulty != "dice"


def binds(rules: Ruleset) -> bool:
    return rules.rolls.resistance == "binding"


def has_more_pushes(rules: Ruleset) -> bool:
    return rules.stress.pushes != "a die"


def has_leaders(rules: Ruleset) -> bool:
    return rules.rolls.group == "leader pays"


def has_tiers(rules: Ruleset) -> bool:
    return rules.crew.kind == "tier"


def has_vices(rules: Ruleset) -> bool:
    return rules.stress.relief == "vice"


def weighs_harm(rules: Ruleset) -> bool:
    return rules.harm.counts == "when relevant"
