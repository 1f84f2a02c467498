"""What an action roll's pool is made of."""

from typing import Literal

from msgspec import Struct

from ..state import ActionRoll, Table
from .harm import full_rows
from .stats import title

POSITIONS = {"bad": ("Bad position", -1), "good": ("Good position", 1)}


class Term(Struct, frozen=True):
    source: Literal["action", "level", "position", "harm", "push", "bargain", "assist", "ability"]
    label: str
    dice: int
    # The ability, bargain or helper that it comes from.
    id: str | None = None


def terms(table: Table, card: ActionRoll) -> list[Term]:
    character = table.characters[card.character]
    found = []
    if card.action:
        found.append(Term("action", title(card.action), character.actions[card.action]))
    if card.target_level is not None:
        gap = table.crew.level - card.target_level
        found.append(Term("level", f"{card.target or 'Target'} (level {card.target_level})", gap))
    if card.position in POSITIONS:
        found.append(Term("position", *POSITIONS[card.position]))
    for row in full_rows(table.ruleset, character):
        if row.penalty:
            found.append(Term("harm", f"{title(row.name)} harm", -row.penalty))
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
    return found


def pool(table: Table, card: ActionRoll) -> int:
    return max(sum(term.dice for term in terms(table, card)), 0)
