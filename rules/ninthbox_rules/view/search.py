"""Picking lines out of the story."""

import re
from collections.abc import Iterator, Sequence

from ..state import Table
from ..story import Line
from .lines import as_it_reads
from .spelling import plain, respelt

QUOTES = '"“”„«»「」'
# A phrase in quotes, whose end may not be typed yet, or else a word.
TERM = re.compile(rf"[{QUOTES}][^{QUOTES}]*[{QUOTES}]?|\S+")
# The tag of an index that is spelt plainly. One without it still has accents and punctuation.
PLAIN = "<plain>"


def _tags(line: Line) -> Iterator[str]:
    """What a line can be picked out by, besides its words: `only` and `character`, as a pair."""
    kinds = ("", "moments") if line.moment else ("",)
    for who in ("", line.character or "", *line.stress):
        yield from (f"<{kind} {who}>" for kind in kinds)
    if line.job:
        yield "<jobs >"
    if line.stress:
        yield from (f"<stress {who}>" for who in ("", *line.stress))


def index_of(lines: Sequence[Line]) -> str:
    """The lines' tags and then the words of each: enough to rule them out of a search."""
    tags = "".join(sorted({tag for line in lines for tag in _tags(line)}))
    return "\n".join([PLAIN + tags, *(plain(line.text) for line in lines)])


class Search:
    """Lines with all of these words and quoted phrases, in any order, and about this character."""

    def __init__(self, words: str = "", character: str | None = None, only: str = "") -> None:
        # Punctuation alone is looked for as it is, and so finds nothing.
        self._terms = [*filter(None, map(plain, TERM.findall(words)))] or words.split()
        self._words = " ".join(self._terms).split()
        self._tag = f"<{only} {character or ''}>"

    def may_be_in(self, index: str) -> bool:
        tags, _, words = index.partition("\n")
        if self._tag not in tags:
            return False
        if not self._terms:
            return True
        words = words if tags.startswith(PLAIN) else respelt(words)
        if not all(word in words for word in self._words):
            return False
        lines = words.split("\n")
        for word in self._words:
            lines = [text for text in lines if word in text]
        return any(self._has_terms(" ".join(text.split())) for text in lines)

    def finds(self, line: Line) -> bool:
        return self._tag in _tags(line) and self._has_terms(plain(line.text) if self._terms else "")

    def finds_as_it_reads(self, table: Table, line: Line) -> bool:
        """Struck words must not be found, any more than read."""
        return self.finds(line) and self.finds(as_it_reads(table, line))

    def _has_terms(self, text: str) -> bool:
        return all(term in text for term in self._terms)
