"""Pushes, assists and other things bought for a roll. One that changes nothing is not paid for."""

from typing import Any

from msgspec.structs import replace

from ..ruleset import has_more_pushes, weighs_harm
from ..state import ActionRoll, Position, Table
from .harm import rows_against
from .pool import pool, position_and_effect

# Each field that holds a boost, and its value with none. The dearest are given up first.
BOOSTS: dict[str, Any] = {
    "pushed_to_act": False,
    "pushed_for_effect": False,
    "pushed": False,
    "bargain": None,
    "counters": (),
    "helper": None,
}


def is_held_back(table: Table, card: ActionRoll) -> bool:
    rows = rows_against(table.ruleset, table.characters[card.character], card)
    return weighs_harm(table.ruleset) and any(row.incapacitates for row in rows)


def is_stuck(table: Table, card: ActionRoll) -> bool:
    pushed = card.pushed_to_act if has_more_pushes(table.ruleset) else card.pushed
    return is_held_back(table, card) and not (card.helper or pushed)


def _prospects(table: Table, card: ActionRoll) -> tuple[int, tuple[Position, int], bool]:
    return pool(table, card), position_and_effect(table, card), is_stuck(table, card)


def would_matter(table: Table, card: ActionRoll, **terms: Any) -> bool:
    """Whether these terms would change the dice, the effect, or whether the roller can act."""
    return _prospects(table, replace(card, **terms)) != _prospects(table, card)


def without_idle_boosts(table: Table, card: ActionRoll) -> ActionRoll:
    """The roll as it is paid for. If every boost matters, that is the very same card."""
    for field, none in BOOSTS.items():
        if getattr(card, field) and not would_matter(table, card, **{field: none}):
            card = replace(card, **{field: none})
    return card
