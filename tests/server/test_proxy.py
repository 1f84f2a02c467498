"""Play through a real reverse proxy that takes off the TLS."""

import json
from contextlib import ExitStack

import httpx
import pytest
from socketio.exceptions import ConnectionError as NotConnected

from ninthbox.access.rate_limits import WRONG_PASSWORDS
from tests.hosting.proxy import Proxy
from tests.hosting.server import Server

HANDSHAKE = "/socket.io/?EIO=4&transport=polling"


@pytest.fixture(scope="module")
def proxy(tmp_path_factory, shared_server, second_node):
    with Proxy(tmp_path_factory.mktemp("proxy"), shared_server, second_node) as proxy:
        yield proxy


@pytest.mark.parametrize("transport", ["websocket", "polling"])
def test_play_goes_through_a_proxy_with_two_nodes_behind_it(proxy, table_on, any_server, transport):
    table = table_on(any_server)
    gm, ana, spectator = (
        table.connect(who, proxy, transport=transport, **proxy.socket_options())
        for who in ("gm", "Ana", "watch")
    )
    for number in range(10):
        ana.does("chat.say", text=str(number))
    gm.does("phase.set", phase="job")
    for client, who in [(gm, "gm"), (ana, "Ana"), (spectator, "watch")]:
        table.agrees(client, who)
        assert (client.socket.transport(), client.view["phase"]) == (transport, "job")
    assert len(gm.said) == 10


@pytest.mark.parametrize("fault", ["killed", "frozen"])
def test_visitors_of_a_node_that_fails_are_sent_to_the_other(
    redis_server, any_server, tmp_path, fault
):
    with (
        Server(tmp_path, redis_server.url) as failing,
        Proxy(tmp_path, failing, any_server) as proxy,
        ExitStack() as stack,
    ):
        # Each address stays with one node, so some of these are the failing one's.
        visitors = [stack.enter_context(proxy.visitor(f"127.0.0.{n}")) for n in range(2, 18)]
        if fault == "killed":
            failing.kill()
        else:
            stack.enter_context(failing.process.frozen())
            proxy.process.prints(f"health_checker.*{failing.port}")
        assert {visitor.get("/healthz").status_code for visitor in visitors} == {200}


def test_a_long_poll_is_known_only_to_the_node_that_it_began_on(any_server, second_node):
    with httpx.Client(trust_env=False) as visitor:
        session = json.loads(visitor.get(any_server.url + HANDSHAKE).text[1:])["sid"]
        statuses = [
            visitor.post(f"{node.url}{HANDSHAKE}&sid={session}", content="3").status_code
            for node in (second_node, any_server)
        ]
    assert statuses == [400, 200]


@pytest.mark.parametrize("transport", ["websocket", "polling"])
def test_another_sites_page_gets_no_socket(proxy, table, transport):
    options = proxy.socket_options("https://elsewhere.example")
    with pytest.raises(NotConnected), options["http_session"]:
        table.connect("gm", proxy, transport=transport, **options)


def test_only_our_own_page_makes_a_table_and_its_links_are_https(proxy):
    with proxy.visitor() as visitor:

        def make(**headers):
            return visitor.post("/api/tables", json={"name": "Crows"}, headers=headers)

        forged = {"Origin": "https://elsewhere.example", "X-Forwarded-Host": "elsewhere.example"}
        assert make(**forged).status_code == 403
        made = make(Origin=proxy.url).raise_for_status().json()
        key = {"Authorization": f"Bearer {made['keys']['gm']}"}
        links = visitor.get(f"/api/tables/{made['table']}/links", headers=key)
    assert links.json()["origin"] == proxy.url
    assert "max-age" in links.headers["Strict-Transport-Security"]


def guess(visitor, url="", claimed="127.0.0.99"):
    headers = {"Authorization": "Bearer guess", "X-Forwarded-For": claimed}
    return visitor.post(f"{url}/api/tables", json={"name": "Crows"}, headers=headers).status_code


@pytest.mark.parametrize(
    ("trusted", "neighbour"), [("127.0.0.1", 401), ("127.0.0.50", 429)], ids=["trusted", "not"]
)
def test_limits_follow_the_visitors_address_only_from_a_trusted_proxy(tmp_path, trusted, neighbour):
    arguments = ["--password", "sesame", "--trusted-proxies", trusted]
    with (
        Server(tmp_path, arguments=arguments, rate_limits=True) as server,
        Proxy(tmp_path, server) as proxy,
        proxy.visitor("127.0.0.2") as guesser,
        proxy.visitor("127.0.0.3") as other,
    ):
        # Claiming a new address each time gains nothing, with the proxy or around it.
        tries = range(WRONG_PASSWORDS.burst + 1)
        expected = [401] * WRONG_PASSWORDS.burst + [429]
        assert [guess(guesser, claimed=f"127.0.1.{n}") for n in tries] == expected
        assert guess(other) == neighbour
        with proxy.visitor("127.0.0.4") as direct:
            assert [guess(direct, server.url, f"127.0.2.{n}") for n in tries] == expected
