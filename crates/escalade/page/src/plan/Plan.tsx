import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Bounds, Picture, Point } from "../engine/types";
import { Button } from "../ui/Button";
import { fitted, keptWithin, panned, toScreen, toWorld, zoomed, type Camera } from "./camera";
import { Drawing } from "./Drawing";
import { listen } from "./gestures";

interface Props {
  label: string;
  picture: Picture;
  /** What is shown at first; the whole picture by default. */
  home?: Bounds;
  /** How far the view may wander; the picture by default. */
  reach?: Bounds;
  /** The view goes home when this changes. */
  subject?: unknown;
  /** SVG in metres, with y north. Its strokes are in pixels. */
  world?: (camera: Camera) => ComponentChildren;
  /** SVG in pixels, for lettering and handles: place them with `toScreen`. */
  screen?: (camera: Camera) => ComponentChildren;
  /** HTML that covers the plan, such as a canvas. */
  layer?: (camera: Camera) => ComponentChildren;
  /** A click or a tap, or Enter for the middle of the view. */
  onPick?: (at: Point, camera: Camera, event: PointerEvent | KeyboardEvent) => void;
  onHover?: (at: Point | null, camera: Camera) => void;
  onDrawn?: (svg: SVGSVGElement) => void;
}

const CLOSEST = 14;
const FURTHEST = 0.6;
const PANS: Record<string, Point> = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const ZOOMS: Record<string, number> = { "+": 1.4, "=": 1.4, "-": 1 / 1.4 };

/** A map to pan and zoom, which fills its positioned parent. */
export function Plan(props: Props) {
  const { label, picture, subject, world, screen, layer, onDrawn } = props;
  const surface = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState({ width: 0, height: 0 });
  const [moved, setMoved] = useState<{ subject: unknown; camera: Camera }>();
  const home = fitted(props.home ?? picture.bounds, size.width, size.height);
  const camera = moved && moved.subject === subject ? { ...moved.camera, ...size } : home;

  // Several gestures may come between two renders, so each builds on the last.
  const live = useRef({ props, camera });
  live.current = { props, camera };
  const [{ pan, zoom }] = useState(() => {
    const move = (to: Camera) => {
      live.current.camera = keptWithin(to, live.current.props.reach ?? live.current.props.picture.bounds);
      setMoved({ subject: live.current.props.subject, camera: live.current.camera });
    };
    const zoom = (factor: number, about?: Point) => {
      const { camera, props } = live.current;
      const whole = fitted(props.reach ?? props.picture.bounds, camera.width, camera.height).scale;
      const scale = Math.min(Math.max(camera.scale * factor, whole * FURTHEST), whole * CLOSEST);
      move(zoomed(camera, scale, about ?? [camera.width / 2, camera.height / 2]));
    };
    return { zoom, pan: (by: Point) => move(panned(live.current.camera, by)) };
  });

  useLayoutEffect(() => {
    const element = surface.current;
    if (!element) return;
    const measure = () => setSize({ width: element.clientWidth, height: element.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    const stop = listen(element, {
      pan,
      zoom,
      tap: (at, event) => live.current.props.onPick?.(toWorld(live.current.camera, at), live.current.camera, event),
      hover: (at) => live.current.props.onHover?.(at && toWorld(live.current.camera, at), live.current.camera),
    });
    return () => {
      observer.disconnect();
      stop();
    };
  }, [pan, zoom]);

  const press = (event: KeyboardEvent) => {
    if (event.target !== surface.current || event.ctrlKey || event.metaKey || event.altKey) return;
    const [way, factor, stride] = [PANS[event.key], ZOOMS[event.key], event.shiftKey ? 8 : 40];
    if (way) pan([way[0] * stride, way[1] * stride]);
    else if (factor) zoom(factor);
    else if (event.key === "0") setMoved(undefined);
    else if (event.key === "Enter") props.onPick?.(camera.centre, camera, event);
    else return;
    event.preventDefault();
  };

  const [x, y] = toScreen(camera, [0, 0]);
  return (
    <div class="plan">
      <div
        ref={surface}
        class="plan-surface"
        tabIndex={0}
        role="application"
        aria-label={label}
        aria-description="Arrows pan, plus and minus zoom, and Enter picks what is in the middle."
        onKeyDown={press}
      >
        {size.width > 0 && (
          <>
            <Drawing key={picture.svg} picture={picture} camera={camera} onDrawn={onDrawn} />
            <svg class="plan-marks">
              <g class="plan-world" transform={`matrix(${camera.scale} 0 0 ${-camera.scale} ${x} ${y})`}>
                {world?.(camera)}
              </g>
              {screen?.(camera)}
            </svg>
            {layer?.(camera)}
          </>
        )}
      </div>
      <ScaleBar scale={camera.scale} />
      <div class="float bottom right column">
        <Button kind="quiet" icon="plus" label="Zoom in" onClick={() => zoom(1.4)} />
        <Button kind="quiet" icon="minus" label="Zoom out" onClick={() => zoom(1 / 1.4)} />
        <Button kind="quiet" icon="fit" label="Show all" onClick={() => setMoved(undefined)} />
      </div>
    </div>
  );
}

function ScaleBar({ scale }: { scale: number }) {
  const most = 110 / scale;
  const power = 10 ** Math.floor(Math.log10(most));
  const metres = power * ([5, 2].find((step) => step * power <= most) ?? 1);
  return (
    <div class="plan-scale" style={{ width: `${metres * scale}px` }}>
      {metres < 1000 ? `${metres} m` : `${metres / 1000} km`}
    </div>
  );
}
