"""Links that have stopped working, and requests that fail on the way."""

import pytest
from playwright.sync_api import expect

from tests.browser.person import Group, Person
from tests.browser.prepared import Job
from tests.hosting.campaign import change_a_byte, does, export
from tests.hosting.server import Server

DEAD = "This link does not work"


def rows(person):
    return person.page.locator(".held-keys li")


def test_your_tables_drops_a_removed_seat_and_a_deleted_table(group, job):
    with Job(group) as other, Job(group) as kept:
        ana = job.opens("Ana")
        for each in (other, kept):
            ana.page.goto(each.link("Ana"))
            expect(ana.button("Flash back")).to_be_enabled()
        job.gm.does("seat.remove", seat=job.ana.seat)
        other.table.request("DELETE", "", "gm").raise_for_status()
        ana.page.goto("/")
        expect(rows(ana)).to_have_count(1)
        ana.page.goto(other.link("Ana"))
        ana.sees("It may have been deleted.")
        expect(ana.page.locator("body")).not_to_contain_text("copied all of it")


def test_a_key_that_was_refused_comes_back_when_its_table_does(job):
    ana = job.opens("Ana")
    gone = {"code": "forbidden", "message": "There is no table at this link."}
    ana.page.route("**/key", lambda route: route.fulfill(status=404, json=gone))
    ana.page.goto("/")
    ana.sees("Make a table")
    expect(rows(ana)).to_have_count(0)
    ana.page.unroute("**/key")
    ana.page.reload()
    expect(rows(ana)).to_have_count(1)


def test_a_damaged_table_keeps_its_key_and_does_not_blame_the_link(browser, tmp_path):
    with Server(tmp_path) as server, Group(browser, server) as group, Job(group) as job:
        job.gm.does("chat.say", text=f"Said at {job.table.id}.")
        ana = job.opens("Ana", phone=True)
        job.table.close()
        server.stop()
        does(server, "backup", tmp_path / "backup")
        change_a_byte(server, job.table)
        server.start()
        ana.sees("The host can restore it")
        expect(ana.page.locator("h1")).to_have_text("The table cannot be opened just now")
        ana.shows("damaged")
        does(server, "restore", tmp_path / "backup", "--replace")
        ana.clicks_on("Try again")
        expect(ana.button("Flash back")).to_be_enabled()


def test_a_sample_adds_nothing_to_your_tables(group):
    visitor = group.arrives("visitor", "/sample")
    for seat in ("player", "GM"):
        frame = visitor.page.frame_locator(f"iframe[title*={seat}]")
        expect(frame.locator(".crew")).to_contain_text("Marlow")
    visitor.page.goto("/")
    visitor.sees("Make a table")
    expect(rows(visitor)).to_have_count(0)


def test_the_front_page_never_opens_inside_a_samples_frame(group):
    """A table that was made there would be taken for a sample, and left out of the list."""
    visitor = group.arrives("visitor", "/sample")
    frame = visitor.page.frame_locator("iframe[title*=GM]")
    visitor.clicks_on("Menu", within=frame)
    frame.get_by_role("link", name="Your tables").click()
    expect(visitor.page).to_have_url("/")

    visitor.page.goto("/sample")
    visitor.clicks_on("Menu", "Table settings", "Delete this table", within=frame)
    frame.get_by_role("textbox", name="to confirm").fill("delete")
    visitor.clicks_on("Delete the table for good", within=frame)
    expect(visitor.page).to_have_url("/")


def test_a_second_window_is_led_to_the_key_that_the_first_one_gets(job):
    gm = job.opens("gm")
    second = Person("second", gm.page.context.new_page())
    second.page.goto(gm.page.url)
    expect(second.member("Marlow")).to_have_count(1)
    key = job.table.request("POST", f"seats/{job.gm.seat}/key", "gm").json()["key"]
    second.sees("If you are the GM")
    gm.page.goto(f"/t/{job.table.id}#{key}")
    second.page.get_by_role("link", name="GM").click()
    expect(second.member("Marlow")).to_have_count(1)


def test_a_gms_windows_follow_the_links_as_they_are_replaced(group):
    gm = group.makes_table()
    step = gm.page.locator(".setting-up li", has_text="Save your own link")
    gm.clicks_on("Copy my GM link")
    expect(step).to_have_attribute("data-done", "true")
    window = Person("window", gm.page.context.new_page())
    window.page.goto(gm.page.url)
    window.clicks_on("Invite")
    expect(window.field("Invite link")).to_have_value(group.invite)
    gm.clicks_on("Invite", "Renew the invite link", "Renew it")
    expect(gm.field("Invite link")).not_to_have_value(group.invite)
    gm.clicks_on("Copy invite link")
    expect(window.field("Invite link")).to_have_value(gm.clipboard())

    gm.clicks_on("Close", "Menu", "Seats")
    gm.clicks_on("New link", within=gm.unfolds("GM"))
    gm.clicks_on("Make a new link")
    expect(gm.story).to_contain_text("GM has been given a new link.")
    expect(step).to_have_attribute("data-done", "false")
    window.page.get_by_role("link", name="The Salt Jackals GM").click()
    window.sees("Set the table")


