"""A tab that is open while the server is upgraded."""

import re

from playwright.sync_api import expect

from ninthbox.client_build import VERSION
from tests.browser.prepared import comes_back, goes_offline


def opens_an_old_build(group, link):
    """Until it reloads, the page names another build, and lazy parts that the server lacks."""
    person = group.arrives("old", "about:blank")

    def age(route):
        answer = route.fetch()
        text = answer.text().replace(VERSION, "old")
        route.fulfill(response=answer, body=re.sub(r"HouseRules-\w+", "HouseRules-00000000", text))

    person.page.route(re.compile("/t/|/overlay/|/app.js"), age)
    person.page.goto(link)
    expect(person.page.locator(".member").first).to_be_visible()
    person.page.unroute_all()
    expect(person.page.locator("html")).to_have_attribute("data-build", "old")
    return person


def is_renewed(person):
    expect(person.page.locator("html")).to_have_attribute("data-build", VERSION)


def test_it_renews_itself_with_its_drafts_and_moves_but_not_in_mid_sentence(group, job):
    ana = opens_an_old_build(group, job.link("Ana"))
    goes_offline(ana)
    for _ in range(2):
        ana.enters("Say something", "Again!")
    ana.types("Say something", "Half a")
    comes_back(ana)
    ana.page.keyboard.type(" thought")
    expect(ana.page.locator("html")).to_have_attribute("data-build", "old")

    ana.field("Say something").blur()
    is_renewed(ana)
    expect(ana.field("Say something")).to_have_value("Half a thought")
    expect(ana.story.get_by_text("Again!")).to_have_count(2)


def test_a_lazy_part_that_has_gone_renews_the_tab(group, job):
    gm = opens_an_old_build(group, job.link("gm"))
    gm.clicks_on("Menu", "House rules")
    is_renewed(gm)
    gm.clicks_on("Menu", "House rules")
    expect(gm.button("Adopt these rules")).to_be_visible()


def test_an_overlay_renews_itself(group, job):
    overlay = opens_an_old_build(group, job.link("watch", page="overlay"))
    overlay.page.evaluate("['offline', 'online'].map((name) => dispatchEvent(new Event(name)))")
    is_renewed(overlay)
    expect(overlay.page.locator(".overlay")).to_contain_text("Marlow")
