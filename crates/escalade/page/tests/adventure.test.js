/** The adventure's screen. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, downloaded, field, PHONE, type, withApp } from "./harness.js";

const CASTLE = encodeURIComponent(JSON.stringify({ seed: "2", wealth: "middling", ground: "flat" }));
const region = (page, name) => page.getByRole("region", { name, exact: true });
const ended = (page) => page.getByRole("heading", { name: /^The party has (won|lost)$/ });

async function begin(page, kind) {
  await page.goto(`#/adventure?castle=${CASTLE}`);
  await field(page, "Kind of adventure").selectOption(kind);
  await type(field(page, "Trials of each scene"), "4");
  await button(page, "Write the adventure").click();
  await page.getByRole("heading", { name: "The situation" }).waitFor({ timeout: 180_000 });
}

/** Presses the buttons in turn, over and over, until the end. Returns how many scenes there were. */
async function playOut(page, presses) {
  const played = region(page, "The story so far").locator(".played");
  for (let scenes = 0; ; scenes++) {
    await button(page, "They won").or(ended(page)).waitFor();
    if (await ended(page).isVisible()) return scenes;
    const before = await played.count();
    await button(page, presses[scenes % presses.length]).click();
    await played.nth(before).waitFor();
  }
}

test("a siege is defended from end to end, with scenes won and lost", () =>
  withApp(async ({ page }) => {
    await begin(page, "defend");
    assert.match((await downloaded(page, button(page, "Scenario"))).bytes.toString(), /\[\[mission\]\]/);
    await button(page, "Run it").click();
    await page.getByText(/^Won.* the castle holds .*\d+ times in 100.* From \d+ trials/).waitFor();
    await type(page.getByRole("group", { name: "Wizard" }).getByLabel(/^Hit points/), "3");
    await button(page, "They won").click();
    const told = region(page, "The story so far").getByText(/Wizard has 3 of \d+ hp/);
    await told.waitFor();
    await page.reload();
    await told.waitFor();
    await button(page, "Undo a scene").click();
    await told.waitFor({ state: "detached" });

    assert.ok((await playOut(page, ["They won", "They lost", "Let the engine play it"])) >= 3);
    await button(page, "Watch the siege").click();
    await page.waitForURL(/#\/siege\?file=/);
  }));

test("a break-in that goes badly rouses the castle, on a phone", () =>
  withApp(
    async ({ page }) => {
      await begin(page, "break-in");
      await button(page, "Run it").click();
      await region(page, "The story so far").getByText("0: Quiet").waitFor();
      assert.ok(await page.locator("main").evaluate((main) => main.scrollWidth <= main.clientWidth));
      await playOut(page, ["They lost"]);
      await region(page, "The story so far").getByText("4: Roused").waitFor();
      assert.equal(await ended(page).textContent(), "The party has lost");
    },
    { viewport: PHONE },
  ));
