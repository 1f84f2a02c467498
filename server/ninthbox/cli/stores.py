"""Opening the store that the settings name, or saying why not and what to do."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from enum import Enum, auto

import click

from ..history.backups.automatic import AutomaticBackups
from ..history.campaigns import Gone
from ..settings import StoreSettings
from ..store import Damaged, Full, OldLayout, RedisStore, SqliteStore, Store, StoreError, Unfit

URLS = "--redis needs a URL such as redis://localhost:6379 or redis+sentinel://host:26379/name."


class Use(Enum):
    READ = auto()
    # A file in an earlier layout is upgraded first.
    CHANGE = auto()
    # New tables go only into a store that will keep them.
    FILL = auto()


@asynccontextmanager
async def opened(settings: StoreSettings, use: Use) -> AsyncIterator[Store]:
    store = _store_for(settings)
    try:
        async with AsyncExitStack() as stack:
            try:
                if use is not Use.READ and isinstance(store, OldLayout):
                    await _upgrade(store)
                    store = SqliteStore(settings.data)
                stack.push_async_callback(store.close)
                await store.open()
                if use is Use.FILL:
                    await store.vet()
            except StoreError as error:
                raise click.ClickException(explain(error, store, "open")) from None
            yield store
    except Unfit as error:
        raise click.ClickException(str(error)) from None


def explain(error: StoreError, store: Store, verb: str) -> str:
    if isinstance(error, Full):
        return f"{store.place} is full ({error}). Make room, or delete a table."
    if not isinstance(store, SqliteStore):
        return f"Cannot {verb} {store.place} ({error}). Start it, or correct --redis."
    if not isinstance(error, Damaged):
        return f"Cannot {verb} {store.place} ({error}). Try again, or pick another folder: --data."
    return (
        f"{store.place} is damaged ({error}). To restore it, with the same --data each time:\n"
        "1. Save what can still be read: ninthbox backup rescued.backup\n"
        f"2. Stop the server, and move {store.folder.database.name}* out of {store.folder.path}\n"
        "3. If anything was saved, put it back: ninthbox restore rescued.backup\n"
        f"4. Add the rest, from your own backup or with: ninthbox restore {store.folder.backups}"
    )


def _store_for(settings: StoreSettings) -> Store:
    if not settings.redis:
        return (OldLayout if OldLayout.is_in(settings.data) else SqliteStore)(settings.data)
    try:
        return RedisStore(settings.redis, settings.replicas, settings.allow_unsafe_redis)
    except StoreError:
        raise click.ClickException(URLS) from None


async def _upgrade(old: OldLayout) -> None:
    try:
        await old.open()
        await old.require_upgradable()
        click.echo(f"Backing up and upgrading {old.place}. This happens once.", err=True)
        for table in await old.tables():
            # Such a table is copied as it is. If its pages are damaged, the upgrade says so.
            with suppress(Damaged, Gone):
                await AutomaticBackups(old).save_before_upgrade(table)
        await old.upgrade()
    except OSError as error:
        raise StoreError(f"{error.filename}: {error.strerror}") from error
    finally:
        await old.close()
