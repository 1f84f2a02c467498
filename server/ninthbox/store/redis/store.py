"""A stream of entries for each table, written by scripts."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from redis.asyncio import Redis
from redis.exceptions import RedisClusterException, RedisError

from ..interface import (
    DRAFT_SECONDS,
    EMPTY,
    LATEST,
    REMEMBER_IDS_MS,
    REMEMBER_REFUSALS,
    Commit,
    Damaged,
    Draft,
    Full,
    Head,
    Listener,
    Rejection,
    Space,
    StoreError,
    Tail,
    WriteResult,
)
from . import checks, scripts
from .batches import Batches
from .deployments import Cluster, as_it_answers, deployment_at
from .scripts import Script, call, head_of, id_of, key_of, keys_of, keys_of_draft, table_of, to_add
from .subscriber import Subscriber
from .writer import Writer

# Fewer than a client's pool holds, which fails when it is full instead of waiting.
CALLS_AT_ONCE = 64
# While Redis hangs, calls fail after this instead of queueing for a timeout each.
TURN_SECONDS = 2
# Redis counts a command's own bytes as used, so it refuses moves a little short of its limit.
LEAST_FREE_BYTES = 2**20
ORIGIN = "ninthbox:origin"
# By Redis's error code. MISCONF is its answer while it cannot write to its disk.
ERRORS = {"OOM": Full, "MISCONF": Full, "WRONGTYPE": Damaged}


class RedisStore:
    def __init__(self, url: str, replicas: int | None = None, allow_unsafe: bool = False) -> None:
        """`replicas` confirm each move. By default, all that could take the primary's place."""
        try:
            self._redis = deployment_at(url)
        except (ValueError, TypeError) as error:
            raise StoreError(str(error)) from error
        parts = urlsplit(url)
        self.place = f"Redis at {parts.netloc.rpartition('@')[2]}{parts.path}"
        self._url, self._replicas, self._allow_unsafe = url, replicas, allow_unsafe
        self._waits_for_disk = self._found_full = False
        self._writers: dict[Redis, Writer] = {}
        self._batches: dict[tuple[Writer, Script], Batches] = {}
        self._turns = asyncio.Semaphore(CALLS_AT_ONCE)
        self._subscriber: Subscriber | None = None

    async def open(self) -> None:
        async with self._call():
            with checks.naming_refusals(self.place):
                self._redis = await as_it_answers(self._redis, self._url)

    async def vet(self) -> None:
        async with self._call():
            with checks.naming_refusals(self.place):
                for table, primary in (await self._redis.primaries()).items():
                    await self._vet(primary, table)

    async def serve(self, listener: Listener) -> None:
        def hear(channel: str, message: bytes | None) -> None:
            if message and message.startswith(b"{"):
                listener.hear(table_of(channel), message)
            else:
                listener.wake(table_of(channel), head_of(message) if message else None)

        self._subscriber = Subscriber(self._redis.subscriber, hear)

    async def close(self) -> None:
        if self._subscriber:
            await self._subscriber.close()
        await self._redis.close()

    async def ping(self) -> None:
        async with self._call():
            for primary in (await self._redis.primaries()).values():
                await primary.ping()
                memory = await primary.info("memory")
                least = LEAST_FREE_BYTES * self._found_full
                if memory["maxmemory"] and _space_in(memory).free <= least:
                    raise Full(f"{self.place} has reached its maxmemory.")

    async def space(self) -> Space:
        async with self._call():
            primaries = (await self._redis.primaries()).values()
            return min([_space_in(await primary.info("memory")) for primary in primaries])

    async def tidy(self) -> None:
        """Drafts expire by themselves, and a deletion is one step."""

    async def set_origin(self, origin: str) -> None:
        async with self._call() as client:
            await client.set(ORIGIN, origin)

    async def origin(self) -> str | None:
        async with self._call() as client:
            found: bytes | None = await client.get(ORIGIN)
        return found.decode() if found else None

    async def follow(self, table: str) -> None:
        if self._subscriber:
            await self._subscriber.add(key_of(table, "wake"))

    async def unfollow(self, table: str) -> None:
        if self._subscriber:
            await self._subscriber.remove(key_of(table, "wake"))

    async def gossip(self, table: str, message: bytes) -> None:
        async with self._call() as client:
            await client.publish(key_of(table, "wake"), message)

    async def commit(self, table: str, commit: Commit) -> WriteResult:
        arguments = call(
            table, self._listeners_here(table), id_of(commit.after), commit.fingerprint
        )
        arguments += to_add(commit)
        if commit.snapshot:
            arguments.append(commit.at - REMEMBER_IDS_MS)
        outcome = await self._batched(table, scripts.COMMIT, arguments)
        self._found_full &= outcome is not WriteResult.STORED
        return outcome

    async def reject(self, table: str, rejection: Rejection) -> WriteResult:
        _, *rest = rejection
        arguments = call(table, id_of(rejection.after), *rest, REMEMBER_REFUSALS)
        return await self._batched(table, scripts.REJECT, arguments)

    async def rejection(self, table: str, fingerprint: str) -> bytes | None:
        async with self._call() as client:
            found: bytes | None = await client.hget(key_of(table, "refusals"), fingerprint)
        return found

    async def append(self, draft: Draft, commits: Sequence[Commit]) -> None:
        keys = keys_of_draft(draft)
        calls = [
            call(draft.table, DRAFT_SECONDS, id_of(commit.after), *to_add(commit), keys=keys)
            for commit in commits
        ]
        if WriteResult.CONFLICT in await self._all(draft.table, scripts.APPEND, calls):
            raise StoreError("The draft was left for too long.")

    async def publish(self, draft: Draft, head: Head, keys: bytes, replaces: Head) -> bool:
        both = keys_of(draft.table) + keys_of_draft(draft)
        arguments = call(draft.table, id_of(head), keys, id_of(replaces), keys=both)
        return await self._all(draft.table, scripts.PUBLISH, [arguments]) != [WriteResult.CONFLICT]

    async def discard(self, draft: Draft) -> None:
        async with self._call() as client:
            await client.unlink(*keys_of_draft(draft))

    async def head(self, table: str) -> Head:
        async with self._call() as client:
            found = await client.xrevrange(key_of(table, "log"), count=1)
        return head_of(found[0][0]) if found else EMPTY

    async def has_command(self, table: str, command: str) -> bool:
        async with self._call() as client:
            if await client.zscore(key_of(table, "commands"), command) is None:
                return False
        return await self._all(table, scripts.CONFIRM, [call(table, command)]) == [
            WriteResult.REPEAT
        ]

    async def snapshot(self, table: str, at: int = LATEST) -> bytes | None:
        async with self._call() as client:
            found = await client.xrevrange(key_of(table, "snapshots"), at, count=1)
        return found[0][1][b"snapshot"] if found else None

    async def tail(self, table: str, after: Head, durable: bool = False) -> Tail:
        arguments = call(table, id_of(after))
        async with self._call() as client:
            keys, size, found = await scripts.TAIL.run(client, arguments)
        if durable and len(found) > 1:
            writer = await self._writer_of(table)
            async with self._call():
                waits = await writer.waits()
            if waits:
                ((keys, size, found),) = await self._all(table, scripts.TAIL, [[*arguments, 1]])
        follows = found and head_of(found[0][0]) == after
        return Tail([entry for _, (_, entry) in found[1:]] if follows else None, keys, int(size))

    async def entries(self, table: str, first: int, last: int) -> list[bytes]:
        async with self._call() as client:
            found = await client.xrange(key_of(table, "log"), first, last)
        return [fields[b"entry"] for _, fields in found]

    async def chapters(self, table: str, began: int, seq: int, count: int) -> list[bytes]:
        async with self._call() as client:
            found = await client.xrevrange(key_of(table, "chapters"), f"{began}-{seq}", count=count)
        return [fields[b"chapter"] for _, fields in found]

    async def delete(self, table: str) -> None:
        await self._all(table, scripts.DELETE, [call(table)])

    async def tables(self) -> list[str]:
        async with self._call() as client:
            keys = client.scan_iter(match=key_of("*", "log"), count=1000)
            return sorted({table_of(key.decode()) async for key in keys})

    async def _vet(self, primary: Redis, table: str) -> None:
        may_wait = self._replicas
        if may_wait is None:
            may_wait = (await primary.info("replication"))["connected_slaves"]
        await checks.require_usable(primary, table, self.place, bool(may_wait))
        if isinstance(self._redis, Cluster) and self._replicas is None:
            await self._redis.count_replicas(primary)
        if not self._allow_unsafe:
            self._waits_for_disk |= await checks.needs_waiting_for_disk(primary, table, self.place)

    @asynccontextmanager
    async def _call(self) -> AsyncIterator[Any]:
        try:
            async with asyncio.timeout(TURN_SECONDS) as waiting, self._turns:
                waiting.reschedule(None)
                yield self._redis.client
        except (RedisError, RedisClusterException, OSError) as error:
            raise self._failure(error) from error

    def _failure(self, error: Exception) -> StoreError:
        kind = ERRORS.get(getattr(error, "status_code", ""), StoreError)
        self._found_full |= kind is Full
        return kind(str(error) or type(error).__name__)

    def _listeners_here(self, table: str) -> int:
        """How many of the table's listeners need no waking. A Cluster cannot count the others."""
        follows = self._subscriber and self._subscriber.hears(key_of(table, "wake"))
        return -1 if isinstance(self._redis, Cluster) else int(bool(follows))

    async def _writer_of(self, table: str) -> Writer:
        primary = self._redis.client
        if isinstance(self._redis, Cluster):
            async with self._call():
                primary = await self._redis.primary_of(key_of(table, "log"))
        if primary not in self._writers:
            settings = self._replicas, self._waits_for_disk
            self._writers[primary] = Writer(self._redis, primary, *settings)
        return self._writers[primary]

    async def _batched(self, table: str, script: Script, arguments: list[object]) -> WriteResult:
        kind = await self._writer_of(table), script
        if kind not in self._batches:
            self._batches[kind] = Batches(partial(self._each, *kind))
        return WriteResult(await self._batches[kind].join(arguments))

    async def _all(self, table: str, script: Script, calls: list[list[object]]) -> list[Any]:
        results = await self._each(await self._writer_of(table), script, calls)
        for each in results:
            if isinstance(each, StoreError):
                raise each
        return results

    async def _each(self, writer: Writer, script: Script, calls: list[list[object]]) -> list[Any]:
        """What each call returned, or the `StoreError` of one that failed alone."""
        async with self._call():
            results = await writer.run(script, calls)
        return [self._failure(each) if isinstance(each, RedisError) else each for each in results]


def _space_in(memory: dict[str, int]) -> Space:
    # With no limit, Redis can need as much again while it rewrites its log.
    total = memory["maxmemory"] or memory.get("total_system_memory", LATEST) // 2
    used = memory["used_memory"] - memory.get("mem_not_counted_for_evict", 0)
    return Space(total - used, total)
