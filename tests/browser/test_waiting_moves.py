"""Moves that are made while the server cannot answer."""

import pytest
from playwright.sync_api import expect

from tests.browser.moments import calls_flashback
from tests.browser.prepared import comes_back, goes_offline, waiting_moves
from tests.hosting.process import eventually
from tests.hosting.relay import Relay


def presses_thrice(person, name):
    for _ in range(3):
        person.button(name).click(force=True)


def times_told(job, words):
    return sum(words in line["text"] for line in job.table.history("gm"))


def test_one_wound_stays_one_however_often_it_is_marked(job):
    ana = job.opens("Ana", phone=True)
    ana.opens_sheet("Marlow")
    goes_offline(ana)
    ana.clicks_on("Harm")
    ana.types("What is it?", "Burned hand")
    presses_thrice(ana, "Mark it")
    expect(ana.button("Severe harm")).to_be_disabled()
    ana.clicks_on("Close", "Harm", "Mark it")
    expect(waiting_moves(ana)).to_have_text(["Harm to Marlow · Mark it · “Burned hand”"])
    ana.shows("waiting-in-a-dialog")
    comes_back(ana)
    expect(ana.page.locator("dialog")).to_have_count(0)
    expect(ana.sheet.locator(".wound.marked")).to_have_count(1)


def test_an_action_is_raised_once_and_a_wound_is_treated_once(job):
    job.gm.does("character.correct", character=job.marlow, xp=24)
    job.gm.does("harm.mark", character=job.isaura, level=1, text="Sprain")
    ana = job.opens("Ana")
    goes_offline(ana)
    ana.opens_sheet("Marlow")
    ana.clicks_on("Spend 8 xp")
    presses_thrice(ana, "Raise Skulk")
    ana.clicks_on("Close")
    ana.opens_sheet("Isaura")
    ana.clicks_on("Sprain")
    presses_thrice(ana, "Treat as Marlow")
    expect(waiting_moves(ana)).to_have_count(2)
    comes_back(ana)
    assert times_told(job, "raises Skulk") == 1
    expect(ana.card()).to_have_count(1)


def test_a_new_character_joins_once(job):
    ana = job.opens("Ana")
    goes_offline(ana)
    ana.clicks_on("Character")
    ana.types("Name", "Quill")
    presses_thrice(ana, "Join the crew")
    comes_back(ana)
    assert times_told(job, "Quill joins the crew") == 1


def test_a_change_of_mind_and_back_ends_on_the_last_choice(job):
    job.ana.does("action.start", character=job.marlow, action="skulk")
    ana = job.opens("Ana")
    goes_offline(ana)
    ana.clicks_on("Bad", "Good", "Bad", "Bad", within=ana.card())
    expect(waiting_moves(ana)).to_have_text(["Bad", "Good", "Bad"])
    comes_back(ana)
    expect(ana.button("Bad")).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize("offline", [False, True])
def test_each_click_on_a_stepper_or_a_clock_counts(job, offline):
    job.gm.does("clock.create", name="Alarm", size=8)
    gm = job.opens("gm")
    if offline:
        goes_offline(gm)
    gm.button("Tick Alarm").dblclick()
    gm.clicks_on("Alarm")
    for stepper in ("Filled", "Segments"):
        gm.button(f"{stepper}: one more").dblclick()
    expect(gm.front.locator(".stepper b").last).to_have_text("10")
    comes_back(gm)
    expect(gm.clock("Alarm")).to_contain_text("4 of 10")


def test_a_run_of_steps_outlives_a_reload(job):
    gm = job.opens("gm")
    gm.clicks_on("The crew's sheet")
    gm.button("Funds: one more").dblclick()
    gm.page.reload()
    job.ana.hears("The crew's funds stand at 2.")


def test_a_switch_that_is_turned_on_and_off_again_ends_off(job):
    gm = job.opens("gm")
    gm.clicks_on("Menu", "Table settings")
    goes_offline(gm)
    for _ in range(2):
        gm.ticks("Spectators can read the chat")
    comes_back(gm)
    assert job.table.connect("watch").view["public_chat"] is False


