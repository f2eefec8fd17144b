import { useLayoutEffect, useState } from "preact/hooks";
import { ask } from "../engine";
import type { Point } from "../engine/types";
import { useAnswer } from "../engine/useAnswer";
import { toScreen, type Camera } from "../plan/camera";
import { Plan } from "../plan/Plan";
import { amend, freshSeed, go, leftAt, type Params } from "../shell/address";
import { Button } from "../ui/Button";
import { Select, TextField } from "../ui/fields";
import { useKept } from "../ui/kept";
import { report, tell } from "../ui/notices";
import { Problem } from "../ui/Problem";
import { Tabs } from "../ui/Tabs";
import { Waiting } from "../ui/Waiting";
import { capitalised } from "../ui/words";
import type { SavedAs } from "../wire/files";
import type { HoldState as Hold, RealmMap, RealmState } from "../wire/realms";
import { Decrees } from "./Decrees";
import { Exports } from "./Exports";
import { Chronicle, HoldCard, Kingdoms } from "./lists";
import { Making } from "./Making";
import { sourceOf } from "./source";
import { useCampaign, type Campaign } from "./useCampaign";
import "./realm.css";

const REACH_PX = 26;
const TABS = [
  ["kingdoms", "Kingdoms"],
  ["chronicle", "Chronicle"],
  ["decrees", "Decrees"],
  ["export", "Export"],
] as const;

export function RealmScreen({ params }: { params: Params }) {
  const source = sourceOf(params);
  const year = params.year ? Number(params.year) : undefined;
  const isChosen = Boolean(source.file || source.seed);
  useLayoutEffect(() => {
    if (!isChosen) amend("realm", { seed: freshSeed() });
  }, [isChosen]);
  const campaign = useCampaign(params);
  const state = useAnswer<RealmState>("realm/state", isChosen ? { realm: source } : null);
  const map = useAnswer<RealmMap>("realm/map", isChosen ? { realm: source, year } : null);
  const [tab, setTab] = useKept<(typeof TABS)[number][0]>("realm tab", "kingdoms");
  const [hovered, setHovered] = useState<Hold>();
  const realm = state.value;
  const chosen = realm?.castles.find(({ name }) => name === params.hold);
  const [seasonsDone, { reload }] = [campaign.progress?.done, state];
  useLayoutEffect(() => {
    if (seasonsDone) reload();
  }, [seasonsDone, reload]);

  const choose = (hold?: string) => amend("realm", { hold });
  const remake = (changes: Params) => {
    campaign.stop();
    go("realm", { ...leftAt("realm"), hold: undefined, year: undefined, ...changes });
  };
  const reseed = (seed: string) => remake({ file: undefined, seed: seed || freshSeed() });
  const save = async () => {
    const { file } = await ask<SavedAs>("realm/save", { realm: source }, { background: true });
    tell(`Saved as ${file}.`);
  };
  const run = (seasons: number) => {
    amend("realm", { year: undefined });
    setTab("chronicle");
    campaign.run(seasons).catch(report);
  };
  const near = (at: Point, { scale }: Camera) => {
    const away = ({ at: [x, y] }: Hold) => Math.hypot(x - at[0], y - at[1]) * scale;
    return realm?.castles.filter((it) => away(it) < REACH_PX).sort((a, b) => away(a) - away(b))[0];
  };
  const mark = (camera: Camera, own: Hold | undefined, kind: string) => {
    if (!own) return null;
    const [x, y] = toScreen(camera, own.at);
    return (
      <g transform={`translate(${x} ${y - 3})`}>
        <circle class={kind} r={18} />
        <text class="map-tag" y={-25}>
          {own.name}
        </text>
      </g>
    );
  };
  return (
    <div class="workspace realm">
      <section class="viewport" aria-label="Map" aria-busy={map.busy}>
        {map.value ? (
          <Plan
            label={`Map of ${realm?.name}`}
            {...map.value}
            subject={realm?.name}
            onPick={(at, camera) => choose(near(at, camera)?.name)}
            onHover={(at, camera) => setHovered(at ? near(at, camera) : undefined)}
            screen={(camera) => (
              <>
                {mark(camera, chosen, "map-chosen")}
                {hovered !== chosen && mark(camera, hovered, "map-hover")}
              </>
            )}
          />
        ) : (
          <Waiting error={map.error}>Settling the realm…</Waiting>
        )}
      </section>
      <section class="panel broad" aria-label="Realm">
        <div class="row ends">
          <TextField label="Seed" value={source.seed ?? ""} hint={source.file} onChange={reseed} />
          <Button icon="dice" onClick={() => reseed("")}>
            New realm
          </Button>
          {!source.file && <Button icon="save" label="Save this realm" onClick={save} />}
        </div>
        {!(source.file && realm?.is_campaign) && <Making source={source} onChange={remake} />}
        {map.value && <Problem error={state.error ?? map.error} />}
        {realm && !state.error && (
          <>
            <header>
              <h1>{realm.name}</h1>
              <p class="small faint">{realm.gist}</p>
              {realm.notes.map((note) => (
                <p key={note} class="small">
                  {capitalised(note)}.
                </p>
              ))}
            </header>
            <Seasons realm={realm} campaign={campaign} onRun={run} />
            {realm.year > 1 && (
              <Select
                label="Map"
                value={params.year ?? ""}
                options={[["", "As it is now"], ...Array.from({ length: realm.year }, (_, year) => pastYear(year))]}
                onChange={(year) => amend("realm", { year: year || undefined })}
              />
            )}
            {chosen && <HoldCard realm={realm} source={source} hold={chosen} />}
            <Tabs label="The realm" tabs={TABS} value={tab} onChange={setTab}>
              {tab === "kingdoms" && <Kingdoms realm={realm} params={params} />}
              {tab === "chronicle" && <Chronicle realm={realm} source={source} />}
              {tab === "decrees" && (
                <Decrees realm={realm} hold={chosen} onChoose={choose} onDecree={campaign.decree} />
              )}
              {tab === "export" && <Exports source={source} year={year} />}
            </Tabs>
          </>
        )}
      </section>
    </div>
  );
}

function pastYear(year: number) {
  return [String(year), year === 0 ? "At the start" : `After year ${year}`] as const;
}

function Seasons({ realm, campaign, onRun }: { realm: RealmState; campaign: Campaign; onRun: (of: number) => void }) {
  const { progress, stop } = campaign;
  const button = (seasons: number, words: string) => (
    <Button icon="play" onClick={() => onRun(seasons)}>
      {words}
    </Button>
  );
  return (
    <div class="stack seasons">
      <h4 aria-live="polite">
        {capitalised(realm.season)} of year {realm.year}
      </h4>
      {progress ? (
        <div class="row">
          <progress aria-label="Seasons run" value={progress.done} max={progress.of} />
          <Button icon="pause" escapes onClick={stop}>
            Stop
          </Button>
        </div>
      ) : (
        <div class="row wrap">
          {button(1, "A season")}
          {button(4, "A year")}
          {button(40, "Ten years")}
        </div>
      )}
      {progress && !realm.is_campaign && <p class="small faint">Building every castle and town, to keep them…</p>}
    </div>
  );
}
