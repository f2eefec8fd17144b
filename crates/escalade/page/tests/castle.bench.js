/** The time from asking for a new castle to its being on screen. */
import { withApp } from "./harness.js";

const SEEDS = 30;
/** As a person would look at each castle before asking for the next. */
const LOOK_MS = 1500;
/** The usual figure for a practised typist. Enter comes one more such step after the last digit. */
const KEY_MS = 200;

/** Runs in the page. The browser tells when marked text reaches the screen, so some is put in the plan's frame. */
async function timeCastle({ way, seed, keyMs }) {
  const field = document.querySelector(".making input[type=text]");
  for (let length = 1; way === "A typed seed" && length <= seed.length; length++) {
    field.value = seed.slice(0, length);
    field.dispatchEvent(new Event("input"));
    await new Promise((resolve) => setTimeout(resolve, keyMs));
  }
  const drawn = () => document.querySelector(".plan-drawing:has(> *)");
  const [old, began] = [drawn(), performance.now()];
  if (way === "A typed seed") field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
  else if (way === "A seed from a link") location.hash = location.hash.replace(/seed=\d+/, `seed=${seed}`);
  else document.querySelector(".making button.primary").click();
  await new Promise((resolve) => {
    const observer = new MutationObserver(() => drawn() !== old && resolve(observer.disconnect()));
    observer.observe(document.body, { childList: true, subtree: true });
  });
  const answered = performance.now() - began;
  const mark = Object.assign(document.createElement("p"), { textContent: ".", style: "position: fixed; top: 0" });
  mark.setAttribute("elementtiming", "mark");
  document.body.append(mark);
  const { renderTime } = await new Promise((resolve) => {
    const observer = new PerformanceObserver((entries) => {
      observer.disconnect();
      resolve(entries.getEntries()[0]);
    });
    observer.observe({ type: "element" });
  });
  mark.remove();
  return { answered, shown: renderTime - began };
}

await withApp(async ({ page }) => {
  for (const way of ["New castle", "A typed seed", "A seed from a link"]) {
    for (const wealth of ["", "middling", "grand"]) {
      await page.goto(`#/castle?seed=1000&wealth=${wealth}`);
      await page.reload();
      await page.locator(".quote").waitFor();
      const times = [];
      for (let seed = 1; seed <= SEEDS; seed++) {
        await page.waitForTimeout(LOOK_MS);
        times.push(await page.evaluate(timeCastle, { way, seed: String(seed), keyMs: KEY_MS }));
      }
      const sorted = (key) => times.map((it) => it[key]).sort((a, b) => a - b);
      const at = (key, share) => sorted(key)[Math.ceil(share * SEEDS) - 1].toFixed(0);
      console.log(
        `${way}, ${wealth || "any wealth"}: in the page after ${at("answered", 0.5)} ms, and on screen after ${at("shown", 0.5)} ms (medians); 90% within ${at("shown", 0.9)} ms`,
      );
    }
  }
});
