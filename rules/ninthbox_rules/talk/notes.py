"""Notes in Markdown: shared among the seats, or for the GM alone. Spectators see none."""

from .. import limits
from ..commands import By, command
from ..draft import Play
from ..limits import Name, Text
from ..refusal import require, require_unchanged
from ..state import Note
from ..story import GMS, SEATED


def _next_place(play: Play, secret: bool) -> int:
    others = [note for note in play.table.notes.values() if note.secret == secret]
    limits.require_room(others, limits.NOTES, "notes")
    return max((note.order for note in others), default=0) + 1


@command("note.add", by=By.ANY_SEAT, game_move=False)
def add(play: Play, title: Name, text: Text = "", secret: bool = False) -> None:
    """Its offer stands for all editing of notes."""
    require(play.by_gm or not secret, "Only the GM can keep a secret note.", "forbidden")
    order = _next_place(play, secret)
    play.add(Note(id=play.new_id(), order=order, title=title, text=text, secret=secret))


@command("note.write", by=By.ANY_SEAT, offered=False, game_move=False)
def write(play: Play, note: Note, text: Text, was: Text | None = None) -> None:
    require_unchanged(note.text, text, was)
    note.text = text


@command("note.rename", by=By.ANY_SEAT, offered=False, game_move=False)
def rename(play: Play, note: Note, title: Name, was: Text | None = None) -> None:
    require_unchanged(note.title, title, was)
    note.title = title


@command("note.share", by=By.GM, offered=False, game_move=False)
def share(play: Play, note: Note, shared: bool = True) -> None:
    if note.secret != shared:
        return
    note.order, note.secret = _next_place(play, not shared), not shared
    if shared:
        play.tell(f"The GM shares a note: “{note.title}”", to=(SEATED,))


@command("note.remove", by=By.ANY_SEAT, offered=False)
def remove(play: Play, note: Note) -> None:
    """A game move, so that undo can bring the note back."""
    play.remove(note)
    text = f"{play.seat.name} deletes a note: “{note.title}”"
    play.tell(text, actor=play.seat, to=(GMS if note.secret else SEATED,))
