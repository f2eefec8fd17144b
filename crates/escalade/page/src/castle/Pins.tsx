import { useFiles } from "../engine/lists";
import { FilePicker } from "../saved/FilePicker";
import { Button } from "../ui/Button";
import { controlsOf } from "../ui/controls";
import { named, Select, type Option } from "../ui/fields";
import { Scales } from "../ui/Scales";
import { spoken } from "../ui/words";
import { elevationOf, GROUNDS, type Recipe } from "./recipe";

export const WEALTHS = ["poorest", "middling", "rich", "richest", "grand"];
const ROCKS: Option<string>[] = [
  ["0", "None"],
  ["1", "1 level"],
  ["2", "2 levels"],
  ["3", "3 levels"],
  ["4", "4 levels"],
];
const WALLS: Option<string>[] = [
  ["2", "6 m"],
  ["3", "9 m"],
  ["4", "12 m"],
];
const FEATURES = ["roofs", "hoardings", "barbican", "corner-turrets", "stair-turret", "spiral-stairs", "vaults"];
const ANY: Option<string> = ["", "Any"];

interface Props {
  recipe: Recipe;
  onChange: (recipe: Recipe) => void;
}

/** What the user settles. The seed settles all that is left at "Any". When brief, it has no wealth or ground. */
export function Pins({ recipe, onChange, isBrief }: Props & { isBrief?: boolean }) {
  const pin = (pins: Recipe) => onChange({ ...recipe, ...pins });
  const { word, text, flag } = controlsOf(recipe, pin);
  const count = (key: "rock" | "walls", options: Option<string>[]) => (
    <Select
      label={spoken(key)}
      value={String(recipe[key] ?? "")}
      options={[ANY, ...options]}
      onChange={(value) => pin({ [key]: value ? Number(value) : undefined })}
    />
  );
  const feature = (name: string) => {
    const isOwn = (word: string) => word.replace(/^no-/, "") === name;
    const others = recipe.style?.filter((word) => !isOwn(word)) ?? [];
    return (
      <Select
        key={name}
        label={spoken(name)}
        value={recipe.style?.find(isOwn) ?? ""}
        options={[ANY, [name, "Yes"], [`no-${name}`, "No"]]}
        onChange={(word) => onChange({ ...recipe, style: word ? [...others, word] : others })}
      />
    );
  };
  return (
    <>
      {recipe.outline && text("feature", "Feature", "All of the file")}
      <div class="fields pairs">
        {!isBrief && word("wealth", [ANY, ...WEALTHS])}
        {word("layout", [ANY, "single", "chain", "abreast", "rings", "enclosed"])}
        {word("keep", [ANY, "square", "round", "shell"])}
        {count("walls", WALLS)}
        {word("moat", [ANY, "none", "dry", "wet"])}
        {count("rock", ROCKS)}
      </div>
      <div class="row wrap spread">
        {flag("seat", "Royal seat")}
        {flag("town")}
        {flag("ruin")}
      </div>
      <details>
        <summary>Features</summary>
        <div class="fields pairs">{FEATURES.map(feature)}</div>
      </details>
      {!isBrief && <Ground key={elevationOf(recipe)} recipe={recipe} onChange={pin} />}
    </>
  );
}

function Ground({ recipe, onChange }: Props) {
  const { files } = useFiles("ground");
  const elevation = elevationOf(recipe);
  const choose = (ground: string) =>
    onChange({ ground, at: undefined, cell: undefined, heights: undefined, sea: undefined });
  // A site is in metres, which another width of pixel would move.
  const scaled = (scale: Recipe) => onChange("cell" in scale ? { ...scale, at: undefined } : scale);
  return (
    <div class="stack ruled">
      <Select
        label="Ground"
        value={recipe.ground ?? "rolling"}
        options={[...GROUNDS, ...named([elevation, ...files.map(({ name }) => name)])]}
        onChange={choose}
      />
      {elevation && <Scales scale={recipe} labels={["Pixel, m", "Black, m", "White, m"]} top={255} onChange={scaled} />}
      {recipe.at && <Button onClick={() => onChange({ at: undefined })}>Go back to the best site</Button>}
      <FilePicker>Elevation file…</FilePicker>
      <p class="small faint">Or drop one on the page.</p>
    </div>
  );
}
