"""Looking back: the story, earlier versions, replay, recaps and the dice."""

import asyncio
from contextlib import aclosing

from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import Response

from ninthbox_rules.refusal import Refusal, require
from ninthbox_rules.state import Table
from ninthbox_rules.view import RecapLines, Search, Viewer, earliest_for, recap, tally

from ...history.recaps import KINDS, render
from ...history.replay import Replayer
from ...history.story import Span
from ...history.versions import EarlierVersions
from ...live.room import Room
from ...protocol import (
    DiceTally,
    HistoryQuery,
    Marks,
    ReplayQuery,
    Session,
    SessionQuery,
    Sessions,
    VersionsQuery,
)
from ...store import LATEST
from .queueing import one_at_a_time
from .routing import PRIVATE, admit_reader, query_of, route, tables_of

MOST_MARKS = 1000
CLOSED = "The GM has not opened earlier sessions to spectators."


def _sessions(table: Table, viewer: Viewer) -> list[Session]:
    ends = [*(began - 1 for began in table.sessions[1:]), None]
    return [
        Session(number, began, ended)
        for number, (began, ended) in enumerate(zip(table.sessions, ends, strict=True), start=1)
        if began >= earliest_for(table, viewer)
    ]


def _past(request: Request, room: Room) -> Replayer:
    return Replayer(tables_of(request).store, room.id, room.table)


def _span_asked(request: Request, table: Table, viewer: Viewer) -> Span:
    number = query_of(request, SessionQuery)["session"] or table.session
    require(number <= table.session, f"This table is only in session {table.session}.", "invalid")
    for session in _sessions(table, viewer):
        if session.number == number:
            return Span(session.began, session.ended or LATEST)
    raise Refusal("forbidden", CLOSED)


@route("GET", "/api/tables/{table}/history")
@one_at_a_time
async def read_history(request: Request) -> object:
    room, viewer = await admit_reader(request)
    query = query_of(request, HistoryQuery)
    together = bool(query["before"]) == bool(query["at"])
    require(together, "Give “before” and “at” together.", "invalid")
    search = Search(query["words"], query["character"], query["only"])
    table, until = room.table, query["until"] or LATEST
    if query["until"]:
        then = await _past(request, room).moment(max(until, table.sessions[0]))
        table = replace(table, voided=then.table.voided)
    span = Span(query["since"], query["at"] or until)
    return await room.story.page(table, viewer, search, span, query["before"])


@route("GET", "/api/tables/{table}/versions")
@one_at_a_time
async def read_versions(request: Request) -> object:
    room, viewer = await admit_reader(request)
    query = query_of(request, VersionsQuery)
    versions = EarlierVersions(tables_of(request).store, room.id, room.story, query["path"])
    return await versions.page(room.views, viewer, query["before"] or LATEST)


@route("GET", "/api/tables/{table}/sessions")
async def list_sessions(request: Request) -> object:
    room, viewer = await admit_reader(request)
    return Sessions(_sessions(room.table, viewer))


@route("GET", "/api/tables/{table}/marks")
@one_at_a_time
async def list_marks(request: Request) -> object:
    room, viewer = await admit_reader(request)
    lines = room.story.backwards(_span_asked(request, room.table, viewer))
    times = sorted({line.at async for line in lines if viewer.reads(line)})
    stride = len(times) // MOST_MARKS + 1
    return Marks(times[:-1:stride] + times[-1:])


@route("GET", "/api/tables/{table}/replay")
@one_at_a_time
async def replay(request: Request) -> object:
    room, viewer = await admit_reader(request)
    query, table = query_of(request, ReplayQuery), room.table
    at = max(query["at"], table.sessions[0])
    require(at >= earliest_for(table, viewer), CLOSED, "forbidden")
    return await _past(request, room).replay(viewer, at, query["steps"])


@route("GET", "/api/tables/{table}/recap.{kind}")
@one_at_a_time
async def read_recap(request: Request) -> object:
    room, viewer = await admit_reader(request)
    kind, table = request.path_params["kind"], room.table
    require(kind in KINDS, "A recap is recap.md or recap.html.", "invalid")
    span, past = _span_asked(request, table, viewer), _past(request, room)
    at_its_start = (await past.moment(span.since)).table
    at_its_end = table if span.until == LATEST else (await past.moment(span.until)).table
    told = RecapLines()
    async with aclosing(room.story.backwards(span)) as lines:
        async for line in lines:
            told.add(line)
    summary = recap(table, at_its_end, span.until, told.newest_first[::-1], at_its_start)
    # In a thread, since escaping a long one would hold up other tables.
    text = await asyncio.to_thread(render, kind, summary)
    return Response(text, headers=PRIVATE, media_type=KINDS[kind])


@route("GET", "/api/tables/{table}/dice")
async def read_tally(request: Request) -> object:
    room, _ = await admit_reader(request)
    return DiceTally(tally(room.table))
