"""However large a table is, and however its people arrive, the server stays within 400 MB.

With LONG_RUN=1 the largest table has all of its cards and sockets, for docs/limits.md.
"""

import json
import os
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from ninthbox.access.rate_limits import SOCKETS_A_SEAT
from ninthbox_rules import limits
from tests.hosting.campaign import export, imported, ninthbox, opened
from tests.hosting.confined import RawSocket
from tests.hosting.large_tables import (
    DICE,
    MOSTLY_NARROW,
    Mover,
    full_of_characters,
    seat_everyone,
    view_of,
    write_until_full,
)
from tests.hosting.process import PATIENCE, eventually
from tests.hosting.server import Server
from tests.hosting.table import Table

if sys.platform != "linux":
    pytest.skip("It reads /proc.", allow_module_level=True)

from tests.hosting.crowd import let_in, peak_megabytes

MOST_MEGABYTES = 400
LONG_RUN = os.environ.get("LONG_RUN") == "1"
CARDS, SOCKETS, SPECTATORS = (limits.CARDS, SOCKETS_A_SEAT - 2, 1000) if LONG_RUN else (2, 2, 20)


@pytest.fixture
def server(tmp_path):
    # These readers answer no pings, and must not be let go for that or for stalling.
    patient = {
        "transport.socket_server.PING_SECONDS": 600,
        "transport.protocols.STALL_SECONDS": 600,
    }
    with Server(tmp_path, intervals=patient) as server:
        yield server
        assert_within_memory(server, "the end")


def assert_within_memory(server, stage):
    print(f"\nPeak by {stage}: {peak_megabytes(server)} MB", end="")
    assert peak_megabytes(server) < MOST_MEGABYTES


def start_polling(stack, table, who):
    """A long poller who has come in. Gives a function that makes its next poll."""
    http = HTTPConnection("127.0.0.1", table.server.port, timeout=PATIENCE)
    stack.enter_context(closing(http))
    path = "/socket.io/?EIO=4&transport=polling"

    def ask(method="GET", body=None):
        http.request(method, path, body)
        return http.getresponse()

    path += "&sid=" + json.loads(ask().read()[1:])["sid"]
    ask("POST", "40" + json.dumps({"table": table.id, "key": table.keys[who]})).read()
    return ask


def poll_for_snapshot(poll):
    """The answer that holds the snapshot, of which nothing has been read."""
    while (answer := poll()).getheader("Content-Length"):
        answer.read()
    return answer


def test_the_largest_table_and_all_who_come_to_it_at_once(server):
    table = full_of_characters(server)
    seats = seat_everyone(table)
    with Mover(table) as gm:
        characters = list(gm.view["characters"])
        write_until_full(gm, characters, MOSTLY_NARROW)
        gm.does("phase.set", phase="job")
        for seat in [*seats.values()] * (4 if LONG_RUN else 1):
            gm.does("chat.say", text=DICE, to=seat)
        for character in characters[:CARDS]:
            gm.does("action.start", character=character, action="prowl")
        gm.does("table.rename", name="A mistake")
    assert_within_memory(server, "filling it")
    with ExitStack() as stack, Mover(table) as gm:
        keys = [table.keys[who] for who in seats]
        let_in(stack, table, keys * SOCKETS)
        assert_within_memory(server, "every seat joining")
        polls = [poll_for_snapshot(start_polling(stack, table, who)) for who in seats]
        let_in(stack, table, [table.keys["watch"]] * SPECTATORS, until=b"40{")
        assert_within_memory(server, "pollers and spectators joining")

        packets = polls[1].read().split(b"\x1e")
        (polled,) = (json.loads(each[2:])[1] for each in packets if b'"snapshot"' in each[:15])
        assert polled["view"] | {"you": None} == gm.view | {"you": None}

        line = gm.snapshot["lines"][-1]
        gm.does("line.strike", line=line["id"], at=line["at"])
        gm.does("seat.role", seat=seats["P1"], role="player")
        gm.does("safety.pause")
        assert_within_memory(server, "a strike, a change of role and a pause")

        paths = ["replay?at=0&steps=100", f"replay?at={line['at']}", "history", "recap.html"]
        with ThreadPoolExecutor(limits.SEATS) as pool:
            asked = [*zip(paths * 8, seats, strict=True)][: None if LONG_RUN else 12]
            answers = pool.map(lambda each: table.request("GET", *each).status_code, asked)
            assert set(answers) == {200}


