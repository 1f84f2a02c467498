"""What a host does from the command line: backups, and looking after tables."""

import os
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from datetime import datetime
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO

import click

from ninthbox_rules.migrations import FORMAT
from ninthbox_rules.play.seats import first_gm, reissue_link
from ninthbox_rules.refusal import Refusal

from . import campaigns
from .campaigns import BackupHeader, Campaign, Staged, damaged, lines_in
from .chance import CHANCE
from .keys import new_key
from .record import encode
from .room import Room
from .settings import StoreSettings
from .store import Store, StoreError
from .stores import opened
from .wire import Wire


@asynccontextmanager
async def _working_on(settings: StoreSettings, to_write: bool = False) -> AsyncIterator[Store]:
    try:
        async with opened(settings, to_write) as store:
            yield store
    except Refusal as refusal:
        raise click.ClickException(refusal.message) from None
    except StoreError as error:
        raise click.ClickException(f"The store stopped answering ({error}). Try again.") from None
    except OSError as error:
        place = error.filename or "the disk"
        raise click.ClickException(f"Cannot use {place} ({error.strerror}).") from None


async def _is_whole(store: Store, table: str) -> bool:
    """A table has no keys while it is being imported, or if that was cut off."""
    head, _ = await store.probe(table)
    return bool((await store.tail(table, head)).keys)


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    """Only its owner can read the file, and an earlier one stays until this is whole."""
    if not path.parent.is_dir():
        raise click.ClickException(f"There is no folder {path.parent}.")
    with TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder) / path.name
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


async def backup(settings: StoreSettings, path: Path) -> None:
    async with _working_on(settings) as store:
        tables = [table for table in await store.tables() if await _is_whole(store, table)]
        if not tables:
            raise click.ClickException(f"There are no tables in {store.place}.")
        with _replacing(path) as file:
            file.write(encode(BackupHeader(FORMAT, len(tables))) + b"\n")
            for place, table in enumerate(tables, start=1):
                click.echo(f"Saving table {place} of {len(tables)}: {table}", err=True)
                async for lines in campaigns.lines_of(store, table):
                    file.write(lines)
    click.echo(f"Saved every table in {path}. It holds their keys and secrets.")


async def _checked(path: Path, store: Store, stage: IO[bytes]) -> list[Campaign]:
    with path.open("rb") as file:
        lines = lines_in(file)
        header = campaigns.read_first_line(next(lines, b""))
        if not isinstance(header, BackupHeader):
            raise Refusal("invalid", "That is one exported campaign. Import it on the front page.")
        found = []
        for place in range(1, header.tables + 1):
            click.echo(f"Checking table {place} of {header.tables}", err=True)
            if (first := next(lines, None)) is None:
                raise damaged("it has been cut short")
            found.append(await campaigns.check(chain([first], lines), store, Staged(stage)))
        ids = {each.id for each in found if each.keys and each.id and each.id.isalnum()}
        if len(ids) != header.tables or next(lines, None):
            raise damaged("it has been changed since it was saved")
        return found


async def _put_in(store: Store, campaign: Campaign, label: str, replace: bool) -> bool:
    assert campaign.id and campaign.keys
    if not replace and await _is_whole(store, campaign.id):
        click.echo(f"Keeping table {campaign.id}, which is already here.", err=True)
        return False
    if (await store.probe(campaign.id))[0].seq:
        await store.delete(campaign.id)
    with click.progressbar(length=campaign.entries, label=label, file=sys.stderr) as bar:
        await campaign.staged.put_in(store, campaign.id, campaign.keys, bar.update)
    return True


async def restore(settings: StoreSettings, path: Path, replace: bool) -> None:
    async with _working_on(settings, to_write=True) as store:
        with TemporaryFile() as stage:
            found, kept = await _checked(path, store, stage), 0
            for place, campaign in enumerate(found, start=1):
                label = f"Restoring table {place} of {len(found)}: {campaign.id}"
                kept += not await _put_in(store, campaign, label, replace)
        click.echo(f"Restored {len(found) - kept} of {len(found)} tables into {store.place}.")
        if kept:
            click.echo("To put the backup's copies in place of the others, add --replace.")


async def _room(store: Store, table: str) -> Room:
    room = Room(table, store, Wire({}))
    await room.load()
    return room


async def list_tables(settings: StoreSettings) -> None:
    async with _working_on(settings) as store:
        click.echo(f"{'TABLE':18}{'LAST MOVE':18}{'MOVES':>8}{'SEATS':>7}  NAME")
        for table in await store.tables():
            try:
                room = await _room(store, table)
            except Refusal:
                click.echo(f"{table:18}(unfinished, or saved by a newer Ninth Box)")
                continue
            when = f"{datetime.fromtimestamp(room.head.at / 1000):%Y-%m-%d %H:%M}"
            # A name must not be able to give orders to a terminal.
            name = "".join(each if each.isprintable() else " " for each in room.table.name)
            click.echo(f"{table:18}{when:18}{room.head.seq:8}{len(room.table.seats):7}  {name}")


async def _require_table(store: Store, table: str) -> None:
    if table not in await store.tables():
        raise click.ClickException(f"There is no table {table} in {store.place}.")


async def delete(settings: StoreSettings, table: str) -> None:
    async with _working_on(settings) as store:
        await _require_table(store, table)
        await store.delete(table)
    click.echo(f"Deleted table {table}.")


async def reissue(settings: StoreSettings, table: str, origin: str) -> None:
    async with _working_on(settings) as store:
        await _require_table(store, table)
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
    click.echo("The GM's old link no longer works.", err=True)
