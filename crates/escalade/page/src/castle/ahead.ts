/** A map takes longer to paint than to make, so the next castle is made and painted while this one is looked at. */
import { useEffect, useState } from "preact/hooks";
import { ask, type Options } from "../engine";
import { paintAhead } from "../plan/canvases";
import { freshSeed } from "../shell/address";
import type { CastlePlan } from "./plan";
import { fromParams, reseeded, toParams, type Recipe } from "./recipe";

/** Long enough for the present castle to be painted first. */
const REST_MS = 400;

export interface Asked {
  castle: Recipe;
  floor: number | undefined;
  players: boolean;
}

/** A plan, with the recipe that it answers. It stays on screen while the next is made, or if that is refused. */
export interface Shown {
  recipe: Recipe;
  plan: CastlePlan;
  players: boolean;
}

let ready: { key: string; shown: Shown } | undefined;

export async function askPlan(route: string, args: object, options: Options): Promise<Shown> {
  if (ready?.key === JSON.stringify(args)) return ready.shown;
  const { castle: recipe, players } = args as Asked;
  const plan = await ask<CastlePlan>(route, args, options);
  await paintAhead(plan.picture);
  return { recipe, players, plan };
}

/** Gives what takes the castle that follows this one. Its plan is made only while `isIdle`. */
export function useAhead(present: Asked, isIdle: boolean): () => Recipe {
  const [seed, setSeed] = useState(freshSeed);
  const recipe = reseeded(present.castle, seed);
  // As the address bar will give it back.
  const key = JSON.stringify({ ...present, castle: fromParams(toParams(recipe)) });
  useEffect(() => {
    if (!isIdle || ready?.key === key) return;
    let wanted = true;
    const keep = (shown: Shown) => void (wanted && (ready = { key, shown }));
    // A refusal is told when the castle is asked for.
    const make = () => askPlan("castle/plan", JSON.parse(key) as Asked, {}).then(keep, () => undefined);
    const timer = setTimeout(make, REST_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [key, isIdle]);
  return () => {
    setSeed(freshSeed());
    return recipe;
  };
}
