"""The questions and controls that keep a move from doing more, or less, than it seems to."""

import pytest
from playwright.sync_api import expect

from tests.browser.prepared import Job

ON_EACH_SCREEN = pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])


@pytest.fixture
def job(group):
    with Job(group, game="forged") as job:
        yield job


def on_the_card(client, command, **args):
    client.does(command, card=client.card["id"], revision=client.card["revision"], **args)


def reach_activities(job):
    job.gm.does("phase.set", phase="downtime")
    for _ in range(3):
        job.gm.does("downtime.skip")


def shows(person, moment):
    person.shows(f"{moment}-{'phone' if person.phone else 'desktop'}")


@ON_EACH_SCREEN
def test_engagement_stays_within_reach_after_a_flashback_and_a_roll(job, phone):
    job.gm.does("flashback.call", character=job.marlow, when="Dawn", setup="A rope")
    job.gm.does("flashback.rule", card=job.gm.card["id"], cost=0, roll="none")
    on_the_card(job.gm, "flashback.accept")
    job.gm.does("action.start", character=job.marlow, action="prowl")
    gm = job.opens("gm", phone=phone)
    gm.clicks_on("Play on without it")
    expect(gm.card("Engagement")).to_have_count(0)
    gm.clicks_on("Bring back the engagement roll", "Stealth")
    shows(gm, "late-engagement")
    job.table.server.load_dice([6])
    gm.clicks_on("Roll engagement")
    expect(gm.card("Action roll")).to_contain_text("Position Controlled")


def test_a_consequence_in_words_is_still_there_to_resist_after_armor(job):
    job.gm.does("consequence.call", character=job.marlow, attribute="prowess", words="A net")
    ana = job.opens("Ana", phone=True)
    ana.clicks_on("Mark plain armor")
    ana.sees("Armor has already softened it.")
    expect(ana.button("Roll Prowess to resist")).to_be_enabled()
    shows(ana, "softened")


@ON_EACH_SCREEN
def test_a_new_job_asks_before_it_drops_the_payoff(job, phone):
    job.gm.does("phase.set", phase="downtime")
    gm = job.opens("gm", phone=phone)
    gm.clicks_on("Free play")
    gm.sees("Downtime has steps left.")
    gm.clicks_on("On a job")
    gm.sees("The last job's payoff and heat are not settled")
    shows(gm, "unsettled")
    gm.clicks_on("Not now", "Downtime")
    gm.sees("What did the job pay?")
    gm.clicks_on("On a job", "Go on anyway")
    job.ana.hears("The GM passes over all that is left.")


@ON_EACH_SCREEN
def test_the_gm_overrules_and_skips_an_entanglement_from_overindulging(job, phone):
    reach_activities(job)
    job.gm.does("vice.indulge", character=job.marlow)
    job.gm.does("vice.overindulge", card=job.gm.card["id"], excess="entanglement")
    gm = job.opens("gm", phone=phone)
    gm.clicks_on("Arrest", within=gm.unfolds("Pick the entanglement yourself"))
    expect(gm.button("The crew pays off the law.")).to_be_disabled()
    gm.unfolds("Pick the entanglement yourself")
    shows(gm, "overruled")
    gm.clicks_on("Skip this step")
    job.ana.hears("The GM passes over the entanglement.")
    expect(gm.card("Downtime")).not_to_contain_text("Arrest")


def test_an_activity_offers_only_what_would_do_something(job):
    reach_activities(job)
    job.gm.does("harm.mark", character=job.marlow, level=2)
    ana = job.opens("Ana", phone=True)
    ana.clicks_on("An activity for Marlow", "Recover", "Themselves")
    expect(ana.button("Reduce heat")).to_be_disabled()
    ana.sees("Going without treatment rolls the same dice")
    job.gm.does("character.rate", character=job.marlow, action="tinker", rating=2)
    ana.sees("They roll their own Tinker, for 2 dice.")
    shows(ana, "self-treatment")
    job.gm.does("crew.set", heat=1)
    ana.clicks_on("Reduce heat", "Sway")
    ana.submits("See the odds")
    expect(ana.button("Push")).to_be_disabled()
    shows(ana, "needless-push")
    ana.clicks_on("Roll the dice")
    expect(ana.button("Take 1 less heat")).to_be_visible()
    expect(ana.button("Pay")).to_have_count(0)


@ON_EACH_SCREEN
def test_removing_a_claim_takes_a_yes(job, phone):
    name = "The old customs house on the far side of the harbour, with all its cellars"
    job.gm.does("base.add", name=name, kind="claim", gives="turf")
    ana = job.opens("Ana", phone=phone)
    ana.goes_to("Crew")
    ana.clicks_on("The crew's sheet")
    ana.button("Remove The old").dblclick()
    expect(ana.button("Keep it")).to_be_focused()
    shows(ana, "removing")
    ana.clicks_on("Keep it")
    expect(ana.button("Remove The old")).to_be_focused()
    assert job.gm.named("base", name)
    ana.clicks_on("Remove The old", "Yes, remove it")
    job.gm.hears("The crew loses this")


@ON_EACH_SCREEN
def test_an_upgrade_says_whose_stress_track_its_loss_would_fill(job, phone):
    job.gm.does("base.add", name="Composed", kind="upgrade", gives="stress box")
    ana = job.opens("Ana", phone=phone)
    ana.goes_to("Crew")
    ana.clicks_on("The crew's sheet")
    job.gm.does("character.correct", character=job.isaura, stress=9)
    ana.sees("Without this, Isaura's stress would fill the track")
    ana.clicks_on("Remove Composed")
    shows(ana, "last-box-given")


def test_a_guest_who_is_busy_cannot_be_invited_along(group):
    with Job(group) as job:
        job.gm.does("phase.set", phase="downtime")
        ana = job.opens("Ana", phone=True)
        ana.clicks_on("Relax", "Isaura")
        job.gm.does("relax", character=job.isaura, activity="Wine", stat="sway")
        expect(ana.button("Isaura")).to_be_disabled()
        ana.types("How does Marlow unwind?", "Cards")
        shows(ana, "busy-guest")
        ana.submits("Roll and clear all stress")
        job.gm.hears("Marlow unwinds")
