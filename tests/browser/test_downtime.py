"""Downtime and the crew in the classic game, for those who play and those who watch."""

from playwright.sync_api import expect

from tests.browser.moments import calls_flashback, throws


def watch_an_entanglement(group, gm, ana):
    spectator = group.lets_watch(gm)
    gm.clicks_on("Downtime", "Small", "Take 4 coin", "Contained", "Take 2 heat")
    throws(group, gm, [4, 5], "Roll the entanglement")
    for person in (ana, spectator):
        person.sees("A ghost has fastened on the crew")
        person.sees("It costs 1 status with the faction.")
    expect(spectator.story.locator(".dice").last).to_have_text(
        "Rolled 4, 5.No dice, so the lower counts"
    )
    numbers = spectator.page.get_by_role("list", name="The crew's numbers").get_by_role("listitem")
    expect(numbers).to_have_text(["Tier 0", "Rep 2 of 12", "Heat 2 of 9", "Wanted 0", "Coin 5"])
    stress = spectator.member("Marlow").locator(".stress b")
    expect(stress).to_have_css("white-space", "nowrap")
    group.look("entangled")
    spectator.page.set_viewport_size({"width": 390, "height": 780})
    group.look("entangled-narrow")
    spectator.clicks_on("Replay")
    expect(numbers.last).to_have_text("Coin 2")
    group.people.remove(spectator)
    spectator.page.context.close()


def flash_back_to_a_new_project(group, gm, ana):
    gm.clicks_on("Start the job")
    calls_flashback(ana, "I found us a boat.")
    gm.clicks_on("It is a downtime activity", within=gm.card())
    expect(ana.button("Crew's coin")).to_have_attribute("aria-pressed", "true")
    ana.clicks_on("Pay, and take the activity")
    ana.sees("Downtime for Marlow")
    ana.clicks_on("Project", "Tinker")
    ana.types("What is the project?", "A tunnel")
    group.look("new-project")
    ana.submits("See the odds")
    throws(group, ana, [4, 4])
    ana.clicks_on("Take 2 ticks")
    expect(gm.clock("A tunnel")).to_contain_text("2 of 8")


def read_the_sheets(group, gm, ana):
    gm.clicks_on("Skip this step")
    ana.clicks_on("An activity for Marlow", "Acquire")
    ana.types("What is the asset?", "A boat")
    ana.submits("See the odds")
    throws(group, ana, [6, 6])
    ana.clicks_on("Take quality 1")
    gm.opens_sheet("Marlow")
    expect(gm.sheet).to_contain_text("A boat · asset of quality 1")
    group.look("asset")

    gm.clicks_on("‹ Crew", "The crew's sheet")
    gm.sees("The vault has room for 4 coin.")
    gm.clicks_on(*["Crew xp: one more"] * 8)
    group.all_read("The crew has 8 xp.")
    gm.clicks_on("Spend 8 xp", "Upgrade")
    gm.clicks_on("Vault", within=gm.front.get_by_role("group", name="The usual ones"))
    gm.clicks_on("Put it on the sheet")
    gm.sees("The vault has room for 8 coin.")
    gm.sees("An advance has paid for 1 more upgrade box.")
    expect(gm.page.locator(".holdings .pill")).to_have_count(0)
    group.look("vault")
    gm.clicks_on("Someone goes to prison", "Marlow")
    group.server.load_dice([4, 4])
    gm.submits("Clear the heat")
    expect(ana.card("Downtime")).to_contain_text("Out: in prison")
    group.look("prison")


def test_a_job_and_its_downtime_from_a_flashback_to_prison(group):
    gm = group.makes_table(game="Classic")
    ana = group.seats("Ana", "Marlow", phone=True)
    for part in (flash_back_to_a_new_project, watch_an_entanglement, read_the_sheets):
        part(group, gm, ana)
