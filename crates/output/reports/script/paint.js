// Draws one instant of a fight over its plan.

/** @import { Figure, Place, Scene } from "./motion.js" */
/** @import { Pen } from "./signs.js" */
/** @import { Side, Work } from "./wire.js" */
import { clamp } from "./dom.js";
import { MOVED, STRUCK, bearers, between, casualties, damageOf, figures } from "./motion.js";
import { COLOURS, FIRE, GOLD, INK, PALE, REACH, RUNGS, SPARK, TIMBER, WHITE } from "./signs.js";
import { drawBreach, drawBurst, drawCharge, drawDead, drawDiscs, drawFixture, drawGear, drawMan } from "./signs.js";
import { drawRing, drawWords, stroke } from "./signs.js";

/**
 * @typedef {object} Marks What the person at the screen has picked, and the order that he is thinking of.
 * @property {number} [chosen]
 * @property {number} [hovered]
 * @property {number[]} [aim]
 * @property {{ reach: Place[], footholds: Place[] }} [choices]
 * @property {{ route: Place[], ghosts: Place[] }} [offer]
 *
 * @typedef {{ pen: Pen, metre: number, pixel: (at: number[]) => number[] }} Canvas With the pixels to a metre.
 * @typedef {Canvas & Scene & Marks & { progress: number, middles: Map<number, Figure> }} Easel
 */

/**
 * Returns the living as they were drawn, for pointing at.
 * @type {(canvas: Canvas, scene: Scene, progress: number, marks: Marks) => Figure[]}
 */
export function paint(canvas, scene, progress, marks) {
  const men = figures(scene, progress).sort((a, b) => a.at[2] - b.at[2]);
  const easel = { ...canvas, ...scene, ...marks, progress, middles: bearers(men) };
  const works = scene.view.board ? [] : (scene.view.days?.works ?? []);
  paintReach(easel);
  paintDamage(easel);
  paintLitter(easel);
  paintLines(easel);
  works.forEach((work) => paintWork(easel, work));
  paintNames(easel, works);
  paintRoutes(easel);
  paintMen(easel, men);
  if (progress >= MOVED) paintBlows(easel);
  return men;
}

/**
 * Takes parts off the plan's own drawing, and puts their rubble on.
 * @type {(plan: Element, view: Scene["view"]) => void}
 */
export function showDamage(plan, view) {
  const gone = new Set([...damageOf(view).fallen, ...(view.board?.aside ?? [])].map(String));
  for (const drawn of plan.querySelectorAll("[data-part], [data-rubble]")) {
    const heap = drawn.getAttribute("data-rubble");
    const isShown = heap ? gone.has(heap) : !gone.has(drawn.getAttribute("data-part") ?? "");
    if (isShown !== drawn.hasAttribute("display")) continue;
    if (isShown) drawn.removeAttribute("display");
    else drawn.setAttribute("display", "none");
  }
}

/** @param {Easel} easel */
function paintReach({ pen, metre, pixel, view, choices }) {
  const reach = choices?.reach ?? [];
  if (view.board?.phase === "deploy") drawDiscs(pen, reach.map(pixel), Math.max(1.6, metre * 0.3), REACH, "#0006");
  else drawDiscs(pen, reach.map(pixel), metre * 1.07, `${REACH}85`);
}

/** @param {Easel} easel */
function paintDamage({ pen, metre, pixel, view, ground, motion, progress }) {
  const { gaps, hurt } = damageOf(view);
  for (const [part, at, name] of gaps) {
    const outline = ground.heaps.find((heap) => heap.part === part)?.outline.map(pixel);
    if (outline) drawBreach(pen, outline);
    else drawRing(pen, pixel(at), Math.max(3, metre * (name ? 2 : 0.8)), FIRE);
    const dust = `rgb(190 175 150 / ${0.9 - 0.9 * progress})`;
    if (motion.toppled.has(part)) drawDiscs(pen, outline ?? [pixel(at)], metre * (2 + 4 * progress), dust);
  }
  for (const [at, left] of hurt) {
    const [x, y] = pixel(at);
    stroke(pen, [[x - 11, y - 9], [x + 11, y - 9]], INK, 6);
    stroke(pen, [[x - 11, y - 9], [x - 11 + 22 * left, y - 9]], FIRE, 3.5);
  }
}

/**
 * What lies on the ground or stands against the walls.
 * @param {Easel} easel
 */
