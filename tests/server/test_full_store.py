"""A full disk, a quota, and a Redis at its `maxmemory`."""

import os
import resource
import secrets
import subprocess
from contextlib import closing, suppress

import pytest

from tests.hosting.campaign import does, export, stored_tables, upload
from tests.hosting.process import eventually
from tests.hosting.server import Server
from tests.hosting.table import request

MB = 2**20


@pytest.fixture
def small_disk(tmp_path):
    (disk := tmp_path / "data").mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", disk]
    if subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("Mounting a small disk needs root.")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


@pytest.fixture(params=["disk", "quota", "maxmemory"])
def cramped(request, tmp_path):
    redis = None
    if request.param == "disk":
        request.getfixturevalue("small_disk")
    elif request.param == "maxmemory":
        redis = request.getfixturevalue("own_redis")
        redis.does("CONFIG", "SET", "maxmemory", 12 * MB)
    with Server(tmp_path, redis and redis.url) as server:
        if request.param == "quota":
            resource.prlimit(server.process._popen.pid, resource.RLIMIT_FSIZE, (10 * MB,) * 2)
        yield server


def rewrites_a_note(table, times):
    """Each answer, until one is not `ok`."""
    gm = table.connect("gm")
    gm.does("note.add", title="Ledger")
    (note,) = gm.view["notes"]
    for _ in range(times):
        yield gm.send("note.write", note=note, text=secrets.token_urlsafe(15_000))


def fill(table):
    return next(answer for answer in rewrites_a_note(table, 2000) if not answer["ok"])


def test_a_full_store_says_so_and_a_deletion_makes_room(cramped, table_on):
    hog, other = table_on(cramped), table_on(cramped)
    gm = other.connect("gm")
    refusal = fill(hog)
    assert refusal["code"] == "unavailable" and "storage is full" in refusal["message"]
    health = request(cramped, "GET", "/healthz")
    assert health.status_code == 503 and "full" in health.json()["message"]
    assert request(cramped, "GET", "/readyz").status_code == 200
    assert other.history("gm") and export(other)

    assert hog.request("DELETE", "", "gm").json() == {"ok": True}
    eventually(lambda: request(cramped, "GET", "/healthz").status_code == 200)
    gm.does("chat.say", text="Room again.")
    assert stored_tables(cramped) == {other.id}
    assert "not yet erased" not in cramped.log


# A quota gives no warning, so an import can use up the last of it.
@pytest.mark.parametrize("cramped", ["disk", "maxmemory"], indirect=True)
def test_an_import_that_does_not_fit_leaves_nothing_and_stops_no_play(cramped, table_on):
    table = table_on(cramped)
    assert all(answer["ok"] for answer in rewrites_a_note(table, 130))
    file, made = export(table), {table.id}
    while (answer := upload(cramped, file)).status_code == 201:
        made.add(answer.json()["table"])
    assert answer.status_code == 503 and "full" in answer.json()["message"]
    assert stored_tables(cramped) == made
    table.connect("gm").does("chat.say", text="Still here.")


def test_a_disk_that_something_else_has_filled_can_be_served_and_cleared(
    small_disk, tmp_path, table_on
):
    def fill_the_rest(name):
        with suppress(OSError), (small_disk / name).open("wb", buffering=0) as file:
            while file.write(os.urandom(4096)):
                pass

    with Server(tmp_path) as server:
        first, second = table_on(server), table_on(server)
        for table in (first, second):
            with closing(table):
                assert all(answer["ok"] for answer in rewrites_a_note(table, 60))
        fill_the_rest("holiday pictures")
        assert request(server, "GET", "/healthz").status_code == 503
    fill_the_rest("more pictures")
    does(server, "tables", "delete", first.id, "--yes")
    with server:
        assert second.request("DELETE", "", "gm").json() == {"ok": True}
        assert request(server, "POST", "/api/tables", json={"name": "Crows"}).status_code == 201
    assert "not yet erased" not in server.log


def test_a_full_redis_is_served_from_the_start(own_redis, tmp_path, table_on):
    with Server(tmp_path, own_redis.url) as server:
        table = table_on(server)
    own_redis.does("CONFIG", "SET", "maxmemory", 1)
    with server:
        assert request(server, "GET", "/healthz").status_code == 503
        assert table.request("DELETE", "", "gm").json() == {"ok": True}
