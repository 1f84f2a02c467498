"""Spectators are served in batches, and miss nothing."""

import asyncio
import json

from ninthbox.live.backlog import Backlog
from ninthbox.live.gallery import BATCH_SECONDS, SOCKETS_AT_ONCE, Gallery, merged
from ninthbox.protocol import PresenceEvent, SnapshotEvent, UpdateEvent
from tests.hosting.process import PATIENCE

MOVES = 40


def updates(client):
    return [news for event, news in client.received if event == "update"]


def test_a_burst_reaches_players_move_by_move_and_spectators_merged(server, table_on):
    table = table_on(server)
    ana, spectator, gm = (table.connect(who) for who in ("Ana", "watch", "gm"))
    for number in range(1, MOVES + 1):
        command = {"id": str(number), "name": "crew.set", "args": {"funds": number}}
        gm.socket.emit("command", command)
    for client in (ana, spectator):
        client.until(lambda client=client: client.view["crew"]["funds"] == MOVES)
    assert len(updates(spectator)) < len(updates(ana)) == MOVES
    assert spectator.lines == ana.lines


def test_spectators_who_join_in_mid_batch_get_each_move_once(server, table_on):
    table = table_on(server)
    gm, spectators = table.connect("gm"), [table.connect("watch")]
    for number in range(8):
        # The first move may go out at once. The rest wait for the next batch.
        gm.does("clock.create", name=f"Clock {number}", size=4)
        gm.does("clock.create", name="A mistake", size=4)
        gm.does("clock.remove", clock=gm.named("clocks", "A mistake")["id"])
        spectators.append(table.connect("watch"))
    gm.does("session.end")
    fresh = table.connect("watch")
    for spectator in spectators:
        spectator.hears("Session 1 ends")
        assert (spectator.view, spectator.lines) == (fresh.view, fresh.lines)


def test_an_overlay_sees_the_table_but_is_not_counted_as_watching(server, table_on):
    table = table_on(server)
    overlay, spectator = table.connect("watch", overlay=True), table.connect("watch")
    gm = table.connect("gm")
    assert overlay.view == spectator.view
    for client in (gm, overlay):
        client.until(lambda client=client: client.presence == {"seats": [gm.seat], "watching": 1})
    overlay.close()
    spectator.close()
    gm.until(lambda: gm.presence["watching"] == 0)


def test_a_snapshot_replaces_the_news_before_it_and_only_the_last_presence_counts():
    one, two, three = (UpdateEvent([number], [number]) for number in (1, 2, 3))
    snapshot, alone, crowded = SnapshotEvent({}, []), PresenceEvent([], 0), PresenceEvent([], 9)
    events = [alone, one, snapshot, two, crowded, three]
    assert merged(events) == [snapshot, UpdateEvent([2, 3], [2, 3]), crowded]


class RecordingWire:
    def __init__(self):
        self.lines = {}
        self.written = asyncio.Event()

    def send(self, sockets, packet):
        for socket in sockets:
            self.lines.setdefault(socket, []).extend(json.loads(packet.text[2:])[1]["lines"])
        self.written.set()

    async def until(self, socket, line):
        async with asyncio.timeout(PATIENCE):
            while line not in self.lines[socket]:
                self.written.clear()
                await self.written.wait()


def test_nobody_is_sent_news_from_before_their_snapshot():
    async def evening():
        wire = RecordingWire()
        gallery = Gallery(Backlog(wire))
        welcome = gallery.pack(SnapshotEvent({}, []))
        for socket in (*range(3 * SOCKETS_AT_ONCE), "leaves", "returns"):
            gallery.admit(socket, welcome)
        gallery.post(UpdateEvent([], ["first"]))
        gallery.admit("while pending", welcome)
        gallery.post(UpdateEvent([], ["second"]))
        await wire.until(0, "second")
        del gallery.sockets["leaves"]
        gallery.admit("returns", welcome)
        gallery.post(UpdateEvent([], ["third"]))
        await wire.until("while pending", "third")
        return wire.lines

    lines = asyncio.run(evening())
    assert lines[0] == ["first", "second", "third"]
    assert lines["while pending"] == ["second", "third"]
    assert (lines["returns"], lines["leaves"]) == (["third"], [])


def test_spectators_wait_for_a_move_under_way_but_not_for_ever():
    async def evening():
        wire, loop = RecordingWire(), asyncio.get_running_loop()
        gallery = Gallery(Backlog(wire))
        gallery.admit("spectator", gallery.pack(SnapshotEvent({}, [])))
        with gallery.giving_way:
            began = loop.time()
            gallery.post(UpdateEvent([], ["news"]))
            await wire.until("spectator", "news")
            return loop.time() - began

    assert asyncio.run(evening()) > BATCH_SECONDS / 2
