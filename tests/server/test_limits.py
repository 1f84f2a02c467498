"""Each limit in docs/limits.md is a quick, clear refusal, on a server with little memory."""

import itertools
import json
import socket
import sqlite3
import time
from contextlib import ExitStack, closing, contextmanager
from urllib.parse import quote

import httpx
import pytest

from ninthbox.access import rate_limits
from ninthbox.history.campaigns.format import LINE_BYTES
from ninthbox.transport.sizes import MESSAGE_BYTES, NESTING
from ninthbox.transport.socket_server import FRAME_BYTES, IN_FLIGHT
from ninthbox.transport.wire import BACKLOG
from ninthbox_rules import limits
from tests.hosting.campaign import export, upload
from tests.hosting.client import Client, Refused
from tests.hosting.confined import ConfinedServer, RawSocket
from tests.hosting.process import PATIENCE
from tests.hosting.server import Server
from tests.hosting.table import Table

# Named only in X-Forwarded-For, which the server believes from loopback.
VISITORS = (f"192.0.2.{number}" for number in itertools.count(1))


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    with ConfinedServer(tmp_path_factory.mktemp("strict"), rate_limits=True) as server:
        yield server


@pytest.fixture(scope="module")
def hurried(tmp_path_factory):
    intervals = {"app.SWEEP_SECONDS": 0.4, "transport.protocols.STALL_SECONDS": 0.5}
    intervals["transport.protocols.HEAD_SECONDS"] = 2
    with ConfinedServer(tmp_path_factory.mktemp("hurried"), intervals=intervals) as server:
        yield server


@pytest.fixture
def table(strict, table_on):
    return table_on(strict)


@contextmanager
def within_a_second():
    began = time.monotonic()
    yield
    assert time.monotonic() - began < 1


def visitor(server, address=None):
    headers = {"X-Forwarded-For": address or next(VISITORS)}
    options = {"verify": False, "trust_env": False, "timeout": PATIENCE}
    return httpx.Client(base_url=server.url, headers=headers, **options)


def bearing(key):
    return {"Authorization": f"Bearer {key}"}


def auth(table, who="gm"):
    return {"table": table.id, "key": table.keys[who]}


def saying(text, id="1"):
    return json.dumps(["command", {"id": id, "name": "chat.say", "args": {"text": text}}])


def assert_limited(rate, attempt, usual):
    """The whole burst goes through, and then no more than time has allowed."""
    began = time.monotonic()
    for count in itertools.count():
        if (answer := attempt()).status_code != usual:
            break
        assert count < rate.burst + (time.monotonic() - began) * rate.a_second + 1
    assert count >= rate.burst
    assert answer.status_code == 429
    assert answer.json() == {"code": "rate_limited", "message": rate.sentence}


OVER = {
    "message": (saying("x" * MESSAGE_BYTES), "the limit is 256 KB"),
    "message of wide letters": (saying("").replace('""', f'"{"影" * 90_000}"'), "256 KB"),
    "text": (saying("x" * (limits.TEXT_LENGTH + 1)), "20,000 characters"),
    **{
        f"nesting {depth}": (saying("").replace('""', "[" * depth + "]" * depth), "16 levels")
        for depth in (NESTING, 900, 100_000)
    },
}


@pytest.mark.parametrize("case", OVER)
def test_too_much_in_a_command_or_a_request_is_refused_by_name(table, case):
    text, reason = OVER[case]
    with RawSocket(table.server, auth(table)) as gm:
        with within_a_second():
            answer = gm.ask(text)
        assert answer["code"] == "invalid" and reason in answer["message"]
        assert gm.ask(saying("[{" * 10_000)) == {"ok": True}
    if case != "text":
        with within_a_second():
            answer = table.request("POST", "seats", "invite", content=text)
        assert answer.status_code == 400 and reason in answer.json()["message"]


