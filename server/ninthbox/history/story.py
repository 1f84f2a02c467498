"""A table's story: its open end in memory, and the rest in stored chapters."""

import asyncio
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from typing import NamedTuple

from msgspec import UNSET
from msgspec.structs import replace

from ninthbox_rules.migrations import FORMAT
from ninthbox_rules.state import Table
from ninthbox_rules.story import Line
from ninthbox_rules.view import RecentLines, Search, Viewer, earliest_for, length_of, lines_for

from ..encoding import encode
from ..protocol import History
from ..store import EMPTY, LATEST, Commit, Head, Store
from .batches import next_count
from .entries import Chapter, Entry, Save, Snapshot, decode_chapter, encode_chapter, saves_in

PAGE = 50
# A page of very long lines ends once it has this many characters.
PAGE_LENGTH = 250_000
# One chapter nearly always fills a page. A search that needs more takes them in ever larger bites.
MOST_CHAPTERS_AT_ONCE = 16
# Entries that come to this end a chapter, since all of them are read at once when a table opens.
CHAPTER_BYTES = 4 * 2**20
# A very large table waits longer, so that its snapshots take at most this many times their room.
SNAPSHOT_RATIO = 4
EVERYTHING = Search()


class Span(NamedTuple):
    """From one time to another, with both included."""

    since: int
    until: int


class Story:
    def __init__(
        self, store: Store, table_id: str, recent: RecentLines, head: Head = EMPTY
    ) -> None:
        """The story as of the snapshot that came with this entry."""
        self.recent, self.head = recent, head
        self._store, self._table_id = store, table_id
        self._most_bytes = CHAPTER_BYTES
        self._open_chapter()

    def placed(self, entry: Entry) -> Entry:
        """The next entry, saying whether it ends the open chapter early."""
        is_full = self._bytes > self._most_bytes
        return entry if entry.ends_early == is_full else replace(entry, ends_early=is_full)

    def take_in(self, entry: Entry) -> None:
        self.head = Head(entry.seq, entry.at)
        self.recent.extend(entry.lines)
        self._lines += entry.told
        self.saves += saves_in(entry)
        for change in entry.changes:
            if change.after is UNSET and change.path[:-1] == ("seats",):
                self.recent.forget(change.path[-1])
        self._bytes += len(encode(entry))
        if entry.ends_chapter:
            self._open_chapter()

    def commit_of(self, entry: Entry, table: object) -> Commit:
        """All that is stored for the next entry, which leaves the table in this state."""
        commit = Commit(self.head, entry.id, entry.at, encode(entry))
        if not entry.ends_chapter:
            return commit
        recent = self.recent.extended(entry.lines)
        snapshot = encode(Snapshot(FORMAT, entry.seq, entry.at, table, recent))
        self._most_bytes = max(CHAPTER_BYTES, len(snapshot) // SNAPSHOT_RATIO)
        saves = [*self.saves, *saves_in(entry)]
        chapter = Chapter.of(entry.seq, self._began, self._lines + entry.told, saves)
        return commit._replace(
            snapshot=snapshot, chapter=encode_chapter(chapter), began=self._began
        )

    async def during(self, span: Span) -> list[Line]:
        """Every line of a span, for any audience, oldest first."""
        return [line async for line in self.backwards(span)][::-1]

    async def backwards(self, span: Span) -> AsyncGenerator[Line, None]:
        """Every line of a span, for any audience, newest first. A long span is never all held."""
        async with aclosing(self._newest_first(span, EVERYTHING)) as chapters:
            async for lines in chapters:
                for line in reversed(lines):
                    yield line

    async def page(
        self, table: Table, viewer: Viewer, search: Search, span: Span, before: str | None
    ) -> History:
        """The newest lines that a search finds. Of the last move, only those `before` one."""
        found: list[Line] = []
        length = 0
        span = Span(max(span.since, earliest_for(table, viewer)), span.until)
        async with aclosing(self._newest_first(span, search)) as chapters:
            async for lines in chapters:
                for line in reversed(lines):
                    if before and line.at == span.until:
                        before = None if line.id == before else before
                    elif viewer.reads(line) and search.finds_as_it_reads(table, line):
                        if len(found) == PAGE or length > PAGE_LENGTH:
                            return History(lines_for(table, viewer, reversed(found)), more=True)
                        found.append(line)
                        length += length_of(line)
        return History(lines_for(table, viewer, reversed(found)), more=False)

    async def _newest_first(self, span: Span, search: Search) -> AsyncGenerator[list[Line], None]:
        def within(lines: Sequence[Line]) -> list[Line]:
            return [line for line in lines if span.since <= line.at <= span.until]

        stored, reaches_back = self.chapters(span.until), span.since <= self._began
        async with aclosing(stored):
            yield within(self._lines)
            while reaches_back and (chapter := await anext(stored, None)):
                if search.may_be_in(chapter.index):
                    yield within(chapter.lines)
                reaches_back = span.since <= chapter.began

    def chapters(self, until: int = LATEST) -> AsyncGenerator[Chapter, None]:
        """Those before the one that is open now, and that began by this time, newest first."""
        return self._chapters(min(self._began, until), self._after)

    async def _chapters(self, began: int, seq: int) -> AsyncGenerator[Chapter, None]:
        count = 1
        while stored := await self._store.chapters(self._table_id, began, seq, count):
            for chapter in map(decode_chapter, stored):
                yield chapter
                # A reader may go through years of play. Nobody's move should wait for it.
                await asyncio.sleep(0)
            began, seq = chapter.began, chapter.seq - 1
            count = next_count(stored, MOST_CHAPTERS_AT_ONCE)

    def _open_chapter(self) -> None:
        self._after, self._began = self.head
        self._lines: list[Line] = []
        self._bytes = 0
        # Those of the open chapter.
        self.saves: list[Save] = []
