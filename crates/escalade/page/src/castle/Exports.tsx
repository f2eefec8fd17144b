import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { download } from "../engine";
import { Button } from "../ui/Button";
import { controlsOf } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Check, type Option } from "../ui/fields";
import { useKept } from "../ui/kept";
import { KitDownload } from "../ui/KitDownload";
import type { CastlePlan } from "./plan";
import type { Recipe } from "./recipe";

interface Props {
  recipe: Recipe;
  plan: CastlePlan;
  players: boolean;
  onClose: () => void;
}

const TABLETOPS: Option<string>[] = [
  "any",
  "foundry",
  "roll20",
  ["owlbear", "Owlbear Rodeo"],
  ["4096", "Tablet (4096 px)"],
];
const BEDS: Option<string>[] = ["180x180x180", "220x220x250", "250x210x210", "256x256x256", "300x300x300"].map(
  (bed) => [bed, bed.replaceAll("x", " × ")] as const,
);
const PAPERS: Option<string>[] = ["a4", "letter", "a3"];
const KITS: Option<string>[] = [["", "Model"], ...["6", "10", "15", "28"].map((mm) => [mm, `${mm} mm kit`] as const)];

export function Exports({ recipe, plan, onClose, ...given }: Props) {
  const [players, setPlayers] = useState(given.players);
  const [d20, setD20] = useState(false);
  const [habits, setHabits] = useKept("export habits", {
    tabletop: "any",
    paper: "a4",
    kit: "",
    bed: "220x220x250",
    grid: false,
    ink: false,
  });
  const [part, setPart] = useState<{ floor?: string; area?: string; light?: string; season?: string }>({
    floor: plan.floor?.toString(),
  });
  const { word: habit, flag } = controlsOf(habits, (changes) => setHabits({ ...habits, ...changes }));
  const { word } = controlsOf(part, (changes) => setPart({ ...part, ...changes }));
  const [kind = "", number] = part.area?.split(":") ?? [];
  const args = {
    castle: recipe,
    players,
    d20,
    grid: habits.grid,
    look: habits.ink ? "print" : "colour",
    floor: part.floor ? Number(part.floor) : undefined,
    light: part.light,
    time_of_year: part.season,
    tabletop: habits.tabletop,
    paper: habits.paper,
    [kind]: number,
  };
  const kit = habits.kit ? { kit: Number(habits.kit), bed: habits.bed } : undefined;
  const button = (name: string, format: string, more = {}) => (
    <Button icon="download" onClick={() => download("castle/export", { ...args, format, ...more })}>
      <span class="grow">{name}</span>
      <span class="small faint">.{format}</span>
    </Button>
  );
  const areas: Option<string>[] = [
    ["", "The whole castle"],
    ...plan.wards.map(({ name }, place) => [`ward:${place + 1}`, name] as const),
    ...plan.key.map(({ name, number }) => [`building:${number}`, name] as const),
  ];
  return (
    <Dialog wide title={`Export ${plan.name}`} onClose={onClose}>
      <div class="row wrap ends export-options">
        {word("floor", [["", "Usual"], ...plan.floors.map(([storey, name]) => [String(storey), name] as const)])}
        {word("light", ["day", "dusk", "night"])}
        {word("season", ["spring", "summer", "autumn", "winter"], "Time of year", "summer")}
        <Check label="Players' copy" value={players} onChange={setPlayers} />
        <Check label="d20 figures" value={d20} onChange={setD20} />
        {flag("grid")}
        {flag("ink", "Black and white")}
      </div>
      <div class="exports">
        <Group title="Virtual tabletop">
          {button("Universal VTT", "dd2vtt")}
          {button("Foundry", "foundry.json")}
          {button("Every floor", "zip", { floor: undefined })}
          {button("Foundry 12 and 13 module", "zip", { floor: undefined, tabletop: "foundry-module" })}
          {button("Foundry 14 module", "zip", { floor: undefined, tabletop: "foundry-module-14" })}
          {habit("tabletop", TABLETOPS)}
          {word("area", areas)}
        </Group>
        <Group title="Pictures and text">
          {button("Map", "png")}
          {button("Map", "svg")}
          {button("Battle map", "jpg")}
          {button("Bird's-eye view", "png", { birds_eye: true })}
          {button("Gazetteer", "html")}
          {button("Gazetteer", "md")}
        </Group>
        <Group title="Paper and printing">
          {button("Map", "pdf")}
          {button("Booklet", "pdf", { pdf: "booklet" })}
          {button("Table-scale tiles", "pdf", { pdf: "tiles" })}
          {button("3D print", "stl", kit)}
          {button("3D print", "3mf", kit)}
          <div class="row">
            {habit("paper", PAPERS)}
            {habit("kit", KITS, "3D print as")}
          </div>
          {kit && habit("bed", BEDS, "Printer's bed, mm", "220x220x250")}
          {kit && (
            <KitDownload
              weigh={["castle/kit", { castle: recipe, ...kit, [kind]: number }]}
              plates={["castle/export", { ...args, ...kit, tabletop: undefined, format: "zip" }]}
            />
          )}
        </Group>
        <Group title="Games and data">
          {button("3D model", "glb")}
          {button("Game level", "glb", { detail: "game" })}
          {button("Walk graph", "nav.json")}
          {button("Plan", "geojson")}
          {plan.is_placed && button("Plan in degrees", "geojson", { lonlat: true })}
          {!players && button("Plan to edit", "plan.toml")}
          {players ? (
            <p class="small faint">The castle's own file holds every secret, so it has no players' copy.</p>
          ) : (
            button("Castle file", "json")
          )}
        </Group>
      </div>
    </Dialog>
  );
}

function Group({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="stack">
      <h4>{title}</h4>
      {children}
    </section>
  );
}
