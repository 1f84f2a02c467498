"""Someone at a table, who reconnects by themselves and keeps a record of all that they saw."""

import asyncio
import time
from dataclasses import dataclass

from tests.faults.connection import Connection, Cut
from tests.faults.moves import choose
from tests.hosting.process import PATIENCE

TRY_AGAIN = ("unavailable", "rate_limited")
PAUSE_SECONDS = 0.05


@dataclass
class Sent:
    id: str
    name: str
    tries: int = 0
    # In milliseconds since 1970, like an entry's time.
    last_try: int = 0
    # Whether a fault found it stored and not yet answered.
    was_held: bool = False
    answer: dict | None = None


class Person:
    def __init__(self, table, who, nodes, random, transport):
        self.table, self.who = table, who
        self.sent = []
        self.connections = [Connection(transport)]
        self.node = None
        self._nodes, self._random, self._transport = nodes, random, transport

    @property
    def connection(self):
        return self.connections[-1]

    @property
    def screens(self):
        return [screen for connection in self.connections for screen in connection.screens]

    def awaits(self, command):
        return bool(self.sent) and self.sent[-1].id == command and not self.sent[-1].answer

    async def stay(self, turns):
        """Stay connected, and move whenever `turns` allows, until play is over."""
        while not turns.are_over:
            await self.connect()
            if self.who != "watch" and turns.take():
                name, args = choose(self.connection.view, self._random)
                await self.send(name, **args)
            else:
                await asyncio.sleep(PAUSE_SECONDS)

    async def send(self, name, /, **args):
        """Like a browser's outbox: the same id again and again, until there is a final answer."""
        sent = Sent(f"{self._random.getrandbits(64):x}", name)
        self.sent.append(sent)
        async with asyncio.timeout(3 * PATIENCE):
            while True:
                await self.connect()
                sent.tries, sent.last_try = sent.tries + 1, time.time_ns() // 1_000_000
                try:
                    answer = await self.connection.send({"id": sent.id, "name": name, "args": args})
                except Cut:
                    continue
                if answer.get("code") not in TRY_AGAIN:
                    sent.answer = answer
                    return answer
                await asyncio.sleep(PAUSE_SECONDS)

    async def connect(self):
        async with asyncio.timeout(3 * PATIENCE):
            while not self.connection.is_open:
                await self.connection.cut()
                self.node = self._random.choice(self._nodes)
                if not (self.node.url and await self._gets_in(self.node.url)):
                    await asyncio.sleep(PAUSE_SECONDS)

    async def _gets_in(self, url):
        self.connections.append(Connection(self._transport))
        try:
            return await self.connection.open(url, self.table.id, self.table.keys[self.who])
        except Cut:
            return False


class Turns:
    """Hands out the run's commands, so that they are spread evenly among its faults."""

    def __init__(self):
        self.taken = 0
        self.are_over = False
        self._allowed = 0

    def allow(self, more):
        self._allowed = self.taken + more

    def take(self):
        allowed = self.taken < self._allowed
        self.taken += allowed
        return allowed
