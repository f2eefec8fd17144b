/** Works the editor through the page, as a person would. Places are in the plan's metres. */
import { button, downloaded } from "./harness.js";

export async function pixel(page, [x, y]) {
  const world = page.locator(".board .plan-world");
  const [a, d, e, f] = await world.evaluate((it) => ["a", "d", "e", "f"].map((key) => it.getScreenCTM()[key]));
  return [a * x + e, d * y + f];
}

export async function clickAt(page, ...places) {
  for (const place of places) await page.mouse.click(...(await pixel(page, place)), { delay: 40 });
}

export async function drag(page, from, to) {
  await page.mouse.move(...(await pixel(page, from)));
  await page.mouse.down();
  await page.mouse.move(...(await pixel(page, to)), { steps: 4 });
  await page.mouse.up();
}

/** Until the engine has answered every change. */
export const built = (page) => page.locator('.editor .viewport[aria-busy="false"] .board').waitFor();

/** From the castle's own screen. */
export async function exported(page, name) {
  await page.locator('.castle .viewport[aria-busy="false"] .plan-drawing > *').waitFor();
  await button(page, "Export").click();
  const file = await downloaded(page, page.getByRole("button", { name }));
  await button(page, "Close").click();
  return file;
}

/** A court with a round tower at each corner, a square one in three walls and a gatehouse in the fourth, in a lake. */
export async function drawBodiam(page) {
  const press = (name) => button(page, name).click();
  await press("Real castles, or your own…");
  await page.getByRole("link", { name: "Draw your own" }).click();
  await built(page);
  const corners = [
    [-20, -22],
    [20, -22],
    [20, 22],
    [-20, 22],
  ];
  await clickAt(page, ...corners, corners[0]);
  await press("Gate");
  await clickAt(page, [0, 21]);
  await page.getByRole("radio", { name: "Square towers" }).check();
  await press("Tower");
  await clickAt(page, ...corners.map(([x, y]) => [x + 1, y - 1]), [21, 0]);
  await built(page);
  await page.getByRole("radio", { name: "Square", exact: true }).check();
  for (const measure of ["Length", "Width", "Length", "Width"]) await press(`${measure}, m: less`);
  await clickAt(page, [-21, 0], [0, -23]);
  await press("Range");
  await clickAt(page, [14, 0], [-14, 0]);
  // Each runs into the tower in its wall.
  await built(page);
  for (const left of [1, 0]) {
    await button(page, "Move it to fit").first().click();
    await button(page, "Move it to fit").nth(left).waitFor({ state: "detached" });
  }
  await press("Building");
  await clickAt(page, [0, -13]);
  await press("Lake");
  await clickAt(page, [-44, -46], [44, -46], [44, 46], [-44, 46]);
  await press("Close it");
  await built(page);
}
