"""`ninthbox backup`, `restore` and `tables`, as a host runs them."""

import re
import stat
import sys
from contextlib import closing
from datetime import date, timedelta
from threading import Event, Thread
from unittest.mock import ANY

import pytest

from tests.hosting.campaign import (
    PEOPLE,
    all_seen,
    does,
    export,
    opened,
    play_campaign,
    refusal_of,
    snapshot,
    stored_tables,
)
from tests.hosting.server import Server, environment
from tests.hosting.table import Table


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """Two tables on a running server, and their backup. No test changes them."""
    folder = tmp_path_factory.mktemp("saved")
    with Server(folder) as server, closing(Table(server)) as table:
        play_campaign(table)
        table.connect("Ana").does("chat.say", text="Psst.", to=table.get("key", "Ben")["seat"])
        other = Table(server, "The \x1b[2J Others")
        does(server, "backup", folder / "backup")
        yield table, other, folder / "backup"


def test_tables_go_from_sqlite_to_redis_and_back_with_their_links(saved, own_redis, tmp_path):
    table, other, file = saved
    with Server(tmp_path / "redis", own_redis.url) as on_redis:
        run = does(on_redis, "restore", file)
        assert "Restored 2 of 2 tables" in run.stdout and "Restoring table 2 of 2" in run.stderr
        with closing(opened(on_redis, table.id, table.keys)) as copy:
            for who in PEOPLE:
                assert all_seen(copy, who) == all_seen(table, who)
            assert copy.history("Ben", words="Psst")
        does(on_redis, "backup", tmp_path / "again")
    assert (tmp_path / "again").read_bytes() == file.read_bytes()

    on_sqlite = Server(tmp_path / "sqlite")
    does(on_sqlite, "restore", tmp_path / "again")
    with on_sqlite, closing(opened(on_sqlite, table.id, table.keys)) as copy:
        assert snapshot(copy, "Ana") == snapshot(table, "Ana")
        copy.connect("Cy").does("character.create", name="Quill")
        assert opened(on_sqlite, other.id, other.keys).get("key", "gm")["role"] == "gm"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes.")
def test_only_its_owner_can_read_a_backup(saved):
    assert stat.S_IMODE(saved[2].stat().st_mode) == 0o600


def test_restoring_keeps_newer_play_unless_told_to_replace_it(saved, server):
    table, _, file = saved
    does(server, "restore", "--replace", file)
    with closing(opened(server, table.id, table.keys)) as copy:
        gm = copy.connect("gm")
        gm.does("table.rename", name="The Newer Jackals")
        assert "add --replace" in does(server, "restore", file).stdout
        assert copy.get("key", "gm")["table_name"] == "The Newer Jackals"
        does(server, "restore", "--replace", file)
        gm.until(lambda: gm.dropped or gm.view["name"] == "The Salt Jackals")
        assert snapshot(copy, "gm") == snapshot(table, "gm")
        copy.connect("gm").does("undo")


# What is done to the file, the reason that is given, and how many of its two tables are sound.
DAMAGED = {
    "cut short": (lambda file: file[:-50], "cut short", 1),
    "one missing": (lambda file: file[: file.rindex(b'{"ninthbox":"campaign"')], "1 of 2", 1),
    "one more": (lambda file: file.replace(b'"tables":2', b'"tables":1'), "has been changed", 2),
    "one letter": (lambda file: file.replace(b"belfry", b"belfrz"), "has been changed", 1),
    "an end lost": (lambda file: re.sub(rb'{"ninthbox":"end".*\n', b"", file, count=1), "short", 1),
    "a start spoilt": (lambda file: file.replace(b'"campaign"', b'"camp', 1), "number 1", 1),
    "newer": (lambda file: file.replace(b'"format":1', b'"format":9'), "newer Ninth Box", 0),
}


@pytest.mark.parametrize("case", DAMAGED)
def test_a_damaged_backup_restores_its_sound_tables_and_says_what_is_wrong(saved, tmp_path, case):
    (damage, reason, sound), server = DAMAGED[case], Server(tmp_path)
    (tmp_path / "backup").write_bytes(damage(saved[2].read_bytes()))
    assert reason in refusal_of(server, "restore", tmp_path / "backup")
    assert len(stored_tables(server)) == sound


def test_an_export_is_not_taken_for_a_backup(saved, tmp_path):
    (tmp_path / "export").write_bytes(export(saved[0]))
    assert "Import it" in refusal_of(Server(tmp_path), "restore", tmp_path / "export")