function paintLitter(easel) {
  const { pen, metre, pixel, view: { board }, progress } = easel;
  if (!board) return;
  const radius = Math.max(2.4, 0.62 * metre);
  for (const ends of board.causeways) drawGear(pen, ends.map(pixel), metre, "causeway");
  for (const [at, kind, side] of board.fixtures) drawFixture(pen, pixel(at), metre, kind, side);
  for (const [at, kind] of board.obstacles) {
    drawBurst(pen, pixel(at), Math.max(2, metre * 0.5), kind === "caltrops" ? "#555" : TIMBER);
  }
  for (const [, side, at, fate] of casualties(easel, progress)) {
    if (fate === "killed") drawDead(pen, pixel(at), radius, side);
    else drawMan(pen, pixel(at), radius, { side, facing: [0, 1], nerve: "taken" });
  }
  for (const [foot, head, kind, raised] of board.ladders) {
    const far = Math.hypot(foot[0] - head[0], foot[1] - head[1]) || 1;
    const out = (/** @type {number} */ metres) => between(foot, head, -metres / far);
    pen.globalAlpha = raised ? 1 : 0.55;
    drawGear(pen, (raised ? [out(1.5), head] : [out(1), out(7)]).map(pixel), metre, kind);
    pen.globalAlpha = 1;
  }
}

/**
 * A siege's camp, its pickets and its fires.
 * @param {Easel} easel
 */
function paintLines({ pen, metre, pixel, view: { board, days } }) {
  if (!days) return;
  const [[x, y], size] = [pixel(days.camp), Math.max(5, metre * 2.5)];
  stroke(pen, [...days.ring, ...days.ring.slice(0, 1)].map(pixel), `${COLOURS.attacker}90`, 2, [2, 9]);
  if (board) return;
  for (const [a, b] of [[0, -1.1], [-1.2, 0.8], [1.2, 0.8]].map(([a, b]) => [x + a * size, y + b * size])) {
    stroke(pen, [[a - size, b + size / 1.5], [a, b - size], [a + size, b + size / 1.5], [a - size, b + size / 1.5]], COLOURS.attacker, 2);
    Object.assign(pen, { fillStyle: PALE.attacker }).fill();
  }
  for (const at of days.fires) drawBurst(pen, pixel(at), Math.max(7, metre * 3), FIRE);
}

/** @type {(easel: Easel, work: Work) => void} */
function paintWork({ pen, metre, pixel, progress }, { kind, side, at, left, aim, shot }) {
  const [[x, y], half] = [pixel(at), Math.max(5, metre * 2)];
  if (aim && kind === "barricade") {
    const [a, b] = pixel(aim).map((along, axis) => along - [x, y][axis]);
    const [u, v] = [b, -a].map((across) => (1.6 * half * across) / (Math.hypot(a, b) || 1));
    return stroke(pen, [[x - u, y - v], [x + u, y + v]], left ? PALE[side] : TIMBER, Math.max(4, metre));
  }
  if (aim && kind.endsWith("mine")) stroke(pen, [[x, y], pixel(aim)], "#3b2412", 3, left ? [3, 5] : []);
  else if (aim) stroke(pen, [[x, y], pixel(aim)], COLOURS[side] + (shot ? "b0" : "50"), 1.2, [5, 3]);
  if (aim && shot) drawBurst(pen, pixel(between(at, aim, progress)), progress < 1 ? 4 : 7, progress < 1 ? INK : SPARK);
  Object.assign(pen, { fillStyle: (left ? PALE : COLOURS)[side], strokeStyle: INK, lineWidth: 1.5 }).beginPath();
  pen.roundRect(x - half, y - half, 2 * half, 2 * half, side === "defender" ? half : 0);
  pen.fill();
  pen.stroke();
}

/**
 * Each name is written unless a weightier one is in its way.
 * @type {(easel: Easel, works: Work[]) => void}
 */
function paintNames({ pen, metre, pixel, view, ground }, works) {
  const [MAJOR_AT, MINOR_AT, LINE] = [1.2, 6, 15];
  /** @type {number[][]} */
  const taken = [];
  /** @type {(at: number[], rise: number, words: string, colour: string, font: string) => void} */
  const write = (at, rise, words, colour, font) => {
    const [[x, y], half] = [pixel(at), Object.assign(pen, { font }).measureText(words).width / 2];
    if (taken.some(([a, b, other]) => Math.abs(a - x) < half + other + 4 && Math.abs(b - y + rise) < LINE)) return;
    taken.push([x, y - rise, half]);
    drawWords(pen, [x - half, y - rise], words, colour, font);
  };
  const [bold, italic] = ["700 13px system-ui", "italic 600 12px system-ui"];
  for (const { id, name, condition } of view.board?.units ?? []) {
    const at = condition && view.board?.men.find(([, unit]) => unit === id)?.[2];
    if (at) write(at, Math.max(5, metre) + 5, metre >= MINOR_AT ? `${name}: ${condition}` : name, INK, bold);
  }
  for (const [at, name] of view.board?.errands ?? []) write(at, Math.max(5, metre) + 5, name, "#a33c00", bold);
  for (const [, at, name] of damageOf(view).gaps) if (name) write(at, 8 + metre * 2.5, name, "#a33c00", bold);
  if (view.days && !view.board) write(view.days.camp, Math.max(5, metre * 2.5) * 2.2 + 5, "Camp", INK, bold);
  for (const { at, name } of works) write(at, Math.max(5, metre * 2) + 5, name, INK, bold);
  for (const { at, name, minor } of ground.landmarks) {
    if (metre >= (minor ? MINOR_AT : MAJOR_AT)) write(at, -4, name, "#3b2c1c", italic);
  }
}

