"""An evening of the classic game, in the order that it happens."""

from playwright.sync_api import expect

from tests.browser.moments import calls_flashback, rates, throws


def make_the_crew(group, gm, ana, ben):
    gm.clicks_on("Menu", "House rules")
    gm.clicks_on("A new counter", within=gm.unfolds("Counters"))
    gm.types("Name of counter 1", "nerve")
    gm.ticks("One can be spent for a die")
    group.look("house-rules")
    gm.submits("Adopt these rules")

    rates(ana, "Marlow", "Prowl 2", "Sway 1", "Study 1")
    ana.opens_sheet("Marlow")
    ana.clicks_on("Nerve: one more", "Take from the crew")
    group.all_read("Marlow now has 1 nerve.")
    ana.types("Playbook", "Burglar")
    ana.types("Vice", "Cards")
    ana.clicks_on("Extra load: one more", within=ana.unfolds("carry more"))
    ana.clicks_on("Keep this as a playbook", within=ana.unfolds("This table's playbooks"))
    ana.goes_to("Table")
    ben.opens_sheet("Isaura")
    ben.clicks_on("Burglar", within=ben.unfolds("This table's playbooks"))
    expect(ben.button("Prowl 2")).to_have_attribute("aria-pressed", "true")
    ben.clicks_on("‹ Crew", "The crew's sheet")
    ben.unfolds("Who they are")
    ben.types("Crew type", "Smugglers")
    ben.clicks_on("Upgrade", "Composed", "Put it on the sheet")
    ben.front.get_by_role("button", name="Composed 3").click()
    expect(ana.member("Marlow").locator(".box")).to_have_count(10)
    ben.clicks_on("Cohort")
    ben.types("Name", "The Eels")
    ben.clicks_on("Skulks", "Loyal", "Wild", "Put it on the sheet")
    ben.sees("Gang · Skulks")
    ben.clicks_on("Keep this as a crew type", "Smugglers", within=ben.unfolds("crew types"))
    group.all_read("The crew takes a type")
    group.look("forged-crew")
    ben.submits("Close")
    gm.clicks_on("The crew's sheet")
    gm.clicks_on("Remove Smugglers", "Yes, remove it", within=gm.unfolds("crew types"))
    gm.submits("Close")
    gm.turns_to("Factions")
    gm.clicks_on("Faction or NPC")
    gm.types("Name", "The Watch")
    gm.submits("Add them")
    gm.turns_to("Story")


def engage(group, gm, ana, ben):
    gm.clicks_on("Start the job", "Stealth", "It is bold")
    gm.types("Where do they get in?", "The coal chute")
    group.look("engagement")
    ana.clicks_on("Light")
    ben.clicks_on("Normal")
    throws(group, gm, [2, 3], "Roll engagement")
    group.all_read("The job opens in a desperate position.")
    gm.clicks_on("Clock")
    gm.types("What is coming?", "The vault")
    gm.submits("Start the clock")
    ana.opens_sheet("Marlow")
    ana.clicks_on("Climbing kit", "Armor · 2")
    ana.sees("Load · 4 of 4")
    group.look("forged-sheet")


def take_a_desperate_chance(group, gm, ana, ben):
    ana.clicks_on("Action roll")
    ana.submits("Roll Prowl")
    expect(ben.card()).to_contain_text("Position Desperate")
    gm.clicks_on("Risky", "Limited", within=gm.card())
    expect(ana.card()).to_contain_text("Effect Limited")
    angles = ana.unfolds("Trade, other dice")
    ana.clicks_on("Trade position for effect", "The vault", "More effect", within=angles)
    expect(ana.button("Trade position for effect")).to_be_disabled()
    ana.clicks_on("Push for effect", "Spend 1 nerve")
    ana.sees("A success ticks The vault by 3.")
    expect(ana.card()).to_contain_text("3 dice")
    group.look("footing")
    throws(group, ana, [4, 1, 1], "Mark 2 stress and roll")
    group.all_read("Marlow marks 1 xp in Prowess for a desperate roll.")

    gm.types("The consequence", "A fall")
    gm.clicks_on("Severe harm")
    gm.unfolds("Effect, heat")
    gm.ticks("Another consequence follows")
    group.look("forged-naming")
    gm.clicks_on("Prowess")
    ana.clicks_on("Mark plain armor")
    ana.sees("A fall · Moderate harm")
    group.look("forged-resisting")
    throws(group, ana, [4], "Roll Prowess to resist")
    gm.sees_stress("Marlow", 4)
    gm.clicks_on("A serious complication", "Resolve", within=gm.card("Your call"))
    ben.clicks_on("Protect as Isaura", "Take the consequence")
    expect(ben.clock("The vault")).to_contain_text("3 of 6")


