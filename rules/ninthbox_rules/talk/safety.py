"""Safety tools: the pause, and lines and veils. Nothing keeps or says who used them."""

from .. import limits
from ..commands import By, command
from ..draft import Play
from ..limits import Label, Name
from ..refusal import only_if, require
from ..state import Boundary, BoundaryKind, Pause, Role, Table
from ..story import SEATED, Tone


@command("safety.pause", by=By.ANY_SEAT, game_move=False)
def pause(play: Play, topic: Label = "") -> None:
    """Stop the table, or add a topic while it is stopped. A topic stays out of the story."""
    play.anonymous = True
    if play.table.pause is None:
        play.tell("The table is paused.", tone=Tone.SCENE)
    topics = play.table.pause.topics if play.table.pause else ()
    if topic.strip() and topic not in topics:
        limits.require_room(topics, limits.TOPICS, "topics")
        topics += (topic,)
    play.table.pause = Pause(topics)


def is_paused(table: Table) -> None:
    only_if(table.pause, "The table is not paused.")


@command("safety.resume", by=By.ANY_SEAT, check=is_paused, game_move=False)
def resume(play: Play) -> None:
    # Whoever resumes may well be whoever paused.
    play.anonymous = True
    gms = (seat.id for seat in play.table.seats.values() if seat.role is Role.GM)
    require(
        play.by_gm or not any(gm in play.occasion.present for gm in gms),
        "The GM is here, and will resume when everyone is ready.",
        "forbidden",
    )
    play.table.pause = None
    play.tell("Play resumes.", tone=Tone.SCENE)


@command("boundary.add", by=By.ANY_SEAT, game_move=False)
def add_boundary(play: Play, kind: BoundaryKind, text: Name) -> None:
    play.anonymous = True
    limits.require_room(play.table.boundaries, limits.BOUNDARIES, "lines and veils")
    play.add(Boundary(play.new_id(), kind, text))
    play.tell("The lines and veils have changed.", to=(SEATED,))


@command("boundary.remove", by=By.GM, offered=False, game_move=False)
def remove_boundary(play: Play, boundary: Boundary) -> None:
    play.remove(boundary)
    play.tell("The lines and veils have changed.", to=(SEATED,))
