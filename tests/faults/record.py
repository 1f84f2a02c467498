"""A table's record, read straight from the store and not through any node."""

import json
from typing import NamedTuple

from ninthbox.encoding import encode
from ninthbox.history.entries import Entry, Snapshot, decode_entry, decode_snapshot
from ninthbox.store import LATEST, RedisStore, SqliteStore
from ninthbox_rules.changes import fold
from ninthbox_rules.migrations import migrate
from ninthbox_rules.view import Viewer, Views


class Record(NamedTuple):
    first: Snapshot
    entries: list[Entry]

    def views(self, wanted):
        """`wanted` has a set of seats for some entry numbers. Yields (number, seat, its view)."""
        document = json.loads(encode(self.first.table))
        for entry in self.entries:
            fold(document, entry.changes)
            if entry.seq in wanted:
                table = migrate(document, self.first.format)
                views = Views(table)
                for seat in wanted[entry.seq]:
                    yield entry.seq, seat, json.loads(encode(views.seen_by(Viewer.at(table, seat))))


async def read_record(hosts, table):
    store = RedisStore(hosts.redis.url) if hosts.redis else SqliteStore(hosts.data)
    try:
        await store.open()
        entries = [decode_entry(entry) for entry in await store.entries(table.id, 1, LATEST)]
        return Record(decode_snapshot(await store.snapshot(table.id, entries[0].at)), entries)
    finally:
        await store.close()
