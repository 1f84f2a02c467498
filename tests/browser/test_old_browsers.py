"""Chromium stands in for the oldest browsers, without the scripting that MDN says they lack.

Styles cannot be taken away so. The linter holds those.
"""

import subprocess
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.moments import TV
from tests.browser.prepared import Job


def arrives_in(group, browser, version, link, **options):
    command = ["node", Path(__file__).with_name("lacking.js"), browser, version]
    person = group.arrives(browser, "about:blank", **options)
    # The audit's own scripts need a newer browser.
    person.audited = False
    person.page.add_init_script(subprocess.check_output(command, text=True))
    person.page.goto(link)
    return person


def test_the_overlay_shows_in_obs_28(group):
    with Job(group) as job:
        job.gm.does("clock.create", name="Alarm", size=4)
        job.ana.does("roll.fortune", dice=2)
        job.ana.does(
            "flashback.call", character=job.marlow, when="Monday", setup="I packed a ladder."
        )
        job.gm.does("flashback.rule", card=job.ana.card["id"], cost=1, roll="none")
        obs = arrives_in(group, "chrome", "103", job.link("watch", page="overlay"), viewport=TV)
        assert not obs.page.evaluate("'toSorted' in []")
        for words in ("Alarm", "fortune roll", "I packed a ladder.", "Isaura"):
            expect(obs.page.locator(".overlay")).to_contain_text(words)
        obs.shows("obs")


def test_help_and_refusals_show_over_a_dialog_in_safari_16(group):
    with Job(group) as job:
        ana = arrives_in(group, "safari", "16.4", job.link("Ana"), phone=True)
        assert not ana.page.evaluate("'popover' in document.body")
        ana.clicks_on("Flash back", "Help: Flashbacks")
        expect(ana.front).to_contain_text("A flashback cannot undo")
        ana.shows("help")
        ana.page.mouse.click(2, 2)
        ana.clicks_on("Close", "Fortune roll")
        ana.types("What is it for?", "Too long. " * 300)
        ana.clicks_on("2 dice")
        expect(ana.front.get_by_role("alert")).to_contain_text("characters")
        expect(ana.page.locator(".toast")).to_be_in_viewport(ratio=1)
        ana.shows("refusal")

        ana.clicks_on("Help: Fortune", "Pause the table")
        job.gm.hears("The table is paused.")
        ana.shows("paused")
