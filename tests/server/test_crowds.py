"""What keeps a crowd from holding up the players."""

import asyncio
import gc
import sys
from itertools import pairwise

import pytest

from ninthbox import garbage_collection
from ninthbox.transport.throttle import AT_ONCE, Throttle


def test_a_crowd_passes_the_throttle_in_order_and_a_few_to_each_turn_of_the_loop():
    async def arrive_all():
        throttle, inside, counts = Throttle(), [], [0]

        async def arrive(number):
            await throttle.wait()
            inside.append(number)

        async with asyncio.TaskGroup() as crowd:
            for number in range(200):
                crowd.create_task(arrive(number))
            while len(inside) < 200:
                await asyncio.sleep(0)
                counts.append(len(inside))
        return inside, max(after - before for before, after in pairwise(counts))

    assert asyncio.run(arrive_all()) == (list(range(200)), AT_ONCE)


@pytest.fixture
def collects(monkeypatch):
    """Sweeps a large server, of 1,000,000 blocks and 100 sockets, and says whether it collected."""
    memory, collections = [0], []
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: memory[0])
    monkeypatch.setattr(gc, "collect", lambda: collections.append(True))
    for setting in ("freeze", "set_threshold"):
        monkeypatch.setattr(gc, setting, lambda *_: None)
    collector = garbage_collection.GarbageCollector()

    def sweep(blocks, sockets, commands):
        memory[0] = blocks
        collections.clear()
        collector.collect_if_due(sockets, commands)
        return bool(collections)

    assert not sweep(1_000_000, 100, commands=0)
    return sweep


def test_a_large_server_collects_in_a_lull(collects):
    assert not collects(1_200_000, 100, commands=1)
    assert collects(1_200_000, 100, commands=1)
    assert not collects(1_200_000, 100, commands=1)


def test_a_server_with_no_lull_collects_once_its_memory_has_doubled(collects):
    assert not collects(1_900_000, 100, commands=1)
    assert collects(2_100_000, 100, commands=2)


def test_the_memory_of_a_growing_audience_is_not_taken_for_garbage(collects):
    assert not collects(5_000_000, 5000, commands=0)
