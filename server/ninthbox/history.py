"""A table's story: its open end in memory, and the rest in stored chapters."""

import asyncio
from collections.abc import AsyncGenerator, Iterable
from contextlib import aclosing
from typing import NamedTuple

from ninthbox_rules.state import Table
from ninthbox_rules.story import Line
from ninthbox_rules.view import RecentLines, Search, Viewer, lines_for

from .protocol import History
from .record import SNAPSHOT_EVERY, Chapter, Entry, decode_chapter
from .store import Store

PAGE = 50
# One chapter nearly always fills a page. A search that needs more takes them in ever larger bites.
MOST_CHAPTERS_AT_ONCE = 64


class Bookmark(NamedTuple):
    """A line, named by what its reader already knows, so that no gap betrays a secret move."""

    at: int
    line: str


class Story:
    def __init__(self, recent: RecentLines, seq: int, at: int) -> None:
        """The story as of the snapshot with this number and time."""
        self.recent = recent
        self._open_chapter(seq, at)

    def take_in(self, entry: Entry) -> None:
        self.recent.extend(entry.lines)
        self.lines += entry.told
        if entry.seq % SNAPSHOT_EVERY == 0:
            self._open_chapter(entry.seq, entry.at)

    def chapter_ending_with(self, entry: Entry) -> Chapter:
        return Chapter.of(entry.seq, self.began, self.lines + entry.told)

    def _open_chapter(self, seq: int, at: int) -> None:
        self.after, self.began = seq, at
        self.lines: list[Line] = []


class Reading(NamedTuple):
    """One request for a page of history."""

    viewer: Viewer
    search: Search
    before: Bookmark | None
    since: int


async def read(store: Store, table_id: str, table: Table, story: Story, asked: Reading) -> History:
    """The newest page of what the reader asked for, oldest line first."""
    found: list[Line] = []
    channels, mark, finds = set(asked.viewer.channels), asked.before, asked.search.finds
    async with aclosing(_newest_first(store, table_id, story, asked)) as chapters:
        async for lines in chapters:
            for line in lines:
                if mark and line.at >= mark.at:
                    # Lines of one millisecond are told apart by their ids.
                    mark = None if line.id == mark.line else mark
                elif line.at >= asked.since and not channels.isdisjoint(line.to) and finds(line):
                    found.append(line)
            if len(found) > PAGE:
                break
    return History(lines_for(table, asked.viewer, reversed(found[:PAGE])), len(found) > PAGE)


async def _newest_first(
    store: Store, table_id: str, story: Story, asked: Reading
) -> AsyncGenerator[Iterable[Line], None]:
    began, seq, count = story.began, story.after, 1
    yield story.lines[::-1]
    if asked.before:
        began = min(began, asked.before.at)
    bookmarked = asked.before is not None
    while stored := await store.chapters(table_id, began, seq, count):
        for chapter in map(decode_chapter, stored):
            # The bookmark has to be passed, even in a chapter that holds nothing to find.
            if asked.search.may_be_in(chapter.index) or bookmarked:
                yield reversed(chapter.lines)
                # A search may have to read years of play. Nobody's move should wait for it.
                await asyncio.sleep(0)
            bookmarked = asked.before is not None and chapter.began == asked.before.at
            if chapter.began < asked.since:
                return
        began, seq, count = chapter.began, chapter.seq - 1, min(count * 4, MOST_CHAPTERS_AT_ONCE)
