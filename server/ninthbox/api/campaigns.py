"""Exporting a campaign as a file, and importing one."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import IO

from starlette.requests import ClientDisconnect, Request
from starlette.responses import StreamingResponse

from ninthbox_rules.play.seats import require_gm
from ninthbox_rules.refusal import Refusal, require

from .. import campaigns
from ..allowances import FILES
from ..tables import new_links
from .routing import PRIVATE, admit_reader, require_may_make_tables, route, spend, tables_of

log = logging.getLogger(__name__)

IMPORT_BYTES = 200 * 1024 * 1024
TOO_LARGE = f"That file is too large: the limit is {IMPORT_BYTES // 2**20} MB."
# The state is stored again with every chapter, so a small file could otherwise fill a disk.
STORED_BYTES = 10 * IMPORT_BYTES
# Each import takes turns with the tables in play, and holds a campaign in memory.
IMPORTING = asyncio.Semaphore(2)


@route("GET", "/api/tables/{table}/export")
async def export(request: Request) -> object:
    room, viewer = await admit_reader(request)
    gm = require_gm(room.table, viewer.seat)
    spend(request, FILES)
    store, channels = tables_of(request).store, set(viewer.channels)
    # All of it is read first, so that a store which fails is an error and never a short file.
    with ExitStack() as unless_sent:
        file = unless_sent.enter_context(TemporaryFile())
        async for lines in campaigns.lines_of(store, room.id, gm.id, channels):
            file.write(lines)
        unless_sent.pop_all()
    headers = PRIVATE | {
        "Content-Disposition": 'attachment; filename="campaign.ninthbox"',
        "Content-Length": str(file.tell()),
    }
    return StreamingResponse(_emptied(file), headers=headers, media_type="application/jsonl")


def _emptied(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while chunk := file.read(2**18):
            yield chunk


@route("POST", "/api/tables/import", 201)
async def import_campaign(request: Request) -> object:
    require_may_make_tables(request)
    spend(request, FILES)
    store = tables_of(request).store
    with TemporaryFile() as file, TemporaryFile() as stage:
        await _receive(request, file)
        file.seek(0)
        lines = campaigns.lines_in(file)
        async with IMPORTING:
            campaign = await campaigns.check(lines, store, campaigns.Staged(stage, STORED_BYTES))
            if next(lines, None):
                raise campaigns.damaged("it goes on after the campaign's end")
            made, keys = new_links({"gm": campaign.gm})
            await campaign.staged.put_in(store, made.table, keys)
    log.info("A table was imported.", extra={"table": made.table})
    return made


async def _receive(request: Request, file: IO[bytes]) -> None:
    require(int(request.headers.get("content-length", 0)) <= IMPORT_BYTES, TOO_LARGE, "invalid")
    try:
        async for chunk in request.stream():
            file.write(chunk)
            require(file.tell() <= IMPORT_BYTES, TOO_LARGE, "invalid")
    except ClientDisconnect:
        raise Refusal("invalid", "The file did not arrive whole.") from None
