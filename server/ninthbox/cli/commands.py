"""The commands, and their arguments."""

import asyncio
import sys
from contextlib import suppress
from io import TextIOWrapper
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from ..settings import Settings, StoreSettings
from .options import PUBLIC_URL, SERVER, STORE

# Each command imports what does its work, so that --help does not wait for the whole server.


def _given(context: click.Context) -> dict[str, Any]:
    """The command's settings. One given before the command counts too, and beats a variable."""
    level: click.Context | None = context
    chosen: dict[str, Any] = {}
    while level:
        for name, value in level.params.items():
            if level.get_parameter_source(name) is ParameterSource.COMMANDLINE:
                chosen.setdefault(name, value)
        level = level.parent
    return context.params | chosen


def _store(context: click.Context) -> StoreSettings:
    given = _given(context)
    return StoreSettings(**{name: given[name] for name in StoreSettings.__struct_fields__})


@click.group(invoke_without_command=True, params=[*SERVER, *STORE])
@click.version_option(package_name="ninthbox")
@click.pass_context
def main(context: click.Context, /, **settings: Any) -> None:
    """A real-time web table for Forged in the Dark games. With no command, it serves."""
    if isinstance(sys.stdout, TextIOWrapper):
        # Redirected output on Windows has an encoding that lacks most of the world's letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    if context.invoked_subcommand is None:
        _serve(context)


@main.command(params=[*SERVER, *STORE])
@click.pass_context
def serve(context: click.Context, /, **settings: Any) -> None:
    """Serve tables until stopped."""
    _serve(context)


def _serve(context: click.Context) -> None:
    from .serve import serve

    with suppress(KeyboardInterrupt):
        serve(Settings(**_given(context)))


@main.command(params=[*STORE])
@click.argument("file", type=click.Path(dir_okay=False, resolve_path=True, allow_dash=True))
@click.pass_context
def backup(context: click.Context, /, file: str, **settings: Any) -> None:
    """Save every table, with its links, in FILE, or with - to standard output.

    The server can keep running. If a table is damaged, this saves the others and fails.
    """
    from . import admin

    asyncio.run(admin.backup(_store(context), None if file == "-" else Path(file)))


@main.command(params=[*STORE])
@click.argument("file", type=click.Path(exists=True, allow_dash=True))
@click.option("--replace", is_flag=True, help="Overwrite tables that are already in the store.")
@click.option("--table", "only", metavar="TABLE", multiple=True, help="Restore only this table.")
@click.pass_context
def restore(
    context: click.Context, /, file: str, replace: bool, only: tuple[str, ...], **settings: Any
) -> None:
    """Put the tables of a backup into the store. Their links work as before.

    FILE can also be a folder of automatic backups, or - for standard input.
    """
    from . import admin

    path = None if file == "-" else Path(file)
    asyncio.run(admin.restore(_store(context), path, replace, set(only)))


@main.group(invoke_without_command=True, params=[*STORE])
@click.pass_context
def tables(context: click.Context, /, **settings: Any) -> None:
    """List the tables, delete one, or replace a lost GM link."""
    from . import admin

    if context.invoked_subcommand is None:
        asyncio.run(admin.list_tables(_store(context)))


@tables.command("list", params=[*STORE])
@click.pass_context
def list_tables(context: click.Context, /, **settings: Any) -> None:
    """List the tables, with their sizes and when they were last played."""
    from . import admin

    asyncio.run(admin.list_tables(_store(context)))


@tables.command(params=[*STORE])
@click.argument("table")
@click.confirmation_option(prompt="Delete this table and all its data, for good?")
@click.pass_context
def delete(context: click.Context, /, table: str, **settings: Any) -> None:
    """Delete TABLE and all its data."""
    from . import admin

    asyncio.run(admin.delete(_store(context), table))


@tables.command(params=[*STORE, PUBLIC_URL])
@click.argument("table")
@click.pass_context
def reissue(context: click.Context, /, table: str, **settings: Any) -> None:
    """Print a new link for TABLE's GM, in place of the old one."""
    from . import admin

    given = _given(context)
    by_default = f"http://127.0.0.1:{context.find_root().params['port']}"
    asyncio.run(admin.reissue(_store(context), table, given["public_url"], by_default))


@main.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def check(file: Path) -> None:
    """Check a ruleset's TOML file, and name the key and the fix for each mistake."""
    from ninthbox_rules.house_rules.rulebook import read_file
    from ninthbox_rules.refusal import Refusal

    try:
        rules = read_file(file.read_bytes())
    except Refusal as refusal:
        raise click.ClickException(f"{file} cannot be played.\n{refusal.message}") from None
    click.echo(f"{file} is a sound ruleset: {rules.name}.")
