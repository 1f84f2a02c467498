"""Runs Ninth Box on Redis beside boardgame.io and Colyseus, on loopback.

The servers share one core and take turns, and the load generator has another. It needs Linux.

\b
tables  200 tables of 6, each sending a command as soon as all have seen the last.
crowd   6 players and 1,000 spectators, at 5 commands a second.
surge   Ninth Box alone, with 5,000 spectators, who then all reconnect at once.
"""

import json
import os
import resource
import shlex
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import click

from bench.contenders import NODE_PACKAGE, PEERS, Contender, ninthbox, peer
from bench.figures import Figures, figures_of, report
from bench.sizes import FULL, QUICK, SMOKE, Sizes

WORKLOADS = ("tables", "crowd", "surge")
SPARE_FILES = 1000
CAVEAT = (
    "Medians over the rounds, with the least and the most. The peers keep toy games in memory. "
    "Ninth Box runs its real rules and stores each move before sending it."
)


@contextmanager
def pinned(place: int) -> Iterator[None]:
    """The programs that are started meanwhile stay on one of this process's cores."""
    cores = sorted(os.sched_getaffinity(0))
    os.sched_setaffinity(0, {cores[place]})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def allow_files(sizes: Sizes) -> None:
    # While a crowd reconnects, the server may hold both its old sockets and its new ones.
    wanted = 2 * sizes.surge_spectators + SPARE_FILES
    files, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(files, min(wanted, most)), most))


@contextmanager
def attached(command: str, **fields: object) -> Iterator[None]:
    with subprocess.Popen([word.format(**fields) for word in shlex.split(command)]) as profiler:
        try:
            yield
        finally:
            profiler.send_signal(signal.SIGINT)


def generate(workload: str, servers: list[Contender], sizes: Sizes, attach: str | None) -> Figures:
    named = [server._asdict() for server in servers]
    plan = json.dumps({"workload": workload, "servers": named, "sizes": sizes._asdict()})
    command = ["node", str(NODE_PACKAGE / "load" / "main.js"), plan]
    with ExitStack() as stack:
        stack.enter_context(pinned(-1))
        load = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(load.kill)
        assert load.stdout
        if load.stdout.readline():
            with ExitStack() as timed:
                if attach:
                    timed.enter_context(attached(attach, pid=servers[0].pids[0], workload=workload))
                load.stdout.readline()
        samples = load.stdout.read()
        if load.wait():
            raise click.ClickException(f"The {workload} workload failed.")
    return json.loads(samples)


def measure(workload: str, sizes: Sizes, peers: bool, attach: str | None) -> Figures:
    with ExitStack() as stack:
        with pinned(0):
            servers = [stack.enter_context(ninthbox(sizes.nodes))]
            if peers and workload != "surge":
                servers += [stack.enter_context(peer(name)) for name in PEERS]
        click.echo(f"{workload}:")
        return figures_of(workload, generate(workload, servers, sizes, attach))


@click.command(help=__doc__)
@click.option("--quick", is_flag=True, help="Full sizes, in fewer and shorter rounds.")
@click.option("--smoke", is_flag=True, help="Tiny sizes, only to see that it all works.")
@click.option("--only", type=click.Choice(WORKLOADS), multiple=True, help="Run this workload.")
@click.option("--no-peers", is_flag=True, help="Run Ninth Box alone.")
@click.option("--rounds", type=click.IntRange(1, 50), help="Each server's number of turns.")
@click.option("--nodes", type=click.IntRange(1, 6), default=1, help="Ninth Box processes.")
@click.option(
    "--attach",
    metavar="COMMAND",
    help="Run this during the timed part, then interrupt it. {pid} is Ninth Box's process, as in "
    "'py-spy record --pid {pid} --output {workload}.svg'.",
)
@click.option(
    "--json",
    "saved",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="Save the figures here.",
)
def main(
    quick: bool,
    smoke: bool,
    only: tuple[str, ...],
    no_peers: bool,
    rounds: int | None,
    nodes: int,
    attach: str | None,
    saved: Path | None,
) -> None:
    if sys.platform != "linux":
        raise click.ClickException("This needs Linux, for pinning and for /proc.")
    if len(os.sched_getaffinity(0)) < 2:
        click.echo("With one core, the load generator will slow the servers.", err=True)
    sizes = SMOKE if smoke else QUICK if quick else FULL
    sizes = sizes._replace(rounds=rounds or sizes.rounds, nodes=nodes)
    allow_files(sizes)
    figures: Figures = {"sizes": sizes._asdict()}
    for workload in only or WORKLOADS:
        found = measure(workload, sizes, not no_peers, attach)
        click.echo("\n".join(report(workload, found)))
        figures |= found
        if saved:
            saved.write_text(json.dumps(figures, indent=2) + "\n")
    click.echo(CAVEAT)


if __name__ == "__main__":
    main(prog_name="bench")
