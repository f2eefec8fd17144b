import { Rename } from "../ui/Rename";
import { useFiles, useWords } from "../engine/lists";
import { HouseRules } from "../saved/HouseRules";
import { FilePicker } from "../saved/FilePicker";
import { freshSeed, link, type Params } from "../shell/address";
import { Button } from "../ui/Button";
import { Download } from "../ui/Download";
import { Empty } from "../ui/Empty";
import { NumberField, Select } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { useKept } from "../ui/kept";
import { Problem } from "../ui/Problem";
import { Waiting } from "../ui/Waiting";
import { capitalised } from "../ui/words";
import "./armies.css";
import type { Roster } from "../wire/armies";
import { Units } from "./Units";
import { useRoster } from "./useRoster";

const FORMATS = [
  ["pdf", "PDF"],
  ["html", "HTML"],
  ["md", "Markdown"],
  ["csv", "CSV"],
  ["toml", "TOML"],
] as const;

export function ArmiesScreen({ params: { file } }: { params: Params }) {
  const words = useWords();
  const { files } = useFiles("army");
  const { roster, origin, error, edit, begin, undo } = useRoster(file);
  const [people, setPeople] = useKept("muster people", "vikings");
  const [men, setMen] = useKept("muster men", 200);
  if (!words.value) return <Waiting error={words.error} />;
  const levy = () => ({ people, men, seed: freshSeed() });
  return (
    <div class="workspace">
      <section class="panel" aria-label="Muster">
        <h2>Muster an army</h2>
        <HouseRules words={words.value} />
        <div class="fields pairs">
          <Select label="People" value={people} options={words.value.peoples} onChange={setPeople} />
          <NumberField label="How many" value={men} min={1} max={20_000} onChange={setMen} />
          <Button kind="primary" icon="flag" onClick={() => begin(capitalised(people), levy())}>
            Muster
          </Button>
          <Button
            icon="plus"
            disabled={!roster}
            label="Add them to the army that is open"
            onClick={() => edit((army) => army, levy())}
          >
            Add to army
          </Button>
        </div>
        <FilePicker>Army or spreadsheet…</FilePicker>
        {files.length > 0 && <h4 class="ruled">Saved armies</h4>}
        <div class="picks">
          {files.map(({ name }) => (
            <a key={name} href={link("armies", { file: name })} aria-current={name === file ? "true" : undefined}>
              {name}
            </a>
          ))}
        </div>
      </section>
      <section class="viewport paper" aria-label="Army">
        <div class="sheet">
          {roster && (
            <header class="card army-head">
              <div class="row wrap spread">
                <div class="grow army-name">
                  <Rename name={roster.army.name} onRename={(name) => name && edit((army) => ({ ...army, name }))} />
                  <p class="small faint">Saved as {roster.file}</p>
                </div>
                <Totals roster={roster} />
                <Button kind="quiet" icon="undo" label="Undo" disabled={!undo} onClick={() => undo?.()} />
              </div>
            </header>
          )}
          <Problem error={error} />
          {roster ? (
            <>
              <Warnings head="Not all of the file was used." lines={roster.warnings} />
              <Warnings
                head="The army departs from its people's ways. It may still fight."
                lines={roster.breaches.map(({ of, cause, remedy }) => `${of}: ${cause}; ${remedy}`)}
              />
              <Units key={origin} roster={roster} words={words.value} edit={edit} />
              <div class="row wrap">
                <a class="button primary" href={link("siege", { attacker: roster.file })}>
                  <Icon name="swords" />
                  Lead it to a siege
                </a>
                {FORMATS.map(([format, name]) => (
                  <Download key={format} of={["army/export", { file: roster.file, format }]}>
                    {name}
                  </Download>
                ))}
              </div>
            </>
          ) : (
            <Empty icon="shield" title="No army is open">
              Choose a people and press Muster. The army comes with its officers, and you can then change any unit.
            </Empty>
          )}
        </div>
      </section>
    </div>
  );
}

function Totals({ roster: { heads, points, breaches, warnings } }: { roster: Roster }) {
  const count = breaches.length + warnings.length;
  const figures = { men: heads, points, [count === 1 ? "warning" : "warnings"]: count };
  return (
    <div class="stats" role="status">
      {Object.entries(figures).map(([name, figure]) => (
        <p key={name}>
          <strong>{figure.toLocaleString("en")}</strong> <span>{name}</span>
        </p>
      ))}
    </div>
  );
}

function Warnings({ head, lines }: { head: string; lines: string[] }) {
  if (lines.length === 0) return null;
  return (
    <div class="warning breaches">
      <Icon name="warning" />
      <div>
        <p>
          <strong>{head}</strong>
        </p>
        <ul>
          {lines.map((line, place) => (
            <li key={place}>{capitalised(line)}.</li>
          ))}
        </ul>
      </div>
    </div>
  );
}
