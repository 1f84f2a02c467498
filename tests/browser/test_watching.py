import re

from playwright.sync_api import expect

from tests.browser.moments import (
    TV,
    calls_flashback,
    on_a_job,
    opens_overlay,
    pays_for_flashback,
    starts_clock,
)

CLERK = "I paid the harbor clerk to list our sloop as a mail packet."
ON_THE_TABLE = ".stakes, .watch .crew, .clocks, .card, .plan ol, .log"


def mid_heist(group):
    gm, ana = on_a_job(group)
    group.seats("Ben", "Isaura")
    starts_clock(gm, "Harbor alarm", "4")
    starts_clock(gm, "The informant", "Secret")
    gm.clicks_on("Tick Harbor alarm")
    for setup in ("I hid a rope in the belfry.", "I copied a key.", "I learned the hymn."):
        pays_for_flashback(gm, ana, setup, 2)
    ana.clicks_on("Action roll")
    ana.types("What are you trying to do?", "Slip past the sentry")
    ana.submits("Roll Skulk")
    group.server.load_dice([6, 6])
    ana.clicks_on("Roll the dice")
    group.all_read("Marlow rolls Skulk and succeeds.")
    return gm, ana


def test_a_late_arrival_learns_what_is_at_stake_and_what_has_happened(group):
    gm, ana = mid_heist(group)
    for number in range(70):
        ana.enters("Say something", f"Chatter {number}")
    calls_flashback(ana, CLERK, "Two nights ago")
    tv = group.lets_watch(gm, viewport=TV)
    phone = group.arrives("phone", group.watch, phone=True)
    for late in (tv, phone):
        late.sees("3 more stress and Marlow is out.")
        late.sees("The crew is Marlow and Isaura.")
        expect(late.page.locator(".so-far")).to_contain_text("I learned the hymn.")
        expect(late.card()).to_contain_text("A flashback shows how the crew prepared")
        assert not re.search("Chatter|informant", late.page.content())
    tv.sees("You are watching, with 1 more")
    gm.clicks_on("2 stress", "Fortune", "Name the price", within=gm.card())
    tv.sees("If the player pays this price")
    group.look("watching")

    phone.clicks_on("Menu", "The dice so far")
    expect(phone.front.get_by_role("row").last).to_contain_text("20.3")
    group.look("tally")


def test_the_overlay_comes_through_a_restart_and_goes_blank_in_a_pause(group_on_redis):
    group = group_on_redis
    gm, ana = mid_heist(group)
    overlay = opens_overlay(group, gm)
    page, card = overlay.page, overlay.page.locator(".on-air-card")
    expect(page.locator(".on-air-clocks li")).to_have_text(["Harbor alarm1 of 4"])
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgba(0, 0, 0, 0)"
    calls_flashback(ana, CLERK, "Two nights ago")
    expect(card).to_have_text(f"Flashback · Marlow · Two nights ago{CLERK}")

    before = page.locator("body").inner_text()
    group.server.kill()
    gm.sees("The connection dropped.")
    assert page.locator("body").inner_text() == before
    group.server.start()
    gm.clicks_on("1 stress", "Fortune", "Name the price", within=gm.card())
    expect(card).to_contain_text("1 stress and a fortune roll")
    group.server.load_dice([5])
    ana.clicks_on("Mark 1 stress and roll")
    expect(card.locator(".dice")).to_contain_text("Mixed")
    group.look("on-air")
    expect(gm.page.locator(".present")).to_be_empty()

    ana.clicks_on("Pause the table")
    expect(page.locator("#app")).to_be_empty()
    gm.sees("The table is paused")
    gm.submits("Resume play")
    expect(page.locator(".on-air-crew")).to_contain_text("Marlow")

    gm.clicks_on("Invite", "Renew the watch link", "Renew it")
    expect(page.locator("#app")).to_be_empty()


def test_an_overlay_shows_only_the_chosen_parts_and_never_a_seats_view(group):
    gm, _ = mid_heist(group)
    overlay = opens_overlay(group, gm, "Crew", "Last roll")
    expect(overlay.page.locator(".overlay > :not(h1)")).to_have_class(["on-air-clocks"])

    gm.clicks_on("Invite", "Copy my GM link")
    with overlay.page.expect_websocket() as opened:
        overlay.page.goto(gm.clipboard().replace("/t/", "/overlay/"))
    opened.value.wait_for_event("framereceived", lambda frame: '"presence"' in frame)
    expect(overlay.page.locator("#app")).to_be_empty()


