/** Who is to fight whom, and where. The engine chooses whatever is left out. */
import { useWords, type Words } from "../engine/lists";
import type { Given } from "../engine/types";
import { useAnswer } from "../engine/useAnswer";
import { freshSeed, type Params } from "../shell/address";
import { useKept } from "../ui/kept";
import type { AdventureSpec, CastleSpec, CheckedFight, FightSpec, OpenedScenario, TableSpec } from "../wire/forecasts";

export type Castle = Given<CastleSpec>;
export type Fight = Omit<Given<FightSpec>, "castle" | "table" | "adventure"> & {
  castle: Castle;
  table?: Given<TableSpec>;
  adventure?: Given<AdventureSpec>;
};

export interface Props<T> {
  value: T;
  onChange: (value: T) => void;
}

/** The form of a fight, which is kept under `key`. It starts as the scenario if there is one, and else as `usual`. */
export function useFightForm(key: string, scenario: string | undefined, usual: () => Fight) {
  const [first] = useKept(`first ${key}`, usual);
  const [edited, setForm] = useKept<Fight | undefined>(key, undefined);
  const { value, busy, error } = useAnswer<OpenedScenario>("scenario/open", scenario ? { scenario } : null);
  const opened = scenario && !busy && !error ? value : undefined;
  const form = edited ?? (scenario ? opened && withoutNulls(opened.fight) : first);
  return { scenario, opened, form, setForm, isEdited: edited !== undefined, error };
}

/**
 * The form of the fight that an address asks for. It is kept with that address, and shared by the screens that play
 * and forecast it.
 */
export function useMatchup({ castle, attacker, scenario }: Params) {
  const key = `fight ${JSON.stringify([castle, attacker, scenario])}`;
  const opening = useFightForm(key, scenario, () => ({
    castle: castleOf(castle),
    kind: "assault",
    attacker: attacker ? [{ file: attacker }] : undefined,
  }));
  const words = useWords().value;
  const fight = opening.form && words && shown(opening.form, words);
  const check = useAnswer<CheckedFight>("forecast/check", fight ? { fight } : null);
  const error = opening.error ?? check.error;
  const checked = fight && !error ? check.value : undefined;
  return { ...opening, key, words, fight, check, checked, error };
}

export type Matchup = ReturnType<typeof useMatchup>;

/** What each side can choose from in this kind of fight. */
export function choices({ kind = "siege" }: Fight, words: Words) {
  const unused = { siege: ["nothing"], field: ["nothing", "engines", "oil"] }[kind] ?? ["nothing", "engines"];
  return {
    means: { siege: words.means, field: [] }[kind] ?? words.assault_means,
    preparations: words.preparations.filter((it) => !unused.includes(it)),
  };
}

/** Just what the form shows. It holds the rest, in case the kind of fight is changed back. */
function shown(form: Fight, words: Words): Fight {
  const { kind = "siege", castle, seed, attacker, defender, attacker_ai, defender_ai, rules } = form;
  if (form.table || form.adventure) return form;
  if (kind === "siege") return { ...form, relief_day: form.relief && form.relief_day };
  const { means, preparations } = choices(form, words);
  const { attacker_name, defender_name, attacker_tongue, defender_tongue } = form;
  return {
    ...{ attacker_name, defender_name, attacker_tongue, defender_tongue },
    ...{ kind, seed, attacker, defender, attacker_ai, defender_ai, rules },
    castle: kind === "field" ? groundOf(castle) : castle,
    with: kind === "field" ? undefined : form.with?.filter((it) => means.includes(it)),
    prepared: form.prepared?.filter((it) => preparations.includes(it)),
  };
}

export function groundOf({ seed, ground, climate, at, near, cell, heights, sea }: Castle): Castle {
  return { seed, ground, climate, at, near, cell, heights, sea };
}

function withoutNulls(fight: FightSpec): Fight {
  return JSON.parse(JSON.stringify(fight), (_, value: unknown) => value ?? undefined) as Fight;
}

export function castleOf(json = ""): Castle {
  try {
    return { ...(JSON.parse(json) as Castle) };
  } catch {
    return { seed: freshSeed(), wealth: "middling" };
  }
}
