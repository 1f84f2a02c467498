"""Undo: the GM steps back through the game moves, newest first."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import UNSET

from ..changes import Change, Path, applied, excerpt, invert
from ..commands import Button, By, command
from ..draft import Play
from ..limits import Id
from ..refusal import Refusal, require
from ..soundness import require_sound
from ..state import ActionRoll, LastMove, Table
from ..story import EVERYONE, Line, shortened
from .cards import firm_up, revise

LABEL_LENGTH = 81
# These only count upwards, so that a click on something undone can never match what follows it.
TABLE_COUNTERS = ("serial", "tally")
CARD_COUNTERS = ("revision", "firm_since")


def remember(play: Play) -> None:
    if play.undoable and play.lines:
        first = play.lines[0]
        label = shortened(first.text, LABEL_LENGTH)
        play.table.last_move = LastMove(first.id, play.occasion.entry, label)


def renumbered(change: Change, number_of: Callable[[int], int]) -> Change:
    """A stored change, with the entries that the chain of undos names given new numbers."""

    def anew(value: Any) -> Any:
        if isinstance(value, dict):
            return value | {"entry": number_of(value["entry"])}
        return number_of(value) if isinstance(value, int) else value

    if change.path not in (("last_move",), ("last_move", "entry")):
        return change
    return Change(change.path, anew(change.before), anew(change.after))


def has_move(table: Table) -> None:
    require(table.last_move, "There is nothing to undo.")


def undo_button(table: Table) -> Button:
    last = table.last_move
    return Button(last.label, args={"entry": last.id}) if last else Button()


@command("undo", by=By.GM, check=has_move, button=undo_button, game_move=False)
def undo(play: Play, entry: Id | None = None, skip: bool = False) -> None:
    """With `skip`, a new character or faction stays, and undo goes on to the move before."""
    past, last = play.occasion.recalled, play.table.last_move
    if not (past and last):
        raise Refusal("stale", "That move is no longer on record.")
    require(entry in (None, last.id), "Another move has come since. Look again.", "stale")
    changes = [change for change in past.changes if not _is_counter(change.path)]
    if skip:
        _skip(play, changes)
        return
    require(
        all(_still_holds(play.table, change) for change in changes),
        "That move cannot be undone: what it made has been edited since.",
    )
    play.table = applied(play.table, invert(changes))
    try:
        # A character that undo has skipped may depend on the rules or upgrades that go now.
        require_sound(play.table)
    except Refusal as fault:
        raise Refusal("refused", f"That move cannot be undone: {fault.message}.") from None
    for card_id in _revised_cards(past.changes):
        match play.table.cards.get(card_id):
            case None:
                pass
            case ActionRoll() as card:
                firm_up(play, play.edit(card))
            case card:
                revise(play, play.edit(card))
    _void(play, list(past.lines))


def _skip(play: Play, changes: list[Change]) -> None:
    """Nothing earlier can depend on a thing that did not exist yet. It can on any other change."""
    chain = [change for change in changes if change.path[0] == "last_move"]
    require(
        all(
            change.before is UNSET and change.path[:-1] in (("characters",), ("factions",))
            for change in changes
            if change not in chain
        ),
        "Undo cannot go past that move. Correct the sheets by hand.",
    )
    play.table = applied(play.table, invert(chain))


def _revised_cards(changes: Iterable[Change]) -> list[str]:
    """A secret change to a card leaves its revision alone, and so must undoing it."""
    paths = (change.path for change in changes)
    return [path[1] for path in paths if path[0] == "cards" and path[2:] in ((), ("revision",))]


def _still_holds(table: Table, change: Change) -> bool:
    now = _stored_at(table, change)
    if now is UNSET or change.after is UNSET:
        return now is change.after
    if now == _without_counters(change.after, change.path):
        return True
    # A move from an earlier release lacks the fields added since. Applying it gives their defaults.
    return bool(now == _stored_at(applied(table, [change]), change))


def _stored_at(table: Table, change: Change) -> Any:
    return _without_counters(_at(excerpt(table, [change]), change.path), change.path)


def _at(value: Any, path: Path) -> Any:
    for key in path:
        value = value.get(key, UNSET) if isinstance(value, dict) else UNSET
    return value


def _is_counter(path: Path) -> bool:
    if path[0] == "cards":
        return len(path) == 3 and path[2] in CARD_COUNTERS
    return path[0] in TABLE_COUNTERS


def _without_counters(value: Any, path: Path) -> Any:
    if isinstance(value, dict):
        return {key: each for key, each in value.items() if not _is_counter((*path, key))}
    return value


def _void(play: Play, lines: list[Line]) -> None:
    """Tell each audience of the move that it is undone, and nobody else."""
    told = [line for line in lines if line.to]
    if not lines[0].to and not any(EVERYONE in line.to for line in told):
        play.tell(f"The GM undoes this: {lines[0].text}")
    for audience in dict.fromkeys(line.to for line in told):
        voids = tuple(line.id for line in told if line.to == audience)
        play.tell("The GM undoes a move.", to=audience, voids=voids)
    play.table.voided = {**play.table.voided, **{line.id: True for line in told}}
