import type { Words } from "../engine/lists";
import { useFiles } from "../engine/lists";
import { HouseRules } from "../saved/HouseRules";
import { link } from "../shell/address";
import { controlsOf } from "../ui/controls";
import { Check, type Option } from "../ui/fields";
import { Problem } from "../ui/Problem";
import { capitalised, counted, spoken } from "../ui/words";
import type { Gathered } from "../wire/forecasts";
import { MissingFiles, OwnRules, ScenarioChoice } from "./files";
import { Forces } from "./Forces";
import { choices, type Fight, type Matchup, type Props } from "./matchup";
import "./matchup.css";
import { Place } from "./Place";

const KINDS: Option<string>[] = [
  ["assault", "One assault"],
  ["siege", "A whole siege"],
  ["raid", "A raid by night"],
  ["sally", "A sally"],
  ["field", "A field battle"],
];
const LEVELS = ["captain", "marshal", "random"];
const SEASONS = ["spring", "summer", "autumn", "winter"];
const UNSET: Option<string> = ["", "The usual"];
const TEMPERS = [UNSET, "wary", "steady", "bold", "stubborn"];
const TONGUES = [
  UNSET,
  "english",
  "french",
  "norse",
  "welsh",
  "gaelic",
  "german",
  "italian",
  "slavic",
  "arabic",
  "fell",
];
const TERMS: Option<string>[] = [
  ["honours", "A free march"],
  ["ransom", "Ransom"],
  ["none", "None"],
];

export function MatchupForm({ matchup }: { matchup: Matchup }) {
  const { form, setForm, words, opened, checked, error } = matchup;
  const warnings = [...(opened?.warnings ?? []), ...(checked?.ready?.warnings ?? [])];
  return (
    <div class="stack">
      <HouseRules words={words} />
      <ScenarioChoice matchup={matchup} />
      {form && <MissingFiles value={form} onChange={setForm} missing={checked?.missing ?? []} />}
      {form?.table ? (
        <p>
          This game is for a table. <a href={link("table", { scenario: matchup.scenario })}>Change it there</a>.
        </p>
      ) : form?.adventure ? (
        <p>
          This is an adventure's scenario.{" "}
          <a href={link("adventure", { scenario: matchup.scenario })}>Run it or change it there</a>.
        </p>
      ) : (
        form && words && <Fields value={form} onChange={setForm} words={words} usual={checked?.ready ?? undefined} />
      )}
      {warnings.length > 0 && (
        <ul class="matchup-warnings small" aria-label="Warnings">
          {warnings.map((warning) => (
            <li key={warning}>{capitalised(warning)}.</li>
          ))}
        </ul>
      )}
      <Problem error={error} />
    </div>
  );
}

/** `usual` is the fight as the engine has filled it in. */
function Fields({ value, onChange, words, usual }: Props<Fight> & { words: Words; usual?: Gathered }) {
  const set = (changes: Partial<Fight>) => onChange({ ...value, ...changes });
  const [kind, { means, preparations }] = [value.kind ?? "siege", choices(value, words)];
  const isField = kind === "field";
  const lists = { peoples: words.peoples, saved: useFiles("army").files.map(({ name }) => name), isField };
  const army = (key: "attacker" | "defender" | "relief", none?: string) => (
    <Forces {...lists} label={spoken(key)} none={none} value={value[key]} onChange={(army) => set({ [key]: army })} />
  );
  const { word, number, text } = controlsOf(value, set);
  const count = (key: keyof Fight, label: string, [min, max]: [number, number], hint = "The usual") =>
    number(key, { min, max, hint }, label);
  return (
    <>
      {word("kind", KINDS, "Kind of fight", kind)}
      <Place value={value.castle} isField={isField} onChange={(castle) => set({ castle })} />
      {army("attacker", "Enough Vikings")}
      {army("defender", isField ? "Men-at-arms" : undefined)}
      {usual && (
        <p class="small faint" role="status">
          {counted(usual.attackers, "man", "men")} against {usual.defenders.toLocaleString("en")}
        </p>
      )}
      {kind === "siege" && (
        <details>
          <summary>Stores, relief and terms</summary>
          <div class="stack">
            <div class="fields pairs">
              {count("stores", "Days of food", [0, 2000], String(usual?.stores ?? ""))}
              {count("engines", "Most engines", [0, 40])}
              {word("season", SEASONS)}
              {word("terms", TERMS, "Best terms")}
              {count("attacker_resolve", "Besiegers' resolve", [1, 100])}
              {count("defender_resolve", "Garrison's resolve", [1, 100])}
              {word("attacker_temper", TEMPERS, "Besieger's temper")}
              {word("defender_temper", TEMPERS, "Castellan's temper")}
              {count("purse", "Days of pay", [0, 2000])}
              {count("deadline", "Besiegers' last day", [1, 2000], "None")}
              {value.relief && count("relief_day", "Day of the relief", [1, 2000], String(usual?.relief_day ?? ""))}
            </div>
            {army("relief", value.attacker ? "None" : "By the dice")}
          </div>
        </details>
      )}
      <details>
        <summary>Means and commanders</summary>
        <div class="stack">
          <div class="fields pairs">
            {word("attacker_ai", LEVELS, "Attack led by")}
            {word("defender_ai", LEVELS, "Defence led by")}
            {text("attacker_name", "Attacker's name", "The usual")}
            {text("defender_name", "Defender's name", "The usual")}
            {word("attacker_tongue", TONGUES, "Attacker's tongue")}
            {word("defender_tongue", TONGUES, "Defender's tongue")}
          </div>
          {!isField && (
            <Several
              label="Choose the attacker's means"
              all={means}
              usual={usual?.means}
              value={value.with}
              onChange={(chosen) => set({ with: chosen })}
            />
          )}
          <Several
            label="Choose the defences"
            all={preparations}
            usual={usual?.prepared}
            value={value.prepared}
            onChange={(prepared) => set({ prepared })}
          />
        </div>
      </details>
      <details>
        <summary>Dice and house rules</summary>
        <div class="stack">
          {text("seed", "Dice", "The castle's seed")}
          <OwnRules value={value.rules ?? []} onChange={(rules) => set({ rules })} />
        </div>
      </details>
    </>
  );
}

type SeveralProps = Props<string[] | undefined> & { label: string; all: string[]; usual?: string[] };

function Several({ label, all, usual = [], value, onChange }: SeveralProps) {
  const toggle = (word: string, wanted: boolean) =>
    onChange([...(value ?? []).filter((it) => it !== word), ...(wanted ? [word] : [])]);
  return (
    <div>
      <Check label={label} value={value !== undefined} onChange={(wanted) => onChange(wanted ? usual : undefined)} />
      {value && (
        <div class="fields pairs several">
          {all.map((word) => (
            <Check
              key={word}
              label={spoken(word)}
              value={value.includes(word)}
              onChange={(wanted) => toggle(word, wanted)}
            />
          ))}
        </div>
      )}
    </div>
  );
}
