"""Several processes on one Redis, and a Redis that lets its server down."""

import queue
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from ninthbox.transport.socket_server import IN_FLIGHT
from tests.hosting.client import Refused
from tests.hosting.process import PATIENCE
from tests.hosting.redis_server import RedisServer
from tests.hosting.server import Server
from tests.hosting.table import request

UNSAFE = ["--allow-unsafe-redis"]


@pytest.fixture
def server(own_redis, tmp_path):
    with Server(tmp_path, f"{own_redis.url}?socket_timeout=0.5") as server:
        yield server


def test_two_processes_serve_one_table(table, tmp_path):
    with Server(tmp_path, table.server.redis) as other:
        gm, spectator = table.connect("gm"), table.connect("watch", other)
        ana = table.connect("Ana", other)
        ana.does("character.create", id="once", name="Marlow")
        gm.hears("Marlow joins")
        table.connect("Ana").does("character.create", id="once", name="Marlow")

        def roll_often(client):
            for _ in range(15):
                client.does("roll.fortune", dice=1)

        with ThreadPoolExecutor() as threads:
            list(threads.map(roll_often, [gm, ana]))
        gm.does("phase.set", phase="job")
        for client, who in [(gm, "gm"), (ana, "Ana"), (spectator, "watch")]:
            client.hears("on a job")
            fresh = table.connect(who)
            assert (client.view, client.lines) == (fresh.view, fresh.lines)
        assert len(gm.view["characters"]) == 1
        assert sum("roll" in line for line in gm.lines) == 30


def test_while_redis_is_away_everything_is_unavailable(own_redis, server, table_on):
    table, unopened = table_on(server), table_on(server)
    gm = table.connect("gm")
    own_redis.kill()
    assert gm.send("character.create", id="once", name="Marlow")["code"] == "unavailable"
    assert gm.view["characters"] == {}
    assert request(server, "GET", "/healthz").status_code == 503
    response = request(server, "POST", "/api/tables", json={"name": "Crows"})
    assert (response.status_code, response.json()["code"]) == (503, "unavailable")
    with pytest.raises(Refused) as refused:
        unopened.connect("gm")
    assert refused.value.code == "unavailable"
    server.process.prints(f"did not answer: .*{own_redis.port}")

    own_redis.start()
    for _ in range(2):
        gm.does("character.create", id="once", name="Marlow")
    assert len(gm.view["characters"]) == 1
    assert request(server, "GET", "/healthz").status_code == 200
    unopened.connect("gm").does("phase.set", phase="job")


def test_a_move_whose_reply_was_lost_is_shown_and_not_repeated(own_redis, server, table_on):
    gm = table_on(server).connect("gm")
    gm.does("phase.set", phase="job")
    own_redis.process.send(signal.SIGSTOP)
    assert gm.send("character.create", id="once", name="Marlow")["code"] == "unavailable"
    own_redis.process.send(signal.SIGCONT)
    gm.hears("Marlow joins")
    gm.does("character.create", id="once", name="Marlow")
    assert len(gm.view["characters"]) == 1


def test_a_socket_may_have_only_so_many_commands_unanswered(own_redis, tmp_path, table_on):
    with Server(tmp_path, own_redis.url) as server:
        gm, answers = table_on(server).connect("gm"), queue.SimpleQueue()
        own_redis.process.send(signal.SIGSTOP)
        for number in range(IN_FLIGHT + 1):
            command = {"id": str(number), "name": "chat.say", "args": {"text": str(number)}}
            gm.socket.emit("command", command, callback=answers.put)
        assert answers.get(timeout=PATIENCE)["code"] == "rate_limited"
        own_redis.process.send(signal.SIGCONT)
        assert all(answers.get(timeout=PATIENCE)["ok"] for _ in range(IN_FLIGHT))
        gm.does("chat.say", id=str(IN_FLIGHT), text=str(IN_FLIGHT))
    assert [line["text"] for line in gm.lines[1:]] == [f"GM: {n}" for n in range(IN_FLIGHT + 1)]


def test_play_goes_on_from_what_a_forgetful_redis_still_has(tmp_path, table_on):
    with RedisServer(tmp_path, settings=()) as redis, Server(tmp_path, redis.url, UNSAFE) as server:
        table = table_on(server)
        gm = table.connect("gm")
        redis.does("SAVE")
        ana = table.connect("Ana")
        ana.does("character.create", name="Marlow")
        lost = table_on(server).connect("gm")
        gm.hears("Marlow joins")
        redis.kill()
        redis.start()

        gm.until(lambda: not gm.view["characters"])
        gm.does("phase.set", phase="job")
        assert (len(gm.view["seats"]), gm.view["phase"]) == (1, "job")
        for client in (ana, lost):
            client.until(lambda client=client: client.dropped)
        with pytest.raises(Refused):
            table.connect("Ana")


def test_a_frozen_redis_keeps_nobody_waiting_for_long(own_redis, tmp_path, table_on):
    with Server(tmp_path, own_redis.url) as server, ThreadPoolExecutor(16) as threads:
        table = table_on(server)
        clients = [table.connect(who) for who in ("gm", "Ana", "Bo")]
        with own_redis.process.frozen():
            began = time.monotonic()
            # A key that the server does not know has it read the store too.
            knocks = [threads.submit(table.request, "GET", "key", "unknown") for _ in range(3)]
            health = threads.submit(request, server, "GET", "/healthz")
            moves = [threads.submit(c.send, "chat.say", c.seat, text=c.seat) for c in clients]
            assert {move.result()["code"] for move in moves} == {"unavailable"}
            assert {each.result().status_code for each in (health, *knocks)} == {503}
            # One timeout of three seconds, and not one each.
            assert time.monotonic() - began < 5.9
        for client in clients:
            client.insists("chat.say", client.seat, text=client.seat)
        assert sorted(clients[-1].said) == sorted(client.seat for client in clients)


def test_a_stalled_try_is_not_stored_after_its_resend_was_refused(own_redis, tmp_path, table_on):
    with (
        Server(tmp_path / "one", own_redis.url) as stalled,
        Server(tmp_path / "other", own_redis.url) as other,
    ):
        table, answers = table_on(stalled), queue.SimpleQueue()
        first, second = table.connect("gm"), table.connect("gm", other)
        with stalled.process.frozen():
            command = {"id": "once", "name": "job.name", "args": {"name": "The Ledger"}}
            first.socket.emit("command", command, callback=answers.put)
            refusal = second.send("job.name", id="once", name="The Ledger")
            second.does("phase.set", phase="job")
        assert answers.get(timeout=PATIENCE) == refusal != {"ok": True}
        assert table.connect("gm").view["job"]["name"] == ""
