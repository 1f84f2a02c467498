"""The long fault run: on Redis and on Sentinel with two nodes, and on SQLite with one."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tests.faults.hosts import NODES
from tests.faults.run import each_in_turn, fault_run

TABLES = 4
SHOWN = 20


@click.command(help=__doc__)
@click.option("--store", "stores", type=click.Choice(list(NODES)), multiple=True, default=[*NODES])
@click.option("--faults", type=int, help="[default: 200, or 40 failovers]")
@click.option("--commands", default=50_000, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(stores, faults, commands, seed):
    for store in stores:
        click.echo(f"On {store}, with seed {seed}:")
        began = time.monotonic()
        with TemporaryDirectory() as folder:
            series = each_in_turn(store, faults or (40 if store == "sentinel" else 200))
            run, crashes = fault_run(Path(folder), store, series, commands, TABLES, seed)
        for name, number in sorted(run.counts.items()):
            click.echo(f"{number:>9,} {name.replace('_', ' ')}")
        click.echo(f"{len(run.played):>9,} kinds of move")
        problems = [f"{wrong}: {detail}" for wrong, detail in run.findings] + crashes
        if problems:
            raise click.ClickException("\n".join([f"{len(problems):,} found.", *problems[:SHOWN]]))
        click.echo(f"Nothing was found wrong. It took {time.monotonic() - began:.0f} seconds.")


if __name__ == "__main__":
    main()
