import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { downloaded, escalade, withApp } from "./harness.js";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const heading = (page, name) => page.getByRole("heading", { name, exact: true, level: 2 });
const settled = (page) => page.locator('.viewport[aria-busy="false"] .plan-drawing > *').waitFor();

async function exported(page) {
  await settled(page);
  await button(page, "Export").click();
  const { bytes } = await downloaded(page, page.getByRole("button", { name: "Castle file" }));
  await button(page, "Close").click();
  return bytes;
}

async function rename(page, from, to) {
  await button(page, `Rename ${from}`).click();
  await page.getByLabel("New name").fill(to);
  await page.keyboard.press("Enter");
  await heading(page, to).waitFor();
}

test("it opens on a castle, two clicks from a VTT file", () =>
  withApp(async ({ page }) => {
    await page.goto("");
    await page.waitForURL(/seed=\d+&v=/);
    // Any castle would do, and a small one is painted soonest.
    await page.goto("#/castle?seed=4&wealth=poorest");
    await heading(page, "Fleureuil").waitFor();
    await button(page, "Export").click();
    const { name, bytes } = await downloaded(page, page.getByRole("button", { name: "Universal VTT" }));
    assert.equal(name, "fleureuil.dd2vtt");
    assert.ok(JSON.parse(bytes).line_of_sight.flat().length > 20);
  }));

test("a castle is pinned, renamed and undone, and its link gives it again", () =>
  withApp(async ({ page, context, dir }) => {
    await page.goto("#/castle?seed=1&ground=flat");
    await page.getByLabel("Seed").fill("8");
    await page.keyboard.press("Enter");
    await page.getByLabel("Wealth").selectOption("middling");
    const pinned = await exported(page);
    escalade(dir, "castle", "--seed", "8", "--ground", "flat", "--wealth", "middling", "-o", "pinned.json");
    assert.ok(pinned.equals(readFileSync(join(dir, "pinned.json"))));

    const { name } = JSON.parse(pinned).castle;
    const markup = '<img src=x onerror="alert(1)">';
    await rename(page, name, markup);
    await page.getByRole("tab", { name: "Buildings" }).click();
    await page.getByRole("link", { name: /\d Smithy$/ }).click();
    await rename(page, "Smithy", "Wayland's Forge");
    await page.getByRole("tab", { name: "Armourer" }).click();
    await page.getByRole("columnheader", { name: "For sale" }).waitFor();

    const edited = await exported(page);
    const { castle } = JSON.parse(edited);
    assert.equal(castle.name, markup);
    assert.ok(castle.pieces.some((piece) => piece.name === "Wayland's Forge"));
    const friend = await context.newPage();
    await friend.goto(page.url());
    assert.ok(edited.equals(await exported(friend)));
    await friend.goto(page.url().replace(/\bv=[\d.]+/, "v=0.0.1"));
    await friend.getByText("made by version 0.0.1").waitFor();
    await friend.close();

    await button(page, "Undo").click();
    await page.keyboard.press("Control+z");
    assert.ok(pinned.equals(await exported(page)));
  }));

test("the next castle is drawn ahead, and is the one that its address and pins give", () =>
  withApp(async ({ page }) => {
    const drawing = () =>
      page.locator(".plan-drawing > canvas").evaluate((canvas) => {
        const { clientWidth, clientHeight } = canvas.parentElement;
        const shown = Object.assign(document.createElement("canvas"), { width: clientWidth, height: clientHeight });
        shown.getContext("2d").drawImage(canvas, 0, 0);
        return shown.toDataURL();
      });
    const asked = [];
    page.on(
      "request",
      (request) => request.url().endsWith("castle/plan") && asked.push(request.postDataJSON().castle.seed),
    );
    // The page is told when each worker has painted its half, and the castle is then ready.
    await page.addInitScript(() => {
      window.layers = 0;
      window.Worker = class extends Worker {
        constructor(...args) {
          super(...args);
          this.addEventListener("message", () => window.layers++);
        }
      };
    });
    await page.goto("#/castle?seed=4&wealth=poorest");
    await page.waitForFunction(() => window.layers === 2);
    await button(page, "New castle").click();
    await heading(page, "Fleureuil").waitFor({ state: "detached" });
    const seed = await page.getByLabel("Seed", { exact: true }).inputValue();
    assert.deepEqual([asked[1], asked.lastIndexOf(seed)], [seed, 1]);
    await page.waitForFunction(() => window.layers === 4);
    // What is ready was made with the secrets, and so must not be shown.
    await page.getByLabel("Hide the secrets").check();
    await button(page, "New castle").click();
    await settled(page);
    const shown = await drawing();
    await page.reload();
    await settled(page);
    assert.ok(shown === (await drawing()));

    await page.getByLabel("Hide the secrets").uncheck();
    const begun = page.waitForRequest((request) => request.postData()?.includes('"seed":"4"'));
    await page.getByLabel("Seed", { exact: true }).fill("4");
    await begun;
    const before = asked.length;
    await page.getByLabel("Seed", { exact: true }).press("Enter");
    await heading(page, "Fleureuil").waitFor();
    assert.ok(!asked.slice(before).includes("4"));
  }));

