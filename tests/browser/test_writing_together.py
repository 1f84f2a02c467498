import time

import pytest
from playwright.sync_api import expect

from tests.browser.prepared import comes_back, goes_offline
from tests.browser.writers import Line, edits_note

# Longer than the page waits before it saves.
A_LONG_PAUSE_MS = 2000
LEADS = "The docks are watched.\nThe key is iron.\nBazso owes us."


def test_two_people_add_lines_at_once_and_see_each_others(writers):
    writers.add_note(LEADS)
    gm, ana = writers.opens("gm"), writers.opens("Ana", phone=True)
    theirs, mine = edits_note(gm), edits_note(ana)
    mine.press("Control+End")
    mine.press_sequentially("\nAsk the")
    theirs.fill(f"It rains.\n{LEADS}")
    theirs.blur()
    expect(mine).to_have_value(f"It rains.\n{LEADS}\nAsk the")
    ana.page.keyboard.type(" ferryman.")
    expect(theirs).to_have_value(f"It rains.\n{LEADS}\nAsk the ferryman.")
    expect(ana.button("Keep both")).to_have_count(0)


def test_the_caret_keeps_its_place_while_others_write_around_it(writers):
    writers.add_note("The key is iron.")
    ana = writers.opens("Ana")
    mine = edits_note(ana)
    mine.focus()
    mine.evaluate("(box) => box.setSelectionRange(4, 4)")
    writers.writes("Listen. The key is iron. It is lost.")
    expect(mine).to_have_value("Listen. The key is iron. It is lost.")
    ana.page.keyboard.type("old ")
    writers.note_becomes("Listen. The old key is iron. It is lost.")


def test_others_words_wait_for_the_end_of_a_composition(writers):
    writers.add_note("鍵。")
    ana = writers.opens("Ana")
    mine = edits_note(ana)
    mine.press("Control+End")
    ime = ana.page.context.new_cdp_session(ana.page)
    ime.send("Input.imeSetComposition", {"text": "ねこ", "selectionStart": 2, "selectionEnd": 2})
    writers.writes("雨。鍵。")
    writers.gm.does("note.rename", note=writers.note, title="Clues")
    expect(ana.field("Title")).to_have_value("Clues")
    ime.send("Input.insertText", {"text": "猫"})
    writers.note_becomes("雨。鍵。猫")


def collide(writers, person):
    """Both change one word, and each changes something else too."""
    mine = edits_note(person)
    # With its clock stopped, the page does not save first.
    now = time.time()
    person.page.clock.install(time=now)
    person.page.clock.pause_at(now + 10)
    mine.fill(LEADS.replace("iron", "gold").replace("docks", "piers"))
    writers.writes(LEADS.replace("iron", "bone").replace("Bazso", "Lyssa"))
    expect(person.side.locator("blockquote")).to_have_text(["The key is bone.", "The key is gold."])
    person.page.clock.resume()


@pytest.mark.parametrize(
    ("choice", "kept"),
    [
        ("Keep both", "The key is bone.\nThe key is gold."),
        ("Keep mine", "The key is gold."),
        ("Keep theirs", "The key is bone."),
    ],
)
def test_a_choice_settles_only_the_sentence_that_both_changed(writers, choice, kept):
    writers.add_note(LEADS)
    ana = writers.opens("Ana", phone=True)
    collide(writers, ana)
    ana.shows("overlap")
    ana.clicks_on(choice)
    writers.note_becomes(f"The piers are watched.\n{kept}\nLyssa owes us.")


