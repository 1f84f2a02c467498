"""People at browsers, who use only what they can see."""

import json
import os
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.audit import faults_on

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 780}, "is_mobile": True, "has_touch": True}
# What a browser logs by itself when a server is down or refuses a key.
NETWORK_NOISE = re.compile("Failed to load resource|WebSocket")
STILL = """async () => {
    await new Promise(requestAnimationFrame);
    await Promise.allSettled(document.getAnimations().map((animation) => animation.finished));
}"""


class Person:
    def __init__(self, name, page, phone=False, audited=True):
        self.name = name
        self.page = page
        self.phone = phone
        self.audited = audited
        self.clicks = 0

    @property
    def front(self):
        dialog = self.page.locator("dialog[open]")
        return dialog.last if dialog.count() else self.page

    def button(self, name, within=None):
        """A visible button, by its name or the start of it. An open dialog comes first."""
        pattern = re.compile(rf"^(\+ )?{re.escape(name)}")
        return (within or self.front).get_by_role("button", name=pattern)

    def clicks_on(self, *names, within=None):
        for name in names:
            self.button(name, within).click()
            self.clicks += 1

    def submits(self, name):
        """Press a dialog's button, and wait for the dialog to go."""
        self.button(name).wait_for()
        self.audits(name)
        self.clicks_on(name)
        expect(self.page.locator("dialog")).to_have_count(0)

    def shows(self, moment):
        """Audit the screen. With SCREENSHOTS set, keep a picture there."""
        if folder := os.environ.get("SCREENSHOTS"):
            self.pictured(Path(folder) / f"{moment}-{self.name}.png")
        self.audits(moment)

    def pictured(self, path):
        self.page.evaluate(STILL)
        self.page.screenshot(path=path, omit_background=True)

    def audits(self, moment):
        faults = faults_on(self.page, self.phone) if self.audited else []
        assert faults == [], f"{self.name}'s screen at {moment}"

    def unfolds(self, summary, within=None):
        fold = (within or self.front).locator(
            f"details:has(> summary:has-text({json.dumps(summary)}))"
        )
        if fold.get_attribute("open") is None:
            fold.locator("summary").first.click()
        return fold

    def field(self, label):
        return self.front.get_by_role("textbox", name=label)

    def types(self, label, text):
        self.field(label).fill(text)

    def enters(self, label, text):
        self.types(label, text)
        self.field(label).press("Enter")

    def drops(self, label, content):
        file = {"name": "file", "mimeType": "text/plain", "buffer": content}
        self.front.get_by_label(label).set_input_files(file)

    def downloads(self, *names):
        with self.page.expect_download() as download:
            self.clicks_on(*names)
        return download.value.path().read_bytes()

    def ticks(self, label):
        self.front.get_by_role("checkbox", name=label).click()

    def turns_to(self, page):
        self.goes_to("Story")
        self.clicks_on(page, within=self.side.locator("> header"))

    def goes_to(self, tab):
        if self.phone:
            self.clicks_on(tab, within=self.page.get_by_role("navigation"))

    def opens_sheet(self, character):
        self.goes_to("Crew")
        if self.button("‹ Crew").count():
            self.clicks_on("‹ Crew")
        self.clicks_on(character, within=self.crew)
        expect(self.sheet).to_contain_text(character)

    def card(self, text=""):
        return self.page.locator("article.card", has_text=text)

    @property
    def crew(self):
        return self.page.locator(".crew")

    @property
    def sheet(self):
        return self.page.locator(".sheet")

    @property
    def side(self):
        return self.page.locator(".pane.story")

    def clock(self, name):
        return self.page.locator(".clocks .clock", has_text=name)

    @property
    def story(self):
        return self.page.locator(".log")

    def member(self, character):
        return self.crew.locator(".member", has_text=character)

    def sees(self, text):
        shown = self.page.get_by_text(text).and_(self.page.locator(":not(.announcer *):visible"))
        expect(shown.first).to_be_visible()

    def sees_stress(self, character, stress):
        expect(self.member(character).locator(".stress b")).to_have_text(str(stress))

    def clipboard(self):
        return self.page.evaluate("navigator.clipboard.readText()")


class Group:
    """Everyone in one test. It fails at the end if any of their consoles had an error."""

    def __init__(self, browser, server):
        self.server = server
        self.people = []
        # The name of each command that the server has accepted from anyone.
        self.accepted = set()
        self.accepted_ids = set()
        self._browser = browser
        self._errors = []

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for person in self.people:
            if error[0] and (folder := os.environ.get("SCREENSHOTS")):
                person.pictured(Path(folder) / f"failure-{person.name}.png")
            person.page.context.close()
        assert self._errors == []

    def arrives(self, name, link="/", phone=False, **options):
        context = self._browser.new_context(
            base_url=self.server.url,
            permissions=["clipboard-read"],
            **({"color_scheme": "dark"} | (PHONE if phone else DESKTOP) | options),
        )
        context.set_default_timeout(10_000)
        context.on("weberror", lambda error: self._errors.append(str(error.error)))
        context.on("console", self._note)
        person = Person(name, context.new_page(), phone)
        person.page.on("websocket", self._listen_in)
        self.people.append(person)
        person.page.goto(link)
        return person

    def makes_table(self, name="The Salt Jackals", game=None, **options):
        gm = self.arrives("gm", **options)
        if game:
            gm.clicks_on(game)
        gm.types("Name your crew", name)
        gm.clicks_on("Make a table", "Copy invite link")
        self.invite = gm.clipboard()
        return gm

    def seats(self, name, character, **options):
        player = self.arrives(name, self.invite, **options)
        player.types("Your name", name)
        player.types("Your character's name", character)
        player.clicks_on("Take a seat")
        expect(player.member(character)).to_have_count(1)
        return player

    def lets_watch(self, gm, **options):
        gm.clicks_on("Invite", "Copy watch link")
        self.watch = gm.clipboard()
        gm.submits("Close")
        spectator = self.arrives("spectator", self.watch, **options)
        spectator.sees("You are watching")
        return spectator

    def all_read(self, text):
        for person in self.people:
            expect(person.story).to_contain_text(text)

    def look(self, moment):
        for person in self.people:
            person.shows(moment)

    def _listen_in(self, socket):
        waiting = {}

        def sent(frame):
            if command := re.match(r'42(\d+)(\["command".*)', frame, re.DOTALL):
                waiting[command[1]] = json.loads(command[2])[1]

        def received(frame):
            if answer := re.match(r'43(\d+)\[{"ok":true', frame):
                self.accepted.add(waiting[answer[1]]["name"])
                self.accepted_ids.add(waiting[answer[1]]["id"])

        socket.on("framesent", sent)
        socket.on("framereceived", received)

    def _note(self, message):
        if message.type == "error" and not NETWORK_NOISE.search(message.text):
            self._errors.append(message.text)
