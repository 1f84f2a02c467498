"""Two people on different nodes reach for one character's last stress box at the same moment."""

import asyncio
import secrets
from collections import Counter
from contextlib import AsyncExitStack

from tests.faults.connection import Connection
from tests.faults.hosts import Hosts
from tests.faults.record import read_record
from tests.faults.tables import make_table
from tests.faults.waiting import until

BOXES = 9
# Only a character's own player, and a GM on their behalf, can spend its stress.
RACERS = ("Ana", "gm")


class Race:
    def __init__(self):
        # Rounds, by who was answered `ok` in them.
        self.winners = Counter()
        # The stress after each stored move that changed it.
        self.stress = []

    async def run(self, hosts, rounds):
        table = await make_table(hosts.nodes[0].url, ["Ana"])
        async with AsyncExitStack() as stack:
            self._racers = {}
            for who, node in zip(RACERS, hosts.nodes, strict=True):
                self._racers[who] = await Connection().open(node.url, table.id, table.keys[who])
                stack.push_async_callback(self._racers[who].cut)
            await self._set_the_scene()
            for number in range(rounds):
                await self._round(RACERS[:: 1 if number % 2 else -1])
                # Once both have won, one node's table is not the store's, and may never be again.
                if RACERS in self.winners:
                    break
        for entry in (await read_record(hosts, table)).entries:
            self.stress += [each.after for each in entry.changes if each.path[-1] == "stress"]

    async def _set_the_scene(self):
        """Each node takes in the other's moves first, so that only the rounds have conflicts."""
        await self._does("gm", "phase.set", phase="job")
        await until(lambda: self._racers["Ana"].view["phase"] == "job", "the job")
        await self._does("Ana", "character.create", name="Vex")
        (self._character,) = self._racers["Ana"].view["characters"]
        await self._does("Ana", "ability.write", character=self._character, name="Ghost", cost=1)
        (self._ability,) = self._sheet("Ana")["abilities"]
        sheets = self._racers["Ana"].view["characters"]
        await until(lambda: self._racers["gm"].view["characters"] == sheets, "the ability")

    async def _round(self, order):
        fit = {"stress": BOXES - 1, "traumas_owed": 0, "status": "active"}
        await self._does("gm", "character.correct", character=self._character, **fit)
        # So that each node, left to itself, would say yes.
        await until(lambda: self._sheet("Ana")["stress"] == BOXES - 1, "one free box")
        use = {"character": self._character, "ability": self._ability}
        answers = await asyncio.gather(*(self._send(who, "ability.use", use) for who in order))
        won = [who for who, answer in zip(order, answers, strict=True) if answer["ok"]]
        self.winners[tuple(sorted(won))] += 1

    def _sheet(self, who):
        return self._racers[who].view["characters"][self._character]

    async def _send(self, who, name, args):
        return await self._racers[who].send(
            {"id": secrets.token_hex(8), "name": name, "args": args}
        )

    async def _does(self, who, name, /, **args):
        answer = await self._send(who, name, args)
        assert answer["ok"], answer


def race(folder, rounds, bug=""):
    """The finished race, and any tracebacks that the nodes logged."""
    with Hosts(folder, "redis", bug=bug) as hosts:
        asyncio.run((done := Race()).run(hosts, rounds))
        return done, hosts.crashes()