@pytest.mark.parametrize(("pushed", "change", "stress"), [(False, "Push", 2), (True, "Remove", 0)])
def test_a_roll_stands_after_the_rollers_own_change(job, pushed, change, stress):
    job.ana.does("character.rate", character=job.marlow, action="skulk", rating=1)
    job.ana.does("action.start", character=job.marlow, action="skulk")
    if pushed:
        job.ana.does("action.push", card=job.ana.card["id"])
    ana = job.opens("Ana")
    goes_offline(ana)
    ana.clicks_on(change, within=ana.card())
    ana.card().locator(".primary").click()
    comes_back(ana)
    assert len(job.gm.hears("Marlow rolls Skulk")["roll"]["faces"]) == (1 if pushed else 2)
    ana.sees_stress("Marlow", stress)


def test_a_roll_is_still_refused_after_someone_elses_change(job):
    job.ana.does("action.start", character=job.marlow, action="skulk")
    ana = job.opens("Ana")
    goes_offline(ana)
    ana.clicks_on("Push", "Roll the dice", within=ana.card())
    job.gm.does("action.terms", card=job.gm.card["id"], action="attack")
    comes_back(ana)
    ana.sees("The terms of this roll have just changed.")
    assert times_told(job, "Marlow rolls") == 0


def pushes_and_rolls_unanswered(job):
    """The push is stored, but Ana hears nothing more until she is given a new connection."""
    job.ana.does("character.rate", character=job.marlow, action="skulk", rating=1)
    job.ana.does("action.start", character=job.marlow, action="skulk")
    ana = job.opens("Ana")
    revision, pushed = job.ana.card["revision"], []

    def lose_answers(socket):
        server, is_first = socket.connect_to_server(), not pushed
        server.on_message(lambda text: (is_first and pushed) or socket.send(text))

        def send(text):
            if "action.push" in text:
                pushed.append(text)
            server.send(text)

        socket.on_message(send)

    ana.page.route_web_socket("**/socket.io/**", lose_answers)
    ana.page.reload()
    ana.clicks_on("Push", "Roll the dice", within=ana.card())
    # Playwright passes frames on only while it is being asked something.
    eventually(lambda: waiting_moves(ana).count() == 2 and job.gm.card["revision"] > revision)
    return ana


@pytest.mark.parametrize("reloads", [False, True])
def test_a_roll_stands_after_a_push_whose_answer_was_lost(job, reloads):
    ana = pushes_and_rolls_unanswered(job)
    job.gm.does("chat.say", text="Still there?")
    if reloads:
        ana.page.reload()
    else:
        goes_offline(ana)
        comes_back(ana)
    ana.sees_stress("Marlow", 2)
    assert len(job.gm.hears("Marlow rolls Skulk")["roll"]["faces"]) == 2


@pytest.mark.parametrize("change", ["action", "rating"])
def test_a_lost_answer_does_not_hide_someone_elses_change(job, change):
    ana = pushes_and_rolls_unanswered(job)
    if change == "action":
        job.gm.does("character.rate", character=job.marlow, action="attack", rating=1)
        job.gm.does("action.terms", card=job.gm.card["id"], action="attack")
    else:
        job.gm.does("character.rate", character=job.marlow, action="skulk", rating=0)
    ana.page.reload()
    ana.sees("The terms of this roll have just changed.")
    assert times_told(job, "Marlow rolls") == 0


@pytest.mark.parametrize("phone", [False, True])
def test_in_a_stall_every_move_shows_and_pause_covers_the_screen(group, job, phone):
    with Relay(group.server) as network:
        ana = job.opens("Ana", network, phone=phone)
        calls_flashback(ana, "I packed a ladder.")
        network.stall()
        ana.clicks_on("Withdraw")
        ana.goes_to("Story")
        ana.enters("Say something", "Hello?")
        ana.sees("Waiting to send: Hello?")
        expect(waiting_moves(ana)).to_have_text(["Withdraw", "Send · “Hello?”"])
        ana.sees("The server is slow to answer. Your 2 moves are kept")
        ana.shows(f"stall-{phone}")
        ana.clicks_on("Pause the table")
        assert ana.page.locator("dialog.pause").is_visible()
        ana.sees("The table is not paused yet")
        ana.shows(f"covered-{phone}")
        network.flow()
        expect(ana.front.get_by_role("heading", name="The table is paused")).to_be_visible()
        assert times_told(job, "Hello?") == 1
