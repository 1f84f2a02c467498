"""One evening of play, in the order that it happens. Each part leaves the table for the next."""

from playwright.sync_api import expect

from tests.browser.moments import calls_flashback, throws


def make_character(group, player, name, dots):
    player.clicks_on("Fill in the sheet")
    for dot in dots:
        player.clicks_on(dot)
        expect(player.button(dot)).to_have_attribute("aria-pressed", "true")
    player.sees("Dots left: 0")
    player.clicks_on("Attune 1")
    player.sees("A new character has 7 dots.")
    group.look(f"making-{name}")
    player.clicks_on("Next")
    player.types("Playbook", "Scoundrel")
    player.clicks_on("Next", "Ability")
    player.types("Name", f"{name}'s trick")
    player.clicks_on("1 stress", "Adds a die")
    player.submits("Save the ability")
    player.enters("New gear", "Rope")
    player.clicks_on("Ready to play")
    expect(player.member(name)).to_contain_text("Scoundrel")


def session_zero(group, gm, ana, ben, chi):
    make_character(group, ana, "Marlow", ["Skulk 2", "Sway 2", "Study 2", "Maneuver 1"])
    make_character(group, ben, "Isaura", ["Skulk 1", "Sway 2", "Command 2", "Operate 2"])
    make_character(group, chi, "Quill", ["Skulk 1", "Tinker 2", "Operate 2", "Attack 2"])

    ana.clicks_on("Menu", "Lines and veils")
    ana.enters("A new line", "Harm to children")
    ana.enters("A new veil", "Torture")
    ana.enters("A new veil", "Typo")
    gm.clicks_on("Lines and veils", "Remove Typo", "Yes, remove it")
    expect(ana.front.get_by_role("listitem")).to_have_text(["Harm to children", "Torture"])
    group.look("boundaries")
    for person in (gm, ana):
        person.submits("Close")

    gm.clicks_on("Menu", "House rules")
    gm.unfolds("Flashbacks")
    gm.types("What each price is for", "Of course\nPerhaps\nHardly")
    gm.submits("Adopt these rules")
    gm.clicks_on("Menu", "Table settings")
    gm.enters("The crew's name", "The Brine Dogs")
    gm.ticks("Spectators can read and replay")
    gm.ticks("Spectators can read the chat")
    group.all_read("spectators can read the chat")
    gm.submits("Close")
    chi.clicks_on("Menu", "Your seat")
    chi.enters("Your name", "Chioma")
    group.all_read("Chi now goes by Chioma.")
    chi.submits("Close")

    ben.clicks_on("The crew's sheet")
    for feature in ("Boathouse", "Leaky roof"):
        ben.enters("A new feature", feature)
    ben.clicks_on("Remove Leaky roof", "Yes, remove it", "Damage Boathouse", "Repair Boathouse")
    ben.submits("Close")
    gm.clicks_on("The crew's sheet", "Funds: one more")
    group.all_read("The crew's funds stand at 1.")
    group.look("crew-sheet")
    gm.submits("Close")


