"""Telling what a file is, and making the move that takes it in."""

from typing import NamedTuple

import msgspec

from ..commands import require_unpaused
from ..draft import Play
from ..occasion import Occasion
from ..play.undo import remember
from ..refusal import Refusal, require
from ..state import Role, Table
from .actors import Actor, dig, entries
from .foundry import character_of, take_in_crew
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
    except (ValueError, RecursionError):
        if content.startswith(b'{"ninthbox":"campaign"'):
            raise Refusal(
                "invalid", "That is a whole campaign. Import it on the front page."
            ) from None
        raise Refusal(
            "invalid", f"That file is not JSON, or has been cut short. {WANTED}"
        ) from None
    if not isinstance(document, dict):
        raise Refusal("invalid", f"That file holds no single character or crew. {WANTED}")
    return document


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
    play.undoable = True
    remember(play)
    return Imported(play, character, list(dict.fromkeys(skipped))[:SKIPS_NAMED])


def _portable(document: object) -> Portable:
    try:
        return msgspec.convert(document, Portable)
    except msgspec.ValidationError as error:
        raise Refusal("invalid", f"That character's file is damaged: {error}.") from None


def _actor(document: dict[str, object], skipped: list[str]) -> Actor:
    actor = Actor(document, skipped)
    origin = dig(document, ["flags", "exportSource", "system"]) or dig(
        document, ["_stats", "systemId"]
    )
    if actor.type in OTHER_SYSTEMS:
        raise Refusal(
            "invalid", f"That is from {OTHER_SYSTEMS[actor.type]} Foundry system. {WANTED}"
        )
    require(
        origin in (None, SYSTEM),
        f"That is from the Foundry system “{str(origin)[:60]}”. {WANTED}",
        "invalid",
    )
    require(
        "type" in document and isinstance(document.get("system") or document.get("data"), dict),
        f"That is not a Foundry actor. {WANTED}",
        "invalid",
    )
    require(
        actor.type in ("character", "crew"),
        f"That is a Foundry actor of type “{actor.type[:60]}”. {WANTED}",
        "invalid",
    )
    ours = (
        any(actor.at(key) is not None for key in ("tier", "hold", "heat"))
        if actor.type == "crew"
        else any(
            isinstance(dig(each, ["skills"]), dict) for each in entries(actor.at("attributes"))
        )
    )
    require(ours, f"That is from another Foundry system. {WANTED}", "invalid")
    return actor
