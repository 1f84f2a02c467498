"""Files for one part of a table: a character, a crew, or the rules."""

from hashlib import sha256

import msgspec
from starlette.requests import Request
from starlette.responses import Response

from ninthbox_rules import decide
from ninthbox_rules.draft import Play
from ninthbox_rules.house_rules.toml_file import text_of
from ninthbox_rules.imports.files import Imported, import_file, parse
from ninthbox_rules.imports.portable import portable
from ninthbox_rules.occasion import Occasion
from ninthbox_rules.refusal import Refusal
from ninthbox_rules.state import Table

from ...access.rate_limits import COMMANDS, FILES
from ...chance import CHANCE
from ...history.replay import Replayer
from ...protocol import SheetImported
from ...transport.sizes import MESSAGE_BYTES, body_within
from .retries import seed_of
from .routing import PRIVATE, admission_of, admit, admit_reader, query_of, route, spend, tables_of

# A Foundry actor can carry its pictures inside it.
SHEET_BYTES = 2 * 1024 * 1024


class RulesQuery(msgspec.Struct):
    confirm: bool = False


@route("POST", "/api/tables/{table}/characters/import", 201)
async def import_sheet(request: Request) -> object:
    room, admitted = await admit(request)
    if (seat := admitted.seat) is None:
        raise Refusal("forbidden", "Only someone with a seat can import a character.")
    spend(request, FILES)
    content = await body_within(request, SHEET_BYTES)
    document, tries = parse(content), list[Imported]()
    command = seed_of(request, sha256(content).hexdigest()).command

    def take_in(table: Table, occasion: Occasion) -> Play:
        tries.append(import_file(table, seat, document, occasion))
        return tries[-1].play

    await room.move(admitted, command, "sheet.import", take_in)
    past = Replayer(tables_of(request).store, room.id, room.table)
    entry = await past.entry_of(command, room.head.seq)
    if not tries or tries[-1].play.lines != entry.lines:
        # An earlier try was stored. What it left out follows from the table as that try found it.
        take_in((await past.moment(entry.at - 1)).table, Occasion(CHANCE, entry.seq, entry.at))
    changed = (change.path[1] for change in entry.changes if change.path[0] == "characters")
    return SheetImported(tries[-1].character and next(changed), tries[-1].skipped)


@route("GET", "/api/tables/{table}/characters/{character}/export")
async def export_sheet(request: Request) -> object:
    room, _ = await admit_reader(request)
    character = room.table.characters.get(request.path_params["character"])
    if character is None:
        raise Refusal("stale", "That character is not at this table.")
    return portable(room.table, character)


@route("GET", "/api/tables/{table}/rules.toml")
async def download_rules(request: Request) -> object:
    room, viewer = await admit_reader(request)
    rules = room.views.shared(viewer.audience).rules
    return Response(msgspec.toml.encode(rules), headers=PRIVATE, media_type="application/toml")


@route("POST", "/api/tables/{table}/rules.toml")
async def upload_rules(request: Request) -> object:
    """The command `rules.set`, for a file's own bytes."""
    room, admitted = await admit(request)
    if (seat := admitted.seat) is None:
        raise Refusal("forbidden", "Only the GM can do that.")
    admission_of(request).rate_limits.spend(COMMANDS, room.id + seat)
    args = query_of(request, RulesQuery)
    args["toml"] = text_of(await body_within(request, MESSAGE_BYTES))
    await room.move(
        admitted,
        seed_of(request, args).command,
        "rules.set",
        lambda table, occasion: decide(table, seat, "rules.set", args, occasion),
    )
    return {"ok": True}
