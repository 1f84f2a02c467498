"""Random players play through a series of faults. Then all that they saw is checked."""

import asyncio
import math
from collections import Counter
from contextlib import suppress
from itertools import cycle, islice
from random import Random

from tests.faults.checker import check
from tests.faults.connection import Connection, LongPolling, WebSocket
from tests.faults.faults import FAULTS
from tests.faults.hosts import Hosts
from tests.faults.people import Person, Turns
from tests.faults.record import read_record
from tests.faults.tables import make_table
from tests.faults.waiting import until

PLAYERS = ("Ana", "Bo", "Cy")
GAMES = ("quick-job", "forged")
POLLS = "Cy"
THE_END = "The end"


class Run:
    def __init__(self, hosts, seed):
        self.hosts, self.random = hosts, Random(seed)
        self.people, self.turns = [], Turns()
        self.counts, self.played, self.findings = Counter(), set(), []
        # The commands for each fault: half come before it, and half while it lasts.
        self.share = 0

    async def play(self, faults, commands, tables):
        self.share = commands // max(len(faults), 1)
        try:
            seated = [await self._seat_a_table(game) for game in islice(cycle(GAMES), tables)]
            async with asyncio.TaskGroup() as tasks:
                for person in self.people:
                    tasks.create_task(person.stay(self.turns))
                for place, fault in enumerate(self.random.sample(faults, len(faults))):
                    due = place * self.share + self.share // 2
                    await self._play_until(max(due, self.turns.taken + self.share // 4))
                    self.turns.allow(self.share // 2)
                    await fault(self)
                    self.counts[fault.__name__] += 1
                await self._play_until(max(commands, self.turns.taken + self.share // 4))
                self.turns.are_over = True
            for people in seated:
                await self._check(people)
        finally:
            for person in self.people:
                await person.connection.cut()

    async def _seat_a_table(self, game):
        nodes = self.hosts.nodes
        table = await make_table(nodes[0].url, PLAYERS, game=game)
        people = []
        for who in table.keys:
            transport = LongPolling if who == POLLS else WebSocket
            people.append(Person(table, who, nodes, Random(self.random.random()), transport))
        self.people += people
        for person in people:
            await person.connect()
        # Otherwise a spectator would lose the earlier lines with each new session.
        await _gm_of(people).send("archive.open", public=True)
        return people

    async def _play_until(self, taken):
        self.turns.allow(math.inf)
        while (before := self.turns.taken) < taken:
            await until(lambda: self.turns.taken > before, "play to go on")

    async def _check(self, people):
        for person in people:
            await person.connect()
        await _gm_of(people).send("table.rename", name=THE_END)
        # If it never comes, the checker says to whom.
        with suppress(TimeoutError):
            await until(lambda: all(x.connection.view["name"] == THE_END for x in people), "news")
        fresh = {person: await self._fresh_screens(person) for person in people}
        record = await read_record(self.hosts, people[0].table)
        self.findings += check(record, people, fresh)
        self._count(record, people)

    async def _fresh_screens(self, person):
        screens, table = [], person.table
        for node in self.hosts.nodes:
            connection = await Connection().open(node.url, table.id, table.keys[person.who])
            # A node that nobody was at may not have heard of the last move yet.
            with suppress(TimeoutError):
                await until(lambda new=connection: new.view["name"] == THE_END, "news")
            await connection.cut()
            screens.append(connection.screens[-1])
        return screens

    def _count(self, record, people):
        stored_at = {entry.id: entry.at for entry in record.entries}
        for sent in (sent for person in people for sent in person.sent):
            self.counts["commands"] += 1
            self.counts["commands stored" if sent.answer["ok"] else "commands refused"] += 1
            self.counts["commands sent again"] += sent.tries > 1
            was_stored = sent.was_held or stored_at.get(sent.id, math.inf) < sent.last_try
            self.counts["commands sent again once stored"] += sent.tries > 1 and was_stored
        lines = [line for entry in record.entries for line in entry.lines]
        self.played |= {entry.name for entry in record.entries}
        self.counts["rolls"] += sum(line.roll is not None for line in lines)
        self.counts["screens"] += sum(len(person.screens) for person in people)


def _gm_of(people):
    return next(person for person in people if person.who == "gm")


def each_in_turn(store, count):
    return list(islice(cycle(FAULTS[store]), count))


def fault_run(folder, store, faults, commands, tables=1, seed=1, bug="", arguments=()):
    """The finished run, and any tracebacks that the nodes logged."""
    with Hosts(folder, store, ("--no-rate-limits", *arguments), bug) as hosts:
        asyncio.run((run := Run(hosts, seed)).play(faults, commands, tables))
        return run, hosts.crashes()
