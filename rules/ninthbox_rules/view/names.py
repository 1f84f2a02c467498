"""One name for each character, through a stretch of the story in which some were renamed."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

from msgspec.structs import replace

from ..state import Beat, Character, JobRecord, Pin
from ..story import Line

Planned = TypeVar("Planned", Pin, Beat)
QUOTATION = "“[^“”]*”"


class Names:
    """Give it lines in the order that they were told: a name can pass to another character."""

    def __init__(self, at_first: Iterable[Character], at_last: Mapping[str, Character]) -> None:
        self._at_last = at_last
        # By each name that has been in use, what its bearer is called in the end.
        self._final = {each.name: each.name for each in at_last.values()}
        self._pattern: re.Pattern[str] | None = None
        for character in at_first:
            self._note(character.name, character.id)

    def in_lines(self, lines: Iterable[Line]) -> Iterator[Line]:
        for line in lines:
            if line.actor and line.character:
                self._note(line.actor, line.character)
            yield replace(line, text=self._in_text(line.text)) if line.moment else line

    def in_job(self, job: JobRecord) -> JobRecord:
        pins, beats = map(self._in_plan, job.pins), map(self._in_plan, job.beats)
        return replace(job, pins=tuple(pins), beats=tuple(beats))

    def _note(self, name: str, character_id: str) -> None:
        character = self._at_last.get(character_id)
        if self._final.get(name) != (final := character.name if character else name):
            self._final[name], self._pattern = final, None

    def _in_text(self, text: str) -> str:
        """What people wrote themselves is quoted, and stays as they wrote it."""
        if all(name == final for name, final in self._final.items()):
            return text
        if self._pattern is None:
            longest_first = "|".join(map(re.escape, sorted(self._final, key=len, reverse=True)))
            self._pattern = re.compile(rf"(?<!\w)(?:{longest_first})(?!\w)|{QUOTATION}")
        return self._pattern.sub(lambda found: self._final.get(found[0], found[0]), text)

    def _in_plan(self, entry: Planned) -> Planned:
        if character := self._at_last.get(entry.character or ""):
            return replace(entry, who=character.name)
        return replace(entry, who=self._final.get(entry.who or "", entry.who))
