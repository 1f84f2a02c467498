"""The backups that a server on SQLite keeps by itself: a folder of a few copies for each table.

A table's copies are replaced only by sound ones, and deleting the table removes its folder.
"""

import asyncio
import time
from collections.abc import Container
from datetime import date
from gzip import GzipFile
from pathlib import Path

from ninthbox_rules.refusal import Refusal

from ...chance import now
from ...store import EMPTY, Damaged, Full, Head, SqliteStore
from .. import campaigns
from ..campaigns import Gone, Lines
from ..damage import report_damage
from .files import first_line, put_in_place, tables_promised, unfinished_file

SUFFIX = ".backup.gz"
# Copies are numbered, since dates from a wrong clock would put them out of order.
BEFORE_UPGRADE = f"000000_before-upgrade{SUFFIX}"
DAYS_KEPT = 3
# A table is saved once everyone has left it, and this often while somebody stays.
IN_USE_SECONDS = 6 * 60 * 60
REST_SECONDS = 0.002


def folders_in(backups: Path) -> list[Path]:
    return sorted({file.parent for file in backups.rglob(f"*{SUFFIX}")})


def copies_in(folder: Path) -> list[Path]:
    """Oldest first."""
    return sorted(folder.glob(f"{'[0-9]' * 6}_*{SUFFIX}"))


class AutomaticBackups:
    def __init__(self, store: SqliteStore) -> None:
        self._store = store
        # Each table that was found damaged, as it was then.
        self._failed: dict[str, Head] = {}

    async def save_if_due(self, table: str, in_use: Container[str]) -> None:
        head, folder = await self._store.head(table), self._store.folder.backups / table
        copies = [each for each in copies_in(folder) if each.name != BEFORE_UPGRADE]
        ending = f"_{head.seq}-{head.at}{SUFFIX}"
        if copies and (
            copies[-1].name.endswith(ending)
            or (table in in_use and abs(time.time() - copies[-1].stat().st_mtime) < IN_USE_SECONDS)
        ):
            return
        if self._failed.get(table) == head:
            return
        await self._require_room(table, head)
        number = int(copies[-1].name[:6]) + 1 if copies else 1
        today = str(date.fromtimestamp(now() / 1000))
        try:
            await self._save(table, folder / f"{number:06}_{today}{ending}", checked=True)
        except (Damaged, Refusal) as error:
            self._failed[table] = head
            report_damage(error, table)
            return
        except Gone:
            return
        finally:
            if await self._store.head(table) == EMPTY:
                self._store.folder.remove_backups(table)
        earlier_days = [each for each in copies if today not in each.name]
        for each in set(copies) - set(earlier_days[1 - DAYS_KEPT :]):
            each.unlink(missing_ok=True)

    async def save_before_upgrade(self, table: str) -> None:
        """It is not checked: whatever is stored is worth having."""
        await self._save(table, self._store.folder.backups / table / BEFORE_UPGRADE, checked=False)

    async def _require_room(self, table: str, head: Head) -> None:
        """A backup must not be what fills the disk. It is smaller than its table."""
        if (await self._store.space()).free < (await self._store.tail(table, head)).size:
            raise Full("There is no room for an automatic backup.")

    async def _save(self, table: str, path: Path, checked: bool) -> None:
        path.parent.parent.mkdir(mode=0o700, exist_ok=True)
        path.parent.mkdir(exist_ok=True)
        for leftover in path.parent.glob("*.unfinished"):
            leftover.unlink()
        with unfinished_file(path.parent) as file:
            with GzipFile("", "wb", compresslevel=3, fileobj=file) as packed:
                packed.write(first_line(1))
                async for chunk in campaigns.lines_of(self._store, table):
                    await asyncio.to_thread(packed.write, chunk)
            if checked:
                file.seek(0)
                with GzipFile(mode="rb", fileobj=file) as packed:
                    tables_promised(lines := Lines(packed))
                    await campaigns.check(lines, self._store, rest_seconds=REST_SECONDS)
            await asyncio.to_thread(put_in_place, file, path)
