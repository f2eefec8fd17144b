import { useState } from "preact/hooks";
import { Prose } from "../document/Prose";
import { ask } from "../engine";
import { useFiles, useWords } from "../engine/lists";
import { useAnswer } from "../engine/useAnswer";
import { MissingFiles, ScenarioChoice } from "../matchup/files";
import { Forces } from "../matchup/Forces";
import { castleOf, useFightForm, type Fight } from "../matchup/matchup";
import "../matchup/matchup.css";
import { Place } from "../matchup/Place";
import { HouseRules } from "../saved/HouseRules";
import type { Params } from "../shell/address";
import { Button } from "../ui/Button";
import { controlsOf } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Download } from "../ui/Download";
import { Emblem } from "../ui/Emblem";
import { Empty } from "../ui/Empty";
import { Check, Segments, type Option } from "../ui/fields";
import { useJob, useKept } from "../ui/kept";
import { KitDownload } from "../ui/KitDownload";
import { Problem } from "../ui/Problem";
import { StartOrCancel } from "../ui/StartOrCancel";
import type { CheckedFight } from "../wire/forecasts";
import type { Designed } from "../wire/table";
import { useTableGame } from "./game";

const GAMES: Option<string>[] = [
  ["", "Whichever suits"],
  "escalade",
  "breach",
  "gate",
  "sally",
  ["raid", "Night raid"],
  "last-stand",
];
const PAPERS: Option<string>[] = [["a4", "A4"], "letter"];

/** A scenario's table without what was found for it, which a change to the game puts out of date. */
function unsettled(fight: Fight): Fight {
  const { size, scale, game, muster, round, absent, damage } = fight.table ?? {};
  return {
    ...fight,
    with: undefined,
    prepared: undefined,
    table: { size, scale, game, muster, round, absent, damage },
  };
}

export function Design({ params: { castle, scenario } }: { params: Params }) {
  const key = `table ${JSON.stringify([castle, scenario])}`;
  const opening = useFightForm(key, scenario, () => ({
    castle: castleOf(castle),
    attacker: [{ people: "vikings", men: 60 }],
    defender: [{ people: "saxons", men: 20 }],
  }));
  const { form: fight, setForm } = opening;
  const missing = useAnswer<CheckedFight>("forecast/check", scenario && fight ? { fight } : null).value?.missing;
  const job = useJob<{ asked: string; designed: Designed }>(`design of ${key}`);
  const words = useWords().value;
  const saved = useFiles("army").files.map(({ name }) => name);
  const asked = JSON.stringify(fight);
  const make = () =>
    job.start(async (signal, show) =>
      show({ asked, designed: await ask<Designed>("table/design", { fight }, { background: true, signal }) }),
    );
  const base = fight && (fight.table?.at ? unsettled(fight) : fight);
  const set = (changes: Partial<Fight>) => base && setForm({ ...base, ...changes });
  const table = fight?.table ?? {};
  const { word, number, text } = controlsOf(table, (changes) => set({ table: { ...base?.table, ...changes } }));
  const lists = { peoples: words?.peoples ?? [], saved, isField: false };
  const designed = job.value?.asked === asked ? job.value?.designed : undefined;
  return (
    <div class="form-beside">
      <section class="card" aria-label="Your table and figures">
        <HouseRules words={words} />
        <ScenarioChoice matchup={opening} isOwnOnly />
        <Problem error={opening.error} />
        {fight && words && (
          <>
            <MissingFiles value={fight} onChange={setForm} missing={(scenario && missing) || []} />
            <div class="fields pairs">
              {text("size", "Table", "6x4ft")}
              {number("scale", { min: 2, max: 90, usual: 28 }, "Figures, mm")}
            </div>
            <Forces {...lists} label="Attacker" value={fight.attacker} onChange={(attacker) => set({ attacker })} />
            <Forces {...lists} label="Defender" value={fight.defender} onChange={(defender) => set({ defender })} />
            <Place value={fight.castle} isField={false} onChange={(castle) => set({ castle })} />
            {word("game", GAMES, "Kind of game")}
            <Check
              label="Three linked games"
              value={table.round !== undefined}
              onChange={(is) => set({ table: { ...base?.table, round: is ? 1 : undefined } })}
            />
            <details>
              <summary>Terms of your own</summary>
              <div class="fields">
                {number("ladders", { max: 100, hint: "What is fair" })}
                {number("target", { min: 1, max: 10_000, hint: "What is fair" }, "Score that wins")}
                {number("turns", { min: 1, max: 40, hint: "6 to 12" }, "Last turn")}
              </div>
            </details>
          </>
        )}
        <StartOrCancel job={job} icon="flag" disabled={!fight} onStart={make}>
          Make the game
        </StartOrCancel>
      </section>
      <section class="card" aria-label="The game">
        <Problem error={job.error} />
        {designed ? (
          <Made designed={designed} />
        ) : (
          <Empty
            icon="flag"
            isBusy={job.isRunning}
            title={job.isRunning ? "The captains are trying it out" : "A fair game for your own figures"}
          >
            The front that fits your table is cut from the castle, and fought over until the terms are fair.
          </Empty>
        )}
      </section>
    </div>
  );
}

/** A game that has been made, with its files. */
export function Made({ designed }: { designed: Designed }) {
  const { game, begin } = useTableGame();
  const [paper, setPaper] = useKept("table's paper", "a4");
  const [isPrinting, setPrinting] = useState(false);
  const [isAsking, setAsking] = useState(false);
  const { fight, title, terms, plan } = designed;
  return (
    <>
      <h2>{title}</h2>
      <div class="row wrap">
        <Button
          kind="primary"
          icon="play"
          onClick={() => (game && game.steps.length > 1 ? setAsking(true) : begin(designed))}
        >
          Play it
        </Button>
        <Download of={["table/file", { fight, paper }]}>Sheets</Download>
        <Download of={["table/rules", { paper }]}>Rule book</Download>
        <Download of={["table/file", { fight, scenario: true }]}>Scenario</Download>
        <Button onClick={() => setPrinting(true)}>3D print</Button>
        <Segments label="Paper" value={paper} options={PAPERS} onChange={setPaper} />
      </div>
      {isPrinting && (
        <Dialog title="Print the front" onClose={() => setPrinting(false)}>
          <KitDownload weigh={["table/front", { fight, weigh: true }]} plates={["table/front", { fight }]} />
        </Dialog>
      )}
      <Prose blocks={[terms]} />
      <Emblem svg={plan.svg} alt="The plan of the table" class="table-plan" />
      <Emblem svg={plan.key} alt="The plan's key" class="table-plan" />
      {isAsking && (
        <Dialog title="Clear the table?" onClose={() => setAsking(false)}>
          <p>What was noted of {game?.title.replace(/^The/, "the")} will be forgotten.</p>
          <Button kind="danger" onClick={() => begin(designed)}>
            Begin the new game
          </Button>
        </Dialog>
      )}
    </>
  );
}
