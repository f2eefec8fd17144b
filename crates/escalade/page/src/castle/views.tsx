/** The three ways to look at a castle. */
import { useEffect, useState } from "preact/hooks";
import { askBytes } from "../engine";
import type { Point } from "../engine/types";
import { useAnswer } from "../engine/useAnswer";
import { points, toScreen, type Camera } from "../plan/camera";
import { Plan } from "../plan/Plan";
import type { Stage } from "../stage/stage";
import { StageView } from "../stage/StageView";
import { Waiting } from "../ui/Waiting";
import { capitalised } from "../ui/words";
import type { Relief } from "../wire/castles";
import { keyedAt, type CastlePlan, type Keyed } from "./plan";
import { elevationOf, subjectOf, type Recipe } from "./recipe";

interface Props {
  recipe: Recipe;
  plan: CastlePlan;
  players: boolean;
  chosen?: Keyed;
  onChoose: (keyed: Keyed | undefined) => void;
}

export function PlanView({ recipe, plan, chosen, onChoose }: Props) {
  const [hovered, setHovered] = useState<number>();
  const under = plan.key.find(({ piece }) => piece === hovered);
  const tag = (camera: Camera, { name, footprint }: Keyed) => {
    const xs = footprint.map(([x]) => x);
    const top = Math.max(...footprint.map(([, y]) => y));
    const [x, y] = toScreen(camera, [(Math.min(...xs) + Math.max(...xs)) / 2, top]);
    return (
      <text class="map-tag" x={x} y={y - 8}>
        {name}
      </text>
    );
  };
  return (
    <Plan
      label={`Plan of ${plan.name}`}
      picture={plan.picture}
      subject={subjectOf(recipe) + String((plan.floor ?? 0) < 0)}
      onPick={(at) => onChoose(keyedAt(plan, at))}
      onHover={(at) => setHovered(at ? keyedAt(plan, at)?.piece : undefined)}
      world={() => (
        <>
          {under && <polygon class="map-hover" points={points(under.footprint)} />}
          {chosen && <polygon class="map-chosen" points={points(chosen.footprint)} />}
        </>
      )}
      screen={(camera) => under && tag(camera, under)}
    />
  );
}

export function ModelView({ recipe, plan, players, chosen, onChoose }: Props) {
  const [furnished, setFurnished] = useState(false);
  const model = useAnswer("castle/model", { castle: recipe, players, furnished }, { background: true }, askBytes);
  const [loaded, setLoaded] = useState<{ stage: Stage }>();
  const piece = chosen?.piece;
  useEffect(() => loaded?.stage.highlight((owner) => piece !== undefined && owner.piece === piece), [loaded, piece]);
  if (model.error && !model.value) return <Waiting error={model.error} />;
  return (
    <StageView
      label={`${plan.name} in 3D`}
      model={model.value}
      subject={subjectOf(recipe)}
      onLoad={(stage) => setLoaded({ stage })}
      onEnter={() => setFurnished(true)}
      onPick={(hit) =>
        onChoose(hit && (plan.key.find((it) => it.piece === hit.piece) ?? keyedAt(plan, [hit.at[0], hit.at[1]])))
      }
    />
  );
}

export function SiteView({ recipe, site, onPick }: { recipe: Recipe; site?: Point; onPick: (at: Point) => void }) {
  const { cell, heights, sea, ground, seed } = recipe;
  const castle = elevationOf(recipe) ? { ground, cell, heights, sea } : { ground, seed };
  const { value, error } = useAnswer<Relief>("castle/ground", { castle });
  if (error || !value) return <Waiting error={error}>Surveying the ground…</Waiting>;
  const [low, high] = value.heights_m.map(Math.round);
  const flag = (camera: Camera) =>
    site && (
      <path class="site-flag" transform={`translate(${toScreen(camera, site).join(" ")})`} d="M0 0v-32h20l-5 7 5 7H0" />
    );
  return (
    <>
      <Plan
        label="The country"
        picture={value.picture}
        subject={JSON.stringify(castle)}
        screen={flag}
        onPick={([x, y]) => onPick([Math.round(x), Math.round(y)])}
      />
      <p class="float bottom middle hint">
        Click a site to build there. Heights run from {low} to {high} m.{" "}
        {value.notes.map((note) => `${capitalised(note)}. `)}
      </p>
    </>
  );
}
