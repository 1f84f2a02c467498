"""A store with a wrong byte or a lost page: what still works, and how the rest comes back."""

import re
import sqlite3
from contextlib import closing
from tempfile import TemporaryFile

import anyio
import pytest

from ninthbox.history.backups.saving import Backup
from ninthbox.store import SqliteStore
from tests.hosting.campaign import change_a_byte, does, opened, refusal_of, rows_of, stored_tables
from tests.hosting.process import eventually
from tests.hosting.server import Server
from tests.hosting.table import Table

PAGE_BYTES = 4096


@pytest.fixture
def three(tmp_path):
    """Three tables on a server that has been stopped."""
    with Server(tmp_path) as server:
        tables = [Table(server) for _ in range(3)]
        for table in tables:
            with closing(table):
                table.connect("gm").does("chat.say", text=f"Said at {table.id}.")
    return server, tables


def zero_page(server, number):
    with (server.data / "tables.sqlite3").open("rb+") as file:
        file.seek((number - 1) * PAGE_BYTES)
        file.write(bytes(PAGE_BYTES))


def zero_a_page(server, table):
    with closing(sqlite3.connect(server.data / "tables.sqlite3")) as file:
        query = "SELECT rootpage FROM sqlite_master WHERE name = ?"
        ((page,),) = file.execute(query, (rows_of(file, table.id),))
    zero_page(server, page)


each_damage = pytest.mark.parametrize("damage", [change_a_byte, zero_a_page])


@each_damage
def test_a_backup_saves_the_sound_tables_names_the_other_and_fails(three, tmp_path, damage):
    server, (broken, *sound) = three
    damage(server, broken)
    said = refusal_of(server, "backup", tmp_path / "backup")
    assert f"Table {broken.id} is damaged" in said and "Saved only 2 of 3" in said
    assert f"ninthbox restore BACKUP --replace --table {broken.id}" in said
    does(fresh := Server(tmp_path / "fresh"), "restore", tmp_path / "backup")
    assert stored_tables(fresh) == {table.id for table in sound}
    assert re.search(f"{broken.id} +.damaged", does(server, "tables", "list").stdout)


@each_damage
def test_a_damaged_table_keeps_its_last_copy_and_comes_back_from_it(three, tmp_path, damage):
    server, (sound, _, broken) = three
    does(server, "backup", tmp_path / "backup")
    damage(server, broken)
    with server, closing(broken), closing(sound):
        sound.connect("gm").does("chat.say", text="Since the backup.")
        answer = broken.request("GET", "key", "gm")
        assert answer.status_code == 409 and "restore it from a backup" in answer.text
        server.process.prints(f"ninthbox restore BACKUP --replace --table {broken.id}")
        for _ in range(2):
            assert "last backup is kept" in refusal_of(server, "backup", tmp_path / "backup")
        does(server, "restore", tmp_path / "backup", "--replace", "--table", broken.id)
        assert broken.connect("gm").said == [f"Said at {broken.id}."]
        assert sound.connect("gm").said[-1] == "Since the backup."
        does(server, "backup", tmp_path / "backup")


def test_a_damaged_table_in_redis_is_named_and_replaced(own_redis, tmp_path):
    with Server(tmp_path, own_redis.url) as server:
        broken, sound = Table(server), Table(server)
        does(server, "backup", tmp_path / "backup")
        own_redis.does("SET", f"ninthbox:{{{broken.id}}}:log", "not a stream")
        assert f"Table {broken.id} is damaged" in refusal_of(server, "backup", tmp_path / "new")
        assert sound.id in (tmp_path / "new").read_text()
        does(server, "restore", tmp_path / "backup", "--replace", "--table", broken.id)
        assert broken.get("key", "gm")["role"] == "gm"


def test_a_file_that_cannot_be_opened_comes_back_by_the_steps_in_its_message(three, tmp_path):
    server, tables = three
    with server:
        eventually(lambda: len(list(server.data.glob("backups/*/*.backup.gz"))) == 3)
    zero_page(server, 1)
    process = server.launch()
    assert process.wait() == 1
    assert "is damaged" in process.output
    assert "is damaged" in refusal_of(server, "backup", tmp_path / "rescued.backup")
    pattern, folder = re.search(r"move (\S+) out of (\S+)", process.output).groups()
    assert folder == str(server.data)
    for file in server.data.glob(pattern):
        file.rename(tmp_path / file.name)
    does(server, *process.output.split()[-2:])
    with server:
        for table in tables:
            with closing(opened(server, table.id, table.keys)) as copy:
                assert copy.connect("gm").said == [f"Said at {table.id}."]


@pytest.mark.parametrize("reading", ["head", "entries"])
def test_a_table_that_is_deleted_during_a_backup_is_left_out(three, tmp_path, reading):
    server, (doomed, *others) = three

    async def back_up(file):
        await (store := SqliteStore(server.data)).open()
        read = getattr(store, reading)

        async def read_and_delete(table, *rest):
            found = await read(table, *rest)
            if table == doomed.id:
                await store.delete(table)
            return found

        setattr(store, reading, read_and_delete)
        await (made := Backup(store, file)).save(await store.tables(), None, print)
        await store.close()
        return made

    with TemporaryFile() as file:
        made = anyio.run(back_up, file)
        file.seek(0)
        (tmp_path / "backup").write_bytes(file.read())
    assert (set(made.saved), made.damaged) == ({table.id for table in others}, {})
    assert "2 of 2" in does(Server(tmp_path / "fresh"), "restore", tmp_path / "backup").stdout
