/** A worker, which paints one layer of a picture while another paints the other. */
import { paintedLayer, type Half } from "./paint";

export interface Errand {
  svg: string;
  pixels: number;
  half: Half;
}

addEventListener("message", ({ data }: MessageEvent<Errand>) => {
  const layer = paintedLayer(data.svg, data.pixels, data.half);
  postMessage(layer, { transfer: layer ? [layer] : [] });
});