/**
 * Where a ladder would reach, standing orders, and the order that is being thought of.
 * @param {Easel} easel
 */
function paintRoutes({ pen, metre, pixel, middles, chosen, choices, offer, aim }) {
  drawDiscs(pen, choices?.footholds.map(pixel) ?? [], Math.max(3, metre * 0.45), RUNGS, INK);
  /** @type {(points: Place[], colour: string, width: number) => void} */
  const line = (points, colour, width) => {
    stroke(pen, points.map(pixel), `${WHITE}c0`, width + 2.5);
    stroke(pen, points.map(pixel), colour, width, [7, 4]);
    drawDiscs(pen, points.slice(-1).map(pixel), width + 2.5, colour, WHITE);
  };
  for (const { unit, at } of middles.values()) if (unit.errand) line([at, ...unit.errand[1]], COLOURS[unit.side], 1.3);
  const from = middles.get(chosen ?? -1)?.at;
  if (offer?.route.length) line(from ? [from, ...offer.route] : offer.route, INK, 2);
  drawDiscs(pen, offer?.ghosts.map(pixel) ?? [], Math.max(2.4, metre * 0.6), `${WHITE}d0`, INK);
  if (aim) drawDiscs(pen, [pixel(aim)], 11, `${GOLD}70`, INK);
}

/** @type {(easel: Easel, men: Figure[]) => void} */
function paintMen({ pen, metre, pixel, view, progress, middles, chosen, hovered }, men) {
  const radius = (/** @type {Figure} */ man) => Math.max(2.4, man.unit.radius * metre);
  for (const [unit, colour] of /** @type {const} */ ([[hovered, `${WHITE}b0`], [chosen, GOLD]])) {
    const own = men.filter((man) => man.unit.id === unit);
    if (own.length) drawDiscs(pen, own.map(({ at }) => pixel(at)), radius(own[0]) * 1.5 + 3, colour);
  }
  for (const man of men) {
    const { at: [x, y], unit: { id, load, facing: [east, north] } } = man;
    /** @type {(ahead: number, aside: number) => number[]} */
    const off = (ahead, aside) => pixel([x + east * ahead - north * aside, y + north * ahead + east * aside]);
    const half = load === "tower" ? 2 : load === "grapple" ? 1 : 3.5;
    if (load === "mantelets") drawGear(pen, [off(1, -0.55), off(1, 0.55)], metre, load);
    else if (load && middles.get(id) === man) drawGear(pen, [off(-half, 0), off(half, 0)], metre, load);
  }
  for (const man of men) {
    const { unit: { side, facing, nerve }, rank, height, roofed } = man;
    drawMan(pen, pixel(man.at), radius(man), { side, facing, nerve, rank, height, roofed });
  }
  const isChoosing = progress === 1 && (view.board?.phase === "charge" || view.board?.phase === "shoot");
  for (const { unit, at } of middles.values()) {
    const target = middles.get(unit.charging ?? -1);
    if (target) drawCharge(pen, [at, target.at].map(pixel), unit.side);
    if (unit.ready && isChoosing) drawRing(pen, pixel(at), 7 + Math.sqrt(unit.men) * metre, REACH);
  }
}

/** @param {Easel} easel */
function paintBlows({ pen, metre, pixel, motion: { blows, blasts }, progress }) {
  const flown = clamp((progress - MOVED) / (STRUCK - MOVED), 0, 1);
  for (const { from, at, thrown, side } of blows) {
    const [start, tail, head] = [0, Math.max(0, flown - 0.06), flown].map((share) => pixel(between(from, at, share)));
    if (!thrown) drawBurst(pen, pixel(between(from, at, 0.5)), Math.max(4, metre * 0.6) * flown, SPARK);
    else stroke(pen, [start, head], COLOURS[side] + (progress < 1 ? "b0" : "60"), 1.2, side === "attacker" ? [5, 3] : []);
    if (thrown && progress < 1) stroke(pen, [tail, head], INK, 2);
  }
  if (flown < 1) return;
  for (const at of blasts) drawBurst(pen, pixel(at), metre, `${FIRE}99`);
  // Losses that are near each other are added up, so that the figures do not overlap.
  /** @type {{ to: number[], side: Side, killed: number }[]} */
  const tolls = [];
  for (const { at, side, killed } of blows.filter(({ killed }) => killed)) {
    const to = pixel(at);
    const near = tolls.find((it) => it.side === side && Math.hypot(it.to[0] - to[0], it.to[1] - to[1]) < 30);
    if (near) near.killed += killed;
    else tolls.push({ to, side, killed });
  }
  for (const { to: [x, y], side, killed } of tolls) {
    const [rise, colour] = side === "attacker" ? [8, COLOURS.defender] : [-17, COLOURS.attacker];
    drawWords(pen, [x + 6, y - rise], `−${killed}`, colour);
  }
}
