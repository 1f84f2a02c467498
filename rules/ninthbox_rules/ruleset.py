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
    dearest_ability: int


class TraumaRules(Struct, frozen=True):
    limit: int
    ways_out: tuple[str, ...]
    names: Mapping[str, str]


class FlashbackRules(Struct, frozen=True):
    prices: tuple[str, ...]
    objections: tuple[str, ...]


class Ruleset(Struct, frozen=True):
    name: str
    attributes: Mapping[str, Attribute]
    ratings: Ratings
    stress: StressRules
    trauma: TraumaRules
    flashback: FlashbackRules

    @property
    def actions(self) -> list[str]:
        return [action for attribute in self.attributes.values() for action in attribute.actions]
