import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { button, field, pick, withApp } from "./harness.js";

async function saved(page, dir, label = "Save") {
  await button(page, label).click();
  const file = /Saved as (.+)\.$/.exec(await page.getByText(/^Saved as/).innerText())[1];
  return JSON.parse(readFileSync(join(dir, file), "utf8"));
}

test("a castle takes a tradition of the user's own, a climate and a voice", () =>
  withApp(async ({ page, dir }) => {
    await page.goto("#/castle?seed=3&wealth=poorest");
    await field(page, "Tradition").selectOption("northern");
    await page.getByText("High House").first().waitFor();
    await pick(page, { "mine.toml": 'like = "dread"\nname = "mine"\ncalled.keep = "Needle"' });
    await page.getByText("Needle").first().waitFor();
    assert.equal(await field(page, "Tradition").inputValue(), "mine.toml");
    await field(page, "Climate").selectOption("arid");
    await field(page, "Voice").selectOption("wry");
    const { castle } = await saved(page, dir);
    assert.deepEqual([castle.tradition.name, castle.tradition.voice], ["mine", "wry"]);
    assert.equal(castle.terrain.ground.climate, "arid");
  }));

test("a realm's kingdoms take the four traditions", () =>
  withApp(async ({ page, dir }) => {
    await page.goto("#/realm?seed=3&castles=8&kingdoms=4");
    await page.getByText("Options", { exact: true }).click();
    await field(page, "Tradition").selectOption({ label: "All four" });
    await field(page, "Climate").selectOption("boreal");
    const text = JSON.stringify(await saved(page, dir, "Save this realm"));
    for (const word of ["northern", "levantine", "dread", "boreal"]) assert.ok(text.includes(`"${word}"`), word);
  }));