def prepare_the_job(group, gm, ana, ben, chi):
    gm.turns_to("Factions")
    for name in ("The Customs House", "A red herring"):
        gm.clicks_on("Faction or NPC")
        gm.types("Name", name)
        gm.submits("Add them")
    gm.unfolds("A red herring")
    gm.clicks_on("Remove A red herring")
    gm.submits("Remove")
    gm.unfolds("The Customs House")
    gm.types("What everyone knows", "They can be bought.")
    gm.clicks_on("Level: one more")
    group.all_read("The Customs House is now level 2.")
    ben.turns_to("Factions")
    ben.unfolds("The Customs House")
    ben.sees("They can be bought.")
    group.look("factions")

    gm.turns_to("Notes")
    for title, text in [("The ledger", "It is **forged**.\n- by <b>Vey</b>"), ("Scrap", "")]:
        gm.clicks_on("Note", within=gm.side.locator(".notes"))
        gm.types("Title", title)
        gm.types("Text, in Markdown", text)
        gm.submits("Keep it")
    gm.clicks_on("Edit Scrap", "Delete", within=gm.unfolds("Scrap"))
    gm.submits("Delete it")
    gm.unfolds("The ledger")
    expect(gm.side.locator(".prose strong")).to_have_text("forged")
    expect(gm.side.locator(".prose li")).to_have_text("by <b>Vey</b>")
    group.look("notes")
    assert "forged" not in ben.page.content()
    gm.clicks_on("Edit The ledger", "Share it")
    gm.submits("Share it")
    ben.turns_to("Notes")
    ben.clicks_on("Edit The ledger", within=ben.unfolds("The ledger"))
    ben.types("Title", "The false ledger")
    ben.types("Text, in Markdown", "Vey *owes* us.")
    ben.clicks_on("Done")
    gm.unfolds("The false ledger")
    expect(gm.side.locator(".prose em")).to_have_text("owes")
    for person in (gm, ben):
        person.turns_to("Story")

    gm.clicks_on("Start the job", "Name the job")
    gm.types("The job", "The Governor's Ledger")
    gm.submits("Name it")
    for maker, name, choices in [
        (gm, "Harbor alarm", ["4"]),
        (gm, "The tide", ["Veiled"]),
        (gm, "The informant", ["8", "Secret"]),
        (chi, "Vault door", []),
    ]:
        maker.clicks_on("Clock")
        maker.types("What is coming?", name)
        maker.clicks_on(*choices)
        maker.submits("Start the clock")
    gm.clicks_on("Tick The informant", "Tick The tide")
    chi.clicks_on("Tick Vault door")
    expect(ana.clock("Vault door")).to_contain_text("1 of 6")
    expect(ana.clock("The tide")).to_contain_text("Progress hidden")
    assert "informant" not in ana.page.content()
    group.look("clocks")


def get_in_as_a_team(group, gm, ana, ben, chi):
    ana.clicks_on("Action roll", "As teamwork")
    ana.types("What are you trying to do?", "Cross the yard unseen")
    ana.submits("Roll Skulk")
    ben.clicks_on("Join as Isaura")
    chi.clicks_on("Join as Quill")
    expect(gm.card("Teamwork roll")).to_have_count(3)
    group.look("team-gathering")
    throws(group, ana, [6, 2], card="roll · Marlow")
    group.all_read("Marlow rolls Skulk for the team.")
    throws(group, ben, [1], card="roll · Isaura")
    gm.clicks_on("Drop Quill")
    ana.clicks_on("Mark 1 stress, if everyone does")
    expect(ben.card()).to_contain_text("Will pay")
    group.look("team-deciding")
    ben.clicks_on("Mark 1 stress, if everyone does")
    group.all_read("the best result counts for all: good.")
    gm.sees_stress("Isaura", 1)

    ben.clicks_on("Action roll", "As teamwork")
    ben.submits("Roll Sway")
    ana.clicks_on("Join as Marlow")
    throws(group, ana, [6, 1], card="roll · Marlow")
    group.all_read("Marlow rolls Sway for the team.")
    throws(group, ben, [4, 1], card="roll · Isaura")
    ana.clicks_on("Each keeps their own")
    gm.clicks_on("No consequence")
    expect(gm.card()).to_have_count(0)


