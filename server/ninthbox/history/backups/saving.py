"""Making a backup. Each table is read back as `restore` would read it before it counts as saved."""

from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from pathlib import Path
from typing import IO

from ninthbox_rules.refusal import Refusal

from ...store import EMPTY, Damaged, Store
from .. import campaigns
from ..campaigns import Gone, Lines
from ..damage import cause_of
from .files import first_line, tables_in, tables_promised


class Backup:
    def __init__(self, store: Store, file: IO[bytes]) -> None:
        """`file` is empty, and can be read and written."""
        self._store, self._file = store, file
        self.saved: list[str] = []
        # Why each could not be saved.
        self.damaged: dict[str, str] = {}
        # The damaged tables that are in the file as an earlier backup had them.
        self.carried_over: list[str] = []

    async def save(
        self, tables: list[str], earlier: Path | None, say: Callable[[str], None]
    ) -> None:
        reserved = self._file.write(first_line(len(tables)))
        for place, table in enumerate(tables, start=1):
            say(f"Saving table {place} of {len(tables)}: {table}")
            await self._save(table)
        if self.damaged and earlier:
            await self._carry_over(earlier)
        self._file.seek(0)
        count = len(self.saved) + len(self.carried_over)
        self._file.write(first_line(count).rstrip().ljust(reserved - 1))

    async def _save(self, table: str) -> None:
        try:
            try:
                await self._add(campaigns.lines_of(self._store, table))
            except Gone:
                if await self._store.head(table) == EMPTY:
                    return
                await self._add(campaigns.lines_of(self._store, table))
        except (Damaged, Refusal) as error:
            self.damaged[table] = cause_of(error)
        else:
            self.saved.append(table)

    async def _carry_over(self, earlier: Path) -> None:
        """The file that this one replaces may hold a damaged table's last sound copy."""

        async def one_table() -> AsyncIterator[bytes]:
            yield lines.take() + b"\n"
            while lines.peek() and not lines.at_campaign:
                yield lines.take() + b"\n"

        with suppress(FileNotFoundError, Refusal), earlier.open("rb") as file:
            tables_promised(lines := Lines(file))
            for table in tables_in(lines):
                if table in self.damaged and table not in self.carried_over:
                    with suppress(Refusal):
                        await self._add(one_table())
                        self.carried_over.append(table)

    async def _add(self, chunks: AsyncIterator[bytes]) -> None:
        start = self._file.tell()
        try:
            async for chunk in chunks:
                self._file.write(chunk)
            self._file.seek(start)
            await campaigns.check(Lines(self._file), self._store)
        except (Damaged, Gone, Refusal):
            self._file.seek(start)
            self._file.truncate()
            raise
