"""The few commands that look at the past, and what the host has to fetch for them."""

from typing import NamedTuple

from .arguments import decode
from .commands import COMMANDS
from .refusal import Refusal
from .state import Table


class Recall(NamedTuple):
    """A past move, by its entry's number or by its time."""

    entry: int | None = None
    at: int | None = None


def to_recall(table: Table, command: str, args: object) -> Recall | None:
    if command == "undo" and table.last_move:
        return Recall(entry=table.last_move.entry)
    if command in ("line.strike", "whisper.remove"):
        try:
            return Recall(at=decode(args, COMMANDS[command].shape)["at"])
        except Refusal:
            # Deciding the command gives the answer.
            return None
    return None
