"""Servers that share tables: what they tell each other, and how they do without it."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.hosting.process import eventually
from tests.hosting.server import BRISK, Server
from tests.hosting.table import request

NO_SWEEP = {"app.SWEEP_SECONDS": 600}


def keys_of(redis, table):
    return redis.does("KEYS", f"*{table.id}*")


def saved(redis, table):
    return {key: redis.does("DUMP", key) for key in keys_of(redis, table)}


def put_back(redis, dumps):
    """Rewrite the table in one step, and wake nobody."""
    script = "for n, key in ipairs(KEYS) do redis.call('RESTORE', key, 0, ARGV[n], 'REPLACE') end"
    redis.does("EVAL", script, len(dumps), *dumps, *dumps.values())


def test_everyone_sees_rival_moves_in_one_order(table, second_node):
    gm, ana = table.connect("gm"), table.connect("Ana", second_node)

    def talk(client):
        for number in range(25):
            client.does("chat.say", text=f"{client.seat} {number}")

    with ThreadPoolExecutor() as threads:
        list(threads.map(talk, [gm, ana]))
    for client in (gm, ana):
        client.until(lambda client=client: len(client.said) == 50)
    assert gm.said == ana.said


def test_a_node_that_gets_no_wake_up_catches_up_by_itself(own_redis, tmp_path, table_on):
    own_redis.does("ACL", "SETUSER", "deaf", "on", ">secret", "~*", "&*", "+@all")
    url = own_redis.url.replace("//", "//deaf:secret@")
    with (
        Server(tmp_path / "one", own_redis.url) as one,
        Server(tmp_path / "deaf", url, intervals=BRISK) as deaf,
    ):
        own_redis.does("ACL", "SETUSER", "deaf", "-subscribe")
        own_redis.does("CLIENT", "KILL", "USER", "deaf")
        table = table_on(one)
        ana, gm = table.connect("Ana", deaf), table.connect("gm")
        assert own_redis.does("PUBSUB", "NUMSUB", "ninthbox:idle")[1] <= 1
        gm.does("character.create", name="Marlow")
        ana.hears("Marlow joins")
        assert table.request("DELETE", "", "gm").is_success
        ana.until(lambda: ana.dropped)


def test_subscribing_again_reads_what_came_in_the_gap(own_redis, tmp_path, table_on):
    with (
        Server(tmp_path / "one", own_redis.url) as one,
        Server(tmp_path / "other", own_redis.url, intervals=NO_SWEEP) as other,
    ):
        table = table_on(one)
        ana, gm = table.connect("Ana", other), table.connect("gm")
        with other.process.frozen():
            own_redis.does("CLIENT", "KILL", "TYPE", "pubsub")
            gm.does("character.create", name="Marlow")
        ana.hears("Marlow joins")

        # News that it cannot read, from a later version say, does not end its listening.
        own_redis.does("PUBLISH", f"ninthbox:{{{table.id}}}:wake", "{}")
        gm.does("character.create", name="Quill")
        assert ana.hears("Quill joins")


@pytest.fixture(scope="module")
def unswept(tmp_path_factory, redis_server):
    """A server that learns of a rewritten table only from the next move."""
    with Server(tmp_path_factory.mktemp("unswept"), redis_server.url, intervals=NO_SWEEP) as server:
        yield server


@pytest.mark.parametrize("since", [0, 1, 3], ids=["shorter", "as long", "longer"])
def test_a_move_is_never_stored_on_a_history_that_was_replaced(
    unswept, second_node, redis_server, table_on, since
):
    table = table_on(second_node)
    table.seat("Ana")
    fork = saved(redis_server, table)
    elsewhere = table.connect("gm")
    for number in range(since):
        elsewhere.does("chat.say", text=f"true {number}")
    truth = saved(redis_server, table)
    elsewhere.close()

    put_back(redis_server, fork)
    clients = {who: table.connect(who, unswept) for who in ("gm", "Ana", "watch")}
    clients["Ana"].does("character.create", name="Marlow")
    put_back(redis_server, truth)

    clients["gm"].does("chat.say", text="next")
    for who, client in clients.items():
        table.agrees(client, who, unswept)
        assert client.view["characters"] == {}
    assert clients["Ana"].said == [*(f"true {number}" for number in range(since)), "next"]


def test_a_table_that_was_gone_for_a_moment_opens_again(unswept, redis_server, table_on):
    table = table_on(unswept)
    gm, backup = table.connect("gm"), saved(redis_server, table)
    redis_server.does("DEL", *backup)
    gm.socket.emit("command", {"id": "late", "name": "chat.say", "args": {"text": "Hello?"}})
    gm.until(lambda: gm.dropped)
    put_back(redis_server, backup)
    table.connect("gm").does("phase.set", phase="job")


def test_presence_is_shared_and_a_killed_nodes_people_leave(redis_server, tmp_path, table_on):
    intervals = BRISK | {"live.presence.TRUSTED_SECONDS": 2}
    with (
        Server(tmp_path / "one", redis_server.url, intervals=intervals) as one,
        Server(tmp_path / "other", redis_server.url, intervals=intervals) as other,
    ):
        table = table_on(one)
        gm = table.connect("gm", other)
        table.connect("watch", other)
        table.connect("watch")
        ana = table.connect("Ana")
        everyone = {"seats": sorted([gm.seat, ana.seat]), "watching": 2}
        for client in (gm, ana):
            client.until(lambda client=client: client.presence == everyone)
        ana.does("safety.pause")
        assert ana.send("safety.resume")["code"] == "forbidden"

        other.kill()
        ana.until(lambda: ana.presence == {"seats": [ana.seat], "watching": 1})
        ana.does("safety.resume")


@pytest.mark.parametrize("transport", ["websocket", "polling"])
def test_a_node_that_stops_takes_its_people_along_at_once(unswept, tmp_path, table_on, transport):
    table = table_on(unswept)
    ana = table.connect("Ana")
    with Server(tmp_path, unswept.redis) as other:
        gm = table.connect("gm", other, transport=transport)
        ana.until(lambda: ana.presence and gm.seat in ana.presence["seats"])
    ana.until(lambda: ana.presence["seats"] == [ana.seat])


def test_an_idle_table_leaves_memory_and_opens_again(own_redis, tmp_path, table_on):
    intervals = BRISK | {"live.tables.IDLE_SECONDS": 0.5}
    with Server(tmp_path, own_redis.url, ["--metrics", "0"], intervals=intervals) as server:
        busy, idle = table_on(server), table_on(server)
        stays, leaves = busy.connect("gm"), idle.connect("gm")
        leaves.does("character.create", name="Marlow")
        assert server.metrics()["ninthbox_tables"] == 2
        leaves.close()
        eventually(lambda: server.metrics()["ninthbox_tables"] == 1)
        eventually(lambda: not own_redis.does("PUBSUB", "CHANNELS", f"*{idle.id}*"))
        assert own_redis.does("PUBSUB", "CHANNELS", f"*{busy.id}*")
        stays.does("phase.set", phase="job")
        assert idle.connect("gm").view == leaves.view


def test_a_second_server_on_one_sqlite_folder_is_refused_until_the_first_is_gone(tmp_path):
    with Server(tmp_path) as first:
        second = Server(tmp_path)
        assert second.launch().wait() == 1
        (line,) = second.log.splitlines()
        assert f"Another Ninth Box is serving {first.data}" in line
        assert request(first, "GET", "/healthz").status_code == 200
        first.kill()
        with second:
            assert request(second, "GET", "/healthz").status_code == 200
