"""Getting back to a seat from another device, and taking a new one only on purpose."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.prepared import Job
from tests.hosting.campaign import export, imported
from tests.rules.foundry_files import character, saved

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) Version/17.0 Mobile Safari/604.1"
DEAD = "This link does not work"


def at_the_door(group, job, name=None, character=""):
    visitor = group.arrives("phone", job.link("invite"), phone=True, user_agent=IPHONE)
    if name:
        visitor.types("Your name", name)
        visitor.types("Your character's name", character)
        visitor.clicks_on("Take a seat")
    return visitor


def lets_in(person, asker):
    asker.sees("Waiting to be let in")
    request = person.page.locator(".seat-request")
    expect(request).to_contain_text(asker.page.locator(".code").inner_text())
    person.shows("request")
    person.clicks_on("Let them in")
    expect(request).to_have_count(0)


def is_asked_with(answer, key):
    return answer.request.headers.get("authorization") == f"Bearer {key}"


def seat_names(job):
    return sorted(seat["name"] for seat in job.table.get("seats", "invite")["seats"])


def test_the_same_two_names_on_a_phone_lead_back_to_the_seat(group, job):
    job.ana.does("chat.say", text="Rob the GM", to=job.gm.named("seats", "Ben")["id"])
    laptop, phone = job.opens("Ana"), at_the_door(group, job, "ana ", "Marlow")
    phone.sees("Ana already has a seat")
    phone.shows("namesake")
    phone.clicks_on("Yes, that is me")
    phone.sees("Waiting to be let in as Ana")
    phone.shows("waiting")
    lets_in(laptop, phone)
    expect(phone.story).to_contain_text("Rob the GM")
    assert seat_names(job) == ["Ana", "Ben", "GM"]

    laptop.clicks_on("Menu", "Your seat")
    expect(laptop.page.locator(".devices li")).to_have_count(2)
    laptop.shows("devices")
    laptop.clicks_on("Sign out iPhone · Safari", "Sign it out")
    phone.sees(DEAD)
    phone.shows("removed")
    expect(laptop.page.locator(".devices li")).to_have_count(1)


def test_the_gm_lets_a_player_in_later_without_their_old_whispers(group, job):
    job.ana.does("chat.say", text="Rob the GM", to=job.gm.named("seats", "Ben")["id"])
    phone = at_the_door(group, job)
    phone.sees("Is one of these you?")
    phone.shows("invited")
    phone.clicks_on("Ana Marlow")
    phone.sees("Waiting to be let in")
    phone.page.goto("about:blank")
    gm = job.opens("gm", phone=True)
    gm.sees("Is this Ana?")
    gm.shows("request")
    gm.clicks_on("Let them in")
    job.ana.hears("The GM lets Ana in on another device.")
    phone.page.goto(job.link("invite"))
    phone.page.get_by_role("link", name="Playing as Ana").click()
    expect(phone.story).to_contain_text("The GM lets Ana in")
    expect(phone.story).not_to_contain_text("Rob the GM")


def test_a_request_can_be_turned_away(group, job):
    gm, phone = job.opens("gm"), at_the_door(group, job)
    phone.clicks_on("Ben")
    gm.clicks_on("Turn them away")
    phone.sees("You were not let in")
    phone.page.get_by_role("link", name="Back to the invite").click()
    phone.sees("Is one of these you?")


def test_a_request_stays_in_sight_on_a_phones_other_tabs(group, job):
    gm = job.opens("gm", phone=True)
    gm.goes_to("Crew")
    at_the_door(group, job).clicks_on("Ben")
    badge = gm.button("Table", within=gm.page.get_by_role("navigation")).locator(".badge")
    expect(badge).to_have_text("1")
    gm.shows("request-behind-a-tab")
    gm.goes_to("Table")
    gm.clicks_on("Let them in")
    expect(badge).to_have_count(0)


def test_a_device_that_is_signed_out_with_the_invite_open_can_ask_again(job):
    ana = job.opens("Ana")
    ana.page.goto("about:blank")
    with ana.page.expect_response(lambda answer: is_asked_with(answer, job.table.keys["Ana"])):
        ana.page.goto(job.link("invite"))
    job.table.request("POST", f"seats/{job.ana.seat}/key", "gm").raise_for_status()
    ana.clicks_on("Ana Marlow")
    ana.sees("Waiting to be let in as Ana")


def test_players_come_back_to_an_imported_campaign(group, job):
    copy = imported(group.server, export(job.table))
    gm, ana = (group.arrives(who, f"/t/{copy.id}#{copy.keys[who]}") for who in ("gm", "invite"))
    ana.clicks_on("Ana")
    lets_in(gm, ana)
    expect(ana.button("Flash back")).to_be_enabled()


def test_each_browser_that_opens_a_seats_link_is_a_device_of_its_own(group, job):
    laptop = job.opens("Ana")
    laptop.clicks_on("Menu", "Your seat")
    expect(laptop.page.locator(".devices")).to_contain_text("Chrome")
    phone = job.opens("Ana", phone=True, user_agent=IPHONE)
    phone.page.goto("about:blank")
    phone.page.goto(job.link("Ana"))
    expect(phone.button("Flash back")).to_be_enabled()
    expect(laptop.page.locator(".devices li")).to_have_count(2)
    laptop.clicks_on("Sign out iPhone", "Sign it out")
    phone.sees(DEAD)


def test_the_gm_sends_a_link_that_locks_no_device_out(group, job):
    gm = job.opens("gm", phone=True)
    gm.clicks_on("Menu", "Seats")
    expect(gm.unfolds("Ana").locator(".devices li")).to_have_count(1)
    gm.shows("seats")
    gm.clicks_on("Link for another device", "Copy their link")
    expect(group.arrives("phone", gm.clipboard()).button("Flash back")).to_be_enabled()
    job.ana.does("chat.say", text="Still here")


@pytest.mark.parametrize("first", ["Ana", "issued"])
def test_a_browser_that_opens_two_links_to_a_seat_reads_its_old_whispers(job, first):
    job.ana.does("chat.say", text="Rob the GM", to=job.gm.named("seats", "Ben")["id"])
    issued = job.table.request("POST", f"seats/{job.ana.seat}/devices", "gm", json={})
    job.table.keys["issued"] = issued.json()["key"]
    laptop = job.opens(first)
    laptop.page.goto("about:blank")
    laptop.page.goto(job.link("issued" if first == "Ana" else "Ana"))
    expect(laptop.story).to_contain_text("Rob the GM")
    assert len(job.table.get("devices", "Ana")["devices"]) == 2


def test_a_player_is_asked_to_keep_their_link_until_they_do(job):
    ana = job.opens("Ana", phone=True)
    prompt = ana.page.get_by_role("heading", name="Keep your link")
    prompt.scroll_into_view_if_needed()
    ana.shows("keep-link")
    ana.clicks_on("Copy my link")
    assert ana.clipboard() == job.link("Ana")
    ana.page.reload()
    expect(ana.button("Flash back")).to_be_enabled()
    expect(prompt).to_have_count(0)


@pytest.mark.parametrize("reloads", [False, True], ids=["retried", "reloaded"])
def test_a_lost_answer_to_taking_a_seat_leaves_no_stray_seat(group, job, reloads):
    def lose_answer(route):
        if route.request.method == "GET":
            route.continue_()
            return
        route.fetch()
        route.abort()
        if not reloads:
            cy.page.unroute("**/seats")

    cy = at_the_door(group, job)
    cy.page.route("**/seats", lose_answer)
    cy.types("Your name", "Cy")
    cy.types("Your character's name", "Wick")
    with cy.page.expect_event("requestfailed"):
        cy.clicks_on("Take a seat")
    if reloads:
        cy.page.goto("about:blank")
        cy.page.unroute_all(behavior="ignoreErrors")
        cy.page.goto(job.link("invite"))
    expect(cy.button("Flash back")).to_be_enabled()
    assert seat_names(job) == ["Ana", "Ben", "Cy", "GM"]


def test_neither_a_pause_nor_a_long_name_drops_the_character(group, job):
    job.gm.does("safety.pause")
    cy = at_the_door(group, job, "Cy", "W" * 121)
    cy.sees("120 characters")
    expect(cy.field("Your character's name")).to_have_value("W" * 121)
    cy.enters("Your character's name", "Wick")
    cy.sees("The table is paused")
    job.gm.hears("Wick joins the crew.")
    assert seat_names(job) == ["Ana", "Ben", "Cy", "GM"]


def test_a_name_that_is_taken_gets_a_question_at_the_door(group, job):
    job.gm.does("character.create", name="Wick")
    cy = at_the_door(group, job, "g.m.", "Isaura")
    cy.sees("Are you the GM?")
    cy.clicks_on("No, I will pick another name")
    cy.enters("Your name", "Cy")
    cy.sees("Ben plays them. Is that you?")
    cy.clicks_on("Close")
    cy.types("Your name", "Ben")
    cy.enters("Your character's name", "wick")
    cy.clicks_on("No, but keep this name", "Sit down, and ask the GM for the sheet")
    cy.sees("ask the GM to hand you one of these: Wick")
    assert seat_names(job) == ["Ana", "Ben", "Ben", "GM"]


def test_a_name_that_is_taken_gets_a_question_at_the_table(group):
    with Job(group, game="forged") as job:
        ana = job.opens("Ana")
        ana.clicks_on("Menu", "Your seat")
        ana.enters("Your name", "GM")
        ana.sees("would pass for the GM")
        ana.clicks_on("Not now", "Menu", "Your seat")
        ana.enters("Your name", "Ben")
        ana.clicks_on("Use it anyway")
        job.gm.hears("Ana now goes by Ben.")

        ana.clicks_on("Character")
        ana.enters("Name", "Isaura")
        ana.sees("Isaura is already in the crew")
        expect(ana.button("Join the crew")).to_be_disabled()
        ana.ticks("Make a second character")
        expect(ana.button("Join the crew")).to_be_enabled()
        ana.drops(re.compile("Or drop"), saved(character(name="Marlow")))
        ana.sees("Marlow is already in the crew")
        ana.clicks_on("Import it anyway")
        expect(ana.story.get_by_text("joins the crew")).to_have_count(3)
