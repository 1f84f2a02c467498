"""Stores and a backup as the first release wrote them, with what its server showed of them."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.hosting.campaign import does, opened, refusal_of, stored_tables
from tests.hosting.redis_server import RedisServer
from tests.hosting.server import Server

FOLDER = Path(__file__).parent.parent / "saves/stores-1"


def saved(name):
    return gzip.decompress((FOLDER / f"{name}.gz").read_bytes())


GAMES = json.loads(saved("seen.json"))
IDS = {game["table"] for game in GAMES.values()}


@pytest.fixture
def laptop(tmp_path):
    (server := Server(tmp_path)).data.mkdir()
    (server.data / "tables.sqlite3").write_bytes(saved("tables.sqlite3"))
    return server


def narrowed(new, old):
    """Without the fields that have been added since."""
    if type(new) is type(old) is dict:
        return {key: narrowed(new.get(key), each) for key, each in old.items()}
    if type(new) is type(old) is list:
        return [narrowed(*pair) for pair in zip(new, old, strict=True)]
    return new


def assert_whole(server):
    for game in GAMES.values():
        with closing(opened(server, game["table"], game["keys"])) as table:
            for who, seen in game["seen"].items():
                view, history = table.connect(who).view, table.history(who)
                assert narrowed(history, seen["history"]) == seen["history"]
                for part in ("name", "phase", "session", "crew", "clocks", "characters", "seats"):
                    assert narrowed(view[part], seen["view"][part]) == seen["view"][part]
                for part in ("characters", "cards", "seats", "clocks"):
                    assert view[part].keys() == seen["view"][part].keys()
            table.connect("gm").does("undo")
    rows = does(server, "tables", "list").stdout.splitlines()[1:]
    assert [int(row.split()[5]) > 20 for row in rows] == [True, True]


def test_sqlite_is_upgraded_after_a_backup_that_restores(laptop, tmp_path):
    # What an upgrade that was killed halfway leaves.
    (laptop.data / "upgrading.sqlite3").write_bytes(saved("tables.sqlite3")[:9000])
    with laptop:
        assert_whole(laptop)
    fresh = Server(tmp_path / "fresh")
    for table in IDS:
        does(fresh, "restore", laptop.data / f"backups/{table}/000000_before-upgrade.backup.gz")
    with fresh:
        assert_whole(fresh)


def test_the_first_release_cannot_take_an_upgraded_file_for_an_empty_one(laptop):
    with (
        laptop,
        closing(sqlite3.connect(laptop.data / "tables.sqlite3")) as file,
        pytest.raises(sqlite3.OperationalError, match="already"),
    ):
        file.execute("CREATE TABLE IF NOT EXISTS entries (table_id TEXT)")


def test_a_backup_beside_the_first_releases_server_upgrades_nothing(laptop, tmp_path):
    with closing(sqlite3.connect(laptop.data / "server.lock")) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        does(laptop, "backup", tmp_path / "backup")
        assert does(laptop, "tables", "list").stdout.count(" unknown ") == 2
        assert "Another Ninth Box" in refusal_of(laptop, "tables", "delete", min(IDS), "--yes")
    assert (laptop.data / "tables.sqlite3").read_bytes() == saved("tables.sqlite3")
    does(fresh := Server(tmp_path / "fresh"), "restore", tmp_path / "backup")
    with fresh:
        assert_whole(fresh)


def test_a_backup_says_how_to_be_rid_of_an_import_that_was_cut_off(laptop, tmp_path):
    with closing(sqlite3.connect(laptop.data / "tables.sqlite3")) as file, file:
        file.execute("DELETE FROM keys WHERE table_id = ?", (table := min(IDS),))
    assert f"ninthbox tables delete {table}" in refusal_of(laptop, "backup", tmp_path / "backup")
    does(laptop, "tables", "delete", table, "--yes")
    does(laptop, "backup", tmp_path / "backup")


def test_a_damaged_file_is_not_upgraded_and_its_sound_tables_are_saved(laptop, tmp_path):
    content = bytearray(saved("tables.sqlite3"))
    page = content.index(b'"name":"downtime.heat"') // 4096 * 4096
    content[page : page + 4096] = bytes(4096)
    (laptop.data / "tables.sqlite3").write_bytes(content)
    process = laptop.launch()
    assert process.wait() == 1
    assert "is damaged" in process.output and "ninthbox backup" in process.output
    assert "Saved only 1 of 2" in refusal_of(laptop, "backup", tmp_path / "rescued")
    does(fresh := Server(tmp_path / "fresh"), "restore", tmp_path / "rescued")
    assert stored_tables(fresh) == {GAMES["quick-job"]["table"]}


def test_redis_is_used_as_it_is(tmp_path):
    (tmp_path / "dump.rdb").write_bytes(saved("dump.rdb"))
    with (
        RedisServer(tmp_path, settings=()) as redis,
        Server(tmp_path, redis.url, ["--allow-unsafe-redis"]) as server,
    ):
        assert_whole(server)


def test_its_backup_restores(tmp_path):
    does(server := Server(tmp_path), "restore", FOLDER / "tables.backup.gz")
    with server:
        assert_whole(server)
