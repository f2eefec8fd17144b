import { controlsOf } from "../ui/controls";
import { Download } from "../ui/Download";
import { useKept } from "../ui/kept";
import type { Source } from "./source";

const FORMATS = {
  png: "Map (.png)",
  svg: "Map (.svg)",
  pdf: "Map (.pdf)",
  geojson: "Features (.geojson)",
  atlas: "Atlas (.html)",
  "atlas.md": "Atlas (.md)",
  chronicle: "Chronicle (.html)",
  "chronicle.md": "Chronicle (.md)",
  json: "Saved file (.json)",
};

/** A map is of the `year` that is shown. */
export function Exports({ source, year }: { source: Source; year?: number }) {
  const [options, setOptions] = useKept<{ players: boolean; paper: string; width?: number }>("realm exports", {
    players: false,
    paper: "a4",
  });
  const { word, number, flag } = controlsOf(options, (changes) => setOptions((last) => ({ ...last, ...changes })));
  const formats = Object.entries(FORMATS).filter(([format]) => format !== "json" || !options.players);
  return (
    <>
      {flag("players", "For players: no secrets")}
      <div class="row">
        {number("width", { min: 1, hint: "to read every label" }, "PNG width, pixels")}
        {word("paper", ["a4", "letter", "a3"])}
      </div>
      {formats.map(([format, name]) => (
        <Download key={format} of={["realm/export", { realm: source, format, year, ...options }]}>
          {name}
        </Download>
      ))}
    </>
  );
}