def crack_the_vault(group, gm, ana, ben, chi):
    chi.clicks_on("Roll Attack", "Cancel")
    chi.clicks_on("Roll Tinker", "Push", "Remove: Push")
    chi.clicks_on("Quill's trick", "Remove: Quill's trick", "Quill's trick")
    ana.clicks_on("Assist as Marlow", "Remove: Marlow assists", "Assist as Marlow")
    ben.clicks_on("Offer a devil's bargain")
    ben.types("An extra die, but…", "The acid eats the hinges too.")
    ben.submits("Offer it")
    chi.clicks_on("Take the bargain", "Remove: Devil's bargain", "Take the bargain")
    gm.clicks_on("The Customs House", within=gm.unfolds("Set a target"))
    expect(chi.card()).to_contain_text("The Customs House")
    group.look("vault-terms")
    throws(group, chi, [4, 2, 1], "Mark 1 stress and roll")

    gm.types("The consequence", "Acid burns")
    gm.clicks_on("Severe harm")
    gm.clicks_on("Harbor alarm", "Ticks: one more", within=gm.unfolds("Tick a clock"))
    group.look("naming")
    gm.page.keyboard.press("2")
    chi.sees("Acid burns · Severe harm · 3 ticks on Harbor alarm")
    gm.clicks_on("Moderate harm", "Ticks left: one less", within=gm.unfolds("Edit what is left"))
    chi.sees("If resisted: Moderate harm · 1 tick on Harbor alarm")
    group.look("stakes")
    throws(group, chi, [5, 2], "Roll Prowess to resist")
    chi.clicks_on("Mark 1 stress and resist")
    expect(gm.member("Quill")).to_contain_text("Acid burns")
    expect(ana.clock("Harbor alarm")).to_contain_text("1 of 4")

    ben.opens_sheet("Quill")
    ben.clicks_on("Acid burns")
    group.look("treating")
    ben.submits("Treat as Isaura")
    throws(group, ben, [3, 1])
    gm.clicks_on("Insight")
    ben.clicks_on("Take the consequence")
    group.all_read("Isaura takes the whole consequence.")
    gm.clicks_on("Undo")
    expect(ana.story.locator("[data-void]")).to_contain_text("Isaura takes the whole consequence.")
    group.look("undone")
    gm.clicks_on("Close this card")
    gm.submits("Close it")
    ben.clicks_on("‹ Crew")


def flash_back(group, gm, ana, ben, chi):
    gm.clicks_on("Offer a flashback")
    gm.types("What could they have set up?", "One of you has a key.")
    gm.submits("Offer it")
    ben.clicks_on("Take it up as Isaura")
    ben.submits("Ask the GM for a price")
    ben.clicks_on("Withdraw")
    expect(gm.card()).to_have_count(0)

    calls_flashback(ana, "The alarm was never built.")
    expect(gm.page).to_have_title("● Your move · The Brine Dogs")
    gm.page.keyboard.press("t")
    gm.clicks_on("It rewrites the past.")
    ana.clicks_on("Reword it and ask again")
    ana.types("What did you set up?", "I wrapped the bell's clapper in felt.")
    ana.submits("Ask again")
    expect(gm.button("Name the price")).to_be_visible()
    for key in ("2", "f", "Enter"):
        gm.page.keyboard.press(key)
    throws(group, ana, [6], "Mark 2 stress and roll")
    gm.sees_stress("Marlow", 4)

    calls_flashback(ben, "I sounded out the night watch.")
    gm.clicks_on("0 stress", "Name the price")
    ben.clicks_on("Make it so")
    expect(gm.card()).to_have_count(0)
    gm.clicks_on("Reorder")
    gm.clicks_on("Later", within=gm.page.locator(".plan li").first)
    expect(ben.page.locator(".plan li").first).to_contain_text("the night watch")
    group.look("plan")

    gm.clicks_on("Harbor alarm")
    gm.submits("Reset")
    gm.clicks_on("The informant", "Segments: one less", "Public", "Move earlier")
    expect(ana.clock("The informant")).to_contain_text("1 of 7")
    expect(ana.page.locator(".clock").nth(2)).to_contain_text("The informant")
    group.look("clock")
    gm.submits("Put away")
    gm.clicks_on("1 put away", "Remove", "Yes, remove it")
    gm.submits("Close")


