/** Pictures as canvases, which may be painted before they are shown, and then on two cores. */
import type { Picture } from "../engine/types";
import { fitted } from "./camera";
import type { Errand } from "./layer";
import { paintedLayer, type Half } from "./paint";

/** More would cost too much memory, and most of them would be out of sight. */
const MOST_PIXELS = 5e6;

const HALVES: Half[] = ["lower", "upper"];

type Layer = ImageBitmap | undefined;

interface Helper {
  worker: Worker;
  waiting: ((layer: Layer) => void)[];
}

const ready = new WeakMap<Picture, { pixels: number; layers: Layer[] }>();
/** It is used again once it has left the page, since the memory for a new one takes half a frame to get. */
let last: HTMLCanvasElement | undefined;
/** The page paints neither half itself, since a worker's canvas waits for the page to be idle before it begins. */
const helpers: Partial<Record<Half, Helper>> = {};

/** The width of a picture's canvas at so many pixels to a metre, or 0 if that is too large. */
export function pixelsAt({ bounds: { min, max } }: Picture, scale: number): number {
  const [width = 0, height = 0] = [max[0] - min[0], max[1] - min[1]].map((side) => side * scale * devicePixelRatio);
  return width * height <= MOST_PIXELS ? width : 0;
}

/**
 * A canvas with the picture at its top left, which may be larger than it. Nothing, if the picture holds what only the
 * browser can draw.
 */
export function canvasOf(picture: Picture, pixels: number): HTMLCanvasElement | undefined {
  const made = ready.get(picture);
  const [lower, upper] =
    made?.pixels === pixels ? made.layers : HALVES.map((half) => paintedLayer(picture.svg, pixels, half));
  if (!lower || !upper) return undefined;
  const canvas = (last = last && !last.isConnected ? last : document.createElement("canvas"));
  if (canvas.width < lower.width) canvas.width = lower.width;
  if (canvas.height < lower.height) canvas.height = lower.height;
  const pen = canvas.getContext("2d", { alpha: false });
  pen?.clearRect(0, 0, canvas.width, canvas.height);
  for (const layer of [lower, upper]) pen?.drawImage(layer, 0, 0);
  return pen ? canvas : undefined;
}

/** Nothing, if its worker cannot be had. */
function layerOf(errand: Errand): Promise<Layer> {
  const helper = (helpers[errand.half] ??= hired(errand.half));
  helper.worker.postMessage(errand);
  return new Promise((resolve) => helper.waiting.push(resolve));
}

function hired(half: Half): Helper {
  const helper: Helper = { worker: new Worker(new URL("./layer.ts", import.meta.url)), waiting: [] };
  helper.worker.onmessage = ({ data }: MessageEvent<Layer>) => helper.waiting.shift()?.(data);
  helper.worker.onerror = () => {
    helper.worker.terminate();
    helpers[half] = undefined;
    for (const resolve of helper.waiting.splice(0)) resolve(undefined);
  };
  return helper;
}

/** Makes a picture ready for the plan that is on screen, if there is one. */
export async function paintAhead(picture: Picture): Promise<void> {
  const surface = document.querySelector(".plan-surface");
  const pixels = surface && pixelsAt(picture, fitted(picture.bounds, surface.clientWidth, surface.clientHeight).scale);
  if (!pixels) return;
  const painted = async (half: Half) =>
    (await layerOf({ svg: picture.svg, pixels, half })) ?? paintedLayer(picture.svg, pixels, half);
  ready.set(picture, { pixels, layers: await Promise.all(HALVES.map(painted)) });
}
