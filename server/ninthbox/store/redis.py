"""Tables in Redis: a stream of entries for each, written by one script."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.resources import files
from typing import Any
from urllib.parse import urlsplit

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError, ResponseError

from .interface import LATEST, REMEMBER_IDS_MS, Commit, Outcome, StoreError, Tail

log = logging.getLogger(__name__)

COMMIT = (files(__package__) / "commit.lua").read_text(encoding="utf-8")
PARTS = ("log", "commands", "snapshots", "keys", "chapters")
RESUBSCRIBE_SECONDS = 0.5
# With anything else, Redis can lose a move that it has acknowledged.
DURABLE = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}


def _key(table: str, part: str) -> str:
    # The braces keep all of one table's keys in one Cluster slot.
    return f"ninthbox:{{{table}}}:{part}"


@contextmanager
def _store_errors() -> Iterator[None]:
    try:
        yield
    except RedisError as error:
        raise StoreError(str(error)) from error


class RedisStore:
    def __init__(self, url: str) -> None:
        try:
            # The default pool fails when it is full; this one waits. The one retry replaces a
            # connection that Redis has closed, and is safe because a commit carries its id.
            pool = BlockingConnectionPool.from_url(url, retry=Retry(NoBackoff(), 1), timeout=5)
            # A mistake in the URL's query would otherwise show only on first use.
            pool.make_connection()
        except (ValueError, TypeError) as error:
            raise StoreError(str(error)) from error
        parts = urlsplit(url)
        self.place = f"Redis at {parts.netloc.rpartition('@')[2]}{parts.path}"
        self._redis = Redis.from_pool(pool)
        self._commit = self._redis.register_script(COMMIT)
        self._subscriber = self._redis.pubsub()
        self._listener: asyncio.Task[None] | None = None

    async def open(self, wake: Callable[[str, int | None], None]) -> None:
        with _store_errors():
            await self._redis.ping()
            await self._subscriber.connect()
            await self._warn_unless_durable()
        self._listener = asyncio.create_task(self._listen(wake))

    async def close(self) -> None:
        if self._listener:
            self._listener.cancel()
            with suppress(asyncio.CancelledError):
                await self._listener
        await self._subscriber.aclose()
        await self._redis.aclose()

    async def ping(self) -> None:
        with _store_errors():
            await self._redis.ping()

    async def follow(self, table: str) -> None:
        with _store_errors():
            await self._subscriber.subscribe(_key(table, "wake"))

    async def commit(self, table: str, commit: Commit) -> Outcome:
        keys = [_key(table, part) for part in PARTS]
        args: list[bytes | str | int] = [
            commit.seq,
            commit.command,
            commit.at,
            commit.entry,
            commit.snapshot or b"",
            commit.keys or b"",
            commit.chapter or b"",
            commit.began,
            commit.at - REMEMBER_IDS_MS,
            _key(table, "wake"),
        ]
        with _store_errors():
            return Outcome(await self._commit(keys, args))

    async def snapshot(self, table: str, at: int = LATEST) -> bytes | None:
        with _store_errors():
            found: Any = await self._redis.xrevrange(_key(table, "snapshots"), at, count=1)
        return found[0][1][b"snapshot"] if found else None

    async def tail(self, table: str, after: int) -> Tail:
        stream = _key(table, "log")
        together = self._redis.pipeline()
        together.xlen(stream)
        together.xrange(stream, min=after + 1)
        together.get(_key(table, "keys"))
        with _store_errors():
            head, entries, keys = await together.execute()
        return Tail(head, [fields[b"entry"] for _, fields in entries], keys or b"")

    async def entries(self, table: str, first: int, last: int) -> list[bytes]:
        with _store_errors():
            found: Any = await self._redis.xrange(_key(table, "log"), first, last)
        return [fields[b"entry"] for _, fields in found]

    async def chapters(self, table: str, began: int, seq: int, count: int) -> list[bytes]:
        stream = _key(table, "chapters")
        with _store_errors():
            found: Any = await self._redis.xrevrange(stream, f"{began}-{seq}", count=count)
        return [fields[b"chapter"] for _, fields in found]

    async def delete(self, table: str) -> None:
        together = self._redis.pipeline()
        together.unlink(*(_key(table, part) for part in PARTS))
        together.publish(_key(table, "wake"), 0)
        with _store_errors():
            await together.execute()

    async def probe(self, table: str, command: str) -> tuple[int, bool]:
        together = self._redis.pipeline()
        together.xlen(_key(table, "log"))
        together.zscore(_key(table, "commands"), command)
        with _store_errors():
            head, stored_at = await together.execute()
        return head, stored_at is not None

    async def _warn_unless_durable(self) -> None:
        # A hosted Redis may not show its settings.
        with suppress(ResponseError):
            found = await self._redis.config_get(*DURABLE)
            if fixes := [f"{name} {to}" for name, to in DURABLE.items() if found.get(name) != to]:
                log.warning("This Redis can lose moves. Set: %s.", ", ".join(fixes))

    async def _listen(self, wake: Callable[[str, int | None], None]) -> None:
        while True:
            try:
                message = await self._subscriber.get_message(timeout=None)
            except RedisError:
                await asyncio.sleep(RESUBSCRIBE_SECONDS)
                continue
            if message:
                table = message["channel"].decode().partition("{")[2].partition("}")[0]
                # Wake-ups sent before a subscription (or between two) are lost, so each
                # confirmation counts as one. A deletion is sent as 0.
                seq = int(message["data"]) if message["type"] == "message" else 0
                wake(table, seq or None)
