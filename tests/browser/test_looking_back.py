"""What a spectator is told of the past stays true, as play goes on and in a replay."""

from playwright.sync_api import expect

# More than a tab keeps.
MANY_LINES = 110


def flash_back(job, setup, cost=0):
    gm = job.gm
    gm.does("flashback.call", character=job.marlow, when="Dawn", setup=setup)
    gm.does("flashback.rule", card=gm.card["id"], cost=cost, roll="none")
    gm.does("flashback.accept", card=gm.card["id"], revision=gm.card["revision"])


def replays_from(person, words):
    person.story.locator(".told", has_text=words).last.get_by_role("button").click()
    person.submits("Replay from here")


def test_so_far_remembers_what_was_undone_and_what_was_not_after_many_more_lines(job):
    flash_back(job, "A rope")
    spectator = job.opens("watch")
    so_far = spectator.page.locator(".so-far")
    expect(so_far).to_contain_text("A rope")
    job.gm.does("undo")
    job.gm.does("flashback.withdraw", card=job.gm.card["id"])
    flash_back(job, "A boat")
    for number in range(MANY_LINES // 2):
        job.gm.does("crew.set", funds=number, xp=number)
    expect(spectator.story).to_contain_text(f"The crew has {number} xp.")
    expect(spectator.story).not_to_contain_text("A boat")
    expect(so_far.locator(".line")).to_contain_text(["A boat"])
    expect(so_far).not_to_contain_text("A rope")


def test_a_replayed_sheet_tells_only_the_stress_up_to_that_moment(job):
    flash_back(job, "A rope", cost=1)
    flash_back(job, "A boat", cost=2)
    job.gm.does("undo")
    spectator = job.opens("watch")
    replays_from(spectator, "for 2 stress. Dawn")
    spectator.sees_stress("Marlow", 3)
    spectator.clicks_on("Marlow", within=spectator.crew)
    causes = spectator.unfolds("Where the stress came from").locator(".line")
    expect(causes).to_contain_text(["A boat", "A rope"])
    expect(causes).to_have_count(2)
    expect(causes.first).not_to_contain_text("Undone")
    spectator.shows("stress-in-a-replay")
    spectator.clicks_on("One step back")
    expect(causes).to_have_count(1)


def test_the_slider_follows_replay_from_here(job):
    flash_back(job, "A rope")
    spectator = job.opens("watch")
    spectator.clicks_on("Replay")
    slider = spectator.page.get_by_role("slider", name="Moment")
    marks = job.table.get("marks", "watch")["marks"]
    expect(slider).to_have_attribute("max", str(len(marks) - 1))
    slider.press("End")
    expect(spectator.story).to_contain_text("A rope")
    replays_from(spectator, "The crew is on a job.")
    expect(slider).to_have_value(str(marks.index(job.gm.hears("The crew is on a job.")["at"])))
