"""The `ninthbox` command, as installed."""

import re
import signal
import socket
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from ninthbox.access.addresses import lan_url
from ninthbox.cli.options import SERVER, STORE
from tests.hosting.process import Process
from tests.hosting.server import ADDRESS, Server, environment
from tests.hosting.table import request

NINTHBOX = Path(sys.executable).with_name("ninthbox")


@pytest.fixture
def ninthbox(tmp_path):
    """Runs the command on a free port, for a user whose home is empty."""

    def run(*arguments, **variables):
        user = {"HOME": str(tmp_path), "XDG_DATA_HOME": "", "NINTHBOX_PORT": "0"}
        return Process([NINTHBOX, *arguments], env=environment(**user | variables), cwd=tmp_path)

    return run


def served_by(process):
    process.prints("Tables are kept in")
    address = process.prints(ADDRESS)
    server = SimpleNamespace(url=address[1], port=int(address[2]))
    assert request(server, "GET", "/healthz").status_code == 200
    return server


def one_line_error(process):
    with process:
        assert process.wait() == 1
    (line,) = process.output.splitlines()
    return line


def test_the_bare_command_serves_on_loopback_from_the_users_data_folder(ninthbox, tmp_path):
    with ninthbox() as process:
        server = served_by(process)
    (file,) = tmp_path.rglob("ninthbox/tables.sqlite3")
    assert process.output.splitlines() == [
        f"Ninth Box is at http://127.0.0.1:{server.port}",
        f"Tables are kept in {file}",
    ]


def test_the_help_names_every_variable(ninthbox):
    with ninthbox("serve", "--help") as process:
        assert process.wait() == 0
    for name in ("HOST", "PORT", "DATA", "REDIS", "PUBLIC_URL"):
        assert f"NINTHBOX_{name}" in process.output
    assert "8000" in process.output


def test_the_hosting_page_lists_every_setting():
    page = (Path(__file__).parents[2] / "docs/hosting.md").read_text(encoding="utf-8")
    listed = re.findall(r"^\| `(--.+?)` \| `(\w+)`", page, re.MULTILINE)
    assert listed == [(setting.opts[0], setting.envvar) for setting in (*SERVER, *STORE)]


def test_variables_are_settings(ninthbox, redis_server, tmp_path):
    variables = {"NINTHBOX_REDIS": redis_server.url, "NINTHBOX_PUBLIC_URL": "https://heist.example"}
    with ninthbox("serve", NINTHBOX_HOST="localhost", **variables) as process:
        assert served_by(process).url.startswith("http://localhost:")
    assert f"kept in Redis at 127.0.0.1:{redis_server.port}\n" in process.output
    assert "https://heist.example" in process.output
    assert not list(tmp_path.rglob("*.sqlite3"))


@pytest.mark.parametrize("arguments", ["serve --data option", "--data option serve"])
def test_an_option_beats_its_variable(ninthbox, tmp_path, arguments):
    with ninthbox(*arguments.split(), NINTHBOX_DATA="variable") as process:
        served_by(process)
    assert f"kept in {tmp_path / 'option' / 'tables.sqlite3'}" in process.output


def test_listening_everywhere_prints_the_lan_address_and_invites_to_it(ninthbox, table_on):
    with ninthbox("--host", "0.0.0.0") as process:
        server = served_by(process)
        links = table_on(server).request("GET", "links", "gm").json()
    assert server.url.startswith("http://127.0.0.1:")
    # None on a computer with no network.
    lan = lan_url(SimpleNamespace(host="0.0.0.0", port=server.port))
    assert (f"On your network, it is at {lan}\n" in process.output) == bool(lan)
    assert (links["origin"], links["local_only"]) == (lan or server.url, not lan)


def test_a_port_in_use_is_one_line(ninthbox):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = one_line_error(ninthbox("serve", "--port", str(port)))
    assert f"Port {port} is in use" in line and "--port" in line


def test_an_unreachable_redis_is_one_line_and_no_fallback(ninthbox, tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        line = one_line_error(ninthbox("--redis", f"redis://:hunter2@{address}"))
    assert address in line and "--redis" in line and "hunter2" not in line
    assert not list(tmp_path.rglob("*.sqlite3"))


@pytest.mark.parametrize("url", ["127.0.0.1:{port}", "redis://127.0.0.1:{port}?colour=red"])
def test_a_malformed_redis_url_is_one_line(ninthbox, redis_server, url):
    assert "--redis" in one_line_error(ninthbox("--redis", url.format(port=redis_server.port)))


def test_a_data_folder_that_cannot_be_made_is_one_line(ninthbox, tmp_path):
    (tmp_path / "file").touch()
    assert "--data" in one_line_error(ninthbox("--data", "file/folder"))


@pytest.mark.parametrize("by", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "SIGTERM"])
def test_it_stops_quietly_with_people_connected(server, table_on, by):
    # At a table each, or the news of one's leaving would answer the other's poll.
    clients = [table_on(server).connect("gm", transport=kind) for kind in ("websocket", "polling")]
    for client in clients:
        client.until(lambda client=client: client.presence)
    assert server.stop(by) == 0
    assert all("A table was made." in line for line in server.log.splitlines()[2:]), server.log
    for client in clients:
        client.until(lambda client=client: client.dropped)


def test_it_stops_cleanly_the_moment_that_it_has_started(tmp_path):
    with Server(tmp_path) as server:
        assert server.stop() == 0
    assert {file.name for file in server.data.iterdir()} == {"server.lock", "tables.sqlite3"}
