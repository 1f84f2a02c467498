"""What a deletion on SQLite costs, and what becomes of work that was cut off."""

import asyncio
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import anyio

from ninthbox.store import EMPTY, Commit, Draft, Head, SqliteStore, WriteResult
from ninthbox.store.sqlite import catalog

MB = 2**20


@asynccontextmanager
async def store_in(folder):
    await (store := SqliteStore(folder)).open()
    try:
        yield store
    finally:
        await store.close()


async def drafted(store, table, entries, entry_bytes=20_000):
    """Each entry holds the table's name over and over."""
    entry, draft = (table.encode() * entry_bytes)[:entry_bytes], Draft.of(table)
    heads = [EMPTY, *(Head(seq, 1) for seq in range(1, entries))]
    await store.append(draft, [Commit(after, "", 1, entry) for after in heads])
    return draft


async def add(store, table, entries, **size):
    await store.publish(await drafted(store, table, entries, **size), Head(entries, 1), b"-", EMPTY)


def stored(folder):
    return b"".join(file.read_bytes() for file in folder.glob("tables.sqlite3*"))


def bytes_written():
    return int(Path("/proc/self/io").read_text().partition("wchar:")[2].split()[0])


def test_deleting_a_small_table_writes_little_however_large_the_others_are(tmp_path):
    async def cost():
        async with store_in(tmp_path) as store:
            await add(store, "small", 1)
            await add(store, "large", 1000)
            await add(store, "later", 1)
            before = bytes_written()
            await store.delete("small")
            return bytes_written() - before

    assert anyio.run(cost) < MB
    assert b"smallsmall" not in stored(tmp_path)


def test_others_move_while_a_large_table_is_erased_and_its_room_is_given_back(tmp_path):
    async def moves_meanwhile():
        async with store_in(tmp_path) as store:
            await add(store, "large", 1000)
            await add(store, "other", 1)
            deleting, seq = asyncio.create_task(store.delete("large")), 1
            while not deleting.done():
                move = Commit(Head(seq, 1), f"move {seq}", 1, b"entry")
                assert await store.commit("other", move) is WriteResult.STORED
                seq += 1
            await deleting
            return seq

    assert anyio.run(moves_meanwhile) > 50
    assert b"largelarge" not in stored(tmp_path) and len(stored(tmp_path)) < MB


def test_a_deletion_and_an_import_that_were_cut_off_are_cleared_away(tmp_path, monkeypatch):
    async def cut_off_and_tidy():
        async with store_in(tmp_path) as store:
            await add(store, "doomed", 300)
            await drafted(store, "unfinished", 3)
            deleting = asyncio.create_task(store.delete("doomed"))
            while await store.tables():
                pass
            deleting.cancel()
            with suppress(asyncio.CancelledError):
                await deleting
        assert b"doomeddoomed" in stored(tmp_path)
        async with store_in(tmp_path) as store:
            await store.tidy()
            # Another process may still be writing it.
            assert b"unfinishedunfinished" in stored(tmp_path)
            monkeypatch.setattr(catalog, "DRAFT_SECONDS", 0)
            await store.tidy()

    anyio.run(cut_off_and_tidy)
    assert b"doomeddoomed" not in stored(tmp_path) and b"unfinishedun" not in stored(tmp_path)
