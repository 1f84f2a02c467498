"""Picking lines out of the story."""

import unicodedata
from collections.abc import Iterator, Sequence

from ..state import Table
from ..story import Line
from .lines import as_it_reads


def _folded(text: str) -> str:
    # A phone types a curly apostrophe where the story has a straight one.
    return unicodedata.normalize("NFKC", text).casefold().replace("’", "'")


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
    return "\n".join([tags, *(" ".join(_folded(line.text).split()) for line in lines)])


class Search:
    """Lines with all of these words, in any case and order, and about this character."""

    def __init__(self, words: str = "", character: str | None = None, only: str = "") -> None:
        self._words = _folded(words).split()
        self._tag = f"<{only} {character or ''}>"

    def may_be_in(self, index: str) -> bool:
        if not all(each in index for each in (self._tag, *self._words)):
            return False
        candidates = index.split("\n") if len(self._words) > 1 else [index]
        for word in self._words:
            candidates = [text for text in candidates if word in text]
        return bool(candidates)

    def finds(self, line: Line) -> bool:
        text = _folded(line.text) if self._words else ""
        return self._tag in _tags(line) and all(word in text for word in self._words)

    def finds_as_it_reads(self, table: Table, line: Line) -> bool:
        """Struck words must not be found, any more than read."""
        return self.finds(line) and self.finds(as_it_reads(table, line))
