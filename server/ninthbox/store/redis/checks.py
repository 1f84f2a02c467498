"""Whether a Redis can keep tables: what it allows, and what it could lose."""

import asyncio
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from redis.asyncio import Redis
from redis.exceptions import NoPermissionError, OutOfMemoryError, ResponseError

from ..interface import Commit, Draft, Head, Unfit
from .scripts import (
    APPEND,
    COMMIT,
    DELETE,
    PUBLISH,
    REJECT,
    TAIL,
    Script,
    call,
    id_of,
    key_of,
    keys_of_draft,
    to_add,
)
from .subscriber import IDLE

ACL = (
    "~ninthbox:* &ninthbox:* +@read +@write +@scripting +@pubsub +@connection "
    "-@dangerous +info +config|get +cluster|slots +cluster|myid +cluster|replicas"
)
# Redis flushes in the background at most once a second, so this sees it at least twice.
WATCH_FLUSHES_SECONDS = 2.2
# What Redis puts after the cause of an error: a script's digest, or a command's arguments.
AFTER_CAUSE = re.compile(" script: [0-9a-f]{40}|, with args")
OPT_OUT = "To use it as it is, add --allow-unsafe-redis."


@contextmanager
def naming_refusals(place: str) -> Iterator[None]:
    """Turn a command that this Redis forbids, or lacks, into the reason not to use it."""
    try:
        yield
    except ResponseError as error:
        cause = AFTER_CAUSE.split(str(error))[0]
        if not (
            isinstance(error, NoPermissionError)
            or any(sign in cause for sign in ("ACL", "can't run", "can't publish", "can't access"))
            or "unknown" in cause.lower()
        ):
            raise
        raise Unfit(
            f"{place} does not allow what Ninth Box needs ({cause}). Its user needs: {ACL}"
        ) from None


async def require_usable(primary: Redis, table: str, place: str, may_wait: bool) -> None:
    """Try out what play needs, on a `table` that does not exist, so that no move finds a gap."""
    if (await primary.info("replication"))["role"] != "master":
        raise Unfit(f"{place} is a read-only replica. Give --redis the address of its primary.")
    version = str((await primary.info("server"))["redis_version"])
    if int(version.partition(".")[0]) < 7:
        raise Unfit(f"{place} is Redis {version}. Ninth Box needs 7.0 or later.")
    keys, draft = keys_of_draft(Draft.of(table)), keys_of_draft(Draft.of(table))
    await DELETE.run(primary, call(table, keys=keys))
    try:
        # A full Redis has to be served, so that its tables can be deleted.
        with suppress(OutOfMemoryError):
            for script, arguments in _trial(table, keys, draft):
                await script.run(primary, arguments)
    finally:
        await DELETE.run(primary, call(table, keys=keys))
    await primary.scan(match=key_of(table, "*"), count=1)
    async with primary.pubsub() as line:
        await line.subscribe(IDLE, key_of(table, "wake"))
        await line.get_message(timeout=1)
    if may_wait:
        await primary.wait(0, 1)


def _trial(table: str, keys: list[str], draft: list[str]) -> Iterator[tuple[Script, list[object]]]:
    """Calls that reach every command in the scripts."""
    # It is not the first entry and has no size to add to, so it is measured as an older table is.
    first = Commit(Head(1, 0), "first", 1, b"entry", b"snapshot", b"keys", b"chapter")
    second = first._replace(after=first.head, command="second")
    yield APPEND, call(table, 10, "0-0", *to_add(first), keys=draft)
    yield PUBLISH, call(table, id_of(first.head), b"keys", "0-0", keys=keys + draft)
    for _ in range(2):
        yield COMMIT, call(table, -1, id_of(first.head), "", *to_add(second), 0, keys=keys)
    for name in ("one", "another"):
        yield REJECT, call(table, id_of(second.head), name, name, b"answer", 1, keys=keys)
    yield TAIL, call(table, "-", keys=keys)


async def needs_waiting_for_disk(primary: Redis, table: str, place: str) -> bool:
    """Whether a move is safe only after `WAITAOF`. It is `Unfit` if a move is not safe at all."""
    wrong = []
    if not (await primary.info("persistence"))["aof_enabled"]:
        wrong.append("appendonly yes")
    if (await primary.info("memory"))["maxmemory_policy"] != "noeviction":
        wrong.append("maxmemory-policy noeviction")
    flushes = None
    with suppress(ResponseError):
        flushes = (await primary.config_get("appendfsync")).get("appendfsync")
    if wrong:
        wrong += ["appendfsync always"] * (flushes not in (None, "always"))
        raise _unsafe(f"{place} would lose or evict campaigns.", wrong)
    if flushes == "always":
        return False
    on_disk = await _confirms_disk(primary, table)
    if on_disk:
        return True
    if on_disk is None and flushes is None and not await _flushes_in_background(primary, table):
        return False
    raise _unsafe(f"{place} can lose answered moves in a power cut.", ["appendfsync always"])


def _unsafe(problem: str, settings: list[str]) -> Unfit:
    return Unfit("\n".join([f"{problem} Put this in its redis.conf:", *settings, OPT_OUT]))


async def _confirms_disk(primary: Redis, table: str) -> bool | None:
    """Whether `WAITAOF` reports a write as flushed. None where there is no such command."""
    together = primary.pipeline(transaction=False)
    together.set(key_of(table, "test"), "", px=1)
    together.execute_command("WAITAOF", 1, 0, 2000)
    _, confirmed = await together.execute(raise_on_error=False)
    return None if isinstance(confirmed, ResponseError) else bool(confirmed[0])


async def _flushes_in_background(primary: Redis, table: str) -> bool:
    """Before 7.2, with `CONFIG` hidden, this is the only sign of `appendfsync everysec`."""
    until, next_write = time.monotonic() + WATCH_FLUSHES_SECONDS, 0.0
    while (now := time.monotonic()) < until:
        if now > next_write:
            # Large enough that its flush is still going on when the next question arrives.
            with suppress(OutOfMemoryError):
                await primary.set(key_of(table, "test"), bytes(2**19), px=1)
            next_write = now + 0.25
        state = await primary.info("persistence")
        if state["aof_pending_bio_fsync"] and not state["aof_rewrite_in_progress"]:
            return True
        await asyncio.sleep(0)
    return False
