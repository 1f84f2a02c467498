"""SIGTERM: moves under way are finished, and nothing keeps the server past five seconds."""

import queue
import signal
import socket
import time
from contextlib import ExitStack

from websockets.sync.client import connect

from tests.hosting.process import PATIENCE, eventually
from tests.hosting.server import Server

LIMIT_SECONDS = 5


def send_without_waiting(client, count):
    answers = queue.SimpleQueue()
    for number in range(count):
        command = {"id": str(number), "name": "crew.set", "args": {"funds": number + 1}}
        client.socket.emit("command", command, callback=answers.put)
    # A socket's messages are read in order, and this one is refused without the store.
    assert client.socket.call("command", None, timeout=PATIENCE)["code"] == "invalid"
    return answers


def test_moves_in_flight_are_stored_answered_and_shown(own_redis, tmp_path, table_on):
    with Server(tmp_path, own_redis.url) as server:
        table = table_on(server)
        gm, spectator = table.connect("gm"), table.connect("watch")
        poller = table.connect("Ana", transport="polling")
        with own_redis.process.frozen():
            answers = send_without_waiting(gm, 30)
            began = time.monotonic()
            server.process.send(signal.SIGTERM)
            eventually(lambda: gm.socket.call("command", None)["code"] == "unavailable")
        assert server.process.wait() == 0
        assert time.monotonic() - began < LIMIT_SECONDS
        assert [answers.get(timeout=PATIENCE) for _ in range(30)] == [{"ok": True}] * 30
        server.start()
        for client in (gm, spectator, poller, table.connect("gm")):
            client.until(lambda client=client: client.view["crew"]["funds"] == 30)


def test_neither_a_frozen_redis_nor_a_slow_visitor_holds_it_up(own_redis, tmp_path, table_on):
    with Server(tmp_path, own_redis.url) as server, ExitStack() as stack:
        gm = table_on(server).connect("gm")
        slow = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        slow.sendall(b"POST /api/tables HTTP/1.1\r\nHost: here\r\nContent-Length: 99\r\n\r\n{")
        stack.enter_context(own_redis.process.frozen())
        answers = send_without_waiting(gm, 5)
        began = time.monotonic()
        assert server.stop() == 0
        assert time.monotonic() - began < LIMIT_SECONDS
        gm.until(lambda: gm.dropped)
        assert not any(answers.get()["ok"] for _ in range(answers.qsize()))


def test_a_socket_is_not_given_a_compressor(any_server):
    url = f"ws://127.0.0.1:{any_server.port}/socket.io/?EIO=4&transport=websocket"
    with connect(url, compression="deflate", proxy=None) as websocket:
        assert "Sec-WebSocket-Extensions" in websocket.request.headers
        assert "Sec-WebSocket-Extensions" not in websocket.response.headers
