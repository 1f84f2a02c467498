"""Telling what a file is, and making the move that takes it in."""

import re
from typing import NamedTuple

import msgspec

from ..arguments import decode
from ..commands import require_unpaused
from ..draft import Play
from ..house_rules.rulebook import first_few
from ..migrations import FORMAT
from ..occasion import Occasion
from ..play.undo import remember
from ..refusal import Refusal, require
from ..size import require_room_for
from ..state import Role, Table
from .actors import Actor, dig, entries
from .foundry import character_of, note_caps
from .foundry_crew import take_in_crew
from .portable import Portable, take_in

SYSTEM = "blades-in-the-dark"
OTHER_SYSTEMS = {"pc": "Euno's", "scoundrel": "GMonlineua's"}
WANTED = "Export a character or a crew from Foundry's blades-in-the-dark system, or from Ninth Box."
SKIPS_NAMED = 50


class Imported(NamedTuple):
    play: Play
    # None for a crew.
    character: str | None
    skipped: list[str]


def parse(content: bytes) -> dict[str, object]:
    try:
        document = msgspec.json.decode(content.decode("utf-8-sig"))
    except UnicodeError:
        raise Refusal(
            "invalid", "That file is not UTF-8 text. Use it just as it was exported."
        ) from None
    except (ValueError, RecursionError) as error:
        if content.startswith(b'{"ninthbox":"campaign"'):
            raise Refusal(
                "invalid", "That is a whole campaign. Import it on the front page."
            ) from None
        raise Refusal("invalid", f"{_not_json(content, str(error))} {WANTED}") from None
    if not isinstance(document, dict):
        raise Refusal("invalid", f"That file holds no single character or crew. {WANTED}")
    return document


def _not_json(content: bytes, complaint: str) -> str:
    if place := re.search(r"\(byte (\d+)\)$", complaint):
        line = content.removeprefix("\ufeff".encode()).count(b"\n", 0, int(place[1])) + 1
        return f"That file is not JSON: look at line {line}, or just before it."
    return "That file is not JSON, or has been cut short."


def import_file(
    table: Table, seat: str, document: dict[str, object], occasion: Occasion
) -> Imported:
    require_unpaused(table)
    play, skipped = Play(table, table.seats[seat], occasion), list[str]()
    character = None
    if document.get("ninthbox") == "character":
        character = take_in(play, _portable(document), skipped).id
    elif (actor := _actor(document, skipped)).type == "crew":
        require(play.seat.role is Role.GM, "Only the GM can import a crew.", "forbidden")
        take_in_crew(play, actor)
    else:
        character = take_in(play, _portable(msgspec.to_builtins(character_of(actor))), skipped).id
        note_caps(table, actor)
    play.undoable = True
    remember(play)
    require_room_for(play, table)
    return Imported(play, character, first_few(list(dict.fromkeys(skipped)), SKIPS_NAMED))


def _portable(document: dict[str, object]) -> Portable:
    version = document.get("format")
    newer = isinstance(version, int) and version > FORMAT
    require(not newer, "That file was saved by a newer Ninth Box. Upgrade this one.", "invalid")
    try:
        return Portable(**decode(document, Portable))
    except Refusal as fault:
        raise Refusal("invalid", f"That character's file is damaged. {fault.message}") from None


def _actor(document: dict[str, object], skipped: list[str]) -> Actor:
    actor = Actor(document, skipped)
    exported = dig(document, ["flags", "exportSource", "system"])
    origin = exported or dig(document, ["_stats", "systemId"]) or SYSTEM
    for holds, cause in (
        (origin == SYSTEM, f"That is from the Foundry system “{str(origin)[:60]}”."),
        (
            actor.type not in OTHER_SYSTEMS,
            f"That looks like a file from {OTHER_SYSTEMS.get(actor.type)} Foundry system.",
        ),
        (
            "type" in document and document.keys() & {"system", "data"},
            "That is not a Foundry actor.",
        ),
        (
            actor.type in ("character", "crew"),
            f"That is a Foundry file of the type “{actor.type[:60]}”.",
        ),
    ):
        require(holds, f"{cause} {WANTED}", "invalid")
    ours = (
        any(actor.at(key) is not None for key in ("tier", "hold", "heat"))
        if actor.type == "crew"
        else any(
            isinstance(dig(each, ["skills"]), dict) for each in entries(actor.at("attributes"))
        )
    )
    require(ours, f"That is from another Foundry system. {WANTED}", "invalid")
    return actor
