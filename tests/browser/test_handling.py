"""How the table behaves under real hands: hurried, on a keyboard, or zoomed far in."""

from playwright.sync_api import expect

from tests.browser.moments import calls_flashback, on_a_job

COUNT_TONES = """() => {
    window.tones = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) { window.tones += 1; start.call(this, at); };
}"""
NOTE_TUMBLES = """addEventListener("animationstart", (event) => {
    if (event.animationName === "tumble") window.tumbled = true;
})"""


def test_the_second_half_of_a_double_click_does_nothing(group):
    _, ana = on_a_job(group)
    ana.opens_sheet("Marlow")
    for item in ("Rope", "Lockpicks"):
        ana.enters("New gear", item)
    ana.button("Remove Lockpicks").wait_for()
    ana.button("Remove Rope").hover()
    for click_count in (1, 2):
        ana.page.mouse.down(click_count=click_count)
        ana.page.mouse.up(click_count=click_count)
        expect(ana.button("Remove Rope")).to_have_count(0)
    ana.enters("New gear", "Chalk")
    expect(ana.sheet.locator(".list span")).to_have_text(["Lockpicks", "Chalk"])


def test_a_roll_is_made_from_the_keyboard_without_losing_the_focus(group):
    _, ana = on_a_job(group)
    ana.button("Roll Skulk").press("Enter")
    expect(ana.card()).to_be_focused()
    ana.button("Push").press("Enter")
    expect(ana.card()).to_contain_text("Push +1")
    expect(ana.card()).to_be_focused()


def test_shortcuts_are_listed_and_can_be_turned_off(group):
    gm, ana = on_a_job(group)
    calls_flashback(ana, "I bribed a cook.")
    price = gm.button("1 stress")
    price.wait_for()
    gm.field("Say something").press("1")
    gm.field("Say something").blur()
    gm.clicks_on("Help: Flashbacks")
    gm.page.keyboard.press("1")
    gm.clicks_on("Got it")
    expect(price).to_have_attribute("aria-pressed", "false")
    gm.page.keyboard.press("?")
    gm.sees("A flashback's price")
    gm.ticks("Use shortcuts")
    gm.submits("Close")
    gm.page.keyboard.press("1")
    expect(price).to_have_attribute("aria-pressed", "false")


def test_the_title_and_an_optional_sound_say_whose_move_it_is(group):
    gm, ana = on_a_job(group)
    ana.page.evaluate(COUNT_TONES)
    calls_flashback(ana, "I bribed a cook.")
    gm.clicks_on("0 stress", "Name the price")
    expect(ana.page).to_have_title("● Your move · The Salt Jackals")
    assert ana.page.evaluate("tones") == 0

    ana.clicks_on("Make it so", "Menu")
    ana.ticks("Play a sound")
    ana.submits("Close")
    expect(ana.page).to_have_title("The Salt Jackals · Ninth Box")
    calls_flashback(ana, "I copied a key.")
    ana.page.evaluate("tones = 0")
    gm.clicks_on("0 stress", "Name the price")
    expect(ana.page).to_have_title("● Your move · The Salt Jackals")
    assert ana.page.evaluate("tones") > 0


def test_a_dot_changes_the_sheet_that_it_is_on_and_reading_another_changes_nothing(group):
    gm, ana = on_a_job(group)
    ben = group.seats("Ben", "Isaura")
    gm.opens_sheet("Marlow")
    gm.clicks_on("Isaura's sheet", "Sway 2")
    ben.opens_sheet("Isaura")
    ana.opens_sheet("Marlow")
    expect(ben.button("Sway 2")).to_have_attribute("aria-pressed", "true")
    expect(ana.button("Sway 1")).to_have_attribute("aria-pressed", "false")

    ana.clicks_on("‹ Crew", "Character")
    ana.types("Name", "Quill")
    ana.submits("Join the crew")
    ana.clicks_on("Isaura's sheet", "Action roll")
    ana.submits("Roll Skulk")
    expect(gm.card()).to_contain_text("Quill rolls Skulk")


