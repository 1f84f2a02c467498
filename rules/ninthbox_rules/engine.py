"""Deciding a command: the only way that play changes a table."""

from typing import Any

from msgspec.json import encode

from .arguments import decode
from .authority import holder, require_holder, say_who_stood_in
from .commands import COMMANDS, By, Command
from .draft import SHELVES, Play
from .occasion import Occasion
from .play.fortune import count_faces
from .play.stress import record_changes
from .play.teamwork import settle_teams
from .play.undo import remember
from .refusal import Refusal, require
from .size import BRIEF_BYTES, require_room_for
from .state import Card, Role, Seat, Table
from .subjects import acting_character, is_secret


def decide(table: Table, seat_id: str, name: str, args: object, occasion: Occasion) -> Play:
    """The finished move, or a `Refusal`. `table` is left as it was."""
    seat = table.seats.get(seat_id)
    if seat is None:
        raise Refusal("forbidden", "That seat is no longer at this table.")
    command = COMMANDS.get(name)
    if command is None:
        raise Refusal("invalid", "This table knows no command of that name.")
    # Before any id is looked up: whether a secret thing exists is a secret too.
    require(
        command.by is not By.GM or seat.role is Role.GM, "Only the GM can do that.", "forbidden"
    )

    arguments = decode(args, command.shape)
    brief = len(encode(args)) <= BRIEF_BYTES
    subjects = _look_up(table, seat, command, arguments)
    require_holder(table, seat, holder(table, command, subjects))
    if subjects and isinstance(subjects[0], Card):
        _require_card_ready(command, subjects[0], arguments.get("revision"))
    command.guard(table, subjects)

    play = Play(table, seat, occasion)
    play.undoable = command.game_move
    for reference in command.references:
        if type(arguments[reference.name]) in SHELVES:
            arguments[reference.name] = play.edit(arguments[reference.name])
    command.rule(play, **arguments)
    settle_teams(play)
    if command.by is By.ITS_PLAYER and (actor := acting_character(table, subjects)):
        say_who_stood_in(play, actor)
    record_changes(play, table)
    count_faces(play)
    remember(play)
    if not (brief and _has_to_finish(play, subjects)):
        require_room_for(play, table, brief)
    return play


def _has_to_finish(play: Play, subjects: list[Any]) -> bool:
    """Dice that are thrown stand, and a card can be settled, even if that earns a new asset."""
    on_a_card = bool(subjects) and isinstance(subjects[0], Card)
    return on_a_card or any(line.roll for line in play.lines)


def _look_up(table: Table, seat: Seat, command: Command, arguments: dict[str, Any]) -> list[Any]:
    """Swap each id for the thing that it names, and return the subjects."""
    subjects: list[Any] = []
    for name, expected, kind, required in command.references:
        if arguments[name] is None:
            continue
        thing = kind.among(table, subjects[0] if subjects else None).get(arguments[name])
        known = thing is not None and (seat.role is Role.GM or not is_secret(thing))
        require(known, kind.gone, "stale")
        require(isinstance(thing, expected), "That move is for another kind of card.", "invalid")
        arguments[name] = thing
        if required:
            subjects.append(thing)
    return subjects


def _require_card_ready(command: Command, card: Card, revision: int | None) -> None:
    require(
        revision in (None, card.revision) or command.any_revision,
        "That card has just changed. Look at it again.",
        "stale",
    )
    require(
        not command.stages or card.stage in command.stages,
        "That card is waiting for a different move.",
    )
