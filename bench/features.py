"""Times each feature on a new table and on a long campaign.

It goes through the socket, HTTP, a page and the command line. Each table has a server, and with
--redis a Redis, on loopback and in a temporary folder. The two take turns.
"""

import statistics
from contextlib import ExitStack

import click

from bench.browser import time_pages
from bench.campaign import PLAYERS
from bench.hosting import Host
from bench.moves import time_moves
from bench.routes import Routes
from bench.seat import Socket
from bench.trial import Trial
from bench.upkeep import time_upkeep
from ninthbox.games import DEFAULT_GAME, GAMES

COLD_LOADS = 5
PAGE_ROUNDS = 5
SMALL = {"entries": 0, "characters": 2, "clocks": 1}


def time_served(ports: dict[Trial, int], rounds: int, browser: bool) -> None:
    with ExitStack() as stack:
        reads = [Routes(stack, port, trial).reads() for trial, port in ports.items()]
        # One feature at a time, or a quick one would be charged for the slow one before it.
        for alike in zip(*reads, strict=True):
            for number in range(rounds):
                for read in alike:
                    read(number / rounds)
    with ExitStack() as stack:
        everyone = ("gm", *PLAYERS, "watch")
        seats = {
            trial: [Socket(stack, port, trial.campaign, who) for who in everyone]
            for trial, port in ports.items()
        }
        for number in range(rounds):
            for trial, (gm, *_) in seats.items():
                time_moves(trial, gm, number)
    for trial, port in ports.items():
        if browser:
            time_pages(port, trial.campaign, min(rounds, PAGE_ROUNDS), trial.times)
        with ExitStack() as stack:
            Routes(stack, port, trial).write()


def report(new: Trial, long: Trial) -> None:
    click.echo(f"{'Milliseconds':36}{'short':>9}{'worst':>9}{'long':>9}{'worst':>9}{'gap':>9}")
    for feature in new.times:
        short, slow = new.times[feature], long.times[feature]
        usual, later = statistics.median(short), statistics.median(slow)
        figures = "".join(f"{each:9.2f}" for each in (usual, max(short), later, max(slow)))
        click.echo(f"{feature:36}{figures}{later / usual:8.1f}x")
    click.echo("Medians. A move is timed to its answer, which follows the updates to 7 sockets.")


@click.command(help=__doc__)
@click.option("--redis", "on_redis", is_flag=True, help="Use Redis in place of SQLite.")
@click.option("--game", type=click.Choice(list(GAMES)), default=DEFAULT_GAME, show_default=True)
@click.option("--entries", type=click.IntRange(0, 1_000_000), default=100_000, show_default=True)
@click.option("--rounds", type=click.IntRange(1, 200), default=30, show_default=True)
@click.option(
    "--against",
    type=click.IntRange(0, 1_000_000),
    help="Compare with a table as large but of this many entries, in place of a new one.",
)
@click.option("--no-browser", is_flag=True, help="Leave out the timings in Chromium.")
def main(
    on_redis: bool, game: str, entries: int, rounds: int, against: int | None, no_browser: bool
) -> None:
    sizes = [SMALL if against is None else {"entries": against}, {"entries": entries}]
    with ExitStack() as stack:
        hosts = [Host(stack, on_redis, game=game, **size) for size in sizes]
        trials = {Trial(host.campaign): host for host in hosts}
        with ExitStack() as servers:
            ports = {trial: servers.enter_context(host.serving()) for trial, host in trials.items()}
            time_served(ports, rounds, not no_browser)
        for trial, host in [*trials.items()] * COLD_LOADS:
            with host.serving() as port, ExitStack() as connection:
                Routes(connection, port, trial).join("cold load")
        for trial, host in trials.items():
            time_upkeep(trial, host.store, host.folder)
        report(*trials)


if __name__ == "__main__":
    main(prog_name="bench-features")
