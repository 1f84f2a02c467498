"""What a server does by itself: automatic backups, and expiring samples."""

import gzip
from contextlib import closing

import pytest

from tests.hosting.campaign import does, export, imported, opened, refusal_of, stored_tables
from tests.hosting.process import eventually
from tests.hosting.server import Server
from tests.hosting.table import request

OFTEN = {
    "history.maintenance.ROUND_SECONDS": 0.05,
    "app.SWEEP_SECONDS": 0.05,
    "live.tables.IDLE_SECONDS": 0,
}


def brisk(folder, redis=None):
    server = Server(folder, redis, intervals=OFTEN)
    server.set_clock(0)
    return server


def copies_of(table):
    return sorted(table.server.data.glob(f"backups/{table.id}/*.backup.gz"))


def says_and_leaves(table, text):
    """Wait until a backup has it, and the copies that it makes needless are gone."""
    with closing(table):
        table.connect("gm").does("chat.say", text=text)

    def is_saved():
        days = [copy.name.split("_")[1] for copy in copies_of(table)]
        is_tidy = 0 < len(days) == len(set(days)) <= 3
        return is_tidy and text.encode() in gzip.decompress(copies_of(table)[-1].read_bytes())

    eventually(is_saved)


def test_a_table_keeps_a_copy_of_each_of_its_last_three_days(tmp_path, table_on):
    with brisk(tmp_path) as server:
        table, idle = table_on(server), table_on(server)
        for day, text in [(0, "One"), (7, "Two"), (14, "Three"), (21, "Four"), (21, "Five")]:
            server.set_clock(day)
            says_and_leaves(table, text)
    assert len(copies_of(idle)) == 1
    assert b"Two" in (oldest := gzip.decompress(copies_of(table)[0].read_bytes()))
    assert b"Three" not in oldest

    does(fresh := Server(tmp_path / "fresh"), "restore", server.data / "backups")
    assert stored_tables(fresh) == {table.id, idle.id}
    with fresh, closing(opened(fresh, table.id, table.keys)) as copy:
        assert copy.connect("gm").said == ["One", "Two", "Three", "Four", "Five"]
        copies_of(table)[-1].write_bytes(copies_of(table)[-1].read_bytes()[:-300])
        assert "passed over" in refusal_of(fresh, "restore", server.data / "backups", "--replace")
        eventually(lambda: not copy.history("gm", words="Four"))
        assert copy.history("gm", words="Three")


@pytest.mark.parametrize("by", ["its GM", "the host"])
def test_deleting_a_table_takes_it_out_of_the_backups_at_once(tmp_path, table_on, stored_by, by):
    with brisk(tmp_path) as server:
        table, kept = table_on(server), table_on(server)
        says_and_leaves(table, "Doomed")
        says_and_leaves(kept, "Spared")
        if by == "its GM":
            table.request("DELETE", "", "gm").raise_for_status()
        else:
            does(server, "tables", "delete", table.id, "--yes")
        assert [folder.name for folder in server.data.glob("backups/*")] == [kept.id]
        assert b"Doomed" not in stored_by(server)


def sample_on(server):
    made = request(server, "POST", "/api/tables/sample").json()
    return opened(server, made["table"], made["keys"])


@pytest.mark.parametrize("store", ["sqlite", "redis"])
def test_only_samples_that_nobody_kept_expire(tmp_path, table_on, store, request):
    redis = request.getfixturevalue("own_redis").url if store == "redis" else None
    with brisk(tmp_path, redis) as server:
        untouched, tried, renamed, joined, resumed = (sample_on(server) for _ in range(5))
        campaign, copy = table_on(server), imported(server, export(tried))
        joined.seat("Ana")
        with closing(tried), closing(renamed), closing(resumed):
            tried.connect("gm").does("roll.fortune", dice=2)
            renamed.connect("gm").does("table.rename", name="Our crew")
            server.set_clock(13)
            resumed.connect("gm").does("roll.fortune", dice=2)
        kept = {each.id for each in (renamed, joined, resumed, campaign, copy)}
        assert stored_tables(server) == kept | {untouched.id, tried.id}

        server.set_clock(4000)
        eventually(lambda: stored_tables(server) == kept)
        # Once a later sample is gone too, a whole round has passed over the rest.
        late = sample_on(server)
        server.set_clock(4015)
        eventually(lambda: late.id not in stored_tables(server))
        assert stored_tables(server) - {None} == kept