def test_a_huge_frame_closes_only_its_socket_and_is_never_read(table):
    gm = table.connect("gm")
    with RawSocket(table.server, auth(table)) as sender, within_a_second():
        # The head of a masked text frame of 4 GB.
        sender.socket.sock.sendall(b"\x81\xff" + (2**32).to_bytes(8) + bytes(4))
        assert sender.next("43") is None
    gm.does("chat.say", text="Still here.")


@pytest.mark.parametrize(
    ("batch", "reason"),
    [(b"42" + b" " * FRAME_BYTES, "too large"), (b"3\x1e" * 1000, "too many"), (b"4\xff", "UTF-8")],
    ids=["large", "many", "broken"],
)
def test_a_long_polling_batch_that_cannot_be_taken_is_refused(strict, batch, reason):
    with visitor(strict) as http:
        query = {"EIO": 4, "transport": "polling"}
        query["sid"] = json.loads(http.get("/socket.io/", params=query).text[1:])["sid"]
        with within_a_second():
            answer = http.post("/socket.io/", params=query, content=batch)
    assert answer.status_code == 400 and reason in answer.text


@pytest.mark.parametrize(
    ("most", "what", "command", "args"),
    [
        (limits.CHARACTERS, "characters", "character.create", {"name": "Twin"}),
        (limits.CLOCKS, "clocks", "clock.create", {"name": "Alarm", "size": 4}),
        (limits.CARDS, "open cards", "flashback.offer", {"setup": "A door"}),
    ],
)
def test_a_full_table_names_its_limit_and_can_still_be_moved(hurried, most, what, command, args):
    table = Table(hurried)
    with RawSocket(hurried, auth(table), skip_utf8_validation=True) as gm:

        def send(id, name, args):
            return gm.ask(json.dumps(["command", {"id": str(id), "name": name, "args": args}]))

        send("job", "phase.set", {"phase": "job"})
        assert all(send(number, command, args)["ok"] for number in range(most))
        with within_a_second():
            answer = send(most, command, args)
    assert answer["message"] == f"There is no room for more {what}: the limit is {most}."
    assert upload(hurried, export(table)).status_code == 201


def test_the_last_seat_is_the_thirty_second(table):
    for number in range(limits.SEATS - 1):
        table.seat(f"Player {number}")
    answer = table.request("POST", "seats", "invite", json={"name": "One more"})
    assert answer.status_code == 409 and "the limit is 32" in answer.json()["message"]


@pytest.mark.parametrize(
    ("filler", "count", "reason"),
    [(b" ", LINE_BYTES, "more than 64 MB"), (b"[],", 5_000_000, "values"), (b"[", 400_000, "cut")],
    ids=["long", "wide", "deep"],
)
def test_a_line_that_would_fill_the_memory_is_refused(table, filler, count, reason):
    start = export(table).splitlines()[0] + b'\n{"changes":[{"path":["name"],"after":['
    answer = upload(table.server, start + filler * count + b"[]]}]}")
    assert answer.status_code == 400 and reason in answer.json()["message"]


def test_a_seat_that_floods_is_slowed_in_all_its_tabs_and_nobody_else_is(table):
    ana, rate, answers = table.connect("Ana"), rate_limits.COMMANDS, []
    with RawSocket(table.server, auth(table)) as one, RawSocket(table.server, auth(table)) as two:
        began = time.monotonic()
        # A refused command costs the same.
        undo = json.dumps(["command", {"id": "1", "name": "undo"}])
        for tab in [one, two] * 2 * rate.burst:
            answers.append(tab.ask(undo)["code"])
        allowed = rate.burst + (time.monotonic() - began) * rate.a_second + 1
        assert set(answers[: rate.burst]) == {"refused"} and "rate_limited" in answers
        assert answers.count("refused") <= allowed
        ana.does("chat.say", text="Easy there.")
        while (answer := one.ask(saying("Sorry."))).get("code") == "rate_limited":
            assert "20 moves a second" in answer["message"]
        ana.hears("Sorry.")


