"""Which tables are samples that nobody kept."""

from ..store import Store
from .damage import reading_stored_data
from .entries import decode_entry

# The name of a table's first entry says which it is.
SAMPLE, CAMPAIGN = "table.sample", "table.create"
DAY_MS = 24 * 60 * 60 * 1000
EXPIRES_AFTER_MS = 14 * DAY_MS
# Any sign that a group has made a sample its own keeps it for good.
KEEPING = {"table.rename", "seat.take", "character.create", "sheet.import", "session.begin"}
MOVES_OF_A_TRIAL = 100


async def expiry_of(store: Store, table: str) -> int | None:
    """When the table is due to be deleted, if nothing more happens at it. Most never are."""
    with reading_stored_data():
        first = await store.entries(table, 1, 1)
        if not first or decode_entry(first[0]).name != SAMPLE:
            return None
        entries = [decode_entry(each) for each in await store.entries(table, 1, MOVES_OF_A_TRIAL)]
    is_trial = (
        0 < len(entries) < MOVES_OF_A_TRIAL
        and entries[-1].at - entries[0].at < DAY_MS
        and KEEPING.isdisjoint(entry.name for entry in entries)
    )
    return entries[-1].at + EXPIRES_AFTER_MS if is_trial else None
