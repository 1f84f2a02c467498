"""Mending a history that was written while the clock was ahead.

Each move has a later time than the one before, so one move in the future would hold all later ones
there too. A clock that jumped ahead has left a gap in the history, at least as long as the table
is still ahead. The moves after that gap are moved back. With no such gap it is the present clock
that is behind, and the history is left as it is.
"""

from typing import Any

import msgspec
from msgspec.structs import replace

from ninthbox_rules.view import RecentLines

from ...access.keys import Keys
from ...store import Store
from ..damage import reading_stored_data
from ..entries import Entry, decode_entry
from ..story import Story
from ..timeslices import TimeSlices
from .drafting import Drafting
from .reading import SoFar
from .writing import end_of, entries_of, header_of

# A table that is all in the future has no gap to go by. An older one keeps its dates.
NEW_TABLE_MS = 7 * 24 * 60 * 60 * 1000


async def bring_back_from_future(store: Store, table: str, now: int) -> bool:
    """Whether the stored history was replaced by one that ends before `now`."""
    head, keys = await end_of(store, table)
    ahead, slices = head.at - now + 1, TimeSlices()
    first = since = before = 0
    async for stored in entries_of(store, table, head):
        with reading_stored_data():
            times = [decode_entry(each).at for each in stored]
        for at in times:
            since = at if before and at - before > ahead else since
            first, before = first or at, at
        await slices.give_way_if_due()
    if first > now and head.at - first < NEW_TABLE_MS:
        since = first
    if not since:
        return False

    def moved_back(value: Any) -> Any:
        """Nothing but a time is a number this large."""
        match value:
            case dict():
                return {key: moved_back(each) for key, each in value.items()}
            case list() | tuple():
                return [moved_back(each) for each in value]
            case int() if since <= value <= head.at:
                return value - ahead
        return value

    header = await header_of(store, table, head)
    so_far = SoFar(replace(header, table=moved_back(header.table)), Story(store, "", RecentLines()))
    async with Drafting(store, table) as draft:
        async for stored in entries_of(store, table, head):
            for each in stored:
                with reading_stored_data():
                    entry = msgspec.convert(moved_back(msgspec.json.decode(each)), Entry)
                    commit = so_far.take_in(entry)
                await draft.add(commit)
                await slices.give_way_if_due()
        keys = msgspec.convert(moved_back(msgspec.to_builtins(keys)), Keys)
        return await draft.publish(keys, replaces=head)
