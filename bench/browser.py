"""Times features in Chromium, from the click or key to the next paint that shows its result."""

import os
import shutil
from collections.abc import Callable

from playwright.sync_api import Page, sync_playwright

from bench.campaign import RARE_WORD, Campaign

WATCH = """(selector) => {
    const state = () => {
        const found = document.querySelectorAll(selector);
        return `${found.length} ${found[found.length - 1]?.textContent}`;
    };
    const before = state();
    window.timed = new Promise((resolve) => {
        new MutationObserver((_, observer) => {
            if (state() === before) return;
            observer.disconnect();
            const painted = () => resolve(performance.now() - window.acted);
            requestAnimationFrame(() => setTimeout(painted));
        }).observe(document.body, { subtree: true, childList: true, characterData: true });
    });
}"""
NOTE_INPUT = """for (const kind of ["click", "keydown", "input"]) {
    addEventListener(kind, () => { window.acted = performance.now(); }, true);
}"""


class Screen:
    def __init__(self, page: Page, times: dict[str, list[float]]) -> None:
        self.page, self.times = page, times

    def time(self, feature: str, changes: str, act: Callable[[], object]) -> None:
        self.page.evaluate(WATCH, changes)
        act()
        self.times[f"page: {feature}"].append(self.page.evaluate("() => window.timed"))

    def press(self, text: str, within: str = "body") -> Callable[[], object]:
        name = f"button:is(:has-text('{text}'), [aria-label^='{text}']):visible"
        return self.page.locator(within).locator(name).first.click

    def round(self, url: str, number: int) -> None:
        page, time, press = self.page, self.time, self.press
        page.goto("about:blank")
        page.goto(url, wait_until="commit")
        loaded = page.wait_for_function("() => document.querySelector('.log') && performance.now()")
        self.times["page: load"].append(loaded.json_value())

        empty = page.locator(".clock", has_not_text="8 of 8").first.locator(".face")
        time("tick a clock", ".undo", empty.click)
        time("undo", ".log [data-void]", press("Undo", ".top-bar"))
        page.locator(".chat input").fill(f"Hello {number}")
        time("chat", ".log .line", lambda: page.keyboard.press("Enter"))
        time("pause", ".pause", press("Pause the table"))
        time("resume", ".pause", press("Resume play", ".pause"))

        time("open a sheet", ".sheet", page.locator(".crew .who").first.click)
        history = page.get_by_text("Where the stress came from")
        time("stress history", ".sheet .found > *", history.click)
        press("+ Harm", ".sheet")()
        time("mark harm", ".sheet .wound.marked", press("Mark it", "dialog"))
        time("undo harm", ".sheet .wound.marked", press("Undo", ".top-bar"))
        press("Roll for them", ".sheet")()
        press("As teamwork", "dialog")()
        time("start teamwork", ".card", page.locator("dialog .action-buttons button").first.click)
        time("undo teamwork", ".card", press("Undo", ".top-bar"))

        press("Menu")()
        time("end the session", ".card", press("End session", "dialog"))
        time("undo the end", ".card", press("Undo", ".top-bar"))
        if page.get_by_text("Read further back").count():
            time("read further back", ".log .line", press("Read further back", ".log"))
        time("open the notes", ".notes", press("Notes", ".story > header"))
        press("Search", ".story > header")()
        box = page.get_by_role("textbox", name="Search the whole story")
        time("search (200 ms of it waits)", ".story .found > *", lambda: box.fill(RARE_WORD))


def time_pages(port: int, campaign: Campaign, rounds: int, times: dict[str, list[float]]) -> None:
    with sync_playwright() as playwright:
        path = os.environ.get("CHROMIUM") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=path)
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.add_init_script(NOTE_INPUT)
        for number in range(rounds):
            url = f"http://127.0.0.1:{port}/t/{campaign.table}#{campaign.keys['gm']}"
            Screen(page, times).round(url, number)
        browser.close()
