/** A castle is made and painted ahead: the next while this one is looked at, and a seed's while it is being typed. */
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
/** It is begun only when the one for the last key is done, and not if more has been typed by then. */
let typed: { key: string; shown?: Promise<Shown> } | undefined;
let typing: Promise<unknown> = Promise.resolve();

/** As the address bar will give it back. */
const keyOf = (present: Asked, seed: string) =>
  JSON.stringify({ ...present, castle: fromParams(toParams(reseeded(present.castle, seed))) });

export async function askPlan(route: string, args: object, options: Options): Promise<Shown> {
  const [key, begun] = [JSON.stringify(args), typed];
  typed = undefined;
  if (ready?.key === key) return ready.shown;
  return (begun?.key === key && begun.shown) || made(route, args, options);
}

/** A refusal is told when the castle is asked for. */
export function beginTyped(present: Asked, seed: string): void {
  const own: typeof typed = (typed = { key: keyOf(present, seed) });
  const begin = () => (own.shown = made("castle/plan", JSON.parse(own.key) as Asked, {}));
  typing = typing.then(() => (typed === own ? begin().catch(() => undefined) : undefined));
}

async function made(route: string, args: object, options: Options): Promise<Shown> {
  const { castle: recipe, players } = args as Asked;
  const plan = await ask<CastlePlan>(route, args, options);
  await paintAhead(plan.picture);
  return { recipe, players, plan };
}

/** Gives what takes the castle that follows this one. Its plan is made only while `isIdle`. */
export function useAhead(present: Asked, isIdle: boolean): () => Recipe {
  const [seed, setSeed] = useState(freshSeed);
  const key = keyOf(present, seed);
  useEffect(() => {
    if (!isIdle || ready?.key === key) return;
    let wanted = true;
    const keep = (shown: Shown) => void (wanted && (ready = { key, shown }));
    // A refusal is told when the castle is asked for.
    const make = () => made("castle/plan", JSON.parse(key) as Asked, {}).then(keep, () => undefined);
    const timer = setTimeout(make, REST_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [key, isIdle]);
  return () => {
    setSeed(freshSeed());
    return reseeded(present.castle, seed);
  };
}
