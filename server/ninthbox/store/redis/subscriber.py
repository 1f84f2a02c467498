"""One connection on which a process hears about all of its tables."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from redis.exceptions import RedisError

log = logging.getLogger(__name__)

RESUBSCRIBE_SECONDS = 0.5
QUIET_SECONDS = 2
# Subscribed to from the start, so that there is a connection to listen on.
IDLE = "ninthbox:idle"


class Subscriber:
    def __init__(
        self, connect: Callable[[], Any], hear: Callable[[str, bytes | None], None]
    ) -> None:
        """`hear` gets None for each subscription that starts: what came before it is lost."""
        self._connect, self._hear = connect, hear
        self._channels: set[str] = set()
        self._confirmed: set[str] = set()
        self._line: Any = None
        self._listening = asyncio.create_task(self._listen())

    def hears(self, channel: str) -> bool:
        return channel in self._confirmed

    async def add(self, channel: str) -> None:
        self._channels.add(channel)
        # A failure here also ends the listening, which subscribes to everything again.
        with suppress(RedisError, OSError):
            if self._line:
                await self._line.subscribe(channel)

    async def remove(self, channel: str) -> None:
        self._channels.discard(channel)
        self._confirmed.discard(channel)
        with suppress(RedisError, OSError):
            if self._line:
                await self._line.unsubscribe(channel)

    async def close(self) -> None:
        self._listening.cancel()
        with suppress(asyncio.CancelledError):
            await self._listening

    async def _listen(self) -> None:
        while True:
            try:
                async with self._connect() as line:
                    await self._relay(line)
            except (RedisError, OSError):
                pass
            except Exception:
                log.exception("News from another server could not be taken in.")
            await asyncio.sleep(RESUBSCRIBE_SECONDS)

    async def _relay(self, line: Any) -> None:
        """Return if the line goes silent: a Redis that hangs or is cut off closes nothing."""
        await line.subscribe(IDLE)
        self._line, pinged = line, False
        try:
            await line.subscribe(IDLE, *self._channels)
            while True:
                message = await line.get_message(timeout=QUIET_SECONDS)
                if message is None and pinged:
                    return
                if pinged := message is None:
                    await line.ping()
                elif message["type"] == "message":
                    self._hear(message["channel"].decode(), message["data"])
                elif message["type"] == "subscribe":
                    channel = message["channel"].decode()
                    self._confirmed |= {channel} & self._channels
                    self._hear(channel, None)
        finally:
            self._line = None
            self._confirmed.clear()