def test_a_socket_has_only_so_many_commands_unanswered(hurried):
    table = Table(hurried)
    with RawSocket(hurried, auth(table)) as gm:
        # While this holds the store, no command can be answered.
        with closing(sqlite3.connect(hurried.data / "tables.sqlite3")) as store:
            store.execute("BEGIN IMMEDIATE")
            for number in range(IN_FLIGHT):
                gm.send(f"421{saying('Hi', str(number))}")
            assert gm.ask(saying("One more", "more"))["code"] == "rate_limited"
        assert [gm.next("431") for _ in range(IN_FLIGHT)] == ['[{"ok":true}]'] * IN_FLIGHT


def test_a_link_opens_only_so_many_sockets(table):
    gm = table.connect("Ana")
    with ExitStack() as tabs:
        for _ in range(rate_limits.SOCKETS_A_SEAT):
            tabs.enter_context(RawSocket(table.server, auth(table)))
        with pytest.raises(Refused) as refused, within_a_second():
            table.connect("gm")
        assert refused.value.code == "rate_limited" and "20 places" in refused.value.message
        gm.until(lambda: gm.presence and len(gm.presence["seats"]) == 2)
    gm.until(lambda: len(gm.presence["seats"]) == 1)
    table.connect("gm").does("chat.say", text="Back.")


def test_an_address_makes_only_so_many_tables(strict):
    def make(http):
        return http.post("/api/tables", json={"name": "Crew"})

    with visitor(strict, "2001:db8::1") as one, visitor(strict, "2001:db8::2") as same_home:
        assert_limited(rate_limits.NEW_TABLES, lambda: make(one), 201)
        assert same_home.post("/api/tables/sample").status_code == 429
    with visitor(strict) as other:
        assert make(other).status_code == 201


def test_an_address_sends_only_so_many_files(strict):
    with visitor(strict) as http:
        assert_limited(rate_limits.FILES, lambda: http.post("/api/tables/import"), 400)


def test_wrong_keys_slow_their_address_but_not_its_right_ones(table):
    path, wrong = f"/api/tables/{table.id}/key", {"table": table.id, "key": "wrong"}
    with visitor(table.server) as http:
        assert_limited(rate_limits.WRONG_KEYS, lambda: http.get(path, headers=bearing("x")), 401)
        assert http.get(path, headers=bearing(table.keys["gm"])).status_code == 200

        def code_for(address):
            with RawSocket(table.server, header={"X-Forwarded-For": address}) as raw:
                raw.send("40" + json.dumps(wrong))
                return json.loads(raw.next("44"))["data"]["code"]

        # The socket library gives everyone the same address.
        assert "rate_limited" in {code_for(http.headers["X-Forwarded-For"]) for _ in range(5)}
        assert code_for(next(VISITORS)) == "forbidden"


def test_the_hosts_password_guards_new_tables_and_cannot_be_guessed_at_length(tmp_path):
    password = "sésame 100%"
    arguments = ["--password", password, "--trusted-proxies", "192.0.2.0/24"]
    with Server(tmp_path, arguments=arguments, rate_limits=True) as server, visitor(server) as http:

        def post(path, key=""):
            # This visitor is no trusted proxy, so it cannot pass for another.
            headers = (bearing(quote(key)) if key else {}) | {"X-Forwarded-For": next(VISITORS)}
            return http.post(f"/api/tables{path}", json={"name": "Crew"}, headers=headers)

        assert {post(path).status_code for path in ("", "/sample", "/import")} == {401}
        made = post("", password).json()
        Client(server.url, {"table": made["table"], "key": made["keys"]["gm"]}).close()
        assert_limited(rate_limits.WRONG_PASSWORDS, lambda: post("", "open up"), 401)
        assert post("", password).status_code == 429
    assert "sésame" not in server.log and made["keys"]["gm"] not in server.log


@pytest.mark.parametrize("path", ["", "/sample", "/import"])
def test_another_site_cannot_have_a_browser_make_a_table(strict, path):
    def status(origin):
        headers = {"Origin": origin, "Content-Type": "text/plain"}
        return http.post(f"/api/tables{path}", content='{"name": "A"}', headers=headers).status_code

    with visitor(strict) as http:
        assert {status("https://elsewhere.example"), status("null")} == {403}
        assert status(strict.url.replace("http", "https")) == (400 if "import" in path else 201)


