"""Reading back through the story."""

from starlette.requests import Request

from ninthbox_rules.refusal import require
from ninthbox_rules.view import Search

from .. import history
from ..protocol import HistoryQuery
from .routing import admit_reader, query_of, route, tables_of


@route("GET", "/api/tables/{table}/history")
async def read_history(request: Request) -> object:
    room, viewer = await admit_reader(request)
    query = query_of(request, HistoryQuery)
    require(
        bool(query["before"]) == bool(query["at"]), "Give “before” and “at” together.", "invalid"
    )
    asked = history.Reading(
        viewer,
        Search(query["words"], query["character"], query["only"]),
        history.Bookmark(query["at"], query["before"]) if query["before"] else None,
        query["since"],
    )
    return await history.read(tables_of(request).store, room.id, room.table, room.story, asked)
