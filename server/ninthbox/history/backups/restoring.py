"""Restoring: each sound table goes in whole, and each damaged one is named and passed over."""

from collections.abc import Callable, Set
from pathlib import Path

from ninthbox_rules.refusal import Refusal

from ...store import EMPTY, Damaged, Head, Store
from .. import campaigns
from ..campaigns import Drafting, Lines
from .automatic import copies_in, folders_in
from .files import lines_in, tables_in, tables_promised


class Restore:
    def __init__(
        self, store: Store, replace: bool, only: Set[str], say: Callable[[str], None]
    ) -> None:
        """With no tables in `only`, it is of every table."""
        self._store, self._replace, self._only, self._say = store, replace, only, say
        self.restored: list[str] = []
        # Those that were in the store already.
        self.kept: list[str] = []
        # A sentence on each thing that could not be restored.
        self.problems: list[str] = []

    async def from_file(self, path: Path) -> None:
        with path.open("rb") as file:
            await self.from_lines(lines_in(file))

    async def from_lines(self, lines: Lines) -> None:
        promised, place = tables_promised(lines), 0
        for place, table in enumerate(tables_in(lines), start=1):
            if self._only and table not in self._only:
                continue
            self._say(f"Restoring table {place} of {promised or '?'}: {table or 'unknown'}")
            try:
                await self._restore(table, lines)
            except Refusal as refusal:
                name = table or f"number {place}"
                self.problems.append(f"Table {name} is not restored. {refusal.message}")
        if self._only:
            return
        if promised is None:
            self.problems.append("The start of the backup is damaged, so tables may be missing.")
        elif place != promised:
            how = "cut short" if place < promised else "changed"
            self.problems.append(f"The backup has been {how}: it has {place} of {promised} tables.")

    async def from_automatic_backups(self, folder: Path) -> None:
        """Each table comes from its newest copy that is sound."""
        if not (folders := folders_in(folder)):
            raise Refusal("invalid", f"There are no automatic backups in {folder}.")
        for each in folders:
            for copy in reversed(copies_in(each)):
                problems = len(self.problems)
                try:
                    await self.from_file(copy)
                except Refusal as refusal:
                    self.problems.append(refusal.message)
                if len(self.problems) == problems:
                    break
                self.problems[problems:] = [f"{copy} is damaged, and was passed over."]

    async def _restore(self, table: str | None, lines: Lines) -> None:
        if table is None:
            raise campaigns.damaged("it has been cut short or changed")
        if not self._replace and await self._is_here(table):
            self._say(f"Keeping table {table}, which is already here.")
            self.kept.append(table)
            return
        async with Drafting(self._store, table) as draft:
            keys = (await campaigns.check(lines, self._store, draft.add)).keys
            if keys is None:
                raise campaigns.damaged("it has no keys")
            # A move may come in between the two.
            while not await draft.publish(keys, replaces=await self._head(table)):
                pass
        self.restored.append(table)

    async def _is_here(self, table: str) -> bool:
        """An earlier release left a table with no keys when an import was cut off."""
        try:
            return bool((await self._store.tail(table, await self._store.head(table))).keys)
        except Damaged:
            return True

    async def _head(self, table: str) -> Head:
        try:
            return await self._store.head(table)
        except Damaged:
            return EMPTY
