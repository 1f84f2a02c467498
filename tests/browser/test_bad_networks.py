"""Connections that die, or never open, with no word to either end."""

import pytest
from playwright.sync_api import expect

from tests.browser.prepared import Job
from tests.hosting.relay import Relay

WAKINGS = {
    "shown again": "document.dispatchEvent(new Event('visibilitychange'))",
    "back online": "dispatchEvent(new Event('online'))",
    "another network": "navigator.connection.dispatchEvent(new Event('change'))",
    "lid opened": "() => { const now = Date.now; Date.now = () => now() + 6000 }",
}
SLEEP = "(ms) => { const now = Date.now; Date.now = () => now() + ms }"
# A browser keeps up to six connections to a server, and uses them again.
FILL_THE_POOL = """Promise.all(Array.from({ length: 12 }, () =>
    fetch("/readyz", { cache: "no-store" }).then((answer) => answer.text())))"""


@pytest.mark.parametrize("waking", WAKINGS.values(), ids=WAKINGS)
def test_a_device_that_wakes_on_a_dead_connection_catches_up(group, waking):
    with Job(group) as job, Relay(group.server) as network:
        ana = job.opens("Ana", network)
        network.forget_connections()
        job.gm.does("chat.say", text="Are you there?")
        ana.page.evaluate(waking)
        # A wait is far shorter than the 45 seconds after which Socket.IO would notice.
        expect(ana.story).to_contain_text("Are you there?")


def test_waking_leaves_a_live_connection_alone(group):
    with Job(group) as job:
        ana = group.arrives("Ana", "about:blank")
        ana.page.clock.install()
        with ana.page.expect_websocket() as opened:
            ana.page.goto(job.link("Ana"))
        expect(ana.member("Marlow")).to_be_visible()
        with opened.value.expect_event("framereceived", lambda frame: '"build"' in frame):
            ana.page.evaluate(WAKINGS["shown again"])
        ana.enters("Say something", "Awake.")
        expect(ana.story).to_contain_text("Awake.")
        ana.page.clock.run_for(3000)
        ana.enters("Say something", "Still here.")
        job.gm.hears("Still here.")
        assert not opened.value.is_closed()


def test_play_goes_by_long_polling_where_a_websocket_is_never_answered(group):
    with Job(group) as job, Relay(group.server) as network:
        network.answers_upgrades = False
        ana = job.opens("Ana", network)
        ana.enters("Say something", "I made it.")
        job.gm.hears("I made it.")
        expect(ana.story).to_contain_text("I made it.")


@pytest.mark.parametrize("slept_ms", [6000, 600_000], ids=["a moment", "past the heartbeat"])
def test_long_polling_catches_up_when_every_http_connection_has_died(group, slept_ms):
    with Job(group) as job, Relay(group.server) as network:
        network.answers_upgrades = False
        ana = job.opens("Ana", network)
        # Twice, since what the first sleep leaves waiting must not use up the connections.
        for words in ("Are you there?", "And now?"):
            ana.page.evaluate(FILL_THE_POOL)
            network.forget_connections()
            job.gm.does("chat.say", text=words)
            # New connections wait, so that the notice stays long enough to be seen.
            network.stall()
            ana.page.evaluate(SLEEP, slept_ms)
            ana.sees("Reconnecting")
            network.flow()
            expect(ana.story).to_contain_text(words)
        ana.enters("Say something", "I am back.")
        job.gm.hears("I am back.")
