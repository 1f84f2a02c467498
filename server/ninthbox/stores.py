"""Opening the store that the settings name, or saying in one line why not."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import click

from .settings import StoreSettings
from .store import RedisStore, SqliteStore, Store, StoreError, Unfit

URLS = "--redis needs a URL such as redis://localhost:6379 or redis+sentinel://host:26379/name."


@asynccontextmanager
async def opened(settings: StoreSettings, to_write: bool = True) -> AsyncIterator[Store]:
    try:
        store: Store = (
            RedisStore(settings.redis, settings.replicas)
            if settings.redis
            else SqliteStore(settings.data)
        )
    except StoreError:
        raise click.ClickException(URLS) from None
    try:
        try:
            await store.open()
            if to_write and not settings.allow_unsafe_redis:
                await store.vet()
        except StoreError as error:
            fix = (
                "Start it, or correct --redis."
                if settings.redis
                else "Pick another folder: --data."
            )
            raise click.ClickException(f"Cannot open {store.place} ({error}). {fix}") from None
        yield store
    except Unfit as error:
        raise click.ClickException(str(error)) from None
    finally:
        await store.close()
