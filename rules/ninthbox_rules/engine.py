"""Deciding a command: the only way that play changes a table."""

from typing import Any

from msgspec.structs import replace

from .arguments import decode
from .commands import COMMANDS, By, Command
from .dice import Chance
from .draft import SHELVES, Play
from .refusal import Refusal, require
from .state import Card, Character, Role, Seat, Table
from .subjects import acting_character


def decide(table: Table, seat_id: str, name: str, args: object, chance: Chance) -> Play:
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
    subjects = _look_up(table, command, arguments)
    actor = acting_character(table, subjects) if command.by is By.ITS_PLAYER else None
    if command.by is By.ITS_PLAYER:
        require_player_of(seat, actor)
    if subjects and isinstance(subjects[0], Card):
        _require_card_ready(command, subjects[0], arguments.get("revision"))
    if command.check:
        command.check(table, *subjects)

    play = Play(table, seat, chance)
    for reference in command.references:
        if type(arguments[reference.name]) in SHELVES:
            arguments[reference.name] = play.edit(arguments[reference.name])
    command.rule(play, **arguments)
    if actor:
        say_who_stood_in(play, actor)
    return play


def require_player_of(seat: Seat, character: Character | None) -> None:
    if seat.role is Role.GM:
        return
    if character is None:
        raise Refusal("forbidden", "Only the GM can do that.")
    require(
        character.seat == seat.id,
        f"Only {character.name}'s player or the GM can do that.",
        "forbidden",
    )


def say_who_stood_in(play: Play, character: Character) -> None:
    if play.lines and character.seat != play.seat.id:
        first = play.lines[0]
        player = play.table.seats[character.seat]
        play.lines[0] = replace(first, text=f"{first.text} (The GM acted for {player.name}.)")


def _look_up(table: Table, command: Command, arguments: dict[str, Any]) -> list[Any]:
    """Swap each id for the thing that it names, and return the subjects."""
    subjects: list[Any] = []
    for name, expected, kind, required in command.references:
        if arguments[name] is None:
            continue
        thing = kind.among(table, subjects[0] if subjects else None).get(arguments[name])
        require(thing is not None, kind.gone, "stale")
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
