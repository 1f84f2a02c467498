"""What is stored for a table: an entry for each move, and now and then a snapshot and a chapter."""

import zlib
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from ninthbox_rules.changes import Change, fold
from ninthbox_rules.migrations import migrate
from ninthbox_rules.state import Table
from ninthbox_rules.story import Line
from ninthbox_rules.view import RecentLines, index_of
from ninthbox_rules.view.versions import rewritten

from ..encoding import encode
from ..store import Head

# Opening a table folds at most this many entries onto a snapshot.
SNAPSHOT_EVERY = 250
# A save that shortens a text by more characters than this may well be a slip.
MUCH = 20


class Entry(Struct, frozen=True, omit_defaults=True):
    seq: int
    at: int
    # None for an anonymous move.
    seat: str | None
    id: str
    name: str
    changes: list[Change]
    lines: list[Line]
    # The entries since the last snapshot were so large that this one comes with the next.
    ends_early: bool = False

    @property
    def ends_chapter(self) -> bool:
        return self.ends_early or self.seq == 1 or self.seq % SNAPSHOT_EVERY == 0

    @property
    def told(self) -> list[Line]:
        return [line for line in self.lines if line.to]


class Save(Struct, frozen=True, array_like=True, gc=False):
    """An entry that wrote in a shared text, or that shared or hid a note."""

    path: str
    seq: int
    at: int
    seat: str | None
    was_blank: bool
    deletes_much: bool


def saves_in(entry: Entry) -> Iterator[Save]:
    for path, change in rewritten(entry.changes):
        was = change.before if isinstance(change.before, str) else ""
        lost = len(was) - len(str(change.after))
        much = lost > min(MUCH, len(was) // 2)
        yield Save(path, entry.seq, entry.at, entry.seat, not was.strip(), much)


class Snapshot(Struct):
    format: int
    seq: int
    at: int
    table: Any
    recent: RecentLines

    @property
    def head(self) -> Head:
        return Head(self.seq, self.at)


class Chapter(Struct, frozen=True):
    """The story between two snapshots, so that reading far back needs no entries."""

    seq: int
    # The time of the snapshot before. No line in the chapter is earlier.
    began: int
    index: str
    packed: bytes
    # None in a chapter that was stored without this list.
    saves: list[Save] | None = None

    @classmethod
    def of(cls, seq: int, began: int, lines: Sequence[Line], saves: list[Save]) -> "Chapter":
        return cls(seq, began, index_of(lines), zlib.compress(encode(lines)), saves)

    @property
    def lines(self) -> list[Line]:
        return msgspec.json.decode(zlib.decompress(self.packed), type=list[Line])


decode_entry = msgspec.json.Decoder(Entry).decode
decode_snapshot = msgspec.json.Decoder(Snapshot).decode
encode_chapter = msgspec.msgpack.Encoder().encode
decode_chapter = msgspec.msgpack.Decoder(Chapter).decode


def table_after(document: dict[str, Any], entries: Sequence[Entry], written_in: int) -> Table:
    """A stored state with later entries applied. History is never run through the rules again."""
    for entry in entries:
        fold(document, entry.changes)
    return migrate(document, written_in)