@pytest.mark.parametrize("who", ["Ana", "watch"])
def test_a_reader_that_stalls_is_dropped_without_slowing_anyone(hurried, table_on, who):
    table = table_on(hurried)
    table.seat("Ana")
    observer, small = table.connect("gm"), [(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)]
    observer.does("chat.open", public=True)
    with RawSocket(hurried, auth(table, who), sockopt=small) as stalled:

        def present():
            return (
                observer.presence
                and len(observer.presence["seats"]) + observer.presence["watching"]
            )

        observer.until(lambda: present() == 2)
        # Far more than the system's buffers hold.
        for _ in range(4 * BACKLOG):
            with within_a_second():
                observer.does("chat.say", text="x" * limits.TEXT_LENGTH)
            if present() == 1:
                break
        observer.until(lambda: present() == 1)
        assert stalled.next("43") is None


def seat_a_long_poller(http, table):
    """Returns the query that names her session."""
    table.seat("Ana")
    query = {"EIO": 4, "transport": "polling"}
    query["sid"] = json.loads(http.get("/socket.io/", params=query).text[1:])["sid"]
    http.post("/socket.io/", params=query, content="40" + json.dumps(auth(table, "Ana")))
    return query


def test_a_long_poller_that_stops_asking_is_dropped(hurried, table_on):
    table = table_on(hurried)
    gm = table.connect("gm")
    with visitor(hurried) as http:
        query = seat_a_long_poller(http, table)
        gm.until(lambda: gm.presence and len(gm.presence["seats"]) == 2)
        for _ in range(BACKLOG):
            gm.does("chat.say", text="Ana?")
        gm.until(lambda: len(gm.presence["seats"]) == 1)
        assert http.get("/socket.io/", params=query).status_code == 400


def test_a_long_poller_that_answers_no_ping_leaves_a_quiet_table(tmp_path, table_on):
    intervals = {"app.SWEEP_SECONDS": 0.1, "transport.socket_server.PING_SECONDS": 1}
    with Server(
        tmp_path, intervals=intervals | {"transport.socket_server.PONG_SECONDS": 2}
    ) as server:
        table = table_on(server)
        gm = table.connect("gm")
        with visitor(server) as http:
            seat_a_long_poller(http, table)
        gm.until(lambda: gm.presence and len(gm.presence["seats"]) == 2)
        gm.until(lambda: gm.presence["seats"] == [gm.seat])


def test_a_socket_that_never_comes_in_is_closed(hurried, table_on):
    gm = table_on(hurried).connect("gm")
    with RawSocket(hurried) as silent, RawSocket(hurried) as refused:
        refused.send('40{"table": "none", "key": "none"}')
        assert silent.next("40") is None and refused.next("40") is None
    gm.does("chat.say", text="Still here.")


def test_headers_that_never_end_are_refused(strict):
    with socket.create_connection(("127.0.0.1", strict.port), PATIENCE) as raw, within_a_second():
        raw.sendall(b"GET / HTTP/1.1\r\nCookie: " + b"x" * 2**16)
        assert b"The limit for headers is 64 KB." in raw.recv(1000)


def test_a_connection_that_never_asks_for_anything_is_closed(hurried):
    with socket.create_connection(("127.0.0.1", hurried.port), PATIENCE) as raw:
        assert raw.recv(1) == b""


def test_a_whisper_to_someone_who_is_away_reaches_nobody_else(table):
    ben = table.seat("Ben")
    gm, ana, spectator = (table.connect(who) for who in ("gm", "Ana", "watch"))
    ana.does("chat.say", text="Psst.", to=ben)
    ana.does("character.create", name="Marlow")
    for other in (gm, spectator):
        other.hears("Marlow")
        assert "Psst" not in str(other.received)