def go_as_a_group(group, gm, ana, ben):
    gm.opens_sheet("Isaura")
    gm.clicks_on("Call for resistance", "Severe harm")
    gm.submits("Ask them to resist")
    ben.clicks_on("Take the consequence")
    gm.clicks_on("Heavy", within=gm.sheet.locator(".harm"))

    ben.clicks_on("Action roll", "As teamwork")
    ben.submits("Roll Prowl")
    ana.clicks_on("Join as Marlow")
    gm.clicks_on("Controlled", within=gm.card("Teamwork · Prowl"))
    for name in ("Marlow", "Isaura"):
        expect(ana.card(f"roll · {name}")).to_contain_text("Position Controlled")
    throws(group, ben, [3, 5], "Bring The Eels", card="Teamwork · Prowl")
    ana.clicks_on("Marlow's set-up, for effect", within=ana.card("roll · Marlow"))
    expect(ben.card("roll · Marlow")).to_contain_text("It follows a set-up.")
    ana.clicks_on("A fall · counts", within=ana.card("roll · Marlow"))
    expect(gm.card("roll · Marlow")).to_contain_text("A fall · set aside")
    ben.sees("Isaura is too badly hurt to act without help or a push.")
    expect(ben.button("Spend 1 nerve, of 0")).to_be_disabled()
    ben.clicks_on("Push to act")
    group.look("group")
    throws(group, ana, [1, 2], card="roll · Marlow")
    group.all_read("Marlow rolls Prowl for the team.")
    throws(group, ben, [6, 2], "Mark 2 stress and roll", card="roll · Isaura")
    group.all_read("Isaura leads the group and marks 1 stress. The best result counts: good.")

    calls_flashback(ana, "I had a key cut.")
    gm.clicks_on("It is a downtime activity")
    ana.clicks_on("Pay, and take the activity")
    ana.submits("Close")
    expect(gm.page.locator(".plan")).to_contain_text("1 coin")

    calls_flashback(ana, "I bought the architect's silence.")
    gm.clicks_on("2 stress", *["Stress: one more"] * 5, "Name the price", within=gm.card())
    ana.sees("This fills Marlow's last stress box.")
    ana.clicks_on("Mark 7 stress and make it so", "Reckless", "Become Reckless")
    gm.sees_stress("Marlow", 0)
    gm.clicks_on("‹ Crew", "Bring Marlow back")
    ben.clicks_on("The crew's sheet")
    ben.clicks_on("Broken", "Impaired", within=ben.unfolds("The Eels"))
    group.all_read("The cohort The Eels is now impaired.")
    group.server.load_dice([4, 4])
    ben.submits("Roll 0 dice")


def reckon_up(group, gm, ana, ben):
    gm.clicks_on("Downtime", "Major", "Target's tier: one more")
    group.look("payoff")
    gm.clicks_on("Take 10 coin and 3 rep", "Loud", "A prominent target")
    group.look("heat")
    gm.clicks_on("Take 5 heat")
    throws(group, gm, [1, 1], "Roll the entanglement")
    gm.sees("Gang Trouble")
    gm.clicks_on("Reprisals", within=gm.unfolds("Pick the entanglement yourself"))
    gm.clicks_on("The crew makes amends.", "The Watch")
    group.look("entanglement")
    gm.clicks_on("Settle it that way")
    group.all_read("It costs 1 coin and 1 rep.")


def spend_downtime(group, gm, ana, ben):
    ben.clicks_on("Activity", "Indulge vice")
    group.look("vice")
    group.server.load_dice([6, 6])
    ben.submits("Roll and clear stress")
    ben.clicks_on("Talk too much", "Activity", "Recover")
    ben.submits("See the odds")
    ben.clicks_on("A friend helps")
    expect(ben.card("Recover")).to_contain_text("2 dice")
    throws(group, ben, [6, 1], card="Recover")
    ben.clicks_on("Crew's coin", "Pay 1 coin for 5 ticks", "Take 5 ticks")
    group.all_read("Isaura's healing clock fills")

    ana.clicks_on("Activity", "Acquire")
    ana.types("What is the asset?", "A boat")
    ana.submits("See the odds")
    ana.sees("Got it before")
    group.look("activity")
    ana.clicks_on("Cancel", "Activity", "Train", "Prowess")
    ana.submits("Spend the activity")
    ana.clicks_on("Activity", "Tend a cohort", "The Eels")
    ana.submits("Spend the activity")
    group.all_read("The cohort The Eels is now unhurt.")
    group.look("leisure")

    gm.clicks_on("The crew's sheet", *["Rep: one more"] * 10)
    group.all_read("The crew has 12 rep.")
    gm.clicks_on("Spend the rep and 8 coin on tier 1", "Lose hold", "Someone goes to prison")
    gm.submits("Clear the heat")
    gm.clicks_on("The crew's sheet")
    gm.clicks_on("Remove The Eels", "Yes, remove it", within=gm.unfolds("The Eels"))
    gm.submits("Close")


def mark_xp(group, gm, ana, ben):
    gm.clicks_on("Menu")
    gm.submits("End session 1")
    for question in ("playbook's trigger", "beliefs"):
        ana.clicks_on("2 xp", within=ana.page.get_by_role("group", name=question))
    for place in range(1, 5):
        ana.clicks_on("Prowess", within=ana.page.get_by_role("group", name=f"Xp {place} goes on"))
    group.look("forged-xp")
    ana.clicks_on("Mark 4 xp", "Spend a full track")
    expect(ana.button("Raise Sway")).to_be_disabled()
    ana.submits("Raise Prowl")
    crew = ben.unfolds("The crew's xp")
    ben.clicks_on("1 xp", within=crew.get_by_role("group", name="stronger"))
    ben.clicks_on("Mark 1 xp for the crew")
    group.all_read("The crew marks 1 xp")

    gm.clicks_on("Begin session 2")
    gm.submits("Begin anyway")
    gm.clicks_on("On a job")
    group.all_read("The crew is on a job.")
    gm.clicks_on("Downtime", "Skip this step")
    group.all_read("The GM passes over the payoff.")
    # Commands go one at a time, so this line shows that the one before has had its answer.
    gm.enters("Say something", "Good night")
    group.all_read("Good night")


PARTS = [
    make_the_crew,
    engage,
    take_a_desperate_chance,
    go_as_a_group,
    reckon_up,
    spend_downtime,
    mark_xp,
]
