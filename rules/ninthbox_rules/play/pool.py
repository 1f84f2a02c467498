"""What an action roll's pool is made of, and its position and effect."""

from typing import Literal, get_args

from msgspec import Struct

from ..ruleset import has_positions
from ..state import ActionRoll, Position, Table
from . import standing
from .harm import rows_against
from .stats import title

POSITIONS: tuple[Position, ...] = get_args(Position)
POSITION_DICE = {"bad": ("Bad position", -1), "good": ("Good position", 1)}
BEST_EFFECT = 4


class Term(Struct, frozen=True):
    source: Literal[
        "action",
        "level",
        "position",
        "harm",
        "bonus",
        "push",
        "bargain",
        "assist",
        "ability",
        "counter",
    ]
    label: str
    dice: int
    # The ability, bargain, helper or counter that it comes from.
    id: str | None = None


def terms(table: Table, card: ActionRoll) -> list[Term]:
    character = table.characters[card.character]
    found = []
    if card.action:
        found.append(Term("action", title(card.action), character.actions[card.action]))
    if not has_positions(table.ruleset):
        found += _difficulty(table, card)
    for row in rows_against(table.ruleset, character, card):
        if row.penalty:
            found.append(Term("harm", f"{title(row.name)} harm", -row.penalty))
    if card.bonus_dice:
        found.append(Term("bonus", "Other dice", card.bonus_dice))
    if card.pushed:
        found.append(Term("push", "Push", 1))
    if card.bargain:
        found.append(Term("bargain", "Devil's bargain", 1, card.bargain))
    if card.helper:
        found.append(
            Term("assist", f"{table.characters[card.helper].name} assists", 1, card.helper)
        )
    for each in card.abilities:
        ability = character.abilities[each]
        found.append(Term("ability", ability.name, int(ability.adds_die), each))
    return found + [Term("counter", title(name), 1, name) for name in card.counters]


def _difficulty(table: Table, card: ActionRoll) -> list[Term]:
    found = []
    if card.target_level is not None:
        label = f"{card.target or 'Target'} (level {card.target_level})"
        found.append(Term("level", label, standing.level(table) - card.target_level))
    if card.position in POSITION_DICE:
        found.append(Term("position", *POSITION_DICE[card.position]))
    return found


def pool(table: Table, card: ActionRoll) -> int:
    return max(sum(term.dice for term in terms(table, card)), 0)


def position_step(card: ActionRoll) -> int:
    """From 0 for the worst. A set-up improves the GM's assessment, and a trade comes after."""
    return min(POSITIONS.index(card.position) + (card.follows == "position"), 2) - card.traded


def position_and_effect(table: Table, card: ActionRoll) -> tuple[Position, int]:
    if card.thrown:
        return card.thrown
    rows = rows_against(table.ruleset, table.characters[card.character], card)
    effect = card.effect + card.traded + card.pushed_for_effect + (card.follows == "effect")
    effect -= sum(row.less_effect for row in rows)
    return POSITIONS[position_step(card)], min(max(effect, 0), BEST_EFFECT)
