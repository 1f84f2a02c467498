"""What a host does from the command line: backups, and looking after tables."""

import asyncio
import shutil
import sys
from collections.abc import AsyncIterator, Set
from contextlib import asynccontextmanager
from datetime import datetime
from functools import partial
from io import BufferedReader
from pathlib import Path
from tempfile import gettempdir
from typing import cast

import click

from ninthbox_rules.play.seats import first_gm, reissue_link
from ninthbox_rules.refusal import Refusal

from ..access.budgets import MB, UNLIMITED
from ..access.keys import AccessDenied, new_key
from ..chance import CHANCE
from ..history.backups.files import lines_in, put_in_place, unfinished_file
from ..history.backups.restoring import Restore
from ..history.backups.saving import Backup
from ..history.damage import how_to_restore
from ..live.room import Room
from ..settings import StoreSettings
from ..store import Damaged, SqliteStore, Store, StoreError
from ..transport.wire import Wire
from .stores import Use, explain, opened

say = partial(click.echo, err=True)


@asynccontextmanager
async def _working_on(settings: StoreSettings, use: Use = Use.READ) -> AsyncIterator[Store]:
    async with opened(settings, use) as store:
        try:
            yield store
        except Refusal as refusal:
            raise click.ClickException(refusal.message) from None
        except StoreError as error:
            raise click.ClickException(explain(error, store, "use")) from None
        except OSError as error:
            place = error.filename or "the disk"
            raise click.ClickException(f"Cannot use {place} ({error.strerror}).") from None


async def backup(settings: StoreSettings, path: Path | None) -> None:
    """With no path, it goes to standard output."""
    folder = path.parent if path else Path(gettempdir())
    if not folder.is_dir():
        raise click.ClickException(f"There is no folder {folder}.")
    async with _working_on(settings) as store:
        if path:
            _require_replaceable(path, store)
        with unfinished_file(folder) as file:
            made = Backup(store, file)
            await made.save(await store.tables(), path, say)
            if made.saved and path:
                put_in_place(file, path)
            elif made.saved:
                file.seek(0)
                shutil.copyfileobj(file, sys.stdout.buffer)
    if not (made.saved or made.damaged):
        raise click.ClickException(f"There are no tables in {store.place}.")
    for table, cause in made.damaged.items():
        kept = " Its copy from the last backup is kept." * (table in made.carried_over)
        say(f"Table {table} is damaged ({cause}).{kept} {how_to_restore(table)}")
    where = path or "standard output"
    if made.damaged:
        count = len(made.saved) + len(made.damaged)
        raise click.ClickException(f"Saved only {len(made.saved)} of {count} tables in {where}.")
    click.echo(f"Saved every table in {where}. It holds their keys and secrets.", err=not path)


def _require_replaceable(path: Path, store: Store) -> None:
    if isinstance(store, SqliteStore) and path == store.folder.database.resolve():
        raise click.ClickException(f"{path} is the store itself. Give the backup another name.")
    if path.exists() and not path.is_file():
        raise click.ClickException(f"{path} is not an ordinary file. For a pipe, write - instead.")


async def restore(
    settings: StoreSettings, path: Path | None, replace: bool, only: Set[str]
) -> None:
    """With no path, it comes from standard input."""
    async with _working_on(settings, Use.FILL) as store:
        done = Restore(store, replace, only, say)
        if path is None:
            await done.from_lines(lines_in(cast(BufferedReader, sys.stdin.buffer)))
        elif await asyncio.to_thread(path.is_dir):
            await done.from_automatic_backups(path)
        else:
            await done.from_file(path)
    missing = only - {*done.restored, *done.kept}
    problems = done.problems or [f"There is no table {each} in the backup." for each in missing]
    if problems:
        click.echo(f"Tables restored into {store.place}: {len(done.restored)}.")
    else:
        count = len(done.restored) + len(done.kept)
        click.echo(f"Restored {len(done.restored)} of {count} tables into {store.place}.")
    if done.kept:
        click.echo("To put the backup's copies in place of the others, add --replace.")
    if problems:
        raise click.ClickException("\n".join(problems))


async def _room(store: Store, table: str) -> Room:
    room = Room(table, store, Wire({}), UNLIMITED)
    await room.load()
    return room


async def list_tables(settings: StoreSettings) -> None:
    async with _working_on(settings) as store:
        click.echo(f"{'TABLE':18}{'LAST PLAYED':18}{'MOVES':>8}{'SEATS':>7}{'SIZE':>12}  NAME")
        for table in await store.tables():
            click.echo(f"{table:18}{await _row(store, table)}")


async def _row(store: Store, table: str) -> str:
    try:
        room = await _room(store, table)
    except Damaged:
        return f"(damaged) {how_to_restore(table)}"
    except AccessDenied:
        return "(an import that was cut off, which can be deleted)"
    except Refusal:
        return "(saved by a newer Ninth Box)"
    when = f"{datetime.fromtimestamp(room.head.at / 1000):%Y-%m-%d %H:%M}"
    # A name must not be able to give orders to a terminal.
    name = "".join(each if each.isprintable() else " " for each in room.table.name)
    return f"{when:18}{room.head.seq:8}{len(room.table.seats):7}{_size(room.size):>12}  {name}"


def _size(size: int) -> str:
    if not size:
        # A SQLite file in the first layout holds no sizes.
        return "unknown"
    return f"{size / MB:,.1f} MB" if size > MB else f"{size // 1024 + 1} KB"


async def _require_table(store: Store, table: str) -> None:
    if table not in await store.tables():
        raise click.ClickException(f"There is no table {table} in {store.place}.")


async def delete(settings: StoreSettings, table: str) -> None:
    async with _working_on(settings, Use.CHANGE) as store:
        await _require_table(store, table)
        await store.delete(table)
    click.echo(f"Deleted table {table}.")


async def reissue(settings: StoreSettings, table: str, origin: str | None, default: str) -> None:
    """With no `origin`, the link leads where the last server on this store said that it was."""
    async with _working_on(settings, Use.CHANGE) as store:
        await _require_table(store, table)
        origin = origin or await store.origin() or default
        room, key = await _room(store, table), new_key()
        gm = first_gm(room.table).id
        await room.move(
            None,
            CHANCE.token(),
            "seat.reissue",
            lambda state, occasion: reissue_link(state, gm, gm, occasion),
            lambda keys, play: keys.with_seat(key, gm),
        )
    click.echo(f"{origin}/t/{table}#{key}")
    say("The GM's old link no longer works.")
