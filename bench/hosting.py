"""A campaign in a store of its own, on loopback and in a temporary folder, and servers for it."""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from bench.campaign import Campaign, build
from ninthbox.store import RedisStore, SqliteStore
from tests.hosting.process import Process
from tests.hosting.redis_server import RedisServer
from tests.hosting.server import ADDRESS, environment


class Host:
    def __init__(self, stack: ExitStack, on_redis: bool, **size: Any) -> None:
        self.folder = Path(stack.enter_context(TemporaryDirectory(prefix="ninthbox-bench-")))
        redis = stack.enter_context(RedisServer(self.folder)) if on_redis else None
        self.store = ["--redis", redis.url] if redis else ["--data", str(self.folder)]
        if redis:
            redis.does("CONFIG", "SET", "appendfsync", "no")
        self.campaign = asyncio.run(
            _played(RedisStore(redis.url) if redis else SqliteStore(self.folder), size)
        )
        if redis:
            redis.does("CONFIG", "SET", "appendfsync", "always")

    @contextmanager
    def serving(self) -> Iterator[int]:
        """Gives the port."""
        options = ["--host", "127.0.0.1", "--port", "0", "--no-rate-limits", *self.store]
        with Process([sys.executable, "-m", "ninthbox", *options], env=environment()) as server:
            yield int(server.prints(ADDRESS)[2])


async def _played(store: RedisStore | SqliteStore, size: dict[str, Any]) -> Campaign:
    await store.open()
    try:
        return await build(store, **size)
    finally:
        await store.close()
