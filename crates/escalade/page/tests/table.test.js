/** The table's screen, at a phone's size. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { button, downloaded, escalade, field, PHONE, type, withApp } from "./harness.js";

const SMALL = ["--seed", "4", "--wealth", "poorest", "--ground", "flat", "--size", "4x3ft"];
const ARMIES = ["--attacker", "vikings:40", "--defender", "saxons:16"];
const heading = (page, name) => page.getByRole("heading", { name, exact: true });
const group = (page, name) => page.getByRole("group", { name, exact: true });
const isNarrow = (page) => page.locator("main").evaluate((main) => main.scrollWidth <= main.clientWidth);

async function enter(page, name, face) {
  const key = button(group(page, name), face);
  do await key.click();
  while (await key.isEnabled());
}

test("a scenario from the command line is played through the companion", () =>
  withApp(
    async ({ page, dir }) => {
      escalade(
        dir,
        "table",
        ...SMALL,
        ...ARMIES,
        "--game",
        "escalade",
        "--target",
        "6",
        "--turns",
        "6",
        "-o",
        "game.toml",
      );
      await page.goto("#/table?scenario=game.toml");
      await button(page, "Make the game").click();
      assert.equal((await downloaded(page, button(page, "Sheets"))).bytes.subarray(0, 4).toString(), "%PDF");
      await button(page, "Play it").click();
      await heading(page, "Turn 1 of 6").waitFor();
      assert.ok(await isNarrow(page));

      const unit = (side) => group(page, side).locator("button:enabled", { hasText: /men/ }).first();
      const before = await unit("Attacker").textContent();
      await unit("Defender").click();
      await unit("Attacker").click();
      await page.getByRole("radio", { name: "Melee" }).check();
      await enter(page, "Your dice", "6");
      await enter(page, "The saves", "1");
      await button(page, "Note it").click();
      await group(page, "Attacker").getByText("Check morale").waitFor();
      await page.reload();
      await group(page, "Attacker").getByText("Check morale").waitFor();
      await button(page, "Undo").click();
      await group(page, "Attacker").getByText("Check morale").waitFor({ state: "detached" });
      assert.equal(await unit("Attacker").textContent(), before);

      await page.getByText("Solo: the captain's orders").click();
      await button(page, "Attacker moves").click();
      await page
        .getByRole("status")
        .getByText(/″ toward/)
        .first()
        .waitFor();
      await unit("Attacker").click();
      await button(page, "Stands at…").click();
      await type(field(page, "Inches along"), "5");
      await type(field(page, "Inches in"), "3");
      await button(page, "Put them there").click();
      await page.getByRole("dialog").waitFor({ state: "detached" });

      for (let turn = 1; turn <= 6; turn++) {
        await heading(page, `Turn ${turn} of 6`).waitFor();
        await button(page, "End the turn").click();
      }
      await heading(page, "The game is over").waitFor();
    },
    { viewport: PHONE },
  ));

test("the first game explains its dice, and is played to its end", () =>
  withApp(
    async ({ page }) => {
      await page.goto("#/table?tab=first");
      const [game, pressed] = [page.getByRole("region", { name: "The first game" }), new Set()];
      for (let name = ""; name !== "Begin again"; pressed.add(name)) {
        name = await game.getByRole("button").textContent();
        await game.getByRole("button").click();
      }
      assert.ok(pressed.has("Roll") && pressed.has("Move"));
      assert.ok(await isNarrow(page));
    },
    { viewport: PHONE },
  ));