test("the plan is painted as the browser would draw it, and is its SVG once it is zoomed", () =>
  withApp(async ({ page }) => {
    for (const address of ["seed=4&wealth=middling&ground=river", "seed=3&wealth=rich&rock=2&floor=0"]) {
      await page.goto(`#/castle?${address}`);
      await page.reload();
      const canvas = await page.locator(".plan-drawing > canvas").elementHandle();
      await button(page, "Zoom in").click();
      const svg = await page.locator(".plan-drawing > svg").elementHandle();
      const share = await canvas.evaluate(async (canvas, svg) => {
        const { width, height } = svg.viewBox.baseVal;
        const size = {
          width: parseFloat(canvas.style.width),
          height: (parseFloat(canvas.style.width) * height) / width,
        };
        const copy = svg.cloneNode(true);
        for (const [side, pixels] of Object.entries(size)) copy.setAttribute(side, pixels);
        const image = new Image();
        image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
        await image.decode();
        const [ours, theirs] = [canvas, image].map((source) => {
          const pen = new OffscreenCanvas(size.width / 3, size.height / 3).getContext("2d");
          pen.imageSmoothingQuality = "high";
          pen.scale(1 / 3, 1 / 3);
          pen.drawImage(source, 0, 0);
          return pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height).data;
        });
        return ours.filter((channel, nth) => Math.abs(channel - theirs[nth]) > 40).length / ours.length;
      }, svg);
      assert.ok(share < 0.01, `${address}: ${share}`);
    }
  }));

test("once hidden, the secrets stay hidden: with a pin refused, after Back, and with the server down", () =>
  withApp(async ({ page, errors, stop }) => {
    const secrets = page.locator("main").getByText(/^(Secrets|Guard post|Seed)$/);
    const hide = page.getByLabel("Hide the secrets");
    await page.goto("#/castle?seed=4&wealth=poorest");
    await page.getByRole("tab", { name: "Secrets" }).waitFor();
    await page.goto("#/castle?seed=4&wealth=poorest&rock=9");
    await page.getByRole("alert").waitFor();
    await hide.check();
    assert.equal((await secrets.count()) + (await page.locator(".plan-drawing").count()), 0);
    await page.goBack();
    await heading(page, "Fleureuil").waitFor();
    assert.ok((await hide.isChecked()) && (await secrets.count()) === 0);
    await button(page, "Export").click();
    assert.equal(await page.getByRole("button", { name: "Castle file" }).count(), 0);
    const { name } = await downloaded(page, page.getByRole("button", { name: "Gazetteer .md" }));
    assert.equal(name, "fleureuil-players.md");
    await button(page, "Close").click();

    await hide.uncheck();
    await page.getByRole("tab", { name: "Secrets" }).waitFor();
    await stop();
    await hide.check();
    await page.getByRole("alert").getByText("does not answer").waitFor();
    assert.equal((await secrets.count()) + (await page.locator(".plan-drawing").count()), 0);
    assert.ok(errors.splice(0).every((error) => error.includes("ERR_CONNECTION")));
  }));