def test_each_step_of_a_replay_shows_what_was_shown_live(group):
    gm, ana = on_a_job(group)
    spectator = group.lets_watch(gm)
    shown = []

    def screen():
        return spectator.page.locator(ON_THE_TABLE).all_text_contents()

    def live(text):
        spectator.sees(text)
        shown.append((text, screen()))

    live("The crew is on a job.")
    starts_clock(gm, "The informant", "Secret")
    starts_clock(gm, "Harbor alarm")
    live("0 of 6")
    calls_flashback(ana, CLERK)
    live("Waiting on the GM")
    gm.clicks_on("Tick The informant", "2 stress", "Action", "Sway", "Name the price")
    live("If the player pays this price")
    ana.clicks_on("Mark 2 stress and set up the roll")
    live("Flashback roll")
    ana.clicks_on("Push")
    live("Push +1")
    group.server.load_dice([2])
    ana.clicks_on("Mark 2 stress and roll")
    live("That was no clean success")
    gm.clicks_on("Undo")
    live("The GM undoes a move.")

    line = spectator.story.locator(".told", has_text="The crew is on a job.")
    spectator.clicks_on("About this line", within=line)
    spectator.submits("Replay from here")
    expect(spectator.card()).to_have_count(0)
    on_the_table = spectator.page.locator(ON_THE_TABLE)
    for text, texts in shown:
        spectator.sees(text)
        expect(on_the_table).to_have_text(texts)
        assert "informant" not in spectator.page.content()
        spectator.clicks_on("One step on")
    for _, texts in shown[-2:0:-1]:
        spectator.clicks_on("One step back")
        expect(on_the_table).to_have_text(texts)

    spectator.clicks_on("Copy link")
    friend = group.arrives("friend", spectator.clipboard(), phone=True)
    expect(friend.page.locator(ON_THE_TABLE)).to_have_text(shown[1][1])
    spectator.clicks_on("Speed", "Speed", "Play")
    spectator.sees("The GM undoes a move.")
    group.look("replay")
    friend.page.get_by_role("slider").press("Home")
    expect(friend.story).to_have_text("The table is set for The Salt Jackals.")
    friend.clicks_on("Back to live")
    expect(friend.page.locator(ON_THE_TABLE)).to_have_text(shown[-1][1])


def test_a_player_in_a_replay_can_press_nothing_and_is_brought_back_by_a_pause(group):
    gm, ana = on_a_job(group)
    ana.types("Say something", "Half a thought")
    ana.clicks_on("Menu", "Replay")
    expect(ana.story).to_have_text("The table is set for The Salt Jackals.")
    expect(ana.button("Fortune roll")).to_have_count(0)
    gm.clicks_on("Pause the table")
    ana.sees("The GM will resume")
    gm.submits("Resume play")
    expect(ana.field("Say something")).to_have_value("Half a thought")


def test_flashbacks_fall_into_story_time_and_are_kept_in_the_recap(group):
    gm, ana = mid_heist(group)
    for setup, roughly in [("I oiled the <b>hinges</b>.", "Hours"), ("I met @everyone.", "Weeks")]:
        ana.clicks_on("Flash back", roughly)
        ana.types("What did you set up?", setup)
        ana.submits("Ask the GM for a price")
        gm.clicks_on("0 stress", "Name the price")
        ana.clicks_on("Make it so")
        expect(gm.card()).to_have_count(0)
    gm.clicks_on(*["Tick Harbor alarm"] * 3)
    group.all_read("The clock “Harbor alarm” is full.")
    gm.clicks_on("Downtime")
    group.all_read("Downtime begins.")
    ana.clicks_on("Menu", "Jobs and plans")
    in_story_time = ["I met @everyone.", "I oiled the <b>hinges</b>.", "Slip past the sentry"]
    expect(ana.front.locator("li p")).to_contain_text(in_story_time)

    gm.clicks_on("Menu", "Recap", "Copy the Markdown")
    assert "**Weeks ago** · I met @\u200beveryone." in gm.clipboard()
    group.look("recap-dialog")
    with gm.page.context.expect_page() as opened:
        gm.front.get_by_role("link", name="Open the page to print").click()
    gm.page = opened.value
    expect(gm.page.locator(".recap .plan p")).to_contain_text(in_story_time)
    expect(gm.page.locator(".recap figure")).to_have_count(2)
    assert re.fullmatch(r".*/recap/\w+\?seat=[\w-]{11}&session=1", gm.page.url)
    gm.page.emulate_media(media="print")
    expect(gm.button("Print")).to_have_count(0)
    group.look("recap")
