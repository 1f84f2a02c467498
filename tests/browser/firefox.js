// A GM and a player on a narrow screen. It takes Firefox's path and the server's address.

import assert from "node:assert/strict";
import puppeteer from "puppeteer-core";

const [executablePath, address] = process.argv.slice(2);
const browser = await puppeteer.launch({ browser: "firefox", executablePath });
const errors = [];

async function arrives(name, link, viewport) {
  const page = await (await browser.createBrowserContext()).newPage();
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.setViewport(viewport);
  await page.goto(link);

  const find = (selector, words) =>
    page.waitForFunction(
      (selector, words) =>
        [...(document.querySelector("dialog") ?? document).querySelectorAll(selector)].find(
          (each) =>
            each.checkVisibility() &&
            !each.ariaDisabled &&
            (each.ariaLabel ?? each.textContent).replace("+ ", "").startsWith(words),
        ),
      { polling: 50 },
      selector,
      words,
    );
  return {
    page,
    sees: (words) => find("p:not(.announcer *), b, span", words),
    async clicksOn(...names) {
      for (const each of names) await (await find("button", each)).click();
    },
    async types(label, text) {
      await (await (await find("label", label)).$("input, textarea")).type(text);
    },
    async shows(moment) {
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      const folder = process.env.SCREENSHOTS;
      if (folder) await page.screenshot({ path: `${folder}/firefox-${moment}-${name}.png` });
    },
  };
}

try {
  const gm = await arrives("gm", address, { width: 1280, height: 800 });
  await gm.clicksOn("Make a table", "Copy invite link");
  await gm.page.waitForSelector("::-p-text(Copied)");
  await gm.clicksOn("Invite");
  const invite = await gm.page.waitForFunction(() => document.querySelector("dialog input").value);
  await gm.clicksOn("Close");

  const ana = await arrives("ana", await invite.jsonValue(), { width: 390, height: 780 });
  await ana.types("Your name", "Ana");
  await ana.types("Your character's name", "Marlow");
  await ana.clicksOn("Take a seat", "Fill in the sheet", "Skulk 2");
  await ana.sees("Dots left: 5");
  await ana.shows("sheet");
  await ana.clicksOn("Next", "Next", "Ready to play");
  await gm.clicksOn("Start the job");

  await ana.clicksOn("Flash back");
  await ana.types("What did you set up?", "I copied a key.");
  await ana.clicksOn("Ask the GM for a price");
  await gm.clicksOn("1 stress", "Action", "Skulk");
  await gm.shows("ruling");
  await gm.clicksOn("Name the price");
  await ana.clicksOn("Mark 1 stress and set up the roll", "Help: Action rolls");
  await ana.sees("Only the highest die counts");
  await ana.shows("help");
  await ana.clicksOn("Got it", "Push");
  await ana.sees("3 dice");
  await ana.shows("roll");
  await ana.clicksOn("Mark 2 stress and roll");
  await gm.clicksOn("Minor harm", "Prowess");
  await ana.clicksOn("Take the consequence");
  await gm.sees("Marlow takes");

  await ana.page.reload();
  await ana.clicksOn("Story");
  await ana.types("Say something", "Ouch\n");
  await gm.sees("Ana: Ouch");
  await gm.page.waitForSelector('[aria-label="Stress 3 of 9"]');
  await gm.shows("story");
  assert.deepEqual(errors, []);
} finally {
  await browser.close();
}
