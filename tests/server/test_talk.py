"""Whispers and the safety tools."""

import json

import pytest

from tests.hosting.campaign import stored_entries


def test_a_whisper_waits_for_someone_offline_and_reaches_nobody_else(server, table_on):
    table = table_on(server)
    bo = table.seat("Bo")
    ana = table.connect("Ana")
    others = {who: table.connect(who) for who in ("Cy", "gm", "watch")}
    ana.does("chat.say", text="The strongroom is empty.", to=bo)
    ana.does("roll.fortune", dice=1)
    for client in others.values():
        client.hears("fortune roll")
        assert "strongroom" not in json.dumps(client.received)

    server.crash_and_restart()
    whisper = table.connect("Bo").hears("strongroom")
    assert whisper["private"]
    assert (
        table.history("Bo", words="strongroom")
        == table.history("Ana", words="strongroom")
        == [whisper]
    )
    for who in others:
        assert "strongroom" not in json.dumps([table.connect(who).received, table.history(who)])


@pytest.mark.parametrize("transport", ["websocket", "polling"])
def test_only_the_gm_resumes_while_one_is_connected(table, transport):
    gm = table.connect("gm", transport=transport)
    ana, spectator = table.connect("Ana"), table.connect("watch")
    ana.does("safety.pause", topic="Spiders")
    assert gm.until(lambda: gm.view["pause"]) == {"topics": ["Spiders"]}
    assert spectator.until(lambda: spectator.view["pause"]) == {"topics": []}
    assert ana.send("roll.fortune", dice=1)["code"] == "refused"
    assert ana.send("safety.resume")["code"] == "forbidden"
    gm.does("safety.resume")

    ana.does("safety.pause")
    ana.until(lambda: ana.presence and gm.seat in ana.presence["seats"])
    gm.close()
    ana.until(lambda: gm.seat not in ana.presence["seats"])
    ana.does("safety.resume")
    ana.does("roll.fortune", dice=1)


def test_nothing_stored_logged_or_sent_says_who_used_a_safety_tool(server, table_on, stored_by):
    table = table_on(server)
    ana, bo = table.connect("Anastasia"), table.connect("Bo")
    names = [ana.seat, "Anastasia"]
    bo.until(lambda: bo.presence and len(bo.presence["seats"]) == 2)
    heard, entries, log = len(bo.received), len(stored_entries(table)), server.log
    stored = [stored_by(server).count(name.encode()) for name in names]

    ana.does("safety.pause", topic="Spiders")
    ana.does("boundary.add", kind="line", text="Harm to children")
    ana.does("boundary.add", kind="veil", text="Torture")
    assert ana.send("boundary.add", kind="wall", text="Torture")["code"] == "invalid"
    ana.does("safety.resume")
    bo.hears("Play resumes")

    new = stored_entries(table)[entries:]
    assert [json.loads(entry)["seat"] for entry in new] == [None] * 4
    for name in names:
        assert name.encode() not in b"".join(new)
        assert name not in json.dumps(bo.received[heard:])
    if server.redis:
        # SQLite's log holds whole pages, and so more copies of the entries before.
        assert [stored_by(server).count(name.encode()) for name in names] == stored
    server.crash_and_restart()
    assert server.log.startswith(log + "Ninth Box is at")
    assert len(table.connect("Bo").view["boundaries"]) == 2
    assert "Torture" not in json.dumps([table.connect("watch").received, table.history("watch")])