def test_whoever_is_written_over_is_told_and_can_have_their_words_back(writers):
    writers.add_note("The key is iron.")
    ana = writers.opens("Ana")
    mine = edits_note(ana)
    mine.fill("The key is gold.")
    mine.blur()
    writers.note_becomes("The key is gold.")
    ana.page.wait_for_function(
        "() => !Object.keys(localStorage).some((key) => key.includes(':note:'))"
    )
    writers.writes("The key is bone.")
    ana.sees("Words that you wrote for “Leads” were replaced.")
    ana.clicks_on("Earlier versions of “Text")
    expect(ana.field("The earlier text").first).to_have_value("The key is gold.")
    ana.shows("versions")
    ana.button("Restore it").first.click()
    writers.note_becomes("The key is gold.")


def test_an_overlap_is_not_forgotten_when_its_field_has_gone(writers):
    writers.add_note(LEADS)
    ana = writers.opens("Ana", phone=True)
    collide(writers, ana)
    ana.page.reload()
    ana.sees("What you wrote for “Leads” is not saved.")
    ana.shows("unsaved")
    ana.clicks_on("Look at it")
    ana.submits("Keep mine")
    writers.note_becomes("The piers are watched.\nThe key is gold.\nLyssa owes us.")


def test_words_for_a_note_that_was_deleted_can_still_be_copied(writers):
    writers.add_note(LEADS)
    ana = writers.opens("Ana")
    line = Line(ana)
    line.loses_commands = True
    edits_note(ana).fill("My best idea")
    writers.gm.does("note.remove", note=writers.note)
    ana.clicks_on("Look at it")
    ana.clicks_on("Copy my text")
    assert ana.clipboard() == "My best idea"
    ana.submits("Discard my edit")
    expect(ana.page.locator(".unsaved")).to_have_count(0)


def test_words_for_a_deleted_note_are_saved_once_it_is_brought_back(writers):
    writers.add_note(LEADS)
    ana = writers.opens("Ana")
    mine = edits_note(ana)
    ana.page.clock.install()
    goes_offline(ana)
    mine.fill("My best idea")
    writers.gm.does("note.remove", note=writers.note)
    comes_back(ana)
    ana.sees("What you wrote for “Leads” is not saved.")
    ana.page.clock.run_for(A_LONG_PAUSE_MS)
    writers.gm.does("undo")
    writers.note_becomes("My best idea")


def test_an_edit_is_saved_once_the_other_takes_back_what_it_overlapped(writers):
    writers.add_note(LEADS)
    ana = writers.opens("Ana")
    collide(writers, ana)
    ana.page.clock.run_for(A_LONG_PAUSE_MS)
    writers.writes(LEADS)
    writers.note_becomes(LEADS.replace("iron", "gold").replace("docks", "piers"))


LEAVING = {
    "reload": lambda page: page.reload(),
    "go elsewhere": lambda page: page.goto("about:blank"),
    "close": lambda page: page.close(run_before_unload=True),
}


@pytest.mark.parametrize("polling", [False, True], ids=["websocket", "polling"])
@pytest.mark.parametrize("way", LEAVING)
def test_words_typed_as_the_page_goes_are_saved(writers, way, polling):
    writers.add_note("")
    ana = writers.opens("Ana")
    if polling:
        ana.page.route_web_socket("**/socket.io/**", lambda socket: socket.close())
        ana.page.reload()
    edits_note(ana).fill("Last words")
    LEAVING[way](ana.page)
    writers.note_becomes("Last words")


def test_words_that_never_left_are_merged_from_the_next_tab(writers):
    writers.add_note(LEADS)
    ana = writers.opens("Ana")
    Line(ana).loses_commands = True
    edits_note(ana).fill(f"{LEADS}\nMine.")
    context = ana.page.context
    ana.page.close()
    writers.writes(f"Theirs.\n{LEADS}")
    ana.page = context.new_page()
    ana.page.goto(writers.link("Ana"))
    writers.note_becomes(f"Theirs.\n{LEADS}\nMine.")


