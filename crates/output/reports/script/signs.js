// The signs of the plan, in pixels. The map is on paper in both themes, so their colours are fixed.

/** @import { FixtureKind, Nerve, Side } from "./wire.js" */
import { SIDES, clamp, element, freshPen } from "./dom.js";

/**
 * @typedef {CanvasRenderingContext2D} Pen
 * @typedef {object} Look
 * @property {Side} side
 * @property {number[]} facing
 * @property {Nerve | "taken"} nerve
 * @property {number} [rank]
 * @property {number} [height] In metres above the ground.
 * @property {boolean} [roofed]
 */

export const COLOURS = { attacker: "#d42a1c", defender: "#1457c9" };
export const PALE = { attacker: "#f6aaa0", defender: "#a5c4f5" };
export const DARK = { attacker: "#6e120b", defender: "#0a2a66" };
export const [INK, WHITE, GOLD, TIMBER, RUNGS] = ["#1d140c", "#ffffff", "#ffd23f", "#9a6632", "#f7d774"];
export const [SPARK, FIRE, REACH] = ["#fff3b0", "#ff9a2e", "#7ff3ff"];
/** The width of gear, in metres. */
export const GEAR_M = { ladder: 0.9, ram: 2.2, tower: 4, causeway: 3, mantelets: 0.3 };

const DART = [[1.5, 0], [-1, 1.15], [-0.7, 0], [-1, -1.15]];

/** @type {(pen: Pen, points: number[][], colour: string, width: number, dashes?: number[]) => void} */
export function stroke(pen, points, colour, width, dashes = []) {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineCap: dashes.length ? "butt" : "round" });
  pen.setLineDash(dashes);
  pen.stroke();
  pen.setLineDash([]);
}

/**
 * They are filled as one shape, so that where they overlap is no darker.
 * @type {(pen: Pen, centres: number[][], radius: number, fill: string, outline?: string) => void}
 */
export function drawDiscs(pen, centres, radius, fill, outline = "transparent") {
  pen.beginPath();
  for (const [x, y] of centres) {
    pen.moveTo(x + radius, y);
    pen.arc(x, y, radius, 0, 2 * Math.PI);
  }
  Object.assign(pen, { fillStyle: fill, strokeStyle: outline, lineWidth: 1.2 }).fill();
  pen.stroke();
}

/** @type {(pen: Pen, at: number[], radius: number, colour: string) => void} */
export function drawRing(pen, [x, y], radius, colour) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  Object.assign(pen, { strokeStyle: INK, lineWidth: 3.5 }).stroke();
  Object.assign(pen, { strokeStyle: colour, lineWidth: 2 }).stroke();
}

/** @type {(pen: Pen, at: number[], size: number, look: Look) => void} */
export function drawMan(pen, [x, y], size, { side, facing: [east, north], nerve, rank = 0, height = 0, roofed }) {
  const radius = size * (1 + 0.14 * rank + Math.min(height, 15) / 90);
  /** @type {(ahead: number[]) => number[]} */
  const turned = ([a, b]) => [x + (a * east + b * north) * radius, y + (b * east - a * north) * radius];
  if (height > 1 && !roofed) drawDiscs(pen, [[x + radius / 2, y + radius / 2]], radius, "#0008");
  pen.beginPath();
  if (side === "defender") pen.arc(x, y, radius, 0, 2 * Math.PI);
  else for (const [a, b] of DART.map(turned)) pen.lineTo(a, b);
  pen.closePath();
  // A white edge would wash out a small figure.
  const edge = rank ? GOLD : nerve !== "steady" ? COLOURS[side] : radius > 3.5 ? WHITE : "#0008";
  const fillStyle = { steady: COLOURS[side], shaken: PALE[side], routing: WHITE, taken: "#999" }[nerve];
  const lineWidth = clamp(radius / 6, 0.6, 1.6) * (rank ? 1.7 : 1);
  Object.assign(pen, { globalAlpha: roofed ? 0.55 : 1, fillStyle, strokeStyle: edge, lineWidth }).fill();
  pen.stroke();
  if (side === "defender" && radius > 3.5) stroke(pen, [[0.3, 0], [1.25, 0]].map(turned), edge, radius / 4);
  pen.globalAlpha = 1;
}

/** @type {(pen: Pen, at: number[], radius: number, side: Side) => void} */
export function drawDead(pen, [x, y], radius, side) {
  const [a, b] = side === "attacker" ? [radius * 0.6, radius * 0.6] : [radius * 0.85, 0];
  stroke(pen, [[x - a, y - b], [x + a, y + b]], `${DARK[side]}c0`, Math.max(1, radius / 3));
  stroke(pen, [[x + b, y - a], [x - b, y + a]], `${DARK[side]}c0`, Math.max(1, radius / 3));
}

/** @type {(pen: Pen, ends: number[][], metre: number, kind: keyof typeof GEAR_M | "grapple") => void} */
export function drawGear(pen, ends, metre, kind) {
  if (kind === "grapple") return stroke(pen, ends, INK, 2, [4, 2]);
  const width = Math.max(kind === "mantelets" ? 1.5 : 4, metre * GEAR_M[kind]);
  stroke(pen, ends, INK, width + 2, [1e4]);
  if (kind === "ladder") stroke(pen, ends, RUNGS, width - 1, [Math.max(2, metre * 0.4), 1.5]);
  else stroke(pen, ends, kind === "causeway" ? "#b79a62" : TIMBER, width, [Math.max(4, metre), 0.7]);
}

