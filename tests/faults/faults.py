"""What goes wrong. Each fault returns once whatever it killed is running again."""

import asyncio
import math
import shutil
from contextlib import asynccontextmanager

from tests.faults.waiting import until
from tests.hosting.process import eventually

LONGEST_OUTAGE_SECONDS = 0.5


async def kill_a_node(run):
    node = run.random.choice([person.node for person in run.people])
    node.kill()
    await asyncio.to_thread(node.start)


async def kill_redis(run):
    run.hosts.redis.kill()
    await asyncio.sleep(run.random.uniform(0, LONGEST_OUTAGE_SECONDS))
    await asyncio.to_thread(run.hosts.redis.start)


async def fail_over_by_plan(run):
    async with _failing_over(run) as (group, _):
        group.fail_over()


async def fail_over_from_a_killed_primary(run):
    async with _failing_over(run) as (_, primary):
        primary.kill()
    await asyncio.to_thread(primary.start)


@asynccontextmanager
async def _failing_over(run):
    """Play goes on as fast as it can, until Sentinel has put a replica in the primary's place."""
    group = run.hosts.redis
    await asyncio.to_thread(eventually, group.is_settled)
    primary = group.present_primary()
    run.turns.allow(math.inf)
    yield group, primary
    await asyncio.to_thread(eventually, lambda: group.present_primary() is not primary)
    run.turns.allow(run.share // 2)


async def cut_a_socket_between_commit_and_answer(run):
    async with _stored_and_unanswered(run) as sender:
        await sender.connection.cut()


async def kill_a_node_between_commit_and_answer(run):
    async with _stored_and_unanswered(run) as sender:
        node = sender.node
        node.kill()
    await asyncio.to_thread(node.start)


@asynccontextmanager
async def _stored_and_unanswered(run):
    """Someone whose move is stored. Their node holds back its update and answer meanwhile."""
    gate = run.hosts.gate

    def sender():
        held = [file.name for file in gate.iterdir()]
        return next((each for each in run.people if any(map(each.awaits, held))), None)

    gate.mkdir()
    try:
        run.turns.allow(math.inf)
        found = await until(sender, "a move to be stored")
        found.sent[-1].was_held = True
        run.turns.allow(run.share // 2)
        yield found
    finally:
        # Renamed first, so that no node can add to it while it is being emptied.
        shutil.rmtree(gate.rename(gate.with_suffix(".open")), ignore_errors=True)


ON_A_NODE = [
    kill_a_node,
    cut_a_socket_between_commit_and_answer,
    kill_a_node_between_commit_and_answer,
]
FAULTS = {
    "redis": [*ON_A_NODE, kill_redis],
    "sentinel": [fail_over_by_plan, fail_over_from_a_killed_primary],
    "sqlite": ON_A_NODE,
}
