"""Exporting a campaign as a file, and importing one."""

import logging
from collections.abc import AsyncIterator
from contextlib import suppress
from tempfile import TemporaryFile
from typing import IO

from starlette.requests import ClientDisconnect, Request
from starlette.responses import StreamingResponse

from ninthbox_rules.play.seats import require_gm
from ninthbox_rules.refusal import Refusal, require

from .. import campaigns
from ..allowances import FILES
from ..store import StoreError
from ..tables import new_links
from .routing import PRIVATE, admit_reader, require_may_make_tables, route, spend, tables_of

log = logging.getLogger(__name__)

IMPORT_BYTES = 200 * 1024 * 1024
TOO_LARGE = f"That file is too large: the limit is {IMPORT_BYTES // 2**20} MB."


@route("GET", "/api/tables/{table}/export")
async def export(request: Request) -> object:
    room, viewer = await admit_reader(request)
    gm = require_gm(room.table, viewer.seat)
    spend(request, FILES)
    lines = campaigns.lines_of(tables_of(request).store, room.id, gm.id, viewer.channels)
    # The first line is fetched now, while a store that is away can still be answered as such.
    header = await anext(lines)

    async def whole() -> AsyncIterator[bytes]:
        yield header
        # A file that breaks off has no checksum, and is refused when it is imported.
        with suppress(StoreError):
            async for chunk in lines:
                yield chunk

    saved_as = {"Content-Disposition": 'attachment; filename="campaign.ninthbox"'}
    return StreamingResponse(whole(), headers=PRIVATE | saved_as, media_type="application/jsonl")


@route("POST", "/api/tables/import", 201)
async def import_campaign(request: Request) -> object:
    require_may_make_tables(request)
    spend(request, FILES)
    with TemporaryFile() as file:
        await _receive(request, file)
        file.seek(0)
        lines = campaigns.lines_in(file)
        campaign = await campaigns.check(lines)
        require(next(lines, None) is None, "That file goes on after the campaign's end.", "invalid")
        made, keys = new_links({"gm": campaign.gm})
        file.seek(0)
        await campaigns.restore(
            tables_of(request).store, made.table, campaigns.lines_in(file), keys
        )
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
