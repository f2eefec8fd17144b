/** Pictures as canvases, which may be painted before they are shown, and then on two cores. */
import type { Picture } from "../engine/types";
import { fitted } from "./camera";
import type { Errand } from "./lower";
import { paintedLayer } from "./paint";

/** More would cost too much memory, and most of them would be out of sight. */
const MOST_PIXELS = 5e6;

type Layer = ImageBitmap | undefined;

const ready = new WeakMap<Picture, { pixels: number; canvas?: HTMLCanvasElement }>();
const waiting: ((layer: Layer) => void)[] = [];
let worker: Worker | undefined;

/** The width of a picture's canvas at so many pixels to a metre, or 0 if that is too large. */
export function pixelsAt({ bounds: { min, max } }: Picture, scale: number): number {
  const [width = 0, height = 0] = [max[0] - min[0], max[1] - min[1]].map((side) => side * scale * devicePixelRatio);
  return width * height <= MOST_PIXELS ? width : 0;
}

function joined(lower: Layer, upper: Layer): HTMLCanvasElement | undefined {
  if (!lower || !upper) return undefined;
  const canvas = Object.assign(document.createElement("canvas"), { width: lower.width, height: lower.height });
  const pen = canvas.getContext("2d", { alpha: false });
  for (const layer of [lower, upper]) {
    pen?.drawImage(layer, 0, 0);
    layer.close();
  }
  return pen ? canvas : undefined;
}

/** Nothing, if the picture holds what only the browser can draw. */
export function canvasOf(picture: Picture, pixels: number): HTMLCanvasElement | undefined {
  const made = ready.get(picture);
  if (made?.pixels === pixels) return made.canvas;
  return joined(paintedLayer(picture.svg, pixels, "lower"), paintedLayer(picture.svg, pixels, "upper"));
}

function lowerLayer(errand: Errand): Promise<Layer> {
  if (!worker) {
    worker = new Worker(new URL("./lower.ts", import.meta.url));
    worker.onmessage = ({ data }: MessageEvent<Layer>) => waiting.shift()?.(data);
    worker.onerror = () => {
      worker?.terminate();
      worker = undefined;
      for (const resolve of waiting.splice(0)) resolve(undefined);
    };
  }
  worker.postMessage(errand);
  return new Promise((resolve) => waiting.push(resolve));
}

/** Makes a picture ready for the plan that is on screen, if there is one. */
export async function paintAhead(picture: Picture): Promise<void> {
  const surface = document.querySelector(".plan-surface");
  const pixels = surface && pixelsAt(picture, fitted(picture.bounds, surface.clientWidth, surface.clientHeight).scale);
  if (!pixels) return;
  const [lower, upper] = [lowerLayer({ svg: picture.svg, pixels }), paintedLayer(picture.svg, pixels, "upper")];
  ready.set(picture, { pixels, canvas: joined((await lower) ?? paintedLayer(picture.svg, pixels, "lower"), upper) });
}
