/** A worker, which paints the lower layer of a picture while the page paints the upper. */
import { paintedLayer } from "./paint";

export interface Errand {
  svg: string;
  pixels: number;
}

addEventListener("message", ({ data }: MessageEvent<Errand>) => {
  const layer = paintedLayer(data.svg, data.pixels, "lower");
  postMessage(layer, { transfer: layer ? [layer] : [] });
});
