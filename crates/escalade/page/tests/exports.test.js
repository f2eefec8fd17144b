import assert from "node:assert/strict";
import { test } from "node:test";
import { button, downloaded, field, withApp } from "./harness.js";

test("a kit is weighed before its plates are offered", () =>
  withApp(async ({ page }) => {
    await page.goto("#/castle?seed=4&wealth=poorest");
    await page.locator('.viewport[aria-busy="false"] .plan-drawing > *').waitFor();
    await button(page, "Export").click();
    await field(page, "Area").selectOption({ label: "Keep" });
    await field(page, "3D print as").selectOption("15");
    await page.getByText(/\d+ items on \d+ plates?, about \d+ g of PLA/).waitFor();
    const plates = await downloaded(page, page.getByRole("button", { name: "Plates" }));
    assert.match(plates.name, /-keep-kit-15\.zip$/);
    assert.ok(plates.bytes.includes("plate-01"));
  }));
