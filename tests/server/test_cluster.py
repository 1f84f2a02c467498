"""Play on a real Redis Cluster. `test_store.py` holds the store's contract against one too."""

import pytest

from tests.hosting.process import eventually
from tests.hosting.redis_groups import RedisCluster
from tests.hosting.server import BRISK, Server
from tests.hosting.table import request


def table_on_each_primary(cluster, server, table_on):
    tables = {}
    while len(tables) < len(cluster.primaries):
        table = table_on(server)
        tables[cluster.primary_of(table.id)] = table
    return tables


def test_two_nodes_serve_tables_on_every_primary(redis_cluster, tmp_path, table_on):
    urls = [primary.url for primary in redis_cluster.primaries]
    # With no sweep, only the wake-ups can bring the news.
    never = {"app.SWEEP_SECONDS": 600}
    with (
        Server(tmp_path / "one", urls[0], intervals=never) as one,
        Server(tmp_path / "other", urls[2], intervals=never) as other,
    ):
        for primary, table in table_on_each_primary(redis_cluster, one, table_on).items():
            gm, ana = table.connect("gm"), table.connect("Ana", other)
            ana.does("character.create", id="once", name="Marlow")
            gm.hears("Marlow joins")
            table.connect("Ana").does("character.create", id="once", name="Marlow")
            gm.does("phase.set", phase="job")
            table.agrees(ana, "Ana", one)
            assert len(ana.view["characters"]) == 1
            assert len(primary.does("KEYS", f"*{table.id}*")) == 6
            assert table.request("DELETE", "", "gm").is_success
            ana.until(lambda ana=ana: ana.dropped)
        assert request(other, "GET", "/healthz").status_code == 200


def test_one_unsafe_primary_is_enough_for_a_refusal(redis_cluster, tmp_path):
    careless = redis_cluster.primaries[1]
    careless.does("CONFIG", "SET", "maxmemory-policy", "allkeys-lru")
    try:
        process = Server(tmp_path, redis_cluster.url).launch()
        assert process.wait() == 1
    finally:
        careless.does("CONFIG", "SET", "maxmemory-policy", "noeviction")
    assert "\nmaxmemory-policy noeviction\n" in process.output


@pytest.fixture
def own_cluster(tmp_path):
    with RedisCluster(tmp_path) as cluster:
        yield cluster


def test_a_move_waits_for_its_own_primarys_replica_which_can_take_over(
    own_cluster, tmp_path, table_on
):
    # The one that the URL names, and that the servers listen to.
    primary = own_cluster.primaries[0]
    replica = own_cluster.add_replica(primary)
    with (
        Server(tmp_path / "one", own_cluster.url, intervals=BRISK) as one,
        Server(tmp_path / "other", own_cluster.url, intervals=BRISK) as other,
    ):
        tables = table_on_each_primary(own_cluster, one, table_on)
        table, elsewhere = tables[primary], tables[own_cluster.primaries[1]].connect("gm")
        gm, ana = table.connect("gm"), table.connect("Ana", other)
        with replica.process.frozen():
            # The second try is on a connection that has written nothing to wait for.
            for tab in (gm, table.connect("gm", other)):
                assert tab.send("chat.say", id="once", text="before")["code"] == "unavailable"
            elsewhere.does("chat.say", text="This primary has no replica to wait for.")
        gm.insists("chat.say", id="once", text="before")

        primary.kill()
        assert gm.send("chat.say", id="twice", text="after")["code"] == "unavailable"
        elsewhere.does("chat.say", text="This primary is still there.")
        replica.does("CLUSTER", "FAILOVER", "TAKEOVER")
        gm.insists("chat.say", id="twice", text="after")
        ana.insists("chat.say", text="and on")
        table.agrees(gm, "gm", other)
        assert gm.said == ["before", "after", "and on"]
        eventually(lambda: request(one, "GET", "/healthz").is_success)
        table.connect("watch", other)
        gm.until(lambda: gm.presence["watching"] == 1)
