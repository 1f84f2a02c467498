"""What is stored for a table: an entry for each move, and a snapshot now and then."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct

from ninthbox_rules.changes import Change, fold
from ninthbox_rules.migrations import FORMAT, migrate
from ninthbox_rules.state import Table
from ninthbox_rules.story import Line
from ninthbox_rules.view import RecentLines

# Opening a table folds at most this many entries onto a snapshot.
SNAPSHOT_EVERY = 250


class Entry(Struct, frozen=True):
    seq: int
    at: int
    seat: str | None
    id: str
    name: str
    changes: list[Change]
    lines: list[Line]


class Snapshot(Struct):
    format: int
    seq: int
    table: Any
    recent: RecentLines

    @classmethod
    def of(cls, seq: int, table: Table, recent: RecentLines) -> "Snapshot":
        return cls(FORMAT, seq, table, recent)


encode = msgspec.json.Encoder().encode
decode_entry = msgspec.json.Decoder(Entry).decode
decode_snapshot = msgspec.json.Decoder(Snapshot).decode


def table_after(document: dict[str, Any], entries: Sequence[Entry], written_in: int) -> Table:
    """A stored state with later entries applied. History is never run through the rules again."""
    for entry in entries:
        fold(document, entry.changes)
    return migrate(document, written_in)
