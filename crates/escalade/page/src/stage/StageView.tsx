import { useEffect, useRef, useState } from "preact/hooks";
import { Fault } from "../engine";
import { Button } from "../ui/Button";
import { Problem } from "../ui/Problem";
import type { Hit, Stage } from "./stage";

interface Props {
  label: string;
  model?: ArrayBuffer;
  /** The camera goes home when this changes along with the model. */
  subject?: unknown;
  /** Called each time that a model has been loaded. */
  onLoad?: (stage: Stage) => void;
  onPick?: (hit: Hit | undefined, event: MouseEvent) => void;
  /** Offers the cut-away and the walk, and is called when either first needs the furniture. */
  onEnter?: () => void;
}

const KEYS: Record<string, [round: number, down: number, factor: number]> = {
  ArrowLeft: [-0.15, 0, 1],
  ArrowRight: [0.15, 0, 1],
  ArrowUp: [0, -0.1, 1],
  ArrowDown: [0, 0.1, 1],
  "+": [0, 0, 0.8],
  "=": [0, 0, 0.8],
  "-": [0, 0, 1.25],
};

const STEPS: Record<string, number> = { ArrowUp: 0.5, w: 0.5, ArrowDown: -0.5, s: -0.5 };
const TURNS: Record<string, number> = { ArrowLeft: 0.2, a: 0.2, ArrowRight: -0.2, d: -0.2 };
const STOREYS = ["Ground floor", "First floor", "Second floor", "Third floor", "Fourth floor"];
const NO_WEBGL = new Fault({ cause: "the 3D view could not start", remedy: "turn on WebGL, or use the plan" });

/** The 3D view, which fills its positioned parent. three.js is fetched when one is first shown. */
export function StageView({ label, model, subject, onLoad, onPick, onEnter }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [stage, setStage] = useState<Stage>();
  const [error, setError] = useState<unknown>();
  const [loaded, setLoaded] = useState<ArrayBuffer>();
  const [walk, setWalk] = useState<"choosing" | "walking">();
  const pressedAt = useRef([0, 0]);
  const live = useRef({ subject, onLoad });
  const shown = useRef(subject);
  live.current = { subject, onLoad };

  useEffect(() => {
    let made: Stage | undefined;
    import("./stage")
      .then(({ Stage }) => canvas.current && setStage((made = new Stage(canvas.current))))
      .catch(() => setError(NO_WEBGL));
    return () => made?.dispose();
  }, []);

  useEffect(() => {
    if (!stage || !model) return;
    let wanted = true;
    const { subject } = live.current;
    stage.load(model, { keepView: shown.current === subject }).then(() => {
      if (!wanted) return;
      if (shown.current !== subject) setWalk(undefined);
      shown.current = subject;
      setLoaded(model);
      live.current.onLoad?.(stage);
    }, setError);
    return () => void (wanted = false);
  }, [stage, model]);

  const press = (event: KeyboardEvent) => {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [move, step, turn] = walk === "walking" ? [undefined, STEPS[key], TURNS[key]] : [KEYS[key]];
    if (move) stage?.orbit(...move);
    else if (step) stage?.step(step);
    else if (turn) stage?.orbit(turn, 0);
    else return;
    event.preventDefault();
  };
  const goHome = () => {
    setWalk(undefined);
    stage?.goHome();
  };
  const cut = (storey: string) => {
    onEnter?.();
    stage?.cutAway(storey ? Number(storey) * 3 + 2.25 : undefined);
  };
  const startWalk = () => {
    onEnter?.();
    setWalk("choosing");
  };
  const click = (event: MouseEvent) => {
    const [x = 0, y = 0] = pressedAt.current;
    if (Math.hypot(event.clientX - x, event.clientY - y) >= 5) return;
    const hit = stage?.pick(event);
    if (!walk) return onPick?.(hit, event);
    if (!hit) return;
    stage?.stand(hit.at);
    setWalk("walking");
  };
  return (
    <div class="stage">
      <canvas
        ref={canvas}
        tabIndex={0}
        role="application"
        aria-label={label}
        aria-description="Arrows orbit, and plus and minus zoom."
        onKeyDown={press}
        onPointerDown={(event) => (pressedAt.current = [event.clientX, event.clientY])}
        onClick={click}
      />
      {(error || !loaded) && <div class="centred">{error ? <Problem error={error} /> : <span class="spinner" />}</div>}
      <div class="float bottom right column">
        <Button kind="quiet" icon="plus" label="Zoom in" onClick={() => stage?.orbit(0, 0, 0.8)} />
        <Button kind="quiet" icon="minus" label="Zoom out" onClick={() => stage?.orbit(0, 0, 1.25)} />
        <Button kind="quiet" icon="fit" label="Show all" onClick={goHome} />
      </div>
      {onEnter && (
        <div class="float bottom left">
          <select aria-label="Cut away above" onChange={({ currentTarget }) => cut(currentTarget.value)}>
            <option value="">Roofs on</option>
            {STOREYS.map((name, storey) => (
              <option key={name} value={storey}>
                {name}
              </option>
            ))}
          </select>
          <Button kind="quiet" pressed={walk !== undefined} onClick={walk ? goHome : startWalk}>
            Walk
          </Button>
        </div>
      )}
      {walk && (
        <p class="float bottom middle hint">
          {walk === "choosing" ? "Click where to stand." : "Arrows walk and turn. Drag to look, or click to go there."}
        </p>
      )}
    </div>
  );
}
