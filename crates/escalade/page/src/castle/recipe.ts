/** All that decides a castle, and how the address bar holds it. */
import type { Plan } from "../editor/plan";
import { Fault } from "../engine";
import type { Given, Point } from "../engine/types";
import type { Params } from "../shell/address";
import type { CastleSpec } from "../wire/forecasts";

const WORDS = ["file", "hold", "seed", "name", "wealth", "layout", "keep", "moat", "ground", "outline"] as const;
const LAND = ["tradition", "climate", "voice"] as const;
const NUMBERS = ["rock", "walls", "cell", "sea"] as const;
const PEOPLE = ["lord", "title", "prisoner"] as const;
const FLAGS = ["seat", "ruin", "town"] as const;

export type Recipe = Omit<Given<CastleSpec>, "plan"> & {
  /** A file's name, one of the gallery's, or a plan that was drawn from nothing. */
  plan?: string | Plan;
  /** The whole plan of the castle as it has been edited. */
  edit?: Plan;
};

export const GROUNDS = ["flat", "rolling", "hills", "river", "lake", "cliff"];

/** The file that its ground is read from, if any. */
export function elevationOf({ ground }: { ground?: string }): string | undefined {
  return ground && !GROUNDS.includes(ground) ? ground : undefined;
}

export const DAMAGED_LINK = new Fault({ cause: "this link is damaged", remedy: "copy it again, or make a new castle" });

function point(text: string): Point {
  const [x = NaN, y = NaN] = text.split(",").map(Number);
  if (!Number.isFinite(x + y)) throw DAMAGED_LINK;
  return [x, y];
}

/** Nothing if the address is damaged. The engine judges the values. */
export function fromParams(params: Params): Recipe | undefined {
  const recipe: Recipe = {};
  const { style, heights, at, plan, edit, names } = params;
  try {
    for (const key of [...WORDS, ...LAND, ...PEOPLE]) if (params[key]) recipe[key] = params[key];
    for (const key of NUMBERS) if (params[key]) recipe[key] = point(`${params[key]},0`)[0];
    for (const key of FLAGS) if (params[key]) recipe[key] = true;
    // A link from the first release names its file so.
    if (params.elevation) recipe.ground ??= params.elevation;
    if (style) recipe.style = style.split(",");
    if (heights) recipe.heights = point(heights);
    if (at) recipe.at = point(at);
    if (params.feature) recipe.feature = params.feature;
    if (plan) recipe.plan = plan.startsWith("{") ? (JSON.parse(plan) as Plan) : plan;
    if (edit) recipe.edit = { ...(JSON.parse(edit) as Plan) };
    if (names) recipe.names = { ...(JSON.parse(names) as Record<string, string>) };
    if (params.lore) recipe.lore = (JSON.parse(params.lore) as [string, string][]).map(([id, value]) => [id, value]);
    return recipe;
  } catch {
    return undefined;
  }
}

export function toParams(recipe: Recipe): Params {
  const { style, heights, at, plan, edit, names } = recipe;
  const params: Params = {};
  for (const key of [...WORDS, ...LAND, ...PEOPLE, ...NUMBERS]) params[key] = recipe[key]?.toString();
  for (const key of FLAGS) params[key] = recipe[key] ? "yes" : undefined;
  return {
    ...params,
    elevation: undefined,
    style: style?.join(",") || undefined,
    heights: heights?.join(","),
    at: at?.join(","),
    feature: recipe.outline && recipe.feature,
    plan: typeof plan === "object" ? JSON.stringify(plan) : plan,
    edit: edit && JSON.stringify(edit),
    names: names && Object.keys(names).length > 0 ? JSON.stringify(names) : undefined,
    lore: recipe.lore?.length ? JSON.stringify(recipe.lore) : undefined,
  };
}

/** Another castle with the same pins. Generated ground changes with the seed, so a site on it is given up. */
export function reseeded(recipe: Recipe, seed: string): Recipe {
  const byHand = {
    file: undefined,
    hold: undefined,
    name: undefined,
    outline: undefined,
    plan: undefined,
    edit: undefined,
    names: undefined,
  };
  return {
    ...recipe,
    ...byHand,
    lore: undefined,
    feature: undefined,
    seed,
    at: elevationOf(recipe) ? recipe.at : undefined,
  };
}

/** Typed texts are put in after places are renamed, so they must be given a place's new name here. */
export function followed(recipe: Recipe, present: string, name: string): Recipe {
  const whole = new RegExp(
    `(?<![\\p{L}\\p{N}])${present.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}(?![\\p{L}\\p{N}])`,
    "gu",
  );
  const isText = (id: string) => !/^(realm|liege)$|\.(name|lord|leader|sex|age)$/.test(id);
  const lore = recipe.lore?.map(([id, text]): [string, string] => [
    id,
    isText(id) ? text.replace(whole, () => name) : text,
  ]);
  return name ? { ...recipe, lore } : recipe;
}

export function renamed(recipe: Recipe, present: string, name: string): Recipe {
  const given = Object.entries(recipe.names ?? {}).find(([, own]) => own === present)?.[0] ?? present;
  const others = Object.entries(recipe.names ?? {}).filter(([own]) => own !== given);
  return {
    ...followed(recipe, present, name || given),
    names: Object.fromEntries(name && name !== given ? [...others, [given, name]] : others),
  };
}

/** Which castle it is, whatever its pins and edits. */
export function castleOf({ file, hold, seed, plan, outline }: Recipe): string {
  return JSON.stringify([file, hold, seed, outline, typeof plan === "object" || plan]);
}

/** What gives the plan its shape, so that a view stays put through a renaming or an edit. */
export function subjectOf(recipe: Recipe): string {
  const people = { lord: undefined, title: undefined, prisoner: undefined, lore: undefined, voice: undefined };
  return JSON.stringify({
    ...recipe,
    ...people,
    name: undefined,
    names: undefined,
    edit: undefined,
    plan: castleOf(recipe),
    style: undefined,
  });
}
