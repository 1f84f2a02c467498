"""Exporting a campaign as a file, and importing one."""

import asyncio
import hashlib
import logging
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from tempfile import TemporaryFile, gettempdir
from typing import IO

from starlette.requests import ClientDisconnect, Request
from starlette.responses import StreamingResponse
from starlette.types import Send

from ninthbox_rules.play.seats import require_gm
from ninthbox_rules.refusal import Refusal, require

from ...access.budgets import MB, Budgets
from ...access.rate_limits import FILES
from ...access.seeds import Seed
from ...history import campaigns
from ...live.errors import as_refusal
from ...live.tables import Tables, new_links
from ...protocol import TableMade
from ...store import Full, Space, StoreError
from .retries import seed_of
from .routing import PRIVATE, admit_reader, require_may_make_tables, route, spend, tables_of

log = logging.getLogger(__name__)

# Each import takes turns with the tables in play, and holds a campaign's state in memory.
IMPORTING = asyncio.Semaphore(2)
# What an import leaves free for the tables in play, unless that is over a tenth of the store.
KEPT_FREE_BYTES = 256 * MB


class Download(StreamingResponse):
    async def stream_response(self, send: Send) -> None:
        """If the store fails, the connection is broken off, so that no short file looks whole."""
        try:
            await super().stream_response(send)
        except StoreError as error:
            as_refusal(error)


@route("GET", "/api/tables/{table}/export")
async def export(request: Request) -> object:
    room, viewer = await admit_reader(request)
    require_gm(room.table, viewer.seat)
    spend(request, FILES)
    chunks = campaigns.lines_of(tables_of(request).store, room.id, viewer)
    # Read before the answer begins, so that a store which is away gets its usual status.
    first = await anext(chunks)

    async def whole() -> AsyncIterator[bytes]:
        yield first
        async for chunk in chunks:
            yield chunk

    headers = PRIVATE | {"Content-Disposition": 'attachment; filename="campaign.ninthbox"'}
    return Download(whole(), headers=headers, media_type="application/jsonl")


@route("POST", "/api/tables/import", 201)
async def import_campaign(request: Request) -> object:
    require_may_make_tables(request)
    spend(request, FILES)
    tables = tables_of(request)
    async with _received(request, tables.budgets) as (file, digest):
        seed = seed_of(request, digest)
        if await tables.store.has_command(seed.table, seed.command):
            return new_links({"gm": ""}, seed)[0]
        async with IMPORTING:
            made = await _import(file, tables, seed)
    log.info("A table was imported.", extra={"table": made.table})
    return made


@asynccontextmanager
async def _received(request: Request, budgets: Budgets) -> AsyncIterator[tuple[IO[bytes], str]]:
    """The body in a temporary file, and its digest. It counts as stored while it is there."""
    _require_importable(int(request.headers.get("content-length", 0)), budgets)
    digest, held = hashlib.sha256(), 0
    with TemporaryFile() as file:
        try:
            async for chunk in request.stream():
                _require_importable(held + len(chunk), budgets)
                disk = shutil.disk_usage(gettempdir())
                _require_room(Space(disk.free, disk.total), len(chunk))
                budgets.spend_on_import(len(chunk))
                held += file.write(chunk)
                digest.update(chunk)
        except ClientDisconnect:
            raise Refusal("invalid", "The file did not arrive whole.") from None
        else:
            file.seek(0)
            yield file, digest.hexdigest()
        finally:
            budgets.spend_on_import(-held)


async def _import(file: IO[bytes], tables: Tables, seed: Seed) -> TableMade:
    store, budgets, lines, stored = (
        tables.store,
        tables.budgets,
        campaigns.Lines(file, from_visitor=True),
        0,
    )

    async def pay(size: int) -> None:
        nonlocal stored
        _require_importable(stored + size, budgets)
        _require_room(await store.space(), size)
        budgets.spend_on_import(size)
        stored += size

    try:
        async with campaigns.Drafting(store, seed.table, pay, seed.command) as draft:
            campaign = await campaigns.check(lines, store, draft.add, is_import=True)
            if lines.peek():
                raise campaigns.damaged("it goes on after the campaign's end")
            made, keys = new_links({"gm": campaign.gm}, seed)
            # If another try of this request came first, it made the same table with the same keys.
            await draft.publish(keys)
    except (Refusal, Full):
        budgets.spend_on_import(-stored)
        raise
    return made


def _require_importable(size: int, budgets: Budgets) -> None:
    require(
        size <= budgets.import_bytes,
        f"That campaign is too large: the limit is {budgets.import_bytes // MB:,} MB. "
        "The host can raise it, with --table-budget.",
        "invalid",
    )


def _require_room(space: Space, size: int) -> None:
    if space.free - size < min(KEPT_FREE_BYTES, space.total // 10):
        raise Refusal("unavailable", "The server's storage is too full to take this campaign.")