def talk_and_pause(group, gm, ana, ben, chi):
    ben.enters("Say something", "we are <i>so</i> getting arrested")
    group.all_read("Ben: we are <i>so</i> getting arrested")
    gm.clicks_on("About this line", within=gm.story.locator(".told").last)
    gm.clicks_on("Strike from the record")
    gm.submits("Strike it")
    expect(chi.story).not_to_contain_text("getting arrested")
    group.server.load_dice([2, 5, 3])
    ben.enters("Say something", "/roll 3 for the weather")
    group.all_read("Ben makes a fortune roll with 3 dice.")
    ben.clicks_on("To:", "Ana", within=ben.side)
    ben.enters("Whisper something", "I have the key")
    ana.goes_to("Story")
    ana.sees("Ben whispers to Ana: I have the key")
    ana.clicks_on("About this line", within=ana.story.locator(".told").last)
    ana.clicks_on("Remove this whisper")
    ana.submits("Remove it")
    expect(ben.story).not_to_contain_text("I have the key")
    gm.clicks_on("Fortune roll")
    gm.ticks("In secret")
    group.server.load_dice([1])
    gm.submits("1 die")
    expect(gm.story).to_contain_text("GM makes a fortune roll with 1 die.")
    group.look("talk")
    ana.goes_to("Table")

    chi.clicks_on("Pause the table")
    chi.sees("Nobody has to say who")
    chi.enters("Name the topic", "Drowning")
    for person in (gm, ana, ben):
        person.sees("Drowning")
    group.look("paused")
    expect(chi.button("Resume play")).to_have_count(0)
    gm.submits("Resume play")
    for person in group.people:
        expect(person.page.locator("dialog")).to_have_count(0)
    assert "I have the key" not in gm.page.content()
    assert "with 1 die" not in ben.page.content()


def pay_the_price(group, gm, ana, ben, chi):
    gm.opens_sheet("Marlow")
    gm.clicks_on("Correct the sheet", *["Stress: one more"] * 4)
    ben.sees_stress("Marlow", 8)
    group.all_read("The GM corrects Marlow's stress")
    group.look("correcting")
    gm.submits("Close")
    ana.opens_sheet("Marlow")
    ana.clicks_on("Mark 1 stress and use it")
    ana.clicks_on("Captured", "Haunted", "Become Haunted", within=ana.card("Trauma"))
    history = gm.unfolds("Where the stress came from")
    expect(history.locator(".found > div").first).to_contain_text("Stress 8 → 9")
    expect(history).to_contain_text("I wrapped the bell's clapper in felt.")
    group.look("sheet")

    gm.opens_sheet("Isaura")
    for _ in range(2):
        gm.clicks_on("Harm", "Severe harm")
        gm.submits("Mark it")
    group.all_read("Isaura takes severe harm. (The GM acted for Ben.)")
    ben.sees("Is this the end of Isaura?")
    group.look("dying")
    gm.clicks_on("They live", "Harm", "Severe harm")
    gm.submits("Mark it")
    gm.clicks_on("Isaura dies")
    ben.clicks_on("Make a character")
    ben.types("Name", "Tobias")
    ben.submits("Join the crew")
    ben.clicks_on("Skulk 2", "‹ Crew")
    gm.clicks_on("Remove this character")
    gm.submits("Remove")
    gm.clicks_on("‹ Crew")


