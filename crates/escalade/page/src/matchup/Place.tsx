import { Pins, WEALTHS } from "../castle/Pins";
import { elevationOf, GROUNDS, type Recipe } from "../castle/recipe";
import { CLIMATES, Traditions } from "../castle/Traditions";
import { useFiles } from "../engine/lists";
import { useAnswer } from "../engine/useAnswer";
import { freshSeed } from "../shell/address";
import { controlsOf } from "../ui/controls";
import { named, Select, TextField } from "../ui/fields";
import { METRES } from "../ui/Scales";
import type { ShippedScenarios } from "../wire/forecasts";
import { groundOf, type Castle, type Props } from "./matchup";

/** The castle, or for a field battle its ground. */
export function Place({ value, onChange, isField }: Props<Castle> & { isField: boolean }) {
  const { files } = useFiles();
  const saved = (kind: string) => files.filter((file) => file.kind === kind).map(({ name }) => name);
  // No pin or seed can change a castle that was laid out by hand.
  const isByHand = "edit" in value || (Boolean(value.plan) && typeof value.plan === "object");
  const own = isField ? undefined : isByHand ? "The one from the editor" : (value.hold ?? value.file);
  const castles = isField ? [] : named([own, ...saved("castle")]);
  const { outline } = value;
  const gallery = useAnswer<ShippedScenarios>("scenario/list", {}).value?.plans ?? [];
  const plan = typeof value.plan === "string" ? value.plan : undefined;
  const set = (changes: Castle) =>
    onChange({ ...(value.file || value.hold || isByHand ? groundOf(value) : value), ...changes });
  const elevation = elevationOf(value);
  const unplaced = { at: undefined, near: undefined, cell: undefined, heights: undefined, sea: undefined };
  const { word, number, text } = controlsOf(value, set);
  const pair = (key: "at" | "near" | "heights", label: string, hint: string, others: Castle = {}) => (
    <TextField
      {...{ label, hint }}
      value={value[key]?.join(", ") ?? ""}
      onChange={(text) => set(text.trim() ? { ...others, [key]: twoNumbers(text) } : { [key]: undefined })}
    />
  );
  return (
    <>
      {castles.length > 0 && (
        <Select
          label="Castle"
          value={own ?? ""}
          options={[["", "From a seed"], ...castles]}
          onChange={(file) => onChange(file ? { file } : { seed: freshSeed() })}
        />
      )}
      {!own && (
        <>
          <div class="row">
            {text("seed")}
            {!isField && word("wealth", [["", "Any"], ...WEALTHS])}
            <Select
              label="Ground"
              value={value.ground ?? "rolling"}
              options={[...GROUNDS, ...named([elevation, ...saved("ground")])]}
              onChange={(ground) => set({ ...unplaced, ground })}
            />
          </div>
          <details>
            <summary>{isField ? "The site" : "The castle and its site"}</summary>
            <div class="stack">
              {!isField && (
                <>
                  {word("plan", [
                    ["", "The planner's"],
                    ...gallery,
                    ...named(plan && !gallery.includes(plan) ? [plan] : []),
                  ])}
                  <div class="fields pairs">
                    {text("name")}
                    {text("lord", "Castellan")}
                    {text("title", "Castellan's title")}
                    {text("prisoner")}
                  </div>
                  <Traditions value={value} onChange={set} />
                  <Pins recipe={value as Recipe} onChange={onChange} isBrief />
                </>
              )}
              <div class="fields pairs">
                {pair("at", "Site: m east, north", "The best site", { near: undefined })}
                {isField && word("climate", CLIMATES)}
                {!isField && number("road", { max: 360, step: "any", hint: "Any" }, "Road's bearing")}
                {elevation && pair("near", "Latitude, longitude", "The best site", { at: undefined })}
                {elevation && number("cell", { ...METRES, min: 0.01 }, "Pixel, m")}
                {elevation && pair("heights", "Black, white, m", "The file's")}
                {elevation && number("sea", { ...METRES, hint: "0" }, "Sea level, m")}
              </div>
              {!isField && (outline || saved("outline").length > 0) && (
                <Select
                  label="Wall lines"
                  value={outline ?? ""}
                  options={[["", "The planner's"], ...named([outline, ...saved("outline")])]}
                  onChange={(file) => set({ outline: file || undefined, feature: undefined })}
                />
              )}
              {!isField && outline && text("feature")}
            </div>
          </details>
        </>
      )}
    </>
  );
}

function twoNumbers(text: string): [number, number] {
  const [first = NaN, second = NaN, ...more] = text
    .replaceAll("−", "-")
    .trim()
    .split(/\s*[,;\s]\s*/)
    .map((part) => Number(part || NaN));
  if (more.length > 0 || !Number.isFinite(first + second)) throw new Error("Give two numbers with a comma between.");
  return [first, second];
}
