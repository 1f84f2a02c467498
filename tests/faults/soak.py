"""People and whole tables come and go at a steady rate, while each node's memory is sampled."""

import asyncio
import re
import secrets
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import click

from tests.faults.connection import Connection, LongPolling, WebSocket, web
from tests.faults.hosts import NODES, Hosts
from tests.faults.moves import choose
from tests.faults.tables import bearing, make_table

# One more table stays for the whole run.
PASSING_TABLES = 3
PLAYERS = ("Ana", "Bo")
SPECTATORS = 3
# In seconds, on average.
TABLE_STAYS, VISIT_LASTS, BETWEEN_MOVES = 20, 6, 0.8
# Longer than the 45 seconds that a server takes to give up on a silent socket.
SILENCE_SECONDS = 60
SAMPLES = 240
FLAT_MB = 2


def levels(samples):
    """The median of each quarter of a run. The first is the warm-up."""
    size = len(samples) // 4
    return [median(samples[size * quarter : size * (quarter + 1)]) for quarter in range(4)]


def is_flat(samples):
    _, warm, *later = levels(samples)
    return max(later) - warm <= FLAT_MB


class Soak:
    def __init__(self, hosts, seconds, seed):
        self.counts = Counter()
        self.megabytes = [[] for _ in hosts.nodes]
        self._hosts, self._random = hosts, Random(seed)
        self._seconds, self._end = seconds, time.monotonic() + seconds
        self._over = asyncio.Event()

    async def run(self):
        async with asyncio.TaskGroup() as self._tasks:
            self._tasks.create_task(self._host_table(self._seconds))
            for _ in range(PASSING_TABLES):
                self._tasks.create_task(self._host_tables())
            await self._sample()
            self._over.set()

    async def _sample(self):
        pages = [node.runs[-1].prints(r"Metrics are at (\S+)")[1] for node in self._hosts.nodes]
        async with web() as client:
            for left in reversed(range(SAMPLES)):
                await asyncio.sleep(self._end - left * self._seconds / SAMPLES - time.monotonic())
                for page, samples in zip(pages, self.megabytes, strict=True):
                    text = (await client.get(page)).text
                    found = re.search(r"^process_resident_memory_bytes (\S+)", text, re.MULTILINE)
                    assert found, "A node reports its memory only on Linux."
                    samples.append(float(found[1]) / 1e6)

    async def _host_tables(self):
        while time.monotonic() < self._end:
            await self._host_table(self._about(TABLE_STAYS))

    async def _host_table(self, seconds):
        # As a proxy would say it, so that the rate limits have many addresses to remember.
        address = {"X-Forwarded-For": f"2001:db8:{self._random.getrandbits(16):x}::1"}
        table = await make_table(self._any_url(), PLAYERS, address)
        self.counts["tables"] += 1
        until = min(time.monotonic() + seconds, self._end)
        people = ["gm", *PLAYERS, *["watch"] * SPECTATORS]
        await asyncio.gather(*(self._come_and_go(table, who, until) for who in people))
        url, gm = f"{self._any_url()}/api/tables/{table.id}", bearing(table.keys["gm"])
        async with web() as client:
            for path in ("history", "recap.md"):
                (await client.get(f"{url}/{path}", headers=gm)).raise_for_status()
            # The others are left for the nodes to forget.
            if self._random.random() < 0.5:
                (await client.delete(url, headers=gm)).raise_for_status()
                self.counts["tables deleted"] += 1

    async def _come_and_go(self, table, who, until):
        while time.monotonic() < until:
            transport = LongPolling if self._random.random() < 0.25 else WebSocket
            visit = await Connection(transport).open(self._any_url(), table.id, table.keys[who])
            self.counts["visits"] += 1
            self.counts["visits by long-polling"] += transport is LongPolling
            leaves = min(time.monotonic() + self._about(VISIT_LASTS), until)
            while time.monotonic() < leaves:
                await asyncio.sleep(self._about(BETWEEN_MOVES))
                if who != "watch":
                    name, args = choose(visit.view, self._random)
                    await visit.send({"id": secrets.token_hex(8), "name": name, "args": args})
                    self.counts["commands"] += 1
            await self._go(visit)

    async def _go(self, visit):
        [way] = self._random.choices(["said goodbye", "were cut", "fell silent"], [6, 3, 1])
        self.counts[f"visits that {way}"] += 1
        if way == "fell silent":
            self._tasks.create_task(self._linger(visit))
        else:
            await (visit.cut() if way == "were cut" else visit.leave())

    async def _linger(self, visit):
        await visit.fall_silent()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._over.wait(), SILENCE_SECONDS)
        await visit.cut()

    def _any_url(self):
        return self._random.choice(self._hosts.nodes).url

    def _about(self, seconds):
        return seconds * self._random.uniform(0.5, 1.5)


def soak(folder, store, seconds, seed=1, bug=""):
    """The finished soak, and any tracebacks that the nodes logged."""
    with Hosts(folder, store, ["--metrics", "0"], bug) as hosts:
        asyncio.run((done := Soak(hosts, seconds, seed)).run())
        return done, hosts.crashes()


@click.command(help=__doc__)
@click.option("--minutes", default=20.0, show_default=True)
@click.option("--store", type=click.Choice(list(NODES)), default="redis", show_default=True)
def main(minutes, store):
    with TemporaryDirectory() as folder:
        done, crashes = soak(Path(folder), store, minutes * 60)
    for name, number in sorted(done.counts.items()):
        click.echo(f"{number:>9,} {name}")
    for samples in done.megabytes:
        quarters = ", ".join(f"{level:.1f}" for level in levels(samples))
        click.echo(f"A node's memory, by quarter: {quarters} MB. At most: {max(samples):.1f} MB.")
    if crashes:
        raise click.ClickException(f"The nodes logged {len(crashes)} tracebacks:\n{crashes[0]}")
    if not all(map(is_flat, done.megabytes)):
        raise click.ClickException(f"Memory grew by more than {FLAT_MB} MB after the warm-up.")
    click.echo("Memory is flat.")


if __name__ == "__main__":
    main()
