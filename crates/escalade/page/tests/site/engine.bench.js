/** What the static site loads before its first castle, and its engine's time beside the native one's. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { benchForecasts } from "../forecasts.js";
import { serve } from "../harness.js";
import { engineOf, SITE, withSite } from "./host.js";

const MOST_BYTES = 3e6;
const SEEDS = 20;
const WORK = {
  "a castle and its plan": (seed) => ["castle/plan", { castle: { seed } }],
  "five assaults": (seed) => [
    "forecast/trials",
    { fight: { kind: "assault", castle: { seed, wealth: "middling" } }, count: 5 },
  ],
  "a siege": (seed) => [
    "forecast/trials",
    { fight: { castle: { seed: `siege ${seed}`, wealth: "middling" } }, count: 1 },
  ],
};

await withSite(async ({ page, dir, served }) => {
  await page.goto("#/castle?seed=1");
  await page.locator(".plan-drawing > *").waitFor();
  const bytes = served.reduce((sum, name) => sum + gzipSync(readFileSync(join(SITE, name))).length, 0);
  console.log(`Before the first castle: ${(bytes / 1e6).toFixed(2)} MB, gzipped, in ${served.length} files`);

  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const [call, server] = [await engineOf(page), await serve(dir)];
  const native = async (route, args) => {
    const began = performance.now();
    const response = await fetch(`${server.url}api/${route}`, { method: "POST", body: JSON.stringify(args) });
    assert.ok(response.ok);
    await response.arrayBuffer();
    return performance.now() - began;
  };
  try {
    for (const [name, work] of Object.entries(WORK)) {
      // The browser optimises code once it has seen it run.
      for (const seed of ["a", "b", "c"]) await call(...work(seed));
      let [here, there] = [0, 0];
      for (let seed = 1; seed <= SEEDS; seed++) {
        here += (await call(...work(String(seed)))).ms / SEEDS;
        there += (await native(...work(String(seed)))) / SEEDS;
      }
      console.log(
        `${name}: ${here.toFixed(0)} ms, against ${there.toFixed(0)} ms natively: ${(here / there).toFixed(2)} times`,
      );
    }
  } finally {
    await server.kill();
  }
  assert.ok(bytes <= MOST_BYTES, "too much is loaded before the first castle");
});

await benchForecasts((_, use) => withSite(use));
