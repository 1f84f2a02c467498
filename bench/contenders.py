"""Starting Ninth Box and its peers, on loopback."""

import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click

from tests.hosting.process import Process
from tests.hosting.redis_server import RedisServer
from tests.hosting.server import ADDRESS, environment

OURS = "ninthbox"
PEERS = {"boardgame.io": "boardgame.js", "colyseus": "colyseus.js"}
NODE_PACKAGE = Path(__file__).with_name("peers")


class Contender(NamedTuple):
    name: str
    # One of each for each node. A table's seats are dealt out among them.
    urls: list[str]
    pids: list[int]
    redis: int | None = None


@contextmanager
def running(command: list[str], address: str, **settings: str) -> Iterator[tuple[str, int]]:
    announced = ["sh", "-c", 'echo "pid $$"; exec "$@"', "sh", *command]
    with Process(announced, env=environment(**settings)) as process:
        try:
            yield process.prints(address)[1], int(process.prints(r"pid (\d+)\n")[1])
        except click.ClickException:
            click.echo(process.output[-4000:], err=True)
            raise
        process.end(signal.SIGKILL)
        if "Traceback" in process.output:
            raise click.ClickException(f"The server logged an error:\n{process.output}")


@contextmanager
def ninthbox(nodes: int) -> Iterator[Contender]:
    with ExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory(prefix="ninthbox-bench-"))
        redis = stack.enter_context(RedisServer(folder))
        command = [sys.executable, "-m", "ninthbox", "--host", "127.0.0.1", "--port", "0"]
        command += ["--no-rate-limits", "--redis", redis.url]
        started = [stack.enter_context(running(command, ADDRESS)) for _ in range(nodes)]
        urls, pids = map(list, zip(*started, strict=True))
        yield Contender(OURS, urls, pids, redis.does("INFO")["process_id"])


@contextmanager
def peer(name: str) -> Iterator[Contender]:
    command = ["node", str(NODE_PACKAGE / "servers" / PEERS[name])]
    with running(command, r"Serving at (\S+)\n", NODE_ENV="production") as (url, pid):
        yield Contender(name, [url], [pid])
