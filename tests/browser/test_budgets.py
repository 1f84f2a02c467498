"""How many clicks the common tasks take, typing aside."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.moments import calls_flashback


@contextmanager
def within(most, person):
    before = person.page.evaluate("window.clicked ?? 0")
    yield
    assert 0 < person.page.evaluate("window.clicked") - before <= most


def counts_clicks(person):
    person.page.evaluate("""() => addEventListener("click", () => {
        window.clicked = (window.clicked ?? 0) + 1;
    }, true)""")


@pytest.mark.parametrize("phone", [False, True])
def test_the_common_tasks_keep_to_their_click_budgets(group, phone):
    gm = group.makes_table(phone=phone)
    assert gm.clicks == 2
    group.look("new-table")
    ana, ben = group.seats("Ana", "Marlow", phone=phone), group.seats("Ben", "Isaura", phone=phone)
    assert ana.clicks == 1
    gm.clicks_on("Start the job", "Clock")
    gm.types("What is coming?", "Alarm")
    gm.submits("Start the clock")
    for person in group.people:
        counts_clicks(person)

    for ruling, most in [(["Fortune"], 3), (["Fortune", "Tinker"], 4)]:
        with within(2, ana):
            calls_flashback(ana, "I packed a ladder.")
        with within(most, gm):
            gm.clicks_on("1 stress", *ruling, "Name the price", within=gm.card())
        with within(1, ana):
            ana.clicks_on("Mark 1 stress and roll")
            expect(gm.card()).to_have_count(0)
    group.all_read("The fortune roll is on Tinker.")

    with within(2, ana):
        ana.clicks_on("Fortune roll")
        group.look("fortune")
        ana.submits("3 dice")
        group.all_read("with 3 dice")

    ana.opens_sheet("Marlow")
    with within(2, ana):
        ana.clicks_on("Roll Skulk")
        with within(1, ben):
            ben.clicks_on("Assist as Isaura")
            expect(ana.card()).to_contain_text("Isaura assists")
        ana.clicks_on("Roll the dice")
        group.all_read("Marlow rolls Skulk")

    with within(1, ana):
        ana.clicks_on("Tick Alarm")
        expect(gm.clock("Alarm")).to_contain_text("1 of 6")
    with within(1, gm):
        gm.clicks_on("Undo")
        expect(ana.clock("Alarm")).to_contain_text("0 of 6")
    with within(1, ben):
        ben.clicks_on("Pause the table")
        gm.sees("The table is paused")
