"""What a shared text said before. Entries hold every version, and chapters say which entries."""

from collections.abc import AsyncGenerator, Container
from contextlib import aclosing

from ninthbox_rules.view import Viewer, Views
from ninthbox_rules.view.versions import (
    Version,
    hidden_behind,
    require_readable,
    rewritten,
    version_of,
)

from ..encoding import encode
from ..protocol import Versions
from ..store import Store
from .entries import SNAPSHOT_EVERY, Chapter, Save, decode_entry, saves_in
from .story import Story

PAGE = 10
# Typing is saved at every pause. One person's saves within a slot of this length are one edit.
SLOT_MS = 5 * 60 * 1000


class EarlierVersions:
    def __init__(self, store: Store, table_id: str, story: Story, path: str) -> None:
        self._store, self._table_id, self._story, self._path = store, table_id, story, path

    async def page(self, views: Views, viewer: Viewer, before: int) -> Versions:
        """The text as each edit found it, newest first, for the edits that began `before`."""
        require_readable(views, viewer, self._path)
        versions: list[Version] = []
        async with aclosing(self._edits(hidden_behind(viewer, self._path))) as edits:
            async for edit in edits:
                if edit.at >= before or edit.was_blank:
                    continue
                if len(versions) == PAGE:
                    return Versions(versions, more=True)
                text = await self._text_before(edit)
                versions.append(version_of(views.table, text, edit.at, edit.seat))
        return Versions(versions, more=False)

    async def _text_before(self, save: Save) -> str:
        [stored] = await self._store.entries(self._table_id, save.seq, save.seq)
        return str(dict(rewritten(decode_entry(stored).changes))[self._path].before)

    async def _edits(self, limit: str | None) -> AsyncGenerator[Save, None]:
        """The first save of each edit, newest first, back to the latest change of `limit`."""
        later: Save | None = None
        async with aclosing(self._saves({self._path, limit})) as saves:
            async for save in saves:
                if save.path == limit:
                    break
                if later and not _continues(later, save):
                    yield later
                later = save
        if later:
            yield later

    async def _saves(self, paths: Container[str | None]) -> AsyncGenerator[Save, None]:
        saves, stored = [*self._story.saves], self._story.chapters()
        async with aclosing(stored):
            while True:
                for save in reversed(saves):
                    if save.path in paths:
                        yield save
                if (chapter := await anext(stored, None)) is None:
                    return
                saves = (
                    await self._look_through(chapter) if chapter.saves is None else chapter.saves
                )

    async def _look_through(self, chapter: Chapter) -> list[Save]:
        """An entry is decoded only if its JSON has the text's id and the end of its path."""
        _, key, *_ = keys = self._path.split("/")
        named = encode(key).removesuffix(b'"')
        end = encode([keys[-1]]).removeprefix(b'["')
        first = max(chapter.seq - SNAPSHOT_EVERY, 0) + 1
        stored = await self._store.entries(self._table_id, first, chapter.seq)
        likely = (
            each for each in stored if named in each and (end in each or b'"secret"]' in each)
        )
        return [save for each in likely for save in saves_in(decode_entry(each))]


def _continues(save: Save, earlier: Save) -> bool:
    same_slot = save.at // SLOT_MS == earlier.at // SLOT_MS
    return same_slot and save.seat == earlier.seat and not save.deletes_much
