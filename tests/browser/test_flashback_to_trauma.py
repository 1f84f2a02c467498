from playwright.sync_api import expect

from tests.browser.moments import calls_flashback, on_a_job, pays_for_flashback, rates

CLERK = "I paid the harbor clerk to list our sloop as a mail packet."
SECRET = "The loser wants a rematch, with knives."


def test_a_flashback_from_pitch_to_trauma_and_the_downtime_after(group_on_each_store):
    group = group_on_each_store
    gm, ana = on_a_job(group, phone=True)
    ben = group.seats("Ben", "Isaura")
    spectator = group.lets_watch(gm)
    gm.sees("1 watching")
    rates(ana, "Marlow", "Sway 2", "Skulk 1")
    pays_for_flashback(gm, ana, "I hid a rope in the belfry.", 2)

    calls_flashback(ana, CLERK, "Two nights ago")
    for person in group.people:
        expect(person.card(CLERK)).to_be_visible()
    expect(gm.card()).to_contain_text("Your call")
    expect(spectator.card()).to_contain_text("Waiting on the GM")
    gm.clicks_on("1 stress", "Fortune", "Sway 2", within=gm.card())
    group.look("asked")
    gm.clicks_on("Name the price")
    ana.sees("Bad 25% · Mixed 44% · Good 31%")
    expect(ana.button("Mark 1 stress and roll")).to_be_enabled()
    group.look("ruled")

    gm.clicks_on("Revise the price", "2 stress", "Action", "Name the new price", within=gm.card())
    expect(spectator.card()).to_contain_text("2 stress and an action roll")
    expect(ben.card().get_by_role("button")).to_have_accessible_name("Help: Flashbacks")
    ana.clicks_on("Mark 2 stress and set up the roll")
    spectator.sees_stress("Marlow", 4)

    ana.clicks_on("Push")
    ben.clicks_on("Assist as Isaura")
    gm.clicks_on("Bad", within=gm.card())
    expect(ana.card()).to_contain_text("Bad position −1")
    expect(ana.card()).to_contain_text("3 dice")
    expect(spectator.member("Marlow").locator(".promised")).to_have_count(2)
    group.look("terms")
    group.server.load_dice([1, 3, 2])
    ana.clicks_on("Mark 2 stress and roll")
    group.all_read("Marlow rolls Sway and fails")
    spectator.sees_stress("Marlow", 6)
    spectator.sees_stress("Isaura", 1)

    gm.types("The consequence", "The clerk kept a copy.")
    gm.types("If resisted", "He only remembers your face.")
    gm.clicks_on("In the past")
    group.look("consequence")
    gm.clicks_on("Resolve")
    ana.sees("having room for it is 67%")
    group.look("resistance")
    group.server.load_dice([3])
    ana.clicks_on("Roll Resolve to resist")
    ana.sees("This fills Marlow's last stress box.")
    group.look("price")
    ana.clicks_on("Mark 3 stress and resist")
    group.all_read("Marlow is out of action.")
    spectator.sees_stress("Marlow", 9)

    ana.clicks_on("Captured", "Haunted")
    group.look("trauma")
    ana.clicks_on("Become Haunted")
    expect(spectator.member("Marlow").locator(".pill")).to_have_text(["Out: captured", "Haunted"])
    ana.button("Flash back").click(force=True)
    expect(ana.page.get_by_role("alert")).to_have_text("Marlow is out of action.")

    gm.clicks_on("Downtime")
    group.all_read("Marlow is back with the crew.")
    ana.clicks_on("Relax")
    ana.types("How does Marlow unwind?", "Cards until dawn.")
    ana.clicks_on("Sway 2", "Isaura")
    group.look("relax")
    ana.submits("Suggest Sway to the GM")
    expect(ben.card("Invited along")).to_be_visible()
    group.look("relaxing")
    group.server.load_dice([2, 4, 6])
    gm.clicks_on("Roll Sway and clear the stress")
    spectator.sees_stress("Marlow", 0)
    ben.clicks_on("Roll and clear all stress")
    spectator.sees_stress("Isaura", 0)

    gm.types("What comes of it?", SECRET)
    group.look("trouble")
    gm.clicks_on("Hold it for later")
    expect(gm.field("Marlow: Cards until dawn.")).to_have_value(SECRET)
    gm.clicks_on("Free play")
    group.all_read("The table is in free play.")
    group.look("held")
    for person in (ana, ben, spectator):
        assert SECRET not in person.page.content()
    gm.clicks_on("Reveal")
    group.all_read(SECRET)
    assert group.server.dice_left == []


def test_a_flashback_is_offered_turned_down_reworded_and_too_dear(group):
    gm, ana = on_a_job(group, phone=True)
    spectator = group.lets_watch(gm)
    for setup in ("I bribed a cook.", "I copied a key.", "I learned the hymn."):
        pays_for_flashback(gm, ana, setup, 2)

    gm.clicks_on("Offer a flashback")
    gm.types("What could they have set up?", "One of you has been in this vault before.")
    gm.submits("Offer it")
    expect(spectator.card()).to_contain_text("Open to the crew")
    group.look("offered")
    ana.clicks_on("Take it up as Marlow")
    ana.types("What did you set up?", "I emptied the vault last year.")
    group.look("pitching")
    ana.submits("Ask the GM for a price")

    gm.clicks_on("Turn down")
    group.look("turning-down")
    gm.clicks_on("It undoes the present.")
    expect(ana.card()).to_contain_text("It undoes the present.")
    group.look("declined")
    ana.clicks_on("Reword it and ask again")
    ana.types("What did you set up?", "I drew a map of the vault last year.")
    ana.submits("Ask again")
    gm.clicks_on("2 stress", "Name the price")
    ana.clicks_on("Mark 2 stress and make it so")
    spectator.sees_stress("Marlow", 8)

    calls_flashback(ana, "The captain is my twin.")
    gm.clicks_on("2 stress", "Name the price")
    ana.sees("That takes 2 stress, and Marlow has room for 1.")
    expect(ana.button("Mark 2 stress")).to_be_disabled()
    group.look("too-dear")
    gm.clicks_on("Revise the price", "1 stress", "Fortune", "Name the new price", within=gm.card())
    ana.sees("This fills Marlow's last stress box.")
    expect(ana.button("Mark 1 stress and roll")).to_be_enabled()
    group.look("last-box")
    ana.clicks_on("Withdraw")
    expect(spectator.card()).to_have_count(0)
    spectator.sees_stress("Marlow", 8)