def test_a_backup_that_fails_says_why_and_leaves_the_last_one(saved, tmp_path):
    (tmp_path / "backup").write_text("Last night's")
    assert "no tables" in refusal_of(Server(tmp_path), "backup", tmp_path / "backup")
    assert (tmp_path / "backup").read_text() == "Last night's"
    assert "no folder" in refusal_of(saved[0].server, "backup", tmp_path / "nowhere/backup")


def test_a_backup_made_during_play_is_whole(tmp_path, table_on):
    with Server(tmp_path) as server:
        gm, saved = table_on(server).connect("gm"), Event()

        def play():
            while not saved.is_set():
                gm.does("roll.fortune", dice=1)

        (playing := Thread(target=play)).start()
        try:
            does(server, "backup", tmp_path / "backup")
        finally:
            saved.set()
            playing.join()
    assert "1 of 1" in does(Server(tmp_path / "new"), "restore", tmp_path / "backup").stdout


def test_the_list_names_each_table_and_gives_no_orders_to_the_terminal(saved):
    table, other, _ = saved
    _, *lines = does(table.server, "tables", "list").stdout.splitlines()
    rows = {line.split()[0]: line.split(maxsplit=7)[3:] for line in lines}
    assert rows[other.id] == ["1", "1", ANY, "KB", "The [2J Others"]
    assert rows[table.id][1:] == ["3", ANY, "KB", "The Salt Jackals"]
    assert 1 < int(rows[other.id][2]) < int(rows[table.id][2])
    assert all(line.split()[1] >= str(date.today() - timedelta(days=1)) for line in lines)


def test_a_gm_link_is_reissued_and_a_table_deleted_while_people_play(server, table_on):
    table, kept = table_on(server), table_on(server)
    gm, ana = table.connect("gm"), table.connect("Ana")
    link = does(server, "tables", "reissue", table.id).stdout.strip()
    address, _, table.keys["new"] = link.partition("#")
    assert address == f"{server.url}/t/{table.id}"
    assert table.connect("new").seat == gm.seat
    gm.until(lambda: gm.dropped)
    ana.hears("a new link")
    assert table.request("GET", "key", "gm").status_code == 401

    assert "Abort" in refusal_of(server, "tables", "delete", table.id)
    does(server, "tables", "delete", table.id, "--yes")
    ana.until(lambda: ana.dropped)
    assert table.request("GET", "key", "new").status_code == 404
    assert {table.id, kept.id} & stored_tables(server) == {kept.id}


def test_an_unknown_table_is_one_line(saved):
    assert "There is no table nope" in refusal_of(saved[0].server, "tables", "reissue", "nope")


def test_the_list_survives_output_that_lacks_a_names_letters(tmp_path):
    with Server(tmp_path) as server:
        Table(server, "Żmije")
    windows = {"env": environment(PYTHONIOENCODING="cp1252"), "encoding": "cp1252"}
    assert "\\u017bmije" in does(server, "tables", "list", **windows).stdout


def test_a_reissued_link_leads_to_the_servers_public_url_unless_told_otherwise(tmp_path):
    with Server(tmp_path, arguments=["--public-url", "https://heist.example"]) as server:
        table = Table(server)
    assert does(server, "tables", "reissue", table.id).stdout.startswith("https://heist.example/t/")
    run = does(server, "tables", "reissue", table.id, "--public-url", "https://other.example")
    assert run.stdout.startswith("https://other.example/t/")


def test_a_dash_is_standard_output_and_input(saved, tmp_path):
    table, other, file = saved
    assert does(table.server, "backup", "-", cwd=tmp_path).stdout == file.read_text("utf-8")
    assert not list(tmp_path.iterdir())
    does(fresh := Server(tmp_path), "restore", "-", input=file.read_text("utf-8"))
    assert stored_tables(fresh) == {table.id, other.id}


def test_one_table_is_restored_alone(saved, tmp_path):
    (table, _, file), server = saved, Server(tmp_path)
    does(server, "restore", file, "--table", table.id)
    assert stored_tables(server) == {table.id}
    assert "no table nope" in refusal_of(server, "restore", file, "--table", "nope")


def test_a_damaged_copy_does_not_replace_a_sound_table(saved, tmp_path):
    (table, _, file), server = saved, Server(tmp_path)
    does(server, "restore", file)
    (tmp_path / "damaged").write_bytes(file.read_bytes().replace(b"belfry", b"belfrz"))
    assert table.id in refusal_of(server, "restore", "--replace", tmp_path / "damaged")
    does(server, "backup", tmp_path / "again")
    assert (tmp_path / "again").read_bytes() == file.read_bytes()
