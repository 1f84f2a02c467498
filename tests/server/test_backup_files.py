"""What a host may call a backup, and damage to the parts that all tables share."""

import gzip
import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.hosting.campaign import does, refusal_of, stored_tables
from tests.hosting.server import Server
from tests.hosting.table import Table

PAGE_BYTES = 4096


@pytest.fixture(scope="module")
def stopped(tmp_path_factory):
    """A server with two tables, and its backup."""
    folder = tmp_path_factory.mktemp("stopped")
    with Server(folder) as server, closing(Table(server)), closing(Table(server)):
        pass
    does(server, "backup", folder / "backup")
    return server, (folder / "backup").read_bytes()


@pytest.fixture
def fresh(tmp_path):
    return Server(tmp_path / "fresh")


def test_a_backup_that_is_named_like_an_automatic_one_restores(stopped, fresh, tmp_path):
    server, _ = stopped
    does(server, "backup", tmp_path / "tables.backup.gz")
    does(fresh, "restore", tmp_path / "tables.backup.gz")
    assert stored_tables(fresh) == stored_tables(server)


def test_a_compressed_backup_restores_through_a_pipe(stopped, fresh):
    server, backup = stopped
    does(fresh, "restore", "-", input=gzip.compress(backup), encoding=None)
    assert stored_tables(fresh) == stored_tables(server)


@pytest.mark.parametrize(("zeroed", "lost"), [(1, 0), (PAGE_BYTES, 1)])
def test_a_damaged_start_costs_only_the_tables_that_it_reaches(
    stopped, fresh, tmp_path, zeroed, lost
):
    server, backup = stopped
    (tmp_path / "backup").write_bytes(bytes(zeroed) + backup[zeroed:])
    assert "start of the backup is damaged" in refusal_of(fresh, "restore", tmp_path / "backup")
    assert sorted(stored_tables(fresh)) == sorted(stored_tables(server))[lost:]


@pytest.fixture
def copy(stopped, tmp_path):
    shutil.copytree(stopped[0].data, (server := Server(tmp_path)).data)
    return server


@pytest.mark.parametrize("part", ["catalog", "entries"])
def test_a_lost_page_of_the_catalog_or_its_index_hides_no_table(copy, fresh, tmp_path, part):
    tables, path = stored_tables(copy), copy.data / "tables.sqlite3"
    with closing(sqlite3.connect(path)) as db:
        ((page,),) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (part,))
    with path.open("rb+") as file:
        file.seek((page - 1) * PAGE_BYTES)
        file.write(bytes(PAGE_BYTES))
    does(copy, "backup", tmp_path / "backup")
    does(fresh, "restore", tmp_path / "backup")
    assert stored_tables(fresh) == tables
    assert "tables.sqlite3 is damaged" in refusal_of(copy, "tables", "delete", min(tables), "--yes")


def test_damage_to_a_table_is_not_blamed_on_the_backups_file(copy, tmp_path):
    path = copy.data / "tables.sqlite3"
    path.write_bytes(path.read_bytes().replace(b'{"seq":1,', b'{"seq":9,'))
    said = refusal_of(copy, "backup", tmp_path / "backup")
    assert "is damaged (at entry 1, the moves are out of order)" in said


def test_a_backup_replaces_neither_the_store_nor_a_special_file(stopped, tmp_path):
    server, _ = stopped
    assert "the store itself" in refusal_of(server, "backup", server.data / "tables.sqlite3")
    assert len(stored_tables(server)) == 2
    os.mkfifo(pipe := tmp_path / "pipe")
    assert "write - instead" in refusal_of(server, "backup", pipe)
    assert pipe.is_fifo()
