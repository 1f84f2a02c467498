"""Writing a stored campaign out."""

import hashlib
from bisect import bisect_left
from collections.abc import AsyncIterator

import msgspec
from msgspec.structs import replace

from ninthbox_rules.migrations import FORMAT
from ninthbox_rules.play.undo import renumbered
from ninthbox_rules.view import Viewer

from ...access.keys import Keys
from ...encoding import encode
from ...store import Damaged, Head, Store, StoreError
from ..batches import next_count
from ..damage import reading_stored_data
from ..entries import decode_entry, decode_snapshot
from .format import Footer, Header

# Other tables' moves wait for one batch at most.
ENTRIES_AT_ONCE = 200
BYTES_AT_ONCE = 2**19


class Gone(StoreError):
    def __init__(self) -> None:
        super().__init__("The table was deleted or replaced while it was being read.")


async def lines_of(store: Store, table: str, gm: Viewer | None = None) -> AsyncIterator[bytes]:
    """A backup, with its keys. For a `gm` it is an export: no keys, and only what they may read."""
    head, keys = await end_of(store, table)
    header = await header_of(store, table, head)
    header = replace(header, gm=gm.seat) if gm else replace(header, id=table, keys=keys)
    checksum = hashlib.sha256(encode(header))
    yield encode(header) + b"\n"

    left_out: list[int] = []
    async for lines in entries_of(store, table, head):
        if gm:
            with reading_stored_data():
                lines = [line for each in lines if (line := _as_read(each, gm, left_out))]
        checksum.update(b"".join(lines))
        yield b"".join(line + b"\n" for line in lines)
    yield encode(Footer(head.seq - len(left_out), checksum.hexdigest())) + b"\n"


async def end_of(store: Store, table: str) -> tuple[Head, Keys]:
    """The last entry, with the keys that go with it, though moves may be coming in."""
    head = await store.head(table)
    since, keys, _ = await store.tail(table, head)
    if since is None:
        raise Gone
    if not keys:
        # An earlier release left such a table behind, and no backup has it.
        advice = f"if it is an import that was cut off, run “ninthbox tables delete {table}”"
        raise Damaged(f"it has no keys: {advice}")
    with reading_stored_data():
        if since:
            last = decode_entry(since[-1])
            head = Head(last.seq, last.at)
        return head, msgspec.json.decode(keys, type=Keys)


async def header_of(store: Store, table: str, head: Head) -> Header:
    with reading_stored_data():
        first = await store.entries(table, 1, 1)
        snapshot = await store.snapshot(table, decode_entry(first[0]).at) if first else None
        if snapshot:
            return Header(FORMAT, decode_snapshot(snapshot).table)
    await _require_still(store, table, head)
    raise Damaged("its first state is missing")


async def entries_of(store: Store, table: str, head: Head) -> AsyncIterator[list[bytes]]:
    """Every entry up to `head`, in batches that follow their size."""
    first, count = 1, 8
    while first <= head.seq:
        last = min(first + count - 1, head.seq)
        entries = await store.entries(table, first, last)
        if len(entries) != last - first + 1:
            await _require_still(store, table, head)
            raise Damaged(f"an entry from {first} to {last} is missing")
        yield entries
        first, count = last + 1, next_count(entries, min(2 * count, ENTRIES_AT_ONCE), BYTES_AT_ONCE)
    await _require_still(store, table, head)


async def _require_still(store: Store, table: str, head: Head) -> None:
    if (await store.tail(table, head)).entries is None:
        raise Gone


def _as_read(stored: bytes, gm: Viewer, left_out: list[int]) -> bytes | None:
    """Other people's whispers are left out, and the rest renumbered so that no gap shows."""
    entry = decode_entry(stored)
    lines = [line for line in entry.lines if not line.to or gm.reads(line)]
    removed = {("struck", line.strikes) for line in entry.lines if not gm.reads(line)}
    changes = [change for change in entry.changes if change.path[:2] not in removed]
    if entry.lines and not lines and not changes:
        left_out.append(entry.seq)
        return None

    def number_of(seq: int) -> int:
        return seq - bisect_left(left_out, seq)

    changes = [renumbered(change, number_of) for change in changes]
    # Where a chapter ended early would tell how much was whispered.
    seq = number_of(entry.seq)
    return encode(replace(entry, seq=seq, changes=changes, lines=lines, ends_early=False))
