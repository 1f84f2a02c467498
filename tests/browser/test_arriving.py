from playwright.sync_api import expect

from tests.browser.moments import calls_flashback, on_a_job
from tests.browser.person import Person


def test_one_person_plays_a_flashback_from_both_seats_of_the_sample_job(group):
    visitor = group.arrives("visitor")
    group.look("landing")
    visitor.page.get_by_role("link", name="Try a sample job").click()
    player, gm = (
        Person(seat, visitor.page.frame_locator(f"iframe[title*={seat}]"), audited=False)
        for seat in ("player", "GM")
    )
    calls_flashback(player, "I stole a mail packet's flag.")
    gm.clicks_on("2 stress", "Name the price")
    expect(player.button("Mark 2 stress")).to_be_visible()
    group.look("sample")
    player.clicks_on("Mark 2 stress and make it so")
    gm.sees_stress("Marlow", 7)

    visitor.page.reload()
    gm.sees_stress("Marlow", 7)
    expect(player.button("Flash back")).to_be_visible()


def test_the_key_leaves_the_address_bar_and_the_landing_page_leads_back(group):
    gm, ana = on_a_job(group)
    assert "#" not in gm.page.url
    assert "#" not in ana.page.url
    ana.page.goto("/")
    ana.page.get_by_role("link", name="The Salt Jackals Playing as Ana").click()
    expect(ana.button("Flash back")).to_be_enabled()


def test_each_tab_of_one_browser_keeps_its_own_seat(group):
    gm = group.makes_table()
    other = Person("tab", gm.page.context.new_page())
    other.page.goto(group.invite)
    other.types("Your name", "Ana")
    other.clicks_on("Take a seat")
    other.sees("Who are you playing?")
    for tab in (gm, other):
        tab.page.reload()
    gm.sees("Set the table")
    other.sees("Who are you playing?")


def test_the_invite_has_a_qr_code_and_says_when_it_works_only_here(group):
    gm = group.makes_table()
    gm.clicks_on("Invite")
    expect(gm.field("Invite link")).to_have_value(group.invite)
    assert gm.page.get_by_alt_text("QR code").evaluate("(image) => image.decode().then(() => true)")
    expect(gm.page.locator("dialog")).to_contain_text("work only on this computer")
    group.look("invite")


def test_a_wrong_key_an_unknown_table_and_a_bare_address_get_friendly_pages(group):
    group.makes_table()
    address = group.invite.partition("#")[0]
    group.arrives("wrong", f"{address}#not-the-key").sees("Ask the GM for a new one.")
    group.arrives("lost", "/t/0123456789abcdef#key", phone=True).sees("There is no table")
    group.arrives("bare", address).sees("You need a link")
    group.look("shut-out")


def test_presence_shows_who_is_away(group):
    gm, ana = on_a_job(group)
    expect(gm.member("Marlow")).not_to_contain_text("away")
    ana.page.goto("/")
    expect(gm.member("Marlow")).to_contain_text("away")
