import { useState } from "preact/hooks";
import { Prose } from "../document/Prose";
import { ask } from "../engine";
import { useFiles, useWords } from "../engine/lists";
import { useAnswer } from "../engine/useAnswer";
import { add, MissingFiles, ScenarioChoice } from "../matchup/files";
import { Forces } from "../matchup/Forces";
import { castleOf, useFightForm, type Fight } from "../matchup/matchup";
import "../matchup/matchup.css";
import { Place } from "../matchup/Place";
import { HouseRules } from "../saved/HouseRules";
import { amend, type Params } from "../shell/address";
import { Button } from "../ui/Button";
import { controlsOf } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Download } from "../ui/Download";
import { Empty } from "../ui/Empty";
import { named, NumberField, Segments, Select, type Option } from "../ui/fields";
import { useJob, useKept } from "../ui/kept";
import { Problem } from "../ui/Problem";
import { StartOrCancel } from "../ui/StartOrCancel";
import { Upload } from "../ui/Upload";
import { Waiting } from "../ui/Waiting";
import { capitalised } from "../ui/words";
import type { MadeAdventure, Pages } from "../wire/adventure";
import type { CheckedFight } from "../wire/forecasts";
import { about, useAdventure } from "./saved";

type Asked = NonNullable<Fight["adventure"]>;

const KINDS: Option<string>[] = [
  ["defend", "Hold the castle"],
  ["storm", "Take the castle"],
  ["break-in", "Break in"],
];
const GOALS: Option<string>[] = [["", "Any"], "prisoner", "proof", "strongroom"];
const PAPERS: Option<string>[] = [["a4", "A4"], "letter"];

/** Just what this kind of adventure has a use for. The form holds the rest, in case the kind is changed back. */
function shown(form: Fight): Fight {
  const { castle, seed, defender, rules, adventure = {} } = form;
  if (adventure.kind === "break-in") return { castle, seed, defender, rules, adventure };
  return { ...form, kind: undefined, adventure: { ...adventure, goal: undefined } };
}

export function Making({ params: { castle, scenario } }: { params: Params }) {
  const key = `adventure ${JSON.stringify([castle, scenario])}`;
  const opening = useFightForm(key, scenario, () => ({ castle: castleOf(castle), adventure: { kind: "defend" } }));
  const { form, setForm } = opening;
  const [trials, setTrials] = useKept("adventure's trials", 32);
  const fight = form && shown(form);
  const missing = useAnswer<CheckedFight>("forecast/check", scenario && fight ? { fight } : null).value?.missing;
  const job = useJob<MadeAdventure>("making an adventure");
  const words = useWords().value;
  const saved = useFiles("army").files.map(({ name }) => name);
  const { held } = useAdventure();

  const make = () =>
    job.start(async (signal, show) =>
      show(await ask<MadeAdventure>("adventure/design", { fight, trials }, { background: true, signal })),
    );
  // Scenes belong to the siege that they were dealt for, and not to the party.
  const set = (changes: Partial<Fight>) => form && setForm({ ...form, mission: undefined, ...changes });
  const asked = form?.adventure ?? {};
  const setAsked = (changes: Asked) =>
    set({ adventure: { ...asked, ...changes }, mission: changes.kind ? undefined : form?.mission });
  const { word, number } = controlsOf(asked, setAsked);
  const own = asked.party?.[0];
  const party = typeof own === "object" && "file" in own ? own.file : undefined;
  const choose = (file: string) => setAsked({ party: file ? [{ file }] : undefined });
  const lists = { peoples: words?.peoples ?? [], saved, isField: false };
  const made = job.isRunning ? undefined : (job.value ?? held?.made);
  return (
    <div class="form-beside adventure">
      <section class="card" aria-label="The party and the castle">
        <HouseRules words={words} />
        <ScenarioChoice matchup={opening} />
        <Problem error={opening.error} />
        {form && words && (
          <>
            <MissingFiles value={form} onChange={setForm} missing={(scenario && missing) || []} />
            <div class="fields pairs">
              {word("kind", KINDS, "Kind of adventure")}
              {number("level", { min: 1, max: 20, hint: party ? "By hit points" : "5" })}
              {asked.kind === "break-in" && word("goal", GOALS)}
            </div>
            <div class="row ends">
              <Select
                label="Party"
                value={party ?? ""}
                options={[["", "Four stock heroes"], ...named([party, ...saved])]}
                onChange={choose}
              />
              <Upload label="Open a party's file" onFiles={async (upload) => choose((await add(upload)).file)} />
            </div>
            <Place value={form.castle} isField={false} onChange={(castle) => set({ castle })} />
            {asked.kind !== "break-in" && (
              <Forces
                {...lists}
                label="Attacker"
                none="Enough to leave it in doubt"
                value={form.attacker}
                onChange={(attacker) => set({ attacker })}
              />
            )}
            <Forces {...lists} label="Defender" value={form.defender} onChange={(defender) => set({ defender })} />
            <NumberField label="Trials of each scene" min={1} max={10_000} value={trials} onChange={setTrials} />
          </>
        )}
        <StartOrCancel job={job} icon="pencil" disabled={!fight} onStart={make}>
          Write the adventure
        </StartOrCancel>
      </section>
      <section class="card" aria-label="The adventure">
        <Problem error={job.error} />
        {made ? (
          <Made made={made} />
        ) : (
          <Empty
            icon="pencil"
            isBusy={job.isRunning}
            title={job.isRunning ? "Each scene is being weighed" : "An adventure to run tonight"}
          >
            Its scenes come from this castle and its siege, and each is tried both ways to find what it is worth.
          </Empty>
        )}
      </section>
    </div>
  );
}

