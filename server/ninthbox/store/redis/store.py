"""A stream of entries for each table, written by one script."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial
from hashlib import sha1
from importlib.resources import files
from typing import Any, cast
from urllib.parse import urlsplit

from redis.asyncio import Redis
from redis.exceptions import NoScriptError, RedisClusterException, RedisError, ResponseError

from ..interface import (
    LATEST,
    REMEMBER_IDS_MS,
    Commit,
    Head,
    Listener,
    Outcome,
    StoreError,
    Tail,
    Unfit,
)
from .batches import Batches
from .deployments import Cluster, as_it_answers, deployment_at
from .subscriber import Subscriber

log = logging.getLogger(__name__)

PARTS = ("log", "commands", "snapshots", "keys", "chapters")
# Fewer than a client's pool holds, which fails when it is full instead of waiting.
CALLS_AT_ONCE = 64
# While Redis hangs, calls fail after this instead of queueing for a timeout each.
TURN_SECONDS = 2
REPLICA_WAIT_MS = 2000
RECOUNT_REPLICAS_SECONDS = 2
# With anything else, Redis can lose whole campaigns.
ESSENTIAL = {"appendonly": "yes", "maxmemory-policy": "noeviction"}
DURABLE = ESSENTIAL | {"appendfsync": "always"}


class Script:
    def __init__(self, name: str) -> None:
        self.source = (files(__package__) / f"{name}.lua").read_bytes()
        self.digest = sha1(self.source, usedforsecurity=False).hexdigest()

    async def run(self, client: Any, arguments: list[object]) -> Any:
        try:
            return await client.execute_command("EVALSHA", self.digest, *arguments)
        except NoScriptError:
            return await client.execute_command("EVAL", self.source, *arguments)


COMMIT, PROBE, TAIL, DELETE = map(Script, ("commit", "probe", "tail", "delete"))


def _key(table: str, part: str) -> str:
    # The braces keep all of one table's keys in one Cluster slot.
    return f"ninthbox:{{{table}}}:{part}"


def _table_of(key: str) -> str:
    return key.partition("{")[2].partition("}")[0]


def _id(head: Head) -> str:
    return f"{head.seq}-{head.at}"


def _head(entry_id: bytes) -> Head:
    return Head(*map(int, entry_id.split(b"-")))


def _arguments(table: str, *given: object) -> list[object]:
    """Every script gets all of a table's keys, and its channel before its own arguments."""
    prefix = _key(table, "")
    return [len(PARTS), *[prefix + part for part in PARTS], prefix + "wake", *given]


def _commit_arguments(table: str, commit: Commit, listeners_here: int) -> list[object]:
    entry = (_id(commit.after), _id(commit.head), commit.command, commit.entry)
    arguments = _arguments(table, listeners_here, *entry)
    if commit.snapshot or commit.keys or commit.chapter:
        arguments += (commit.snapshot or b"", commit.keys or b"", commit.chapter or b"")
        arguments += (commit.began, commit.at - REMEMBER_IDS_MS)
    return arguments


