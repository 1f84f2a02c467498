"""A game's numbers, lists and words. Each table keeps its own copy."""

from collections.abc import Mapping

from msgspec import Struct


class Attribute(Struct, frozen=True):
    resists: str
    actions: tuple[str, ...]


class Ratings(Struct, frozen=True):
    highest: int
    starting_dots: int
    starting_highest: int


class StressRules(Struct, frozen=True):
    boxes: int
    push: int
    assist: int
    teamwork: int
    dearest_ability: int


class TraumaRules(Struct, frozen=True):
    limit: int
    ways_out: tuple[str, ...]
    names: Mapping[str, str]


class FlashbackRules(Struct, frozen=True):
    prices: tuple[str, ...]
    objections: tuple[str, ...]


class HarmRow(Struct, frozen=True):
    name: str
    boxes: int
    # The dice that an action roll loses while the row is full.
    penalty: int = 0
    incapacitates: bool = False


class HarmRules(Struct, frozen=True):
    # From the lightest, which is level 1.
    rows: tuple[HarmRow, ...]
    treated_with: str


class Question(Struct, frozen=True):
    text: str
    needs_trauma: bool = False


class XpRules(Struct, frozen=True):
    advance: int
    crew_advance: int
    crew_advance_funds: int
    # Each is worth 1 xp at the end of a game session.
    questions: Mapping[str, Question]


class Ruleset(Struct, frozen=True):
    name: str
    attributes: Mapping[str, Attribute]
    ratings: Ratings
    stress: StressRules
    trauma: TraumaRules
    flashback: FlashbackRules
    harm: HarmRules
    xp: XpRules

    @property
    def actions(self) -> list[str]:
        return [action for attribute in self.attributes.values() for action in attribute.actions]