test("a click opens a building, in plan and in 3D", () =>
  withApp(async ({ page }) => {
    await page.goto("#/castle?seed=4&wealth=poorest");
    await page.getByRole("tab", { name: "Buildings" }).click();
    await page.getByRole("link", { name: /\d Barracks$/ }).click();
    const { x, y, width, height } = await page.locator(".map-chosen").boundingBox();
    await page.getByRole("link", { name: "Fleureuil" }).click();
    for (const floor of ["0", ""]) {
      const drawn = await page.locator(".plan-drawing").elementHandle();
      await page.getByLabel("Floor").selectOption(floor);
      await page.waitForFunction((drawn) => !drawn.isConnected, drawn);
      await settled(page);
    }
    await page.mouse.click(x + width / 2, y + height / 2);
    await page.getByRole("tab", { name: "Garrison" }).click();
    await page.getByRole("columnheader", { name: "Alarm post" }).waitFor();

    await page.getByRole("link", { name: "Fleureuil" }).click();
    await page.getByLabel("3D", { exact: true }).check();
    const canvas = page.locator("canvas[data-draw-calls]");
    const box = await canvas.boundingBox();
    for (let step = -6; step <= 6 && !page.url().includes("entry="); step++) {
      await page.mouse.click(box.x + box.width / 2 + step * 25, box.y + box.height / 2);
    }
    assert.match(page.url(), /entry=piece-/);
  }));

test("the 3D view is cut away to its furnished rooms, and walked in", () =>
  withApp(async ({ page }) => {
    await page.goto("#/castle?seed=4&wealth=poorest");
    await settled(page);
    await page.getByLabel("3D", { exact: true }).check();
    const canvas = page.locator("canvas[data-draw-calls]");
    let shown = await canvas.screenshot();
    const changes = async () => {
      const [before, until] = [shown, Date.now() + 20_000];
      while (before.equals((shown = await canvas.screenshot()))) assert.ok(Date.now() < until, "the view is as it was");
    };
    const furnished = page.waitForResponse((reply) => /"furnished":true/.test(reply.request().postData() ?? ""));
    await page.getByLabel("Cut away above").selectOption("Ground floor");
    assert.ok((await furnished).ok());
    await changes();
    await button(page, "Walk").click();
    await canvas.click();
    await page.getByText("Arrows walk and turn.").waitFor();
    await changes();
    await canvas.press("ArrowLeft");
    await changes();
    assert.doesNotMatch(page.url(), /entry=/);
    await button(page, "Show all").click();
    await page.getByText("Arrows walk and turn.").waitFor({ state: "detached" });
  }));

test("a tournament is ridden to its end", () =>
  withApp(async ({ page }) => {
    await page.goto("#/castle?seed=2&wealth=grand");
    await page.getByRole("link", { name: /^Tournament/ }).click();
    await page.getByRole("tab", { name: "Tournament" }).click();
    await button(page, "Ride the bout").click();
    const first = await page.locator(".lists li").innerText();
    await page.getByRole("tab", { name: "About" }).click();
    await page.getByRole("tab", { name: "Tournament" }).click();
    await page.getByRole("link", { name: "Odds" }).click();
    await page.goBack();
    assert.equal(await page.locator(".lists li").innerText(), first);
    await button(page, "Run to the end").click();
    await page.getByRole("heading", { name: "Champion" }).waitFor();
    assert.equal(await page.locator(".lists li").count(), 7);
  }));

test("an elevation file is dropped in and built on, and what cannot be done is told in words", () =>
  withApp(async ({ page }) => {
    const drop = async (name, text) => {
      const dataTransfer = await page.evaluateHandle(
        ([name, text]) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([text], name));
          return transfer;
        },
        [name, text],
      );
      await page.dispatchEvent("main", "drop", { dataTransfer });
    };
    await page.goto("#/castle?seed=4&wealth=poorest");
    await settled(page);
    await drop("notes.doc", "nothing");
    await page.getByRole("alert").getByText("cannot open this file").waitFor();
    await button(page, "Dismiss").click();

    const rows = Array.from({ length: 80 }, (_, row) => `${100 + row / 4} `.repeat(80));
    await drop("vale.asc", `ncols 80\nnrows 80\nxllcorner 0\nyllcorner 0\ncellsize 20\n${rows.join("\n")}`);
    await page.getByRole("application", { name: "The country" }).click();
    await page.getByRole("application", { name: "Plan of" }).waitFor();
    const [x, y] = /at=(\d+),(\d+)/.exec(page.url()).slice(1).map(Number);
    assert.ok(Math.hypot(x - 800, y - 800) < 20);
    assert.deepEqual(JSON.parse(await exported(page)).castle.terrain.ground.origin, [x, y]);

    await page.goto("#/castle?seed=4&edit=nonsense");
    await page.getByRole("alert").getByText("This link is damaged").waitFor();
  }));
