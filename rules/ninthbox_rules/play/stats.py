"""What can be rolled: actions, the attributes counted from them, and the crew's level and funds."""

from collections.abc import Iterable

from .. import limits
from ..names import clean_name
from ..refusal import Refusal
from ..ruleset import Ruleset
from ..state import Character, Table
from . import standing

LUCK = 1


def attributes(rules: Ruleset, character: Character) -> dict[str, int]:
    return {
        name: sum(character.actions[action] >= 1 for action in attribute.actions)
        for name, attribute in rules.attributes.items()
    }


def crew_stats(table: Table) -> dict[str, int]:
    return {"level": standing.level(table), "funds": min(table.crew.funds, limits.DICE)}


def stats(table: Table, character: Character) -> dict[str, int]:
    return {**character.actions, **attributes(table.ruleset, character), **crew_stats(table)}


def dice_for(table: Table, character: Character, stat: str | None) -> int:
    return LUCK if stat is None else stats(table, character)[stat]


def pick(word: str, choices: Iterable[str]) -> str:
    """The ruleset's own spelling of a word, whatever its case and any control codes in it."""
    for choice in choices:
        if clean_name(choice).casefold() == word.strip().casefold():
            return choice
    raise Refusal("invalid", f"“{word}” is not one of these: {', '.join(choices)}.")


def pick_stat(table: Table, character: Character, word: str | None) -> str | None:
    return None if word is None else pick(word, stats(table, character))


def title(stat: str | None) -> str:
    word = stat or "luck"
    return word[0].upper() + word[1:]


def stat_name(rules: Ruleset, stat: str | None) -> str:
    return title(
        {"level": rules.crew.level_name, "funds": rules.crew.funds_name}.get(stat or "", stat)
    )
