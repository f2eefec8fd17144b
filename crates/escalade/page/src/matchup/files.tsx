/** A fight's scenario, and the files that go with it. */
import { ask, Fault } from "../engine";
import { useFiles } from "../engine/lists";
import { reloadAnswers, useAnswer } from "../engine/useAnswer";
import { current, go } from "../shell/address";
import { Button } from "../ui/Button";
import { named, Select } from "../ui/fields";
import { Upload } from "../ui/Upload";
import type { Added } from "../wire/files";
import type { HouseRules, ShippedScenarios } from "../wire/forecasts";
import type { Fight, Matchup, Props } from "./matchup";

export const add = async (upload: File) => {
  const added = await ask<Added>("files/add", { file: upload.name }, { upload });
  reloadAnswers();
  return added;
};
const readRules = (upload: File) => ask<HouseRules>("scenario/rules", { file: upload.name }, { upload });

interface Choice {
  matchup: Pick<Matchup, "scenario" | "opened" | "isEdited" | "setForm">;
  /** Without those that come with the program. */
  isOwnOnly?: boolean;
}

export function ScenarioChoice({ matchup: { scenario, opened, isEdited, setForm }, isOwnOnly }: Choice) {
  const shipped = useAnswer<ShippedScenarios>("scenario/list", isOwnOnly ? null : {}).value?.scenarios ?? [];
  const saved = [...useFiles("scenario").files.map(({ name }) => name), scenario ?? ""];
  const own = named(saved.filter((name) => !shipped.some((it) => it.scenario === name)));
  const choose = (scenario: string) => go(current().screen, { scenario: scenario || undefined });
  const open = async (upload: File) => {
    const { file, kind } = await add(upload);
    if (kind === "scenario") return choose(file);
    throw new Fault({
      file,
      cause: "this is not a scenario",
      remedy: "find it among the saved things, or choose a scenario's .toml",
    });
  };
  return (
    <>
      <div class="row ends">
        <Select
          label="Scenario"
          value={scenario ?? ""}
          options={[["", "None"], ...shipped.map((it) => [it.scenario, it.name] as const), ...own]}
          onChange={choose}
        />
        <Upload label="Open a scenario's file" onFiles={open} />
      </div>
      {opened?.about && <p class="small faint">{opened.about}</p>}
      {opened && isEdited && (
        <Button escapes icon="undo" onClick={() => setForm(undefined)}>
          Back to the scenario as written
        </Button>
      )}
    </>
  );
}

/** A page cannot look beside a scenario for the files that it names, so it asks for each. */
export function MissingFiles({ value, onChange, missing }: Props<Fight> & { missing: string[] }) {
  const supply = async (name: string, upload: File) => {
    const given = value.rules?.includes(name) ? await readRules(upload) : (await add(upload)).file;
    onChange(
      JSON.parse(JSON.stringify(value), (key, it: unknown) => (it === name && key !== "name" ? given : it)) as Fight,
    );
  };
  return missing.map((name) => (
    <div key={name} class="row spread" role="alert">
      <p>This fight needs {name}.</p>
      <Upload label={`Open ${name}`} onFiles={(upload) => supply(name, upload)}>
        Open it…
      </Upload>
    </div>
  ));
}

/** House rules for this fight alone, over any that are in force. */
export function OwnRules({ value, onChange }: Props<HouseRules[]>) {
  const names = value.map((rules) => (typeof rules === "string" ? rules : rules.name));
  return (
    <>
      {names.map((name, place) => (
        <div key={place} class="row spread">
          <p>{name}</p>
          <Button
            kind="quiet"
            icon="close"
            label={`Remove ${name}`}
            onClick={() => onChange(value.toSpliced(place, 1))}
          />
        </div>
      ))}
      <Upload onFiles={async (upload) => onChange([...value, await readRules(upload)])}>
        House rules for this fight…
      </Upload>
    </>
  );
}