def test_everyone_sees_the_dice_move(group):
    gm, ana = on_a_job(group, phone=True)
    group.lets_watch(gm)
    for person in group.people:
        person.page.evaluate(NOTE_TUMBLES)
    ana.clicks_on("Fortune roll")
    ana.submits("3 dice")
    for person in group.people:
        person.page.wait_for_function("() => window.tumbled")


def test_a_player_zoomed_to_400_percent_can_do_everything(group):
    gm, ana = on_a_job(group, viewport={"width": 320, "height": 225})
    ana.phone = True
    ana.opens_sheet("Marlow")
    expect(ana.button("‹ Crew")).to_be_in_viewport()
    group.look("zoomed-sheet")
    calls_flashback(ana, "I bribed a cook.")
    gm.clicks_on("1 stress", "Action", "Sway", "Name the price", within=gm.card())
    ana.clicks_on("Mark 1 stress and set up the roll", "Push")
    group.look("zoomed-roll")
    ana.clicks_on("Mark 2 stress and roll")
    gm.sees_stress("Marlow", 3)
    ana.goes_to("Story")
    ana.enters("Say something", "Still here")
    group.all_read("Ana: Still here")
    ana.clicks_on("Pause the table")
    group.look("zoomed-pause")


def test_a_note_is_markdown_and_never_html(group):
    gm = group.makes_table(phone=True, viewport={"width": 360, "height": 640})
    gm.turns_to("Notes")
    gm.clicks_on("Note", within=gm.side.locator(".notes"))
    gm.types("Title", "Links")
    gm.types("Text", "[a](javascript:alert(1)) <img src=x> ![b](/x.png) https://example.org")
    gm.submits("Keep it")
    note = gm.unfolds("Links").locator(".prose")
    expect(note).to_contain_text("[a](javascript:alert(1)) <img src=x>")
    expect(note.locator("img")).to_have_count(0)
    expect(note.get_by_role("link").last).to_have_attribute("rel", "noopener noreferrer")
    group.look("note")


def test_a_gm_on_a_small_phone_names_a_consequence_and_takes_it_back(group):
    gm = group.makes_table(phone=True, viewport={"width": 360, "height": 640})
    ana = group.seats("Ana", "Marlow", phone=True, viewport={"width": 360, "height": 640})
    gm.clicks_on("Start the job")
    ana.clicks_on("Action roll")
    ana.submits("Roll Skulk")
    expect(ana.button("Roll the dice")).to_be_in_viewport()
    group.server.load_dice([2, 2])
    ana.clicks_on("Roll the dice")
    gm.clicks_on("Minor harm")
    group.look("small-phones")
    gm.clicks_on("Prowess")
    ana.sees("If resisted: No harm")
    gm.clicks_on("Undo Marlow faces a consequence")
    expect(ana.card()).to_contain_text("Waiting on the GM")


def test_other_peoples_cards_hide_nobodys_dice_and_no_call_of_the_gms(group):
    gm, ana = on_a_job(group, phone=True, viewport={"width": 360, "height": 640})
    ben = group.seats("Ben", "Isaura")
    for setup in ("I hid a rope.", "I copied a key.", "I learned the hymn.", "I fed the dog."):
        calls_flashback(ben, setup)
    ana.clicks_on("Action roll")
    ana.submits("Roll Skulk")
    expect(ana.button("Push")).to_be_in_viewport(ratio=0.9)
    group.look("among-cards")
    group.server.load_dice([6, 6])
    ana.clicks_on("Roll the dice")
    expect(ana.page.get_by_role("alert")).to_contain_text("Rolled 6, 6. The result is good.")

    expect(gm.card("I hid a rope.")).to_be_in_viewport(ratio=1)
    for setup in ("I hid a rope.", "I copied a key.", "I learned the hymn.", "I fed the dog."):
        gm.clicks_on("4 cards need you")
        expect(gm.card(setup)).to_be_focused()
        expect(gm.card(setup)).to_be_in_viewport()
