"""Times players' moves with nobody watching, and then with a crowd of spectators.

It starts a server, and with --redis a Redis, on loopback and in a temporary folder.
The spectators are in a process of their own.
"""

import asyncio
import json
import multiprocessing
import random
import re
import resource
import secrets
import statistics
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager
from multiprocessing.connection import Connection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click
import uvloop
from websockets.asyncio.client import ClientConnection, connect

from bench.campaign import PLAYERS, Campaign
from bench.features import SMALL, prepare, serving
from tests.hosting.process import PATIENCE
from tests.hosting.redis_server import RedisServer

MOVE = re.compile(r"“Move (\d+)”")
SPARE_FILES = 256

# The number of each move that reached one socket, and when, by a clock that processes share.
Arrivals = list[tuple[int, float]]


class Run(NamedTuple):
    port: int
    campaign: Campaign
    moves: int
    rate: int

    @property
    def longest(self) -> float:
        return 2 * self.moves / self.rate + PATIENCE


class Listener:
    """Socket.IO by hand, reading no more of an update than the numbers of its moves."""

    def __init__(self, line: ClientConnection, last: int) -> None:
        self.line, self._last = line, last
        self.arrivals: Arrivals = []
        self.welcomed, self.finished = asyncio.Event(), asyncio.Event()

    async def read(self) -> None:
        async for message in self.line:
            now, text = time.monotonic(), str(message)
            if text.startswith('42["update"'):
                self.arrivals += [(int(number), now) for number in MOVE.findall(text)]
                if self.arrivals and self.arrivals[-1][0] == self._last:
                    self.finished.set()
            elif text.startswith('42["snapshot"'):
                self.welcomed.set()
            elif text == "2":
                await self.line.send("3")


@asynccontextmanager
async def listening(run: Run, people: Sequence[str]) -> AsyncIterator[list[Listener]]:
    url = f"ws://127.0.0.1:{run.port}/socket.io/?EIO=4&transport=websocket"
    async with AsyncExitStack() as stack:
        listeners = []
        for who in people:
            line = await stack.enter_async_context(connect(url, proxy=None, ping_interval=None))
            listeners.append(Listener(line, run.moves - 1))
            stack.callback(asyncio.create_task(listeners[-1].read()).cancel)
            auth = {"table": run.campaign.table, "key": run.campaign.keys[who]}
            await line.send("40" + json.dumps(auth))
            await asyncio.wait_for(listeners[-1].welcomed.wait(), PATIENCE)
        yield listeners


async def arrivals_at(listeners: list[Listener], patience: float) -> list[Arrivals]:
    if listeners:
        waits = [asyncio.create_task(each.finished.wait()) for each in listeners]
        await asyncio.wait(waits, timeout=patience)
    return [each.arrivals for each in listeners]


def watch(run: Run, spectators: int, pipe: Connection) -> None:
    async def sit_through() -> None:
        async with listening(run, ["watch"] * spectators) as crowd:
            pipe.send("seated")
            pipe.send(await arrivals_at(crowd, run.longest))

    uvloop.run(sit_through())


async def play(run: Run) -> tuple[list[float], list[Arrivals]]:
    """When each move was sent, and what reached each player. No move waits for an answer."""
    sent, luck = [], random.Random(9)
    async with listening(run, PLAYERS) as players:
        for number in range(run.moves):
            # At random, so that moves do not fall into step with the spectators' batches.
            await asyncio.sleep(luck.uniform(0, 2 / run.rate))
            args = {"dice": 2, "about": f"Move {number}"}
            command = {"id": secrets.token_hex(8), "name": "roll.fortune", "args": args}
            sent.append(time.monotonic())
            # All from one socket, so that their order is known.
            await players[0].line.send("421" + json.dumps(["command", command]))
        return sent, await arrivals_at(players, PATIENCE)


def receive(pipe: Connection, patience: float) -> object:
    if not pipe.poll(patience):
        raise click.ClickException("The spectators' process has stopped answering.")
    return pipe.recv()


def report(who: str, sent: list[float], sockets: list[Arrivals]) -> None:
    if wrong := sum([number for number, _ in each] != [*range(len(sent))] for each in sockets):
        raise click.ClickException(f"{wrong} sockets did not get each move once and in order.")
    delays = [(at - sent[number]) * 1000 for each in sockets for number, at in each]
    centiles = statistics.quantiles(delays, n=100, method="inclusive")
    click.echo(f"{who:36}{centiles[49]:9.2f}{centiles[98]:9.2f}{max(delays):9.2f}")


def measure(run: Run, spectators: int) -> None:
    click.echo(f"{'Milliseconds, command to update':36}{'p50':>9}{'p99':>9}{'worst':>9}")
    report("players, with nobody watching", *uvloop.run(play(run)))
    processes = multiprocessing.get_context("spawn")
    pipe, their_end = processes.Pipe()
    crowd = processes.Process(target=watch, args=(run, spectators, their_end), daemon=True)
    crowd.start()
    their_end.close()
    try:
        receive(pipe, PATIENCE + spectators / 20)
        sent, players = uvloop.run(play(run))
        report(f"players, with {spectators:,} watching", sent, players)
        report("spectators", sent, receive(pipe, run.longest))
    finally:
        crowd.kill()
        crowd.join()
    click.echo(f"Each of {spectators:,} spectators got all {run.moves:,} moves, once and in order.")


@click.command(help=__doc__)
@click.option("--redis", "on_redis", is_flag=True, help="Use Redis in place of SQLite.")
@click.option("--spectators", type=click.IntRange(1, 5000), default=1000, show_default=True)
@click.option("--moves", type=click.IntRange(2, 2000), default=300, show_default=True)
@click.option(
    "--rate", type=click.IntRange(1, 100), default=10, show_default=True, help="Moves a second."
)
def main(on_redis: bool, spectators: int, moves: int, rate: int) -> None:
    # The server and the spectators' process inherit this.
    files, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(files, spectators + SPARE_FILES), most))
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="ninthbox-bench-")))
        redis = stack.enter_context(RedisServer(folder)) if on_redis else None
        (campaign,) = asyncio.run(prepare(folder, redis, [SMALL]))
        with serving(folder, redis) as port:
            measure(Run(port, campaign, moves, rate), spectators)


if __name__ == "__main__":
    main(prog_name="bench-crowd")