/** @type {(pen: Pen, at: number[], radius: number, colour: string) => void} */
export function drawBurst(pen, [x, y], radius, colour) {
  pen.beginPath();
  for (let point = 0; point < 16; point++) {
    const [angle, reach] = [(point * Math.PI) / 8, point % 2 ? radius * 0.4 : radius];
    pen.lineTo(x + Math.cos(angle) * reach, y + Math.sin(angle) * reach);
  }
  pen.closePath();
  Object.assign(pen, { fillStyle: colour, strokeStyle: INK, lineWidth: 0.8 }).fill();
  pen.stroke();
}

/**
 * One square of it.
 * @type {(pen: Pen, at: number[], metre: number, kind: FixtureKind, side: Side) => void}
 */
export function drawFixture(pen, [x, y], metre, kind, side) {
  if (kind === "fire") return drawBurst(pen, [x, y], Math.max(3, metre * 1.1), FIRE);
  if (kind === "rubble") return drawDiscs(pen, [[x, y]], metre * 0.4, "#b9ae99", "#6b6354");
  if (kind === "diggings") return drawDiscs(pen, [[x, y]], metre * 0.7, "#8a6a44", "#4d3a22");
  const half = Math.max(1.5, metre * 0.76);
  pen.fillStyle = kind === "tent" ? PALE[side] : TIMBER;
  pen.fillRect(x - half, y - half, 2 * half, 2 * half);
  if (kind !== "tent") stroke(pen, [[x - half, y - half], [x + half, y + half]], kind === "engine" ? COLOURS[side] : INK, 1);
}

/** @type {(pen: Pen, ends: number[][], side: Side) => void} */
export function drawCharge(pen, [from, [x, y]], side) {
  const way = Math.atan2(y - from[1], x - from[0]);
  const [left, right] = [-0.5, 0.5].map((turn) => [x - 12 * Math.cos(way + turn), y - 12 * Math.sin(way + turn)]);
  for (const [colour, width] of /** @type {const} */ ([[WHITE, 6], [COLOURS[side], 3]])) {
    stroke(pen, [from, [x, y], left, [x, y], right], colour, width);
  }
}

/** @type {(pen: Pen, outline: number[][]) => void} */
export function drawBreach(pen, outline) {
  stroke(pen, [...outline, outline[0]], INK, 5);
  Object.assign(pen, { fillStyle: `${FIRE}70`, strokeStyle: FIRE, lineWidth: 2.5 }).fill();
  pen.stroke();
}

/** @type {(pen: Pen, at: number[], words: string, colour?: string, font?: string) => void} */
export function drawWords(pen, [x, y], words, colour = INK, font = "700 13px system-ui") {
  Object.assign(pen, { font, fillStyle: colour, strokeStyle: `${WHITE}e0`, lineWidth: 3.5 }).strokeText(words, x, y);
  pen.fillText(words, x, y);
}

/**
 * The signs, drawn by the code that draws them on the plan.
 * @param {boolean} isPlayed With those that only a player meets.
 */
export function legend(isPlayed) {
  const [middle, ends] = [[22, 13], [[8, 13], [36, 13]]];
  /** @type {(look: Partial<Look>, sides?: readonly Side[]) => (pen: Pen) => void} */
  const men = (look, sides = SIDES) => (pen) => {
    for (const [nth, side] of sides.entries()) {
      drawMan(pen, [30 - 8 * sides.length + 16 * nth, 14], 6, { side, facing: [0, 1], nerve: "steady", ...look });
    }
  };
  /** @type {Record<string, (pen: Pen) => void>} */
  const signs = {
    Attacker: men({}, ["attacker"]),
    Defender: men({}, ["defender"]),
    Shaken: men({ nerve: "shaken" }),
    Routing: men({ nerve: "routing" }),
    Officer: men({ rank: 1 }),
    Aloft: men({ height: 5 }),
    Indoors: men({ roofed: true }),
    Fallen: (pen) => SIDES.forEach((side, nth) => drawDead(pen, [14 + 16 * nth, 13], 7, side)),
    Blows: (pen) => drawBurst(pen, middle, 8, SPARK),
    Charge: (pen) => drawCharge(pen, ends, "attacker"),
    Ladder: (pen) => drawGear(pen, ends, 6, "ladder"),
    Ram: (pen) => drawGear(pen, ends, 5, "ram"),
    Breach: (pen) => drawBreach(pen, [[9, 8], [35, 8], [35, 18], [9, 18]]),
    Barricade: (pen) => drawFixture(pen, middle, 9, "barricade", "defender"),
    Engine: (pen) => drawFixture(pen, middle, 9, "engine", "attacker"),
    Tent: (pen) => drawFixture(pen, middle, 9, "tent", "attacker"),
    Fire: (pen) => drawFixture(pen, middle, 9, "fire", "attacker"),
    ...(isPlayed && {
      "In reach this turn": (pen) => stroke(pen, ends, `${REACH}85`, 14),
      "Can act now": (pen) => drawRing(pen, middle, 9, REACH),
      "A ladder would reach": (pen) => drawDiscs(pen, ends, 3.5, RUNGS, INK),
    }),
  };
  const items = Object.entries(signs).map(([name, draw]) => {
    const canvas = document.createElement("canvas");
    draw(freshPen(canvas, 44, 26));
    return element("li", "", canvas, name);
  });
  return element("ul", "fight-legend", ...items);
}
