"""The table for a screen reader, a small phone, a printer and a home screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.moments import TV, calls_flashback, on_a_job
from tests.hosting.table import Table

SMALL_PHONE = {"phone": True, "viewport": {"width": 360, "height": 640}}
NAMES = [
    "Wolfeschlegelsteinhausenbergerdorffwelchevoralternwarengewissenhaftschaferswessen",
    "Lady Anastasia Philomena de la Cruz y Montenegro, third of her name, late of the Admiralty",
    "شبح الميناء",
    "צל בלילה 7",
    "👩🏽‍🚀 Ziggy 🎲",
    "影",
    "<b>Bob</b> & “Co”",
    "Al",
]
NOTE_ANNOUNCEMENTS = """() => {
    window.heard = [];
    const isLive = (region) => {
        const front = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
        return region.matches("[aria-live=polite]") && region.checkVisibility()
            && front.contains(region);
    };
    new MutationObserver((changes) => {
        for (const { target, addedNodes } of changes) {
            if (isLive(target)) heard.push(...[...addedNodes].map((each) => each.textContent));
        }
    }).observe(document.body, { childList: true, subtree: true });
}"""


def hears(person, words):
    person.page.wait_for_function("(words) => heard.join(' ').includes(words)", arg=words)


def tabs_to(person, name):
    """Press Tab until the focus is on this control, and then Enter."""
    control = person.button(name).first
    control.wait_for()
    for _ in range(80):
        person.page.keyboard.press("Tab")
        if control.evaluate("(control) => control === document.activeElement"):
            expect(control).not_to_have_attribute("aria-disabled", "true")
            person.page.keyboard.press("Enter")
            return
    pytest.fail(f"Tab never reaches {name}.")


def keeps_focus(person):
    expect(person.page.locator("#app :focus")).to_have_count(1)


def test_a_flashback_is_played_by_keyboard_and_each_step_is_announced(group):
    gm, ana = on_a_job(group, viewport={"width": 700, "height": 800})
    expect(ana.story).to_be_hidden()
    ana.page.evaluate(NOTE_ANNOUNCEMENTS)
    tabs_to(ana, "Flash back")
    ana.page.keyboard.type("I bribed a cook.\n")
    gm.clicks_on("1 stress", "Fortune", "Name the price", within=gm.card())
    hears(ana, "1 stress and a fortune roll")
    hears(ana, "It is your move.")
    keeps_focus(ana)
    group.server.load_dice([5])
    tabs_to(ana, "Mark 1 stress and roll")
    hears(ana, "Rolled 5. The result is mixed.")
    expect(ana.card()).to_have_count(0)
    keeps_focus(ana)

    tabs_to(ana, "Menu")
    expect(ana.page.locator("dialog")).to_be_focused()
    gm.enters("Say something", "Behind the menu")
    hears(ana, "GM: Behind the menu")
    ana.page.keyboard.press("Escape")
    expect(ana.button("Menu")).to_be_focused()


def test_the_focus_follows_a_keyboard_into_a_sheet_and_out_again(group):
    _, ana = on_a_job(group)
    for control in ("Marlow", "Skulk 2", "‹ Crew", "Roll Skulk", "Cancel"):
        tabs_to(ana, control)
        expect(ana.page.locator("#app :focus:visible")).to_have_count(1)
    expect(ana.card()).to_have_count(0)
    keeps_focus(ana)


def test_the_focus_follows_each_step_of_a_new_sheet_and_goes_into_help_and_back(group):
    group.makes_table()
    ana = group.seats("Ana", "Marlow", viewport={"width": 320, "height": 225})
    for control, heading in [("Fill in the sheet", "good at"), ("Next", "Who is Marlow")]:
        tabs_to(ana, control)
        expect(ana.page.locator(":focus")).to_contain_text(heading)
        expect(ana.page.locator("h2:focus")).to_be_in_viewport()
    tabs_to(ana, "Back")
    tabs_to(ana, "Help: Actions")
    expect(ana.page.get_by_role("region", name="Actions and attributes")).to_be_focused()
    tabs_to(ana, "Got it")
    expect(ana.button("Help: Actions").first).to_be_focused()


def test_help_is_one_tap_away_with_the_tables_own_numbers_and_leaves_a_draft_alone(group):
    gm, ana = on_a_job(group, **SMALL_PHONE)
    ana.clicks_on("Help: Stress and trauma")
    ana.sees("Marking the last of the 9 boxes")
    group.look("help")
    ana.clicks_on("Got it", "Flash back")
    ana.types("What did you set up?", "I bribed a")
    ana.clicks_on("Help: Flashbacks")
    ana.sees("A flashback cannot undo")
    ana.page.keyboard.press("Escape")
    expect(ana.field("What did you set up?")).to_have_value("I bribed a")
    ana.submits("Close")

    gm.clicks_on("Menu", "House rules")
    gm.unfolds("Numbers")
    gm.clicks_on("A push: one more")
    gm.submits("Adopt these rules")
    ana.clicks_on("Action roll", "Help: Actions")
    ana.sees("Skulk: Go unnoticed.")
    ana.clicks_on("Got it")
    ana.submits("Roll Skulk")
    ana.clicks_on("Help: Action rolls")
    ana.sees("To push is to mark 3 stress")


def crowded_table(server, game):
    table = Table(server, NAMES[1], game)
    gm = table.connect("gm")
    gm.does("phase.set", phase="job")
    gm.does("job.name", name=NAMES[0])
    for number in range(20):
        gm.does("clock.create", name=NAMES[number % len(NAMES)], size=4 + number % 9)
    for number, name in enumerate(NAMES):
        player = table.connect(name)
        player.does("character.create", name=name)
        character = player.character(name)["id"]
        player.does("harm.mark", character=character, level=1, text=name)
        player.does("gear.add", character=character, name=name)
        player.does("chat.say", text=f"{name} https://example.org/{'long' * 40}")
        gm.does("faction.add", name=name)
        gm.does("note.add", title=name)
        if number < 3:
            player.does("flashback.call", character=character, when=name, setup=f"{name} " * 3)
        elif number < 5:
            player.does("action.start", character=character, action="sway", goal=name)
    table.close()
    return table


def tours_the_menu(person):
    person.clicks_on("Menu")
    items = person.front.locator(".menu button").all_inner_texts()
    for item in (each for each in items if each != "Replay"):
        person.clicks_on(item)
        expect(person.page.locator("dialog")).to_have_count(1)
        expect(person.page.locator(".menu")).to_have_count(0)
        for fold in person.front.locator("> .stack summary").all()[::-1]:
            fold.click()
        person.shows(item)
        person.submits("Close")
        person.clicks_on("Menu")
    person.submits("Close")


@pytest.mark.parametrize("game", ["quick-job", "forged"])
def test_every_screen_holds_a_crowded_table_with_awkward_names(group, game):
    table = crowded_table(group.server, game)
    link = f"/t/{table.id}#%s"
    gm = group.arrives("gm", link % table.keys["gm"], viewport={"width": 1280, "height": 720})
    on_phone = group.arrives("gm-phone", link % table.keys["gm"], **SMALL_PHONE)
    player = group.arrives("player", link % table.keys[NAMES[2]], **SMALL_PHONE)
    spectator = group.arrives("spectator", link % table.keys["watch"], **SMALL_PHONE)
    for person in group.people:
        expect(person.card().filter(has_not_text=re.compile("^Engagement|^Load"))).to_have_count(5)
    expect(player.card().filter(has=player.button("Withdraw"))).to_be_in_viewport()
    group.look(f"crowded-{game}")
    for person in (gm, on_phone):
        for page in ("Notes", "Factions", "Search", "Story"):
            person.turns_to(page)
            person.shows(f"{game}-{page}")
        person.goes_to("Crew")
        person.shows(f"{game}-crew")
        person.clicks_on("The crew's sheet")
        person.submits("Close")
        person.opens_sheet(NAMES[0])
        person.shows(f"{game}-sheet")
        tours_the_menu(person)
    overlay = group.arrives("overlay", f"/overlay/{table.id}#{table.keys['watch']}", viewport=TV)
    gm.clicks_on("Fortune roll")
    gm.submits("3 dice")
    expect(overlay.page.locator(".on-air-roll")).to_be_in_viewport(ratio=1)
    overlay.shows(f"crowded-{game}")
    spectator.clicks_on("Replay")
    spectator.button("Back to live").wait_for()
    spectator.shows(f"{game}-replay")


def test_the_pages_outside_a_table_pass_the_audit(group):
    gm, _ = on_a_job(group)
    table = re.search(r"/t/(\w+)", group.invite)[1]
    pages = {
        "/": "Make a table",
        "/sample": "As the player",
        group.invite: "You are invited",
        f"/t/{table}": "You need a link",
        f"/t/{table}#wrong": "This link does not work",
        "/nowhere": "ask the GM",
    }
    for phone in (False, True):
        visitor = group.arrives("visitor", phone=phone)
        for number, (address, words) in enumerate(pages.items()):
            visitor.page.goto("about:blank")
            visitor.page.goto(address)
            visitor.sees(words)
            visitor.shows(f"outside-{number}-{phone}")
    gm.page.goto("/")
    gm.sees("Your tables")
    gm.shows("tables")


def test_a_printed_sheet_has_all_its_words_and_none_of_the_table(group):
    _, ana = on_a_job(group)
    ana.opens_sheet("Marlow")
    ana.types("Background", "Born at sea. " * 60 + "Came ashore.")
    ana.enters("New gear", "Rope")
    ana.button("Remove Rope").wait_for()
    ana.page.evaluate("""() => {
        window.print = () => dispatchEvent(new Event("beforeprint"));
    }""")
    ana.clicks_on("Print")
    ana.page.emulate_media(media="print")
    page = ana.page.locator("body")
    expect(page).to_contain_text(
        re.compile("Marlow.*Skulk.*Rope.*Came ashore", re.S), use_inner_text=True
    )
    expect(page.locator("input:visible, textarea:visible, .top-bar:visible")).to_have_count(0)
    assert len(re.findall(rb"/Type /Page\b", ana.page.pdf())) == 1


def test_a_phone_can_add_the_table_to_its_home_screen_and_get_in_from_there(group):
    gm, ana = on_a_job(group, phone=True)
    errors = ana.page.context.new_cdp_session(ana.page).send("Page.getInstallabilityErrors")
    # Every browser that a test opens is a private one.
    assert {each["errorId"] for each in errors["installabilityErrors"]} <= {"in-incognito"}
    ana.clicks_on("Menu", "Your seat", "Copy my link")

    added = group.arrives("added", phone=True)
    added.enters("Paste a link", "the table")
    added.sees("That is not a whole link.")
    added.enters("Paste a link", f"Mine: {ana.clipboard()}.")
    calls_flashback(added, "I packed a ladder.")
    expect(gm.card()).to_contain_text("Marlow")
