import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Picture } from "../engine/types";
import { toScreen, type Camera } from "./camera";
import { painted } from "./paint";

/** How long the zoom must rest before the drawing is painted afresh. Until then its pixels are stretched. */
const REST_MS = 140;
/** More would cost too much memory, and most of them would be out of sight. */
const MOST_PIXELS = 5e6;

interface Props {
  picture: Picture;
  camera: Camera;
  unseen?: boolean;
  onDrawn?: (svg: SVGSVGElement) => void;
}

/**
 * The engine's SVG, which escapes every name in it, on a layer that moves without being painted again. Until it is zoomed
 * it is painted on a canvas, which is much quicker, unless `onDrawn` wants its elements.
 */
export function Drawing({ picture, camera, unseen, onDrawn }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const [paintedAt, setPaintedAt] = useState(camera.scale);
  useEffect(() => {
    const timer = setTimeout(() => setPaintedAt(camera.scale), REST_MS);
    return () => clearTimeout(timer);
  }, [camera.scale]);

  const { min, max } = picture.bounds;
  const [width, height] = [(max[0] - min[0]) * paintedAt, (max[1] - min[1]) * paintedAt];
  const [firstScale] = useState(camera.scale);
  const suitsCanvas = !onDrawn && paintedAt === firstScale && width * height * devicePixelRatio ** 2 <= MOST_PIXELS;
  const pixels = suitsCanvas ? width * devicePixelRatio : 0;
  const drawn = useRef(onDrawn);
  drawn.current = onDrawn;
  useLayoutEffect(() => {
    if (!holder.current) return;
    const canvas = pixels > 0 && painted(picture.svg, pixels);
    if (canvas) {
      canvas.style.width = `${canvas.width / devicePixelRatio}px`;
      return holder.current.replaceChildren(canvas);
    }
    holder.current.innerHTML = picture.svg;
    const svg = holder.current.querySelector("svg");
    if (svg) drawn.current?.(svg);
  }, [picture.svg, pixels]);

  // Between two pixels it would be blurred.
  const [left, top] = toScreen(camera, [min[0], max[1]]).map(
    (at) => Math.round(at * devicePixelRatio) / devicePixelRatio,
  );
  const style = {
    width: `${width}px`,
    height: `${height}px`,
    transform: `translate(${left}px, ${top}px) scale(${camera.scale / paintedAt})`,
  };
  return <div ref={holder} class={unseen ? "plan-unseen" : "plan-drawing"} style={style} aria-hidden="true" />;
}
