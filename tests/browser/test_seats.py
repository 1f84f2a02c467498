import re

from playwright.sync_api import expect

from tests.browser.moments import on_a_job

SHUT_OUT = "This link does not work"


def test_a_seat_opens_on_a_second_device_until_its_link_is_reissued(group):
    gm, ana = on_a_job(group)
    ana.clicks_on("Menu", "Your seat", "Copy my link")
    expect(ana.unfolds("Show it as a QR code").get_by_role("img")).to_be_visible()
    phone = group.arrives("phone", ana.clipboard(), phone=True)
    expect(phone.button("Flash back")).to_be_enabled()

    gm.clicks_on("Menu", "Seats")
    gm.clicks_on("New link", within=gm.unfolds("Ana"))
    gm.clicks_on("Make a new link", "Copy their link")
    for device in (ana, phone):
        device.sees(SHUT_OUT)
    ana.page.goto(gm.clipboard())
    expect(ana.button("Flash back")).to_be_enabled()


def test_a_gm_who_reissues_their_own_link_stays_at_the_table(group):
    gm = group.makes_table()
    gm.clicks_on("Menu", "Seats")
    gm.clicks_on("New link", within=gm.unfolds("GM"))
    gm.clicks_on("Make a new link")
    expect(gm.story).to_contain_text("GM has been given a new link.")
    gm.page.reload()
    expect(gm.button("Start the job")).to_be_visible()


def test_the_invite_and_watch_links_can_be_shut_and_renewed(group):
    gm = group.makes_table(phone=True)
    gm.clicks_on("Menu")
    spectator = group.lets_watch(gm)
    gm.clicks_on("Menu", "Invite", "Renew the watch link", "Renew it")
    spectator.sees(SHUT_OUT)
    gm.sees("Spectators")
    gm.clicks_on("Shut the invite link", "Shut it")
    gm.sees("This link is closed.")
    group.look("links")
    group.arrives("late", group.invite).sees(SHUT_OUT)
    gm.clicks_on("Open a new invite link", "Copy invite link")
    group.invite = gm.clipboard()
    group.seats("Ana", "Marlow")


def test_deleting_the_table_shows_everyone_out(group):
    gm, ana = on_a_job(group)
    gm.clicks_on("Menu", "Table settings", "Delete this table")
    gm.sees("automatic backups of this table are deleted with it, within a minute")
    expect(gm.button("Delete the table for good")).to_be_disabled()
    gm.enters("Type “delete”", "Delete")
    ana.sees("There is no table at this link.")
    expect(gm.field("Name your crew")).to_be_visible()
    expect(gm.page.locator("body")).not_to_contain_text("The Salt Jackals")


def test_the_others_play_on_when_the_gm_has_gone_and_can_end_a_pause(group):
    gm, ana = on_a_job(group)
    spectator = group.lets_watch(gm)
    ana.types("Say something", "I was in the middle of")
    gm.clicks_on("Pause the table")
    ana.sees("The GM will resume")
    ana.page.keyboard.press("Escape")
    ana.enters("Name the topic", "Spiders")
    gm.sees("Spiders")
    spectator.sees("Play will go on shortly.")
    assert "Spiders" not in spectator.page.content()

    gm.page.goto("about:blank")
    ana.submits("Resume play")
    expect(ana.field("Say something")).to_be_focused()
    expect(ana.field("Say something")).to_have_value("I was in the middle of")
    ana.clicks_on("Fortune roll")
    ana.submits("2 dice")
    expect(spectator.story).to_contain_text("Ana makes a fortune roll with 2 dice.")


def test_an_open_dialog_keeps_no_words_that_are_struck_or_secret_from_a_new_role(group):
    gm, ana = on_a_job(group)
    gm.enters("Say something", "Spiders")
    ana.clicks_on("About this line", within=ana.story.locator(".told", has_text="Spiders"))
    expect(ana.page.locator("dialog")).to_contain_text("Spiders")
    gm.clicks_on("About this line", within=gm.story.locator(".told").last)
    gm.clicks_on("Strike from the record")
    gm.submits("Strike it")
    expect(ana.page.locator("body")).not_to_contain_text("Spiders")

    gm.clicks_on("Menu", "Seats")
    gm.clicks_on("Make a co-GM", within=gm.unfolds("Ana"))
    gm.submits("Make them a co-GM")
    ana.clicks_on("Invite")
    expect(ana.field("Watch link")).to_have_value(re.compile("#"))
    gm.clicks_on("Menu", "Seats")
    gm.clicks_on("Make a player", within=gm.unfolds("Ana"))
    expect(ana.page.locator("dialog")).to_have_count(0)
