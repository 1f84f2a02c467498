"""A server whose clock was wrong for a while."""

import time
from contextlib import closing

import pytest

from tests.hosting.campaign import all_seen, does, export, imported, opened, stored_tables
from tests.hosting.server import Server

MINUTE_MS = 60_000


@pytest.fixture(params=["sqlite", "redis"])
def server(request, tmp_path):
    redis = request.getfixturevalue("own_redis").url if request.param == "redis" else None
    server = Server(tmp_path, redis)
    server.set_clock(0)
    with server:
        yield server


def is_about_now(at):
    return abs(at - time.time() * 1000) < MINUTE_MS


def test_a_move_in_the_future_is_backed_up_and_exported(server, table_on, tmp_path):
    table, other = table_on(server), table_on(server)
    server.set_clock(30)
    table.connect("gm").does("chat.say", text="From next month.")
    server.set_clock(0)

    assert all_seen(imported(server, export(table)), "gm") == all_seen(table, "gm")
    does(server, "backup", tmp_path / "backup")
    does(fresh := Server(tmp_path / "fresh"), "restore", tmp_path / "backup")
    assert {table.id, other.id} < stored_tables(fresh)
    with fresh, closing(opened(fresh, table.id, table.keys)) as copy:
        assert all_seen(copy, "gm") == all_seen(table, "gm")
        (gm := copy.connect("gm")).does("chat.say", text="From today.")
        assert gm.said == ["From next month.", "From today."] and is_about_now(gm.lines[-1]["at"])


def test_later_lines_have_the_true_time_and_nothing_else_changes(server, table_on):
    table = table_on(server)
    gm, ana, spectator = (table.connect(who) for who in ("gm", "Ana", "watch"))
    gm.does("chat.say", id="before", text="Before.")
    server.set_clock(30)
    gm.does("session.end")
    gm.does("session.begin")
    ana.does("chat.say", text="Regrettable.")
    line = gm.hears("Regrettable")
    gm.does("line.strike", line=line["id"], at=line["at"])
    for _ in range(260):
        ana.does("chat.say", text="Filler.")
    gm.does("clock.create", name="Alarm", size=4)
    before = table.history("gm")
    server.set_clock(0)

    ana.does("chat.say", text="After.")
    after = table.history("gm")
    times = [line["at"] for line in after]
    assert times == sorted(times) and all(map(is_about_now, times))
    assert [x | {"at": 0} for x in after[:-1]] == [x | {"at": 0} for x in before]
    assert after[:3] == before[:3]
    for client, who in [(gm, "gm"), (ana, "Ana"), (spectator, "watch")]:
        table.agrees(client, who)
    assert is_about_now(gm.view["session_began"]) and gm.view["session"] == 2
    assert table.get("replay", "gm", at=after[2]["at"])["view"]["session"] == 1
    gm.does("chat.say", id="before", text="Before.")
    gm.does("undo")
    assert gm.view["clocks"] == {} and len(table.history("gm", words="Before")) == 1
    assert all_seen(imported(server, export(table)), "gm") == all_seen(table, "gm")


def test_a_table_that_was_made_in_the_future_comes_back_too(server, table_on):
    server.set_clock(400)
    gm = table_on(server).connect("gm")
    server.set_clock(0)
    gm.does("chat.say", text="From today.")
    assert [is_about_now(line["at"]) for line in gm.lines] == [True, True]


def test_a_clock_that_is_behind_leaves_a_campaigns_dates_alone(server, table_on):
    server.set_clock(-70)
    table = table_on(server)
    gm = table.connect("gm")
    for day in range(-63, 1, 7):
        server.set_clock(day)
        gm.does("chat.say", text="Another week.")
    before = table.history("gm")
    server.set_clock(-30)
    gm.does("chat.say", text="The battery is flat.")
    assert table.history("gm")[:-1] == before