class RedisStore:
    def __init__(self, url: str, replicas: int | None = None) -> None:
        """`replicas` have to have each move before it counts. By default, one if one is online."""
        try:
            self._redis = deployment_at(url)
        except (ValueError, TypeError) as error:
            raise StoreError(str(error)) from error
        parts = urlsplit(url)
        self.place = f"Redis at {parts.netloc.rpartition('@')[2]}{parts.path}"
        self._url, self._replicas = url, replicas
        # For each primary: until when the count holds, and how many replicas to wait for.
        self._counted: dict[Redis, tuple[float, int]] = {}
        self._batches: dict[Redis, Batches] = {}
        self._turns = asyncio.Semaphore(CALLS_AT_ONCE)
        self._subscriber: Subscriber | None = None

    async def open(self) -> None:
        async with self._call():
            self._redis = await as_it_answers(self._redis, self._url)

    async def vet(self) -> None:
        async with self._call():
            try:
                found = await self._redis.of_each_primary("CONFIG GET", *DURABLE)
            except ResponseError:
                found = {"": {}}
        if not all(DURABLE.keys() <= settings.keys() for settings in found.values()):
            log.warning(
                "This Redis hides its settings. Check that it has: %s.", _lines(DURABLE, ", ")
            )
            return
        wrong = {
            name: to for name, to in DURABLE.items() for each in found.values() if each[name] != to
        }
        if wrong.keys() & ESSENTIAL.keys():
            fixes = _lines(wrong, "\n")
            raise Unfit(
                f"{self.place} would lose or evict campaigns. Put this in its redis.conf:\n"
                f"{fixes}\nTo use it as it is, add --allow-unsafe-redis."
            )
        if wrong:
            log.warning(
                "This Redis can lose its last moves in a power cut. Set: %s.", _lines(wrong, ", ")
            )

    async def serve(self, listener: Listener) -> None:
        def hear(channel: str, message: bytes | None) -> None:
            if message and message.startswith(b"{"):
                listener.hear(_table_of(channel), message)
            else:
                listener.wake(_table_of(channel), _head(message) if message else None)

        self._subscriber = Subscriber(self._redis.subscriber, hear)

    async def close(self) -> None:
        if self._subscriber:
            await self._subscriber.close()
        await self._redis.close()

    async def ping(self) -> None:
        async with self._call():
            await self._redis.of_each_primary("PING")

    async def follow(self, table: str) -> None:
        if self._subscriber:
            await self._subscriber.add(_key(table, "wake"))

    async def unfollow(self, table: str) -> None:
        if self._subscriber:
            await self._subscriber.remove(_key(table, "wake"))

    async def gossip(self, table: str, message: bytes) -> None:
        async with self._call() as client:
            await client.publish(_key(table, "wake"), message)

    async def commit(self, table: str, commit: Commit) -> Outcome:
        primary = await self._primary_of(table)
        if primary not in self._batches:
            self._batches[primary] = Batches(partial(self._replicated, primary, COMMIT))
        arguments = _commit_arguments(table, commit, self._listeners_here(table))
        return Outcome(await self._batches[primary].join(arguments))

    async def append(self, table: str, commits: Sequence[Commit]) -> bool:
        calls = [_commit_arguments(table, commit, -1) for commit in commits]
        # A repeat is the client's own second try, after a connection was lost.
        return Outcome.CONFLICT not in await self._all(table, COMMIT, calls)

    async def snapshot(self, table: str, at: int = LATEST) -> bytes | None:
        async with self._call() as client:
            found = await client.xrevrange(_key(table, "snapshots"), at, count=1)
        return found[0][1][b"snapshot"] if found else None

    async def tail(self, table: str, after: Head) -> Tail:
        async with self._call() as client:
            keys, found = await TAIL.run(client, _arguments(table, _id(after)))
        if not found or _head(found[0][0]) != after:
            return Tail(None, keys)
        return Tail([entry for _, (_, entry) in found[1:]], keys)

    async def entries(self, table: str, first: int, last: int) -> list[bytes]:
        async with self._call() as client:
            found = await client.xrange(_key(table, "log"), first, last)
        return [fields[b"entry"] for _, fields in found]

    async def chapters(self, table: str, began: int, seq: int, count: int) -> list[bytes]:
        async with self._call() as client:
            found = await client.xrevrange(_key(table, "chapters"), f"{began}-{seq}", count=count)
        return [fields[b"chapter"] for _, fields in found]

    async def delete(self, table: str) -> None:
        await self._all(table, DELETE, [_arguments(table)])

    async def probe(self, table: str, command: str = "") -> tuple[Head, bool]:
        async with self._call() as client:
            head, stored = await PROBE.run(client, _arguments(table, command))
        if stored:
            ((head, stored),) = await self._all(table, PROBE, [_arguments(table, command)])
        return _head(head), bool(stored)

    async def tables(self) -> list[str]:
        async with self._call() as client:
            keys = client.scan_iter(match=_key("*", "log"), count=1000)
            return sorted({_table_of(key.decode()) async for key in keys})

    @asynccontextmanager
    async def _call(self) -> AsyncIterator[Any]:
        try:
            async with asyncio.timeout(TURN_SECONDS) as waiting, self._turns:
                waiting.reschedule(None)
                yield self._redis.client
        except (RedisError, RedisClusterException, OSError) as error:
            raise StoreError(str(error) or type(error).__name__) from error

    def _listeners_here(self, table: str) -> int:
        """How many of the table's listeners need no waking. A Cluster cannot count the others."""
        follows = self._subscriber and self._subscriber.hears(_key(table, "wake"))
        return -1 if isinstance(self._redis, Cluster) else int(bool(follows))

    async def _primary_of(self, table: str) -> Redis:
        if not isinstance(self._redis, Cluster):
            return cast(Redis, self._redis.client)
        async with self._call():
            return await self._redis.primary_of(_key(table, "log"))

    async def _all(self, table: str, script: Script, calls: list[list[object]]) -> list[Any]:
        results = await self._replicated(await self._primary_of(table), script, calls)
        for each in results:
            if isinstance(each, StoreError):
                raise each
        return results

    async def _replicated(
        self, primary: Redis, script: Script, calls: list[list[object]]
    ) -> list[Any]:
        """What each call returned, or the `StoreError` of one that failed alone."""
        async with self._call():
            needed = await self._replicas_needed(primary)
            if not needed and len(calls) == 1:
                return [await script.run(primary, calls[0])]
            # WAIT covers only the writes of its own connection, which a pipeline keeps to.
            together = primary.pipeline(transaction=False)
            for place, arguments in enumerate(calls):
                how = ("EVALSHA", script.digest) if place else ("EVAL", script.source)
                together.execute_command(*how, *arguments)
            together.execute_command("WAIT", needed, REPLICA_WAIT_MS)
            *results, copies = await together.execute(raise_on_error=False)
            if isinstance(copies, RedisError):
                raise copies
        if copies < needed:
            self._counted.pop(primary, None)
            raise StoreError(f"Only {copies} of {needed} replicas confirmed the write.")
        return [StoreError(str(r)) if isinstance(r, RedisError) else r for r in results]

    async def _replicas_needed(self, primary: Redis) -> int:
        if self._replicas is not None:
            return self._replicas
        until, needed = self._counted.get(primary, (0.0, 0))
        if time.monotonic() > until:
            listed = (await primary.info("replication")).values()
            needed = int(
                any(type(each) is dict and each.get("state") == "online" for each in listed)
            )
            if not needed:
                await self._redis.require_no_failover()
            self._counted[primary] = time.monotonic() + RECOUNT_REPLICAS_SECONDS, needed
        return needed


def _lines(settings: dict[str, str], between: str) -> str:
    return between.join(f"{name} {value}" for name, value in settings.items())
