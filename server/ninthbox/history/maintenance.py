"""What a server does for its store now and then: clearing up, expiring samples and backing up."""

import asyncio
import logging
from collections.abc import Container

from ..chance import now
from ..store import Damaged, SqliteStore, Store, StoreError
from . import samples
from .backups.automatic import AutomaticBackups
from .damage import report_damage

log = logging.getLogger(__name__)

ROUND_SECONDS = 10 * 60


class Maintenance:
    def __init__(self, store: Store, in_use: Container[str]) -> None:
        self._store, self._in_use = store, in_use
        self._backups = AutomaticBackups(store) if isinstance(store, SqliteStore) else None
        self._kept_for_good: set[str] = set()

    async def run(self) -> None:
        while True:
            try:
                await self._round()
            except StoreError as error:
                log.warning("The store's upkeep has to wait: %s", error)
            except Exception:
                log.exception("The store's upkeep failed.")
            await asyncio.sleep(ROUND_SECONDS)

    async def _round(self) -> None:
        await self._store.tidy()
        tables = await self._store.tables()
        self._kept_for_good.intersection_update(tables)
        for table in tables:
            try:
                await self._look_after(table)
            except Damaged as error:
                report_damage(error, table)
            except (StoreError, OSError) as error:
                log.warning("A table's upkeep has to wait: %s", error, extra={"table": table})
                # If the store is away, there is no use in trying the rest.
                await self._store.head(table)

    async def _look_after(self, table: str) -> None:
        expiry = (
            None if table in self._kept_for_good else await samples.expiry_of(self._store, table)
        )
        if expiry is None:
            self._kept_for_good.add(table)
            if self._backups:
                await self._backups.save_if_due(table, self._in_use)
        elif expiry < now() and table not in self._in_use:
            await self._store.delete(table)
            log.info("A sample that nobody kept has expired.", extra={"table": table})
