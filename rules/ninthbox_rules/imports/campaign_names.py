"""Cleaning the names in a campaign's file, which an earlier release may have let codes into."""

import re
from typing import Any

from ..changes import Path
from ..house_rules.rulebook import names_in
from ..names import CONTROL_CODE, clean_name

# How any control code is spelt in JSON.
MAY_HOLD_A_CODE = re.compile(
    rb"\\[bfnrtu]|\x7f|\xc2[\x80-\x9f]|\xe2\x80[\xa8-\xae]|\xe2\x81[\xa6-\xa9]"
)
# The fields that hold names, and those whose keys are names.
NAMES = {"name", "title", "pronouns", "playbook", "who", "when", "actor", "target", "source"}
NAMES |= {"detail", "topics", "types", "edges", "flaws", "way_out"}
KEYED_BY_NAME = {"carried", "gear"}
# Their keys are the ruleset's, so a “title” there may be a long text.
WRITTEN_FREELY = {"details", "crew_details"}
# What is left of a name that was nothing but control codes.
UNREADABLE = "\ufffd"


def _in_a_sentence(text: str) -> str:
    return CONTROL_CODE.sub(lambda code: code[0] if code[0] in "\t\n\r" else "", text)


class CampaignNames:
    """Takes a campaign's parts in order, in their stored form. A clean campaign is unchanged."""

    def __init__(self) -> None:
        # The ruleset's own names, which come back as keys and values anywhere on a sheet.
        self._rules_names: set[str] = set()
        self._found_any = False

    def state(self, value: Any, path: Path = ()) -> Any:
        if path == ("ruleset",):
            self._rules_names |= {name for _, name in names_in(value) if CONTROL_CODE.search(name)}
        if isinstance(value, dict):
            return {self._key(key, path): self.state(it, (*path, key)) for key, it in value.items()}
        if isinstance(value, list | tuple):
            if path[-1] == "quotations" and self._found_any:
                return self._quotations(value)
            return [self.state(each, path) for each in value]
        if isinstance(value, str) and (value in self._rules_names or _holds_a_name(path)):
            return self._cleaned(value)
        return value

    def path(self, path: Path) -> Path:
        return tuple(self._key(key, path[:depth]) for depth, key in enumerate(path))

    def line(self, line: dict[str, Any]) -> Any:
        cleaned = self.state(line, ("line",))
        return cleaned | {"text": _in_a_sentence(line["text"])} if self._found_any else cleaned

    def _key(self, key: str, under: Path) -> str:
        is_name = key in self._rules_names or not KEYED_BY_NAME.isdisjoint(under[-1:])
        return self._cleaned(key) if is_name else key

    def _cleaned(self, name: str) -> str:
        if not CONTROL_CODE.search(name):
            return name
        self._found_any = True
        return clean_name(name) or UNREADABLE

    def _quotations(self, struck: Any) -> list[str]:
        """Struck words have to stay hidden in their new spellings."""
        return sorted({*struck, *map(self._cleaned, struck), *map(_in_a_sentence, struck)})


def _holds_a_name(path: Path) -> bool:
    if path[0] == "boundaries":
        return True
    return path[-1] in NAMES and WRITTEN_FREELY.isdisjoint(path[-2:-1])
