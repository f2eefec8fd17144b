import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Picture } from "../engine/types";
import { toScreen, type Camera } from "./camera";
import { canvasOf, pixelsAt } from "./canvases";

/** How long the zoom must rest before the drawing is painted afresh. Until then its pixels are stretched. */
const REST_MS = 140;

interface Props {
  picture: Picture;
  camera: Camera;
  onDrawn?: (svg: SVGSVGElement) => void;
}

/**
 * The engine's SVG, which escapes every name in it, on a layer that moves without being painted again. Until it is zoomed
 * it is painted on a canvas, which is much quicker, unless `onDrawn` wants its elements.
 */
export function Drawing({ picture, camera, onDrawn }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const [paintedAt, setPaintedAt] = useState(camera.scale);
  useEffect(() => {
    const timer = setTimeout(() => setPaintedAt(camera.scale), REST_MS);
    return () => clearTimeout(timer);
  }, [camera.scale]);

  const { min, max } = picture.bounds;
  const [width, height] = [(max[0] - min[0]) * paintedAt, (max[1] - min[1]) * paintedAt];
  const [firstScale] = useState(camera.scale);
  const pixels = !onDrawn && paintedAt === firstScale ? pixelsAt(picture, paintedAt) : 0;
  const live = useRef({ picture, onDrawn });
  live.current = { picture, onDrawn };
  useLayoutEffect(() => {
    const { picture, onDrawn } = live.current;
    if (!holder.current) return;
    const canvas = pixels > 0 && canvasOf(picture, pixels);
    if (canvas) {
      canvas.style.width = `${canvas.width / devicePixelRatio}px`;
      return holder.current.replaceChildren(canvas);
    }
    holder.current.innerHTML = picture.svg;
    const svg = holder.current.querySelector("svg");
    if (svg) onDrawn?.(svg);
  }, [picture.svg, pixels]);

  // Between two pixels it would be blurred.
  const [left, top] = toScreen(camera, [min[0], max[1]]).map(
    (at) => Math.round(at * devicePixelRatio) / devicePixelRatio,
  );
  // A canvas has whole pixels, and what it has beyond the picture is cut off.
  const side = (length: number) => `${pixels ? Math.floor(length * devicePixelRatio) / devicePixelRatio : length}px`;
  const style = {
    width: side(width),
    height: side(height),
    transform: `translate(${left}px, ${top}px) scale(${camera.scale / paintedAt})`,
  };
  return <div ref={holder} class="plan-drawing" style={style} aria-hidden="true" />;
}
