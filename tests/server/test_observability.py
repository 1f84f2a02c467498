"""What a host can see: logs and metrics, and no secret in either."""

import json
from datetime import datetime

import pytest

from tests.hosting.client import Client, Refused
from tests.hosting.redis_server import DURABLE, RedisServer
from tests.hosting.server import Server
from tests.hosting.table import request

WRONG_KEY = "a-key-with-one-letter-wrong"


def test_logs_are_json_and_hold_no_key_password_or_words(tmp_path):
    with (
        RedisServer(tmp_path, [*DURABLE, "--requirepass", "hunter2"]) as redis,
        Server(
            tmp_path, redis.url.replace("//", "//:hunter2@"), ["--password", "sesame"]
        ) as server,
    ):
        made = request(server, "POST", "/api/tables", "sesame", json={"name": "Crows"}).json()
        table, keys = made["table"], made["keys"]
        gm = Client(server.url, {"table": table, "key": keys["gm"]}, "polling")
        gm.does("chat.say", text="The duke did it.")
        with pytest.raises(Refused):
            Client(server.url, {"table": table, "key": WRONG_KEY})
        assert request(server, "GET", f"/t/{table}?key={keys['watch']}").is_success
        assert request(server, "GET", f"/socket.io/?EIO=4&sid={keys['invite']}").is_error
        redis.kill()
        assert gm.send("chat.say", text="The duke did it.")["code"] == "unavailable"
        gm.close()

    # The first two tell a person where the server is.
    records = [json.loads(line) for line in server.log.splitlines()[2:]]
    assert all(datetime.fromisoformat(record.pop("time")).tzinfo for record in records)
    assert records[0] == {
        "level": "info",
        "logger": "ninthbox.live.tables",
        "message": "A table was made.",
        "table": table,
    }
    assert any("The store did not answer" in record["message"] for record in records)
    for secret in (*keys.values(), WRONG_KEY, "hunter2", "sesame", "duke", "Crows"):
        assert secret not in server.log


def test_there_are_no_metrics_by_default(any_server):
    assert request(any_server, "GET", "/metrics").status_code == 404
    assert "Metrics" not in any_server.log


def test_metrics_are_on_a_loopback_port_of_their_own(tmp_path, table_on):
    with Server(tmp_path, arguments=["--metrics", "0"]) as server:
        table = table_on(server)
        gm = table.connect("gm")
        gm.does("phase.set", phase="job")
        table.connect("watch").send("phase.set", phase="free")
        metrics = server.metrics()
        assert request(server, "GET", "/metrics").status_code == 404
    assert "Metrics are at http://127.0.0.1:" in server.log
    assert metrics['ninthbox_commands_total{answer="ok"}'] == 1
    assert metrics['ninthbox_commands_total{answer="forbidden"}'] == 1
    assert metrics["ninthbox_commit_seconds_count"] == 1
    assert (metrics["ninthbox_sockets"], metrics["ninthbox_tables"]) == (2, 1)
    assert table.id not in str(metrics)


def test_a_metrics_port_in_use_is_one_line(any_server, tmp_path):
    process = Server(tmp_path, arguments=["--metrics", str(any_server.port)]).launch()
    assert process.wait() == 1
    (line,) = process.output.splitlines()
    assert "--metrics" in line
