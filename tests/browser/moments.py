"""Stretches of play that several tests go through."""

from playwright.sync_api import expect

TV = {"width": 1920, "height": 1080}


def on_a_job(group, **player_options):
    gm = group.makes_table()
    ana = group.seats("Ana", "Marlow", **player_options)
    gm.clicks_on("Start the job")
    group.all_read("The crew is on a job.")
    return gm, ana


def rates(player, character, *dots):
    player.opens_sheet(character)
    for dot in dots:
        player.clicks_on(dot)
        expect(player.button(dot)).to_have_attribute("aria-pressed", "true")
    player.clicks_on("‹ Crew")
    player.goes_to("Table")


def calls_flashback(player, setup, when=""):
    player.clicks_on("Flash back")
    player.types("What did you set up?", setup)
    player.types("When?", when)
    player.submits("Ask the GM for a price")


def pays_for_flashback(gm, player, setup, cost):
    calls_flashback(player, setup, "Last week")
    gm.clicks_on(f"{cost} stress", "Name the price")
    player.clicks_on(f"Mark {cost} stress and make it so")
    expect(gm.card()).to_have_count(0)


def throws(group, roller, faces, button="Roll the dice", card=""):
    group.server.load_dice(faces)
    roller.clicks_on(button, within=roller.card(card))


def starts_clock(gm, name, *choices):
    gm.clicks_on("Clock")
    gm.types("What is coming?", name)
    gm.clicks_on(*choices)
    gm.submits("Start the clock")


def opens_overlay(group, gm, *left_out):
    gm.clicks_on("Menu", "Stream overlay", *left_out)
    expect(gm.page.frame_locator(".preview iframe").locator(".overlay")).to_be_visible()
    group.look("overlay-dialog")
    gm.clicks_on("Copy the overlay's link")
    link = gm.clipboard()
    gm.submits("Close")
    # As it comes back from a chat, with the end of a sentence on it.
    return group.arrives("overlay", f"{link}.", viewport=TV, color_scheme="light")