def test_a_seated_player_with_an_old_invite_is_led_to_their_seat(job):
    ana = job.opens("Ana", phone=True)
    job.table.request("POST", "links/invite", "gm").raise_for_status()
    ana.page.goto(job.link("invite"))
    ana.sees("Go back to your seat")
    ana.shows("old-invite")
    expect(ana.page.locator("body")).not_to_contain_text("Ask the GM")
    ana.page.get_by_role("link", name="Playing as Ana").click()
    expect(ana.button("Flash back")).to_be_enabled()


def test_an_invite_that_is_renewed_while_it_is_open_leads_to_the_seat_too(job):
    ana = job.opens("Ana")
    ana.page.goto(job.link("invite"))
    ana.sees("Is one of these you?")
    job.table.request("POST", "links/invite", "gm").raise_for_status()
    ana.clicks_on("Ben")
    ana.sees("You do not need it")
    expect(ana.page.locator("body")).not_to_contain_text("Ask the GM")


def test_a_gm_with_no_key_is_told_what_a_gm_can_do(group, job):
    command = f"ninthbox tables reissue {job.table.id}"
    bare = group.arrives("bare", f"/t/{job.table.id}", phone=True)
    bare.sees(command)
    bare.shows("no-key")
    gm = job.opens("gm")
    job.table.request("POST", f"seats/{job.gm.seat}/key", "gm").raise_for_status()
    gm.sees(command)
    expect(gm.page.locator("body")).not_to_contain_text("Ask the GM")


def test_removing_a_seat_offers_to_renew_the_invite(group, job):
    gm = job.opens("gm")
    gm.clicks_on("Menu", "Seats")
    gm.clicks_on("Remove", within=gm.unfolds("Ana"))
    gm.shows("remove-seat")
    gm.clicks_on("Remove them, and renew the invite")
    gm.sees("Spectators")
    job.gm.hears("Ana is no longer at the table.")
    group.arrives("Ana", job.link("invite")).sees(DEAD)


def stored_in(person):
    return person.page.evaluate("JSON.stringify([{...localStorage}, {...sessionStorage}])")


@pytest.mark.parametrize("how", ["steps down", "demoted while away", "removed"])
def test_a_former_gms_browser_keeps_no_secret_draft(job, how):
    job.gm.does("seat.role", seat=job.ana.seat, role="gm")
    ana = job.opens("Ana")
    ana.types("Say something", "Half a thought")
    ana.turns_to("Notes")
    ana.clicks_on("Note", within=ana.page.locator(".notes"))
    ana.types("Text, in Markdown", "The butler did it")
    ana.clicks_on("Close")
    assert "butler" in stored_in(ana)
    if how == "steps down":
        ana.clicks_on("Menu", "Seats")
        ana.clicks_on("Make a player", within=ana.unfolds("Ana"))
        ana.sees("Stop being a GM?")
        assert job.ana.view["you"]["role"] == "gm"
        ana.clicks_on("Make me a player")
    elif how == "removed":
        job.gm.does("seat.remove", seat=job.ana.seat)
    else:
        address = ana.page.url
        ana.page.goto("about:blank")
        job.gm.does("seat.role", seat=job.ana.seat, role="player")
        ana.page.goto(address)
    ana.page.wait_for_function("() => !JSON.stringify({...localStorage}).includes('butler')")
    assert "butler" not in stored_in(ana)
    assert "Half a thought" in stored_in(ana)
    if how != "removed":
        ana.turns_to("Notes")
        ana.clicks_on("Note", within=ana.page.locator(".notes"))
        expect(ana.field("Text, in Markdown")).to_have_value("")


def test_the_password_that_an_import_asks_for_goes_to_the_import(job, browser, tmp_path):
    with (
        Server(tmp_path, arguments=["--password", "sesame"]) as server,
        Group(browser, server) as elsewhere,
    ):
        host = elsewhere.arrives("host", phone=True)
        host.drops("Import an exported campaign", export(job.table))
        expect(host.page.get_by_label("The host's password")).to_be_focused()
        host.shows("password")
        host.page.keyboard.type("open\n")
        host.sees("That is not the host's password.")
        host.page.get_by_label("The host's password").fill("sesame")
        host.page.keyboard.press("Enter")
        expect(host.member("Marlow")).to_have_count(1)


def test_a_table_is_made_once_through_a_proxy_that_loses_its_answer(group):
    host, made = group.arrives("host"), []

    def bad_gateway(route):
        made.append(route.fetch().json()["table"])
        route.fulfill(status=502, content_type="text/html", body="<h1>Bad Gateway</h1>")

    host.page.route("**/api/tables", bad_gateway, times=2)
    host.clicks_on("Make a table")
    host.sees("Set the table")
    assert len(made) == 2 and all(table in host.page.url for table in made)


@pytest.mark.parametrize(("status", "cause"), [(413, "too large for the proxy"), (502, "proxy")])
def test_a_proxys_error_page_is_reported_by_its_cause(group, status, cause):
    host = group.arrives("host")
    host.page.route("**/import", lambda route: route.fulfill(status=status, body="<html>"))
    host.drops("Import an exported campaign", b"{}")
    # A 502 is tried again for seven seconds first.
    expect(host.page.get_by_role("alert")).to_contain_text(cause, timeout=20_000)
