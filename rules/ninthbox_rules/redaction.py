"""Hiding struck words wherever they appear: in lines, on cards, in the plan and on sheets."""

import re
from collections.abc import Mapping, Set
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from .state import Character, Table
from .story import Line, shortened

Part = TypeVar("Part")

STRUCK = "Struck from the record."
# The fields that hold words which a line may quote.
PROSE = {"setup", "goal", "activity", "objection", "text", "words", "reduced", "what", "name"}
PROSE |= {"about", "detail"}
INNERMOST, WIDEST = re.compile("“([^“”]+)”"), re.compile("“(.+)”", re.DOTALL)


def quotations(text: str) -> set[str]:
    """A long one also counts in the short form that names a harm."""
    found = {*INNERMOST.findall(text), *WIDEST.findall(text)}
    return found | {shortened(each) for each in found}


def struck_since(table: Table, at: int) -> set[str]:
    return {
        each for strike in table.struck.values() if strike.at >= at for each in strike.quotations
    }


def is_struck(table: Table, line: Line) -> bool:
    """A line is struck by name, or along with another that quotes the same words."""
    if not table.struck:
        return False
    return line.id in table.struck or not struck_since(table, line.at).isdisjoint(
        quotations(line.text)
    )


def redacted(table: Table, words: Set[str]) -> Table:
    if not words:
        return table
    parts = ("job", "cards", "plan", "beats", "troubles", "clocks", "base")
    characters = {key: _sheet(each, words) for key, each in table.characters.items()}
    cleaned = {part: without_words(getattr(table, part), words) for part in parts}
    return replace(table, characters=characters, **cleaned)


def _sheet(character: Character, words: Set[str]) -> Character:
    fatal = STRUCK if character.fatal_harm in words else character.fatal_harm
    harm, gear = without_words(character.harm, words), without_words(character.gear, words)
    carried: dict[str, int] = {}
    for name, load in character.carried.items():
        shown = STRUCK if _quotes(name, words) else name
        carried[shown] = carried.get(shown, 0) + load
    cleaned = replace(character, harm=harm, gear=gear, carried=carried, fatal_harm=fatal)
    return character if cleaned == character else cleaned


def _quotes(text: str, words: Set[str]) -> bool:
    return not words.isdisjoint(quotations(f"“{text}”"))


def without_words(part: Part, words: Set[str]) -> Part:
    cleaned: Any = part
    if isinstance(part, Mapping):
        cleaned = {key: without_words(each, words) for key, each in part.items()}
    elif isinstance(part, tuple):
        cleaned = tuple(without_words(each, words) for each in part)
    elif isinstance(part, Struct):
        fields = {
            name: without_words(getattr(part, name), words) for name in part.__struct_fields__
        }
        for name in PROSE & fields.keys():
            if isinstance(fields[name], str) and _quotes(fields[name], words):
                fields[name] = STRUCK
        if fields.get("setup") == STRUCK:
            fields["when"] = "Earlier"
        cleaned = replace(part, **fields)
    # Views and diffs skip what is still the same object.
    result: Part = part if cleaned == part else cleaned
    return result
