"""Picking lines out of the story."""

import unicodedata
from collections.abc import Iterable

from ..story import Line


def _folded(text: str) -> str:
    # A phone types a curly apostrophe where the story has a straight one.
    return unicodedata.normalize("NFKC", text).casefold().replace("’", "'")


def index_of(lines: Iterable[Line]) -> str:
    """Each word and character id in these lines, once: enough to rule them out of a search."""
    words: set[str] = set()
    for line in lines:
        words.update(_folded(line.text).split(), line.stress, [line.character or ""])
    return " ".join(sorted(words))


class Search:
    """Lines with all of these words, in any case and order, and about this character."""

    def __init__(self, words: str = "", character: str | None = None, only: str = "") -> None:
        self._words = _folded(words).split()
        self._character = character
        self._only = only

    def may_be_in(self, index: str) -> bool:
        return (self._character or "") in index and all(word in index for word in self._words)

    def finds(self, line: Line) -> bool:
        who = self._character
        if who and who != line.character and who not in line.stress:
            return False
        if self._only == "stress" and not (who in line.stress if who else line.stress):
            return False
        if self._only == "moments" and not line.moment:
            return False
        text = _folded(line.text) if self._words else ""
        return all(word in text for word in self._words)
