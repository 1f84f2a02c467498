"""Times a player's page on a slow phone: Chromium with a 4x slower CPU, on its Fast 3G profile."""

import os
import shutil
import statistics
from contextlib import ExitStack

import click
import httpx
from playwright.sync_api import Browser, CDPSession, Page, sync_playwright

from bench.campaign import Campaign
from bench.hosting import Host
from bench.seat import Socket

USUAL = {"entries": 1000, "characters": 5, "clocks": 4}
FAST_3G = {"latency": 562.5, "downloadThroughput": 180_000, "uploadThroughput": 84_375}
SLOWDOWN = 4
LOADS = 3
LINES = 5000
TIMED_UPDATES = 40
USABLE = "() => document.querySelector('.member') && performance.now()"
FETCHED = "() => performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)"
TIME_UPDATES = """window.painted = [];
window.WebSocket = class extends WebSocket {
    constructor(...given) {
        super(...given);
        this.addEventListener("message", ({ data }) => {
            if (!data.startsWith('42["update"')) return;
            const arrived = performance.now();
            const note = () => window.painted.push(performance.now() - arrived);
            requestAnimationFrame(() => setTimeout(note));
        });
    }
};"""


def phone(browser: Browser) -> tuple[Page, CDPSession]:
    page = browser.new_page(viewport={"width": 390, "height": 844}, is_mobile=True)
    page.add_init_script(TIME_UPDATES)
    tools = page.context.new_cdp_session(page)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    return page, tools


def new_link(address: str, campaign: Campaign, seat: str) -> str:
    """One that no browser has opened. A later browser trades a link for a key of its own first."""
    gm = {"Authorization": f"Bearer {campaign.keys['gm']}"}
    url = f"{address}/api/tables/{campaign.table}/seats/{seat}/key"
    return httpx.post(url, headers=gm, trust_env=False).raise_for_status().json()["link"]["url"]


def first_visit(browser: Browser, link: str) -> tuple[float, int]:
    page, tools = phone(browser)
    tools.send("Network.enable")
    tools.send("Network.emulateNetworkConditions", {"offline": False, **FAST_3G})
    page.goto(link, wait_until="commit")
    usable = page.wait_for_function(USABLE).json_value()
    page.evaluate("() => document.fonts.ready")
    fetched = page.evaluate(FETCHED)
    page.close()
    return usable, fetched


def long_evening(browser: Browser, link: str, port: int, campaign: Campaign) -> None:
    """An update is timed from its arrival, so the network is left at full speed."""
    page, tools = phone(browser)
    page.goto(link)
    page.get_by_role("navigation").get_by_text("Story").click()
    with ExitStack() as stack:
        gm, told = Socket(stack, port, campaign, "gm"), 0

        def tell(count: int) -> None:
            nonlocal told
            for _ in range(count):
                gm.does("roll.fortune", dice=2, about=f"Omen {(told := told + 1)}")
            page.wait_for_function("(count) => window.painted.length >= count", arg=told)

        for lines in (LINES // 10, LINES):
            tools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
            while told < lines:
                tell(min(250, lines - told))
            tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
            for _ in range(TIMED_UPDATES):
                tell(1)
            times = page.evaluate("(count) => window.painted.slice(-count)", TIMED_UPDATES)
            tools.send("HeapProfiler.collectGarbage")
            heap = tools.send("Runtime.getHeapUsage")["usedSize"] / 2**20
            nodes = tools.send("Memory.getDOMCounters")["nodes"]
            click.echo(
                f"After {lines:,} lines: update to paint in {statistics.median(times):.0f} ms "
                f"(at worst {max(times):.0f}), with {heap:.1f} MB of heap and {nodes:,} nodes."
            )


@click.command(help=__doc__)
def main() -> None:
    with ExitStack() as stack:
        host = Host(stack, on_redis=False, **USUAL)
        campaign, port = host.campaign, stack.enter_context(host.serving())
        path = os.environ.get("CHROMIUM") or shutil.which("chromium")
        browser = stack.enter_context(sync_playwright()).chromium.launch(executable_path=path)
        address = f"http://127.0.0.1:{port}"
        ana = {"Authorization": f"Bearer {campaign.keys['Ana']}"}
        about = httpx.get(
            f"{address}/api/tables/{campaign.table}/key", headers=ana, trust_env=False
        )
        seat = about.json()["seat"]
        for visit, is_new in (("A first visit", True), ("A further device", False)):
            visits = []
            for _ in range(LOADS):
                if is_new:
                    link = new_link(address, campaign, seat)
                visits.append(first_visit(browser, link))
            usable, fetched = zip(*visits, strict=True)
            click.echo(
                f"{visit} fetches {max(fetched) / 1000:.0f} KB, and shows the table in "
                f"{statistics.median(usable):,.0f} ms ({min(usable):,.0f} to {max(usable):,.0f})."
            )
        long_evening(browser, link, port, campaign)


if __name__ == "__main__":
    main(prog_name="bench-phone")
