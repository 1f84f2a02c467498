"""The pictures in the docs. With PICTURES set, they are kept there."""

import os
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.moments import (
    calls_flashback,
    opens_overlay,
    pays_for_flashback,
    rates,
    starts_clock,
    throws,
)

ROOT = Path(__file__).parents[2]
STREAM = "html.on-air { background: linear-gradient(115deg, #1b2638, #6c7f99 55%, #efe6d2) }"


def test_every_picture_in_the_docs_is_taken_from_play(group, tmp_path):
    folder = Path(os.environ.get("PICTURES", tmp_path / "pictures"))
    gm = group.makes_table(viewport={"width": 1280, "height": 780})
    ana = group.seats("Ana", "Marlow", phone=True)
    ben, chi = group.seats("Ben", "Isaura"), group.seats("Chi", "Quill")
    rates(ana, "Marlow", "Skulk 2", "Sway 2", "Study 2", "Maneuver 1")
    rates(chi, "Quill", "Tinker 2")
    gm.clicks_on("Start the job", "Name the job")
    gm.types("The job", "The Governor's Ledger")
    gm.submits("Name it")
    starts_clock(gm, "Harbor alarm", "4")
    starts_clock(gm, "The tide turns")
    gm.clicks_on("Tick Harbor alarm", "Tick Harbor alarm", "Tick The tide turns")
    pays_for_flashback(gm, ana, "I hid a rope in the belfry.", 1)
    pays_for_flashback(gm, ben, "I got the night watch drunk.", 2)
    chi.clicks_on("Roll Tinker", "Push")
    expect(chi.card()).to_contain_text("3 dice")
    throws(group, chi, [6, 4, 2], "Mark 2 stress and roll")
    group.all_read("Quill rolls Tinker and succeeds.")
    overlay = opens_overlay(group, gm)
    overlay.page.set_viewport_size({"width": 1280, "height": 720})
    overlay.page.evaluate("(rule) => document.styleSheets[0].insertRule(rule)", STREAM)

    calls_flashback(ana, "I paid the clerk to list our sloop as a mail packet.", "Two nights ago")
    gm.clicks_on("2 stress", "Fortune", "Sway", within=gm.card())
    gm.pictured(folder / "table.png")
    gm.clicks_on("Name the price")
    expect(ana.button("Mark 2 stress and roll")).to_be_enabled()
    ana.pictured(folder / "phone.png")
    overlay.sees("2 stress and a fortune roll")
    overlay.pictured(folder / "overlay.png")

    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    shown = {name for page in pages for name in re.findall(r"\w+\.png", page.read_text("utf-8"))}
    assert shown == {picture.name for picture in folder.glob("*.png")}
