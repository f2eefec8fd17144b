/** The options of `escalade realm`, and a new campaign's seed. */
import { TRADITIONS, Traditions } from "../castle/Traditions";
import { useFiles } from "../engine/lists";
import { FilePicker } from "../saved/FilePicker";
import { lacksScale, USUAL_REALM_PIXEL_M } from "../saved/opening";
import type { Params } from "../shell/address";
import { controlsOf } from "../ui/controls";
import { named, Select } from "../ui/fields";
import { Scales } from "../ui/Scales";
import type { Source } from "./source";

export function Making({ source, onChange }: { source: Source; onChange: (changes: Params) => void }) {
  const { files } = useFiles("ground");
  const { ground } = source;
  const choose = (file: string) => {
    const cell = lacksScale(file) ? USUAL_REALM_PIXEL_M : undefined;
    onChange({ ground: file || undefined, cell, heights: undefined, sea: undefined });
  };
  const set = (changes: Source) =>
    onChange(Object.fromEntries(Object.entries(changes).map(([key, value]) => [key, value?.toString()])));
  const { number, text } = controlsOf(source, set);
  return (
    <details>
      <summary>Options</summary>
      <div class="stack">
        {!source.file && (
          <>
            <div class="row">
              {number("castles", { min: 1, max: 500, hint: ground ? "by area" : "34" })}
              {number("kingdoms", { min: 1, max: 8, hint: "3 to 6" })}
            </div>
            <Traditions
              value={{ ...source, tradition: source.tradition?.join() }}
              more={[[TRADITIONS.join(), "All four"]]}
              onChange={(words) => onChange({ ...words })}
            />
            <Select
              label="Ground"
              value={ground ?? ""}
              options={[["", "A disc, 60 km across"], ...named([ground, ...files.map(({ name }) => name)])]}
              onChange={choose}
            />
            {ground && (
              <Scales scale={source} labels={["Cell, m", "Lowest, m", "Highest, m"]} top={1000} onChange={set} />
            )}
            <FilePicker>Elevation file…</FilePicker>
          </>
        )}
        {text("campaign_seed", "Campaign’s seed", "the realm’s")}
      </div>
    </details>
  );
}