def test_a_table_from_before_the_limit_opens_to_all_plays_and_shrinks(server):
    table = full_of_characters(server, "x" * limits.TEXT_LENGTH)
    keys = [table.keys["gm"]]
    for name in map(str, range(limits.SEATS - 1)):
        table.seat(name)
        keys.append(table.keys[name])
    with ExitStack() as stack:
        let_in(stack, table, keys)
        assert_within_memory(server, "every seat joining")
        with Mover(table) as gm:
            one = {"character": "character-1"}
            assert "the limit is 4 MB" in gm.tries("gear.add", **one, name="Rope")["message"]
            gm.does("roll.fortune", **one, stat="prowl")
            gm.does("harm.mark", **one, level=1, text="Bruised")
            gm.does("character.remove", **one)
            gm.does("undo")
            gm.does("character.edit", **one, field="notes", text="Shorter.")


def test_a_table_over_the_limit_is_imported_and_restored(server, tmp_path):
    table = full_of_characters(server, "x" * limits.TEXT_LENGTH, count=25)
    with Mover(table) as gm:
        gm.does("character.remove", character="character-1")
        gm.does("undo")
    view = view_of(table)
    assert view_of(imported(server, export(table))) == view
    assert ninthbox(server, "backup", tmp_path / "backup").returncode == 0
    elsewhere = Server(tmp_path / "elsewhere")
    assert ninthbox(elsewhere, "restore", tmp_path / "backup").returncode == 0
    with elsewhere:
        assert view_of(opened(elsewhere, table.id, table.keys)) == view


def test_a_reader_that_stalls_is_dropped_for_the_bytes_that_wait(server):
    table = full_of_characters(server, DICE, count=2)
    seat = table.seat("Ana")
    auth = {"table": table.id, "key": table.keys["Ana"]}
    small = [(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)]
    with RawSocket(server, auth, sockopt=small, skip_utf8_validation=True), Mover(table) as gm:
        assert seat in gm.event("presence")["seats"]
        # Far fewer than the number of messages that may wait.
        for _ in range(25):
            gm.does("character.remove", character="character-1")
            gm.does("undo")
        eventually(lambda: seat not in connected_seats(table))


def connected_seats(table):
    with Mover(table) as gm:
        return gm.event("presence")["seats"]


def test_updates_keep_their_order_around_long_messages(server):
    table = full_of_characters(server, "é" * limits.TEXT_LENGTH, count=2)
    with closing(table):
        clients = [table.connect("Ana"), table.connect("Ben", transport="polling")]
        clients.append(table.connect("watch"))
        with Mover(table) as gm:
            for number in range(2):
                gm.does("character.remove", character="character-1")
                gm.does("undo")
                gm.does("harm.mark", character="character-1", level=1, text=str(number))
            gm.does("chat.open", public=True)
            gm.does("chat.say", text="Done.")
        for client, who in zip(clients, ("Ana", "Ben", "watch"), strict=True):
            client.until(lambda client=client: client.said[-1:] == ["Done."])
            assert client.view == view_of(table, who)


def test_long_lines_come_a_few_at_a_time_and_every_one_is_still_read(server, tmp_path):
    table = Table(server)
    with Mover(table) as gm:
        for number in range(120):
            gm.does("chat.say", text=f"{number} {DICE}"[: limits.TEXT_LENGTH])
    server.crash_and_restart()
    with Mover(table) as gm:
        gm.does("chat.say", text="120 at last")
        assert gm.snapshot["more"] and len(gm.snapshot["lines"]) == 2
    pages = table.pages("gm")
    said = [line["text"].split()[1] for page in pages[::-1] for line in page["lines"]][1:]
    assert said == list(map(str, range(121)))
    assert max(len(page["lines"]) for page in pages) < 20
    assert ninthbox(server, "backup", tmp_path / "backup").returncode == 0
    assert (tmp_path / "backup").read_bytes().count(b'"ends_early":true') == 2
    assert b"ends_early" not in export(table)
    steps = table.get("replay", "gm", at=0, steps=100)["steps"]
    assert 0 < len(steps) < 20