function Made({ made }: { made: MadeAdventure }) {
  const { held, keep } = useAdventure();
  const [paper, setPaper] = useKept("adventure's paper", "a4");
  const [isAsking, setAsking] = useState(false);
  const pages = useAnswer<Pages>("adventure/read", about(made), { background: true });
  const isInHand = JSON.stringify(held?.made) === JSON.stringify(made);
  const run = () => {
    if (!isInHand) keep({ made, plays: [] });
    amend("adventure", { tab: "run" }, { isStep: true });
  };
  const file = (name: string, format: string, players = false) => (
    <Download of={["adventure/file", { ...about(made), format, players, paper }]}>{name}</Download>
  );
  const module = (name: string, tabletop: string) => (
    <Download of={["adventure/module", { ...about(made), tabletop }]}>{name}</Download>
  );
  return (
    <>
      <h2>{made.title}</h2>
      <div class="row wrap">
        <Button kind="primary" icon="play" onClick={() => (held?.plays.length && !isInHand ? setAsking(true) : run())}>
          Run it
        </Button>
        {file("PDF", "pdf")}
        {file("HTML", "html")}
        {file("Markdown", "md")}
        {file("Handouts", "pdf", true)}
        {file("Scenario", "toml")}
        {module("Foundry 12 and 13", "foundry-module")}
        {module("Foundry 14", "foundry-module-14")}
        <Segments label="Paper" value={paper} options={PAPERS} onChange={setPaper} />
      </div>
      {made.warnings.map((warning) => (
        <p key={warning} class="small faint">
          {capitalised(warning)}.
        </p>
      ))}
      {pages.value && !pages.busy ? (
        <Prose blocks={pages.value.blocks} />
      ) : (
        <Waiting error={pages.error}>Painting the maps</Waiting>
      )}
      {isAsking && (
        <Dialog title="Give up the other adventure?" onClose={() => setAsking(false)}>
          <p>What was played of {held?.made.title} will be forgotten.</p>
          <Button kind="danger" onClick={run}>
            Begin the new one
          </Button>
        </Dialog>
      )}
    </>
  );
}