def downtime(group, gm, ana, ben, chi):
    gm.clicks_on("Downtime")
    group.all_read("Marlow is back with the crew.")
    ana.clicks_on("Relax")
    ana.types("How does Marlow unwind?", "Cards until dawn.")
    ana.clicks_on("Sway 2", "Quill", "Tobias")
    ana.submits("Suggest Sway to the GM")
    ben.clicks_on("Not this time")
    group.server.load_dice([2, 4])
    gm.clicks_on("Roll Sway and clear the stress")
    gm.types("What comes of it?", "The loser wants a rematch.")
    gm.clicks_on("Hold it for later", "Reveal")
    group.all_read("The loser wants a rematch.")
    throws(group, chi, [1], "Roll and clear all stress")
    gm.clicks_on("Hold it for later", "Drop")
    gm.submits("Drop it")

    ana.opens_sheet("Quill")
    ana.clicks_on("Acid burns")
    group.server.load_dice([5, 6])
    ana.submits("Treat as Marlow")
    group.all_read("Quill's harm eases to minor.")
    chi.opens_sheet("Quill")
    chi.clicks_on("Acid burns")
    chi.submits("Clear it from the sheet")
    chi.clicks_on("Remove Rope", "Edit Quill's trick", "Remove Quill's trick")
    chi.submits("Yes, remove it")
    chi.clicks_on("‹ Crew")


def end_the_session(group, gm, ana, ben, chi):
    for name in ("Marlow", "Quill"):
        gm.opens_sheet(name)
        gm.clicks_on("Correct the sheet", *["Xp: one more"] * 6)
        expect(gm.sheet.locator(".xp .track b")).to_have_text("6")
        gm.submits("Close")
    gm.clicks_on("‹ Crew", "Menu")
    group.look("menu")
    gm.submits("End session 1")
    expect(ana.card("Experience")).to_contain_text("Marlow is now Haunted.")
    for question in ("beliefs", "flaw", "A trauma"):
        ana.ticks(question)
    for question in ("beliefs", "flaw"):
        chi.ticks(question)
    group.look("xp")
    ana.clicks_on("Mark 3 xp", "Spend 8 xp")
    ana.submits("Raise Skulk")
    group.all_read("Marlow spends 8 xp, and raises Skulk to 3.")
    chi.clicks_on("Mark 2 xp", "Spend 8 xp", "Or learn a special ability")
    chi.types("Name", "Acid hands")
    chi.submits("Spend 8 xp and learn it")

    gm.clicks_on(*["Crew xp: one more"] * 6)
    group.all_read("The crew has 6 xp.")
    chi.clicks_on("The crew's sheet", "Spend 6 xp and 1 of the crew's funds on the next level")
    group.all_read("The crew rises to level 1.")
    chi.submits("Close")


def come_back_next_week(group, gm, ana, ben, chi):
    group.server.stop()
    group.server.start()
    for person in group.people:
        person.page.reload()
    gm.unfolds("Act for Ben")
    gm.clicks_on("Mark 0 xp", "Begin session 2")
    group.all_read("Session 2 begins.")

    ben.opens_sheet("Tobias")
    ben.clicks_on("Chioma", within=ben.unfolds("Hand to another seat"))
    group.all_read("Tobias is now played by Chioma.")
    gm.clicks_on("Menu", "Seats")
    gm.clicks_on("Make a co-GM", within=gm.unfolds("Ana"))
    gm.submits("Make them a co-GM")
    expect(ana.clock("The tide")).to_contain_text("1 of 6")
    gm.clicks_on("Menu", "Seats")
    seat = gm.unfolds("Ben")
    group.look("seats")
    gm.clicks_on("Remove", within=seat)
    gm.submits("Remove the seat")
    ben.sees("This link does not work")

    expect(chi.story).not_to_contain_text("The table is set")
    while chi.button("Read further back").count():
        lines = chi.story.locator(".line").count()
        chi.clicks_on("Read further back")
        expect(chi.story.locator(".line")).not_to_have_count(lines)
    expect(chi.story.locator(".line").first).to_have_text("The table is set for The Salt Jackals.")
    chi.clicks_on("Search")
    chi.types("Search the whole story", "FELT clapper")
    expect(chi.side.locator(".found .line")).to_have_count(2)
    group.look("search")


PARTS = [
    session_zero,
    prepare_the_job,
    get_in_as_a_team,
    crack_the_vault,
    flash_back,
    talk_and_pause,
    pay_the_price,
    downtime,
    end_the_session,
    come_back_next_week,
]
