"""Who is at one table, on this server and on the others."""

import asyncio
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

import msgspec
from msgspec import Struct

from ..encoding import encode
from ..protocol import PresenceEvent
from ..store import StoreError

NODE = secrets.token_hex(6)
# People who arrive together are announced together, and less often in a crowd.
PAUSE_SECONDS = 0.1
PAUSE_SECONDS_A_SPECTATOR = 0.001
# A server that has not repeated its news for this long is taken to be gone.
TRUSTED_SECONDS = 12


class Report(Struct):
    node: str
    here: PresenceEvent
    # Its sender has only just opened the table, and would like everyone's news.
    asks: bool


class Presence:
    def __init__(
        self,
        count: Callable[[], PresenceEvent],
        show: Callable[[PresenceEvent], None],
        gossip: Callable[[bytes], Awaitable[None]],
    ) -> None:
        """`count` and `show` are for this server's own sockets."""
        self._count, self._show, self._gossip = count, show, gossip
        self._elsewhere: dict[str, tuple[float, PresenceEvent]] = {}
        self._announcing: asyncio.Task[None] | None = None
        self._untold = False
        self._asks = True
        self._left = False

    @property
    def everywhere(self) -> PresenceEvent:
        nodes = [self._count(), *(each for _, each in self._elsewhere.values())]
        seats = sorted({seat for each in nodes for seat in each.seats})
        return PresenceEvent(seats, sum(each.watching for each in nodes))

    def __contains__(self, seat: object) -> bool:
        return seat in self.everywhere.seats

    def changed(self) -> None:
        self._untold = True
        self._announce_soon()

    def hear(self, gossip: bytes) -> None:
        try:
            news = msgspec.json.decode(gossip, type=Report)
        except msgspec.DecodeError:
            # From another version, during an upgrade.
            return
        if news.node == NODE:
            return
        _, before = self._elsewhere.get(news.node, (0, None))
        self._elsewhere[news.node] = time.monotonic(), news.here
        self._untold |= news.asks
        if news.asks or news.here != before:
            self._announce_soon()

    def drop_silent_nodes(self) -> None:
        since = time.monotonic() - TRUSTED_SECONDS
        for node in [node for node, (at, _) in self._elsewhere.items() if at < since]:
            del self._elsewhere[node]
            self._announce_soon()

    async def leave(self) -> None:
        """Tell the others at once that nobody is here any more."""
        self._left = True
        await self.tell()

    async def tell(self) -> None:
        here = PresenceEvent([], 0) if self._left else self._count()
        with suppress(StoreError):
            await self._gossip(encode(Report(NODE, here, self._asks)))
            self._asks = False

    def _announce_soon(self) -> None:
        self._announcing = self._announcing or asyncio.create_task(self._announce())

    async def _announce(self) -> None:
        await asyncio.sleep(PAUSE_SECONDS + self._count().watching * PAUSE_SECONDS_A_SPECTATOR)
        untold, self._untold, self._announcing = self._untold, False, None
        self._show(self.everywhere)
        if untold:
            await self.tell()
