import { useState } from "preact/hooks";
import type { History } from "../castle/history";
import { castleOf, type Recipe } from "../castle/recipe";
import { askBytes, download } from "../engine";
import type { Point } from "../engine/types";
import { useAnswer } from "../engine/useAnswer";
import { onGrid } from "../plan/shapes";
import { StageView } from "../stage/StageView";
import { Button } from "../ui/Button";
import { Segments } from "../ui/fields";
import { Problem } from "../ui/Problem";
import { useListener } from "../ui/useListener";
import { Waiting } from "../ui/Waiting";
import { Board } from "./Board";
import "./editor.css";
import { Inspector } from "./Inspector";
import { asBuilt } from "./Pieces";
import { piecesOf, sizeOf, wardsOf, without, withoutCorner, withPiece, withWard, type Piece, type Plan } from "./plan";
import { Problems } from "./Problems";
import { SELECT, TOOLS, type Choice, type Tool } from "./tools";
import { TraceForm, useTracing } from "./Trace";
import { useDraft } from "./useDraft";

interface Props {
  recipe: Recipe;
  players: boolean;
  /** It is being drawn from nothing, so its people and story follow each change instead of staying as they were. */
  isNew: boolean;
  history: History;
  onDone: () => void;
}

const TURN_DEG = 15;

/** Changes a castle piece by piece. Each change goes into the address, whether or not it can be built yet. */
export function Editor({ recipe, players, isNew, history, onDone }: Props) {
  const editing = useDraft(recipe, isNew, history.change);
  const { plan, draft, error } = editing;
  const [tool, setTool] = useState(
    () => (isNew && typeof recipe.plan === "object" && !recipe.plan.ward && TOOLS[1]) || SELECT,
  );
  const [choice, setChoice] = useState<Choice>({});
  const [line, setLine] = useState<Point[]>([]);
  const [view, setView] = useState("plan");
  const tracing = useTracing(castleOf(recipe));
  const piece = piecesOf(plan).find(({ id }) => id === choice.id);
  const isBare = wardsOf(plan).length + piecesOf(plan).length === 0;
  const isSound = Boolean(draft) && !error && draft?.problems.length === 0;

  const take = (tool: Tool) => {
    setTool(tool);
    setLine([]);
    setView("plan");
    editing.show();
    tracing.set({ doing: undefined, marks: [] });
  };
  const remove = () => {
    const { id, corner, water } = choice;
    const make = (plan: Plan) => {
      if (id === undefined) return { ...plan, water: plan.water?.filter((_, place) => place !== water) };
      return corner === undefined ? without(plan, id) : withWard(plan, id, (ward) => withoutCorner(ward, corner));
    };
    setChoice({});
    return id === undefined && water === undefined ? undefined : editing.change({ make });
  };
  const alter = (change: (piece: Piece) => Partial<Piece>) => () => {
    const make = (plan: Plan) => {
      const now = piecesOf(plan).find(({ id }) => id === choice.id);
      return now ? withPiece(plan, now.id, change(asBuilt(editing, now))) : plan;
    };
    return piece && editing.change({ make });
  };
  const turn = (by: number) => alter(({ bearing = 0 }) => ({ bearing: (bearing + by + 360) % 360, door: undefined }));
  const grow = (by: number) =>
    alter((it) => ({
      size: onGrid([Math.max(sizeOf(it)[0] + by, 1), Math.max(sizeOf(it)[1] + by, 1)], 0.01),
      door: undefined,
    }));
  const erase = () => (line.length > 0 ? setLine(line.slice(0, -1)) : remove());
  const keys: Record<string, (() => unknown) | undefined> = {
    Escape: () => (tool === SELECT ? setChoice({}) : take(SELECT)),
    Delete: erase,
    Backspace: erase,
    "[": turn(-TURN_DEG),
    "]": turn(TURN_DEG),
    ",": grow(-1),
    ".": grow(1),
    l: alter(({ locked }) => ({ locked: !locked || undefined })),
    ...Object.fromEntries(TOOLS.map((tool, place) => [place + 1, () => take(tool)])),
  };
  useListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.closest("[type=text], select, dialog");
    const act = keys[event.key];
    if (!act || isTyping || event.defaultPrevented || event.metaKey || (event.ctrlKey && !event.altKey)) return;
    event.preventDefault();
    act();
  });

  return (
    <div class="workspace editor">
      <section class="panel kit" aria-label="Tools">
        <div class="tools">
          {TOOLS.map((own, place) => (
            <Button
              key={own.id}
              icon={own.icon}
              label={`Key ${place + 1}`}
              pressed={own === tool}
              onClick={() => take(own)}
            >
              {own.name}
            </Button>
          ))}
        </div>
        <p class="small faint" aria-live="polite">
          {tool.hint}
        </p>
        <div class="stack ruled">
          <Button icon="dice" disabled={wardsOf(plan).length === 0} onClick={editing.roll}>
            Roll the rest again
          </Button>
          <p class="small faint">The walls and the locked pieces stay.</p>
        </div>
        <TraceForm tracing={tracing} />
        <div class="stack actions">
          <Button
            icon="download"
            disabled={!isSound || players}
            label={players ? "A plan's seed gives away every secret" : undefined}
            onClick={() => download("castle/export", { castle: recipe, format: "plan.toml" })}
          >
            Plan file
          </Button>
        </div>
      </section>
      <section class="viewport" aria-label="View" aria-busy={editing.busy}>
        {!draft ? (
          <Waiting error={error}>Laying out the plan…</Waiting>
        ) : view === "3d" ? (
          <Model recipe={recipe} players={players} />
        ) : (
          <Board
            {...{ editing, choice, tool, tracing, line }}
            model={piece && piece.kind === tool.piece?.kind ? piece : undefined}
            onChoose={setChoice}
            onLine={setLine}
            onDrawn={() => take(SELECT)}
          />
        )}
        {draft && isBare && line.length === 0 && (
          <p class="float bottom middle hint">Click out the corners of a ward, or place a keep for a tower house.</p>
        )}
        <div class="toolbar">
          <div class="float">
            <Segments<string> label="View" value={view} options={["plan", ["3d", "3D"]]} onChange={setView} />
          </div>
          <div class="float">
            <Button kind="quiet" icon="undo" label="Undo" disabled={!history.canUndo} onClick={history.undo} />
            <Button kind="quiet" icon="redo" label="Redo" disabled={!history.canRedo} onClick={history.redo} />
            <Button kind="primary" icon="check" onClick={onDone}>
              Done
            </Button>
          </div>
        </div>
      </section>
      <section class="panel inspector" aria-label="Details">
        {draft && <Inspector editing={editing} choice={choice} onChoose={setChoice} onRemove={remove} />}
        <div class="stack troubles">
          {draft && <Problem error={error} />}
          {!isBare && <Problems editing={editing} onChoose={setChoice} />}
        </div>
      </section>
    </div>
  );
}

function Model({ recipe, players }: { recipe: Recipe; players: boolean }) {
  const { value, error } = useAnswer("castle/model", { castle: recipe, players }, { background: true }, askBytes);
  if (error) return <Waiting error={error} />;
  return <StageView label="The castle in 3D" model={value} subject={castleOf(recipe)} />;
}
