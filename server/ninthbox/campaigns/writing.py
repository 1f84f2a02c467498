"""Writing a stored campaign out."""

import hashlib
from bisect import bisect_left
from collections.abc import AsyncIterator, Set

import msgspec
from msgspec.structs import replace

from ninthbox_rules.migrations import FORMAT
from ninthbox_rules.play.undo import renumbered

from ..keys import Keys
from ..record import decode_entry, decode_snapshot, encode
from ..store import Store, StoreError
from .format import Footer, Header

# Other tables' moves wait for one batch at most.
ENTRIES_AT_ONCE = 200
GONE = "The table changed or went while it was being read."


async def lines_of(
    store: Store, table: str, gm: str | None = None, channels: Set[str] | None = None
) -> AsyncIterator[bytes]:
    """A backup, with its keys. For a `gm` it is an export: no keys, and only what they may read."""
    head, _ = await store.probe(table)
    # The keys have to be those of the last entry, and moves may be coming in.
    since, keys = await store.tail(table, head)
    entries = head.seq + len(since or ())
    first = await store.entries(table, 1, 1)
    snapshot = await store.snapshot(table, decode_entry(first[0]).at) if first else None
    if not (snapshot and keys):
        raise StoreError(GONE)
    header = Header(FORMAT, decode_snapshot(snapshot).table, gm)
    if gm is None:
        header = replace(header, id=table, keys=msgspec.json.decode(keys, type=Keys))
    checksum = hashlib.sha256(encode(header))
    yield encode(header) + b"\n"

    left_out: list[int] = []
    for start in range(1, entries + 1, ENTRIES_AT_ONCE):
        last = min(start + ENTRIES_AT_ONCE - 1, entries)
        lines = await store.entries(table, start, last)
        if len(lines) != last - start + 1:
            raise StoreError(GONE)
        if channels is not None:
            lines = [line for each in lines if (line := _as_read(each, channels, left_out))]
        checksum.update(b"".join(lines))
        yield b"".join(line + b"\n" for line in lines)
    yield encode(Footer(entries - len(left_out), checksum.hexdigest())) + b"\n"


def _as_read(stored: bytes, channels: Set[str], left_out: list[int]) -> bytes | None:
    """Other people's whispers are left out, and the rest renumbered so that no gap shows."""
    entry = decode_entry(stored)
    lines = [line for line in entry.lines if not (line.to and channels.isdisjoint(line.to))]
    if entry.lines and not lines and not entry.changes:
        left_out.append(entry.seq)
        return None

    def number_of(seq: int) -> int:
        return seq - bisect_left(left_out, seq)

    changes = [renumbered(change, number_of) for change in entry.changes]
    return encode(replace(entry, seq=number_of(entry.seq), changes=changes, lines=lines))
