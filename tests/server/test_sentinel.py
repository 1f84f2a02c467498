"""Replicas, and a real Sentinel that puts one in the primary's place during play."""

import itertools
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.hosting.process import eventually
from tests.hosting.redis_groups import (
    RedisPair,
    RedisSentinel,
    online_replicas,
    wait_for_replica_of,
)
from tests.hosting.server import BRISK, Server
from tests.hosting.table import request


def chatter(client, name, answered, enough):
    for number in itertools.count():
        if enough.is_set():
            return
        client.insists("chat.say", text=f"{name} {number}")
        answered.append(f"{name} {number}")


@pytest.mark.parametrize("fault", ["killed", "frozen", "replaced while running"])
@pytest.mark.parametrize("replicas", [1, 2])
def test_no_answered_move_is_lost_in_a_failover(tmp_path, table_on, fault, replicas):
    intervals = BRISK | {"store.redis.subscriber.QUIET_SECONDS": 0.5}
    down_after_ms = 30_000 if fault == "replaced while running" else 1000
    with ExitStack() as stack:
        group = stack.enter_context(RedisSentinel(tmp_path, down_after_ms, replicas))
        url = f"{group.url}&socket_timeout=1"
        one, other = (
            stack.enter_context(Server(tmp_path / name, url, intervals=intervals))
            for name in ("one", "other")
        )
        table = table_on(one)
        gm, ana = table.connect("gm"), table.connect("Ana", other)
        answered, enough = {gm: [], ana: []}, threading.Event()

        def play_on():
            goals = {client: len(said) + 20 for client, said in answered.items()}
            eventually(lambda: all(len(answered[each]) >= goals[each] for each in goals))

        with ThreadPoolExecutor() as threads:
            playing = [threads.submit(chatter, c, c.seat, answered[c], enough) for c in answered]
            try:
                play_on()
                if fault == "killed":
                    group.primary.kill()
                elif fault == "frozen":
                    stack.enter_context(group.primary.process.frozen())
                else:
                    group.fail_over()
                group.sentinel.prints(r"\+switch-master")
                play_on()
            finally:
                enough.set()
                for each in playing:
                    each.result()

        # A server that has never seen the old primary.
        witness = stack.enter_context(Server(tmp_path / "witness", group.present_primary().url))
        stored = [line["text"].partition(": ")[2] for line in table.history("gm", witness)]
        for client, said in answered.items():
            assert [text for text in stored if text.startswith(client.seat)] == said
        table.agrees(gm, "gm", witness)
        table.agrees(ana, "Ana", witness)
        if fault != "replaced while running":
            # Presence travels only by subscription, so that has moved over too.
            bo = table.connect("Bo", other)
            gm.until(lambda: bo.seat in gm.presence["seats"])
    assert "swordfish" not in one.log + other.log


def test_play_waits_for_a_replica_that_sentinel_could_promote_when_it_is_back(tmp_path, table_on):
    with (
        RedisSentinel(tmp_path, down_after_ms=500, replicas=2) as group,
        Server(tmp_path, group.url, intervals=BRISK) as server,
    ):
        gm = table_on(server).connect("gm")
        group.replica.kill()
        group.sentinel.prints(rf"\+sdown slave 127.0.0.1:{group.replica.port}")
        for _ in range(2):
            assert gm.send("chat.say", id="once", text="once")["code"] == "unavailable"
        server.process.prints("Only 1 of 2 replicas")
        assert gm.said == []
        group.forget_the_absent()
        gm.insists("chat.say", id="once", text="once")
        assert gm.said == ["once"]


def test_a_replica_that_sentinel_lists_by_name_and_by_address_counts_once(tmp_path, table_on):
    with RedisSentinel(tmp_path, down_after_ms=30_000, host="localhost") as group:
        group.fail_over()
        for host in ("localhost", "127.0.0.1"):
            group.sentinel.prints(rf"\+slave slave {host}:{group.primary.port}")
        wait_for_replica_of(group.replica)
        with Server(tmp_path, group.url, intervals=BRISK) as server:
            gm = table_on(server).connect("gm")
            gm.does("chat.say", text="Confirmed.")
            with group.primary.process.frozen():
                assert gm.send("chat.say", text="Unconfirmed.")["code"] == "unavailable"


def test_a_primary_that_sentinel_does_not_know_is_one_line_without_a_password(tmp_path):
    with RedisSentinel(tmp_path, down_after_ms=30_000) as group:
        url = group.url.replace("/tables", "/chairs").replace("//", "//:hunter2@")
        process = Server(tmp_path, url).launch()
        assert process.wait() == 1
    (line,) = process.output.splitlines()
    assert "No master found for 'chairs'" in line
    assert "swordfish" not in line and "hunter2" not in line


@pytest.fixture
def pair(tmp_path):
    with RedisPair(tmp_path) as pair:
        yield pair


def test_a_move_waits_for_a_replica_while_one_is_online(pair, tmp_path, table_on):
    with Server(tmp_path, pair.url, intervals=BRISK) as server:
        gm = table_on(server).connect("gm")
        with pair.replica.process.frozen():
            # Tried again, the first is a repeat to the store, and the rules refuse the second.
            for _ in range(2):
                assert gm.send("chat.say", id="say", text="once")["code"] == "unavailable"
            for _ in range(2):
                assert gm.send("session.end", id="end")["code"] == "unavailable"
        gm.insists("chat.say", id="say", text="once")
        gm.insists("session.end", id="end")
        assert gm.send("session.end")["code"] == "refused"
        server.process.prints("Only 0 of 1 replicas")

        pair.replica.kill()
        gm.insists("chat.say", text="alone")
        assert gm.said == ["once", "alone"]


def test_a_stated_number_of_replicas_is_never_lowered(pair, tmp_path, table_on):
    with Server(tmp_path, pair.url, ["--replicas", "1"], intervals=BRISK) as server:
        gm = table_on(server).connect("gm")
        pair.replica.kill()
        eventually(lambda: not online_replicas(pair.primary))
        for _ in range(2):
            assert gm.send("chat.say", id="once", text="once")["code"] == "unavailable"
        assert request(server, "POST", "/api/tables", json={"name": "Crows"}).status_code == 503
        pair.replica.start()
        gm.insists("chat.say", id="once", text="once")
        assert gm.said == ["once"]


def test_with_no_replica_waited_for_a_failover_loses_moves_and_everyone_sees_that(
    pair, tmp_path, table_on
):
    with (
        Server(tmp_path / "one", pair.url, ["--replicas", "0"], intervals=BRISK) as one,
        ExitStack() as later,
    ):
        table = table_on(one)
        gm, ana, spectator = (table.connect(who) for who in ("gm", "Ana", "watch"))
        with pair.replica.process.frozen():
            gm.does("chat.say", text="kept")
        log = f"ninthbox:{{{table.id}}}:log"
        eventually(lambda: pair.replica.does("XLEN", log) == pair.primary.does("XLEN", log))

        # The two histories part, and come to the same length.
        pair.replica.does("REPLICAOF", "NO", "ONE")
        other = later.enter_context(Server(tmp_path / "other", pair.replica.url))
        ana.does("character.create", name="Marlow")
        spectator.hears("Marlow joins")
        table.connect("Ana", other).does("character.create", name="Quill")
        pair.primary.does("REPLICAOF", "127.0.0.1", pair.replica.port)

        for client, who in [(gm, "gm"), (ana, "Ana"), (spectator, "watch")]:
            table.agrees(client, who, other)
            assert [each["name"] for each in client.view["characters"].values()] == ["Quill"]
        assert ana.said == ["kept"]
        assert table.history("gm") == table.history("gm", other)