def test_words_whose_answer_was_lost_do_not_come_back_once_someone_deletes_them(writers):
    writers.add_note(LEADS)
    ana = writers.opens("Ana")
    Line(ana).loses_answers = True
    edits_note(ana).fill(f"{LEADS}\nMine.")
    ana.field("Title").focus()
    ana.turns_to("Story")
    writers.note_becomes(f"{LEADS}\nMine.")
    context = ana.page.context
    ana.page.close()
    writers.writes(f"Theirs.\n{LEADS}")
    ana.page = context.new_page()
    ana.page.goto(writers.link("Ana"))
    expect(edits_note(ana)).to_have_value(f"Theirs.\n{LEADS}")


def test_a_sheets_fields_and_its_abilities_are_merged_too(writers):
    gm, sheet = writers.gm, {"character": writers.marlow}
    gm.does("ability.write", **sheet, name="Ghost", text="Walk through a wall.")
    [ability] = gm.character("Marlow")["abilities"]
    ana = writers.opens("Ana", phone=True)
    ana.opens_sheet("Marlow")
    ana.types("Notes", "Afraid of geese.")
    gm.does("character.edit", **sheet, field="look", text="Tall")
    expect(ana.field("Look")).to_have_value("Tall")
    ana.shows("sheet-fields")
    ana.clicks_on("Edit Ghost")
    ana.types("What it does", "Walk through a thin wall.")
    gm.does("ability.write", **sheet, ability=ability, name="Ghost", text="Run through a wall.")
    expect(ana.field("What it does")).to_have_value("Run through a thin wall.")
    ana.submits("Save the ability")
    gm.until(lambda: "thin" in gm.character("Marlow")["abilities"][ability]["text"])
    assert gm.character("Marlow")["notes"] == "Afraid of geese."


def test_a_gm_who_is_demoted_keeps_no_edit_of_a_secret_note(writers):
    writers.gm.does("note.add", title="Leads", secret=True)
    writers.gm.does("seat.role", seat=writers.ana.seat, role="gm")
    ana = writers.opens("Ana")
    Line(ana).loses_commands = True
    edits_note(ana).fill("Ben is the traitor")
    writers.gm.does("seat.role", seat=writers.ana.seat, role="player")
    ana.page.wait_for_function("() => !JSON.stringify(localStorage).includes('traitor')")
    expect(ana.page.locator(".unsaved")).to_have_count(0)


def test_a_goal_and_held_trouble_are_saved_as_shared_texts(writers):
    gm, marlow = writers.gm, {"character": writers.marlow}
    gm.does("character.correct", **marlow, stress=2)
    gm.does("phase.set", phase="downtime")
    writers.server.load_dice([1])
    writers.ana.does("relax", **marlow, activity="Cards")
    [trouble] = gm.until(lambda: gm.view["held_trouble"])
    gm.does("trouble.hold", trouble=trouble)
    gm.does("phase.set", phase="job")
    gm.does("action.start", **marlow, action="skulk", goal="Pass the guard")
    person = writers.opens("gm")
    person.types("Marlow: Cards", "A debt")
    person.unfolds("Change the action or goal")
    person.types("Goal", "Pass the old guard")
    gm.does("action.terms", card=gm.card["id"], goal="Rob the guard")
    expect(person.field("Goal")).to_have_value("Rob the old guard")
    person.field("Goal").blur()
    gm.until(lambda: gm.card["goal"] == "Rob the old guard")
    assert gm.view["held_trouble"][trouble]["text"] == "A debt"


def test_whoever_is_typing_a_new_name_is_shown_one_that_came_first(writers):
    gm = writers.opens("gm", phone=True)
    gm.clicks_on("Menu", "Table settings")
    gm.types("The crew's name", "The Gulls")
    writers.gm.does("table.rename", name="The Herons")
    gm.sees("Someone else has renamed it to “The Herons”.")
    gm.shows("renamed-meanwhile")
    gm.clicks_on("Rename")
    writers.gm.until(lambda: writers.gm.view["name"] == "The Gulls")
    expect(gm.front).not_to_contain_text("Someone else")
