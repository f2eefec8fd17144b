import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { SectionLink } from "../document/Prose";
import { Editor } from "../editor/Editor";
import { Gallery } from "../editor/Gallery";
import { ask, Fault } from "../engine";
import type { Point } from "../engine/types";
import { useAnswer } from "../engine/useAnswer";
import { amend, current, freshSeed, go, link, type Params } from "../shell/address";
import { Button } from "../ui/Button";
import { Check, Segments, TextField } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { useKept } from "../ui/kept";
import { tell } from "../ui/notices";
import { Problem } from "../ui/Problem";
import { Waiting } from "../ui/Waiting";
import type { SavedCastle } from "../wire/castles";
import { askPlan, beginTyped, useAhead } from "./ahead";
import "./castle.css";
import { Exports } from "./Exports";
import { Gazetteer } from "./Gazetteer";
import { useHistory } from "./history";
import { PeoplePins } from "./LoreEditor";
import { Pins } from "./Pins";
import type { CastlePlan, Keyed } from "./plan";
import {
  castleOf,
  DAMAGED_LINK,
  elevationOf,
  followed,
  fromParams,
  renamed,
  reseeded,
  subjectOf,
  toParams,
  type Recipe,
} from "./recipe";
import { Traditions } from "./Traditions";
import { usePlayers } from "./usePlayers";
import { ModelView, PlanView, SiteView } from "./views";

/** Changes how the castle is looked at, which is no step for undo. */
function look(changes: Params) {
  amend("castle", changes);
}

export function CastleScreen({ params }: { params: Params }) {
  const read = useMemo(() => fromParams(params), [params]);
  const recipe = read ?? {};
  const isChosen = Boolean(params.seed || params.file || params.plan);
  const [players, setPlayers] = usePlayers(params);
  const view = params.view ?? "plan";
  const floor = /^-?\d\d?$/.test(params.floor ?? "") ? Number(params.floor) : undefined;
  const asked = { castle: recipe, floor, players };
  const answer = useAnswer("castle/plan", read && isChosen && !params.editing ? asked : null, {}, askPlan);
  const [shown, error] = read ? [answer.value, answer.error] : [undefined, DAMAGED_LINK];
  const generator = shown?.plan.generator;
  const [isExporting, setExporting] = useState(false);
  const [isBrowsing, setBrowsing] = useState(false);

  useLayoutEffect(() => {
    if (!isChosen) look({ seed: freshSeed() });
    else if (generator && !params.v && !params.file) look({ v: generator });
  }, [isChosen, generator, params.v, params.file]);

  const history = useHistory(recipe, (next) => {
    const entry = next.seed === recipe.seed ? params.entry : undefined;
    go("castle", { ...current().params, ...toParams(next), entry, v: next.file ? undefined : generator });
  });
  /** An edit by hand is tried first, so that one that is refused leaves all as it was. */
  const attempt = (next: Recipe) => ask("castle/plan", { castle: next }).then(() => history.change(next));
  const rename = (present: string | undefined, name: string) => {
    if (present !== undefined) return attempt(renamed(recipe, present, name));
    const named = { name: name || undefined };
    const told = followed(recipe, shown?.plan.name ?? name, name);
    return attempt(told.edit ? { ...told, edit: { ...told.edit, ...named } } : { ...told, ...named });
  };
  const buildAt = (at: Point) => {
    history.change({ ...recipe, at });
    look({ view: undefined, entry: undefined });
  };
  const chosen = shown?.plan.key.find(({ piece }) => params.entry === `piece-${piece}`);
  const onChoose = (keyed: Keyed | undefined) => look({ entry: keyed && `piece-${keyed.piece}` });

  const entryPanel = useRef<HTMLElement>(null);
  useLayoutEffect(() => void entryPanel.current?.scrollTo(0, 0), [params.entry]);
  const isGenerated = !recipe.file && !recipe.hold && !recipe.plan && !recipe.edit;
  const takeNext = useAhead(
    asked,
    isGenerated && !params.editing && view === "plan" && Boolean(shown) && !answer.busy && !error,
  );
  const views = [["plan", "Plan"], ["3d", "3D"], ...(isGenerated ? [["site", "Site"] as const] : [])] as const;
  if (read && params.editing) {
    const onDone = () => look({ editing: undefined });
    return <Editor key={castleOf(recipe)} {...{ recipe, players, history, onDone }} isNew={params.editing === "new"} />;
  }
  // A plan that cannot be built has no castle to make an edit of, so it is mended itself.
  const edit = () =>
    look({ editing: error && recipe.plan && !recipe.edit ? "new" : "yes", entry: undefined, view: undefined });
  return (
    <div class="workspace castle">
      <section class="panel making" aria-label="Make a castle">
        <div class="row ends">
          {isGenerated && !players && (
            <TextField
              label="Seed"
              value={recipe.seed ?? ""}
              onType={(seed) => seed && beginTyped(asked, seed)}
              onChange={(seed) => history.change(reseeded(recipe, seed || freshSeed()))}
            />
          )}
          <Button kind="primary" icon="dice" onClick={() => history.change(takeNext())}>
            New castle
          </Button>
        </div>
        <Button icon="tower" onClick={() => setBrowsing(true)}>
          Real castles, or your own…
        </Button>
        {!recipe.file && !recipe.hold && !recipe.edit && (
          <Traditions value={recipe} onChange={(words) => history.change({ ...recipe, ...words })} />
        )}
        {isGenerated ? (
          <Pins recipe={recipe} onChange={history.change} />
        ) : (
          <Source recipe={recipe} onChange={history.change} />
        )}
        {!players && <PeoplePins recipe={recipe} onChange={history.change} />}
        <Check label="Hide the secrets, for players" value={players} onChange={setPlayers} />
        {shown && <Actions recipe={recipe} players={players} />}
      </section>

      <section class="viewport" aria-label="View" aria-busy={answer.busy}>
        {view === "site" ? (
          <SiteView recipe={recipe} site={error ? recipe.at : shown?.plan.site} onPick={buildAt} />
        ) : !shown ? (
          !error && <Waiting>Building the castle…</Waiting>
        ) : view === "3d" ? (
          <ModelView {...shown} {...{ chosen, onChoose }} />
        ) : (
          <PlanView {...shown} {...{ chosen, onChoose }} />
        )}
        <div class="toolbar">
          <div class="float">
            <Segments<string>
              label="View"
              value={view}
              options={views}
              onChange={(view) => look({ view: view === "plan" ? undefined : view })}
            />
            {view === "plan" && shown && <FloorChoice plan={shown.plan} />}
          </div>
          <div class="float">
            <Button kind="quiet" icon="pencil" disabled={!read} onClick={edit}>
              Edit
            </Button>
            <Button kind="quiet" icon="undo" label="Undo" disabled={!history.canUndo} onClick={history.undo} />
            <Button kind="quiet" icon="redo" label="Redo" disabled={!history.canRedo} onClick={history.redo} />
            <Button
              kind="primary"
              icon="download"
              disabled={!shown || Boolean(error)}
              onClick={() => setExporting(true)}
            >
              <span class="roomy">Export</span>
            </Button>
          </div>
          <div class="alerts">
            {view !== "site" && <Refusal error={error} onSite={buildAt} />}
            {view !== "site" && shown && <Warnings key={shown.plan.warnings.join()} lines={shown.plan.warnings} />}
            {generator && params.v && params.v !== generator && (
              <p class="warning" role="status">
                This link was made by version {params.v} of Escalade, and this is version {generator}. The castle may
                not be the one that was shared.
              </p>
            )}
          </div>
        </div>
      </section>

      <section ref={entryPanel} class="panel broad" aria-label="Gazetteer">
        <SectionLink.Provider value={(id) => link("castle", { ...params, entry: id || undefined })}>
          {shown && <Gazetteer {...shown} entry={params.entry} onRename={rename} onReword={history.change} />}
        </SectionLink.Provider>
      </section>
      {isBrowsing && <Gallery recipe={recipe} onClose={() => setBrowsing(false)} />}
      {isExporting && shown && <Exports {...shown} recipe={recipe} onClose={() => setExporting(false)} />}
    </div>
  );
}

function FloorChoice({ plan }: { plan: CastlePlan }) {
  return (
    <select
      aria-label="Floor"
      value={plan.floor ?? ""}
      onChange={(event) => look({ floor: event.currentTarget.value || undefined })}
    >
      <option value="">From above</option>
      {plan.floors.toReversed().map(([storey, name]) => (
        <option key={storey} value={storey}>
          {name}
        </option>
      ))}
    </select>
  );
}

function Warnings({ lines }: { lines: string[] }) {
  const [isRead, setRead] = useState(false);
  if (isRead || lines.length === 0) return null;
  return (
    <div class="warning" role="status">
      <div>
        {lines.map((line) => (
          <p key={line}>{line}.</p>
        ))}
      </div>
      <Button kind="quiet" icon="close" label="Dismiss the warnings" onClick={() => setRead(true)} />
    </div>
  );
}

/** Where a castle that has no pins comes from. */
function Source({ recipe, onChange }: { recipe: Recipe; onChange: (recipe: Recipe) => void }) {
  const { file, hold, seed, plan, edit } = recipe;
  return (
    <>
      {hold ? (
        <a class="button" href={link("realm", { file, seed, hold })}>
          <Icon name="map" />
          Back to its realm
        </a>
      ) : (
        <p class="faint">
          {file
            ? `This is the castle saved as ${file}. Save keeps any changes as a copy.`
            : `This castle is ${plan ? "built from a plan" : "edited by hand"}. Edit changes any part of it.`}
        </p>
      )}
      {edit && (
        <Button icon="undo" onClick={() => onChange({ ...recipe, edit: undefined })}>
          Give up the edits
        </Button>
      )}
    </>
  );
}

/** The engine may name a site that works. Here it is a button. */
function Refusal({ error, onSite }: { error: unknown; onSite: (at: Point) => void }) {
  const fields = error instanceof Fault ? error.explanation.fields : undefined;
  const [x, y] = fields?.find(({ name }) => name === "at")?.value?.split(",") ?? [];
  if (!(error instanceof Fault) || !x) return <Problem error={error} />;
  return (
    <>
      <Problem error={new Fault({ cause: error.message, remedy: "there is room nearby" })} />
      <Button onClick={() => onSite([Number(x), Number(y)])}>Build at the nearest site that works</Button>
    </>
  );
}

function Actions({ recipe, players }: { recipe: Recipe; players: boolean }) {
  // Edits by hand are saved over the last save. Other pins, or another name, make another castle and another file.
  const [over, setOver] = useKept<SavedCastle | undefined>(
    `saved ${subjectOf(recipe)} ${recipe.edit?.name ?? recipe.name}`,
    undefined,
  );
  const save = async () => {
    const saved = await ask<SavedCastle>("castle/save", { castle: recipe, over });
    setOver(saved);
    tell(`Saved as ${saved.file}.`);
  };
  const share = async () => {
    await navigator.clipboard.writeText(location.href);
    const file =
      recipe.file ??
      elevationOf(recipe) ??
      recipe.outline ??
      (typeof recipe.plan === "string" && recipe.plan.includes(".") && recipe.plan);
    tell(file ? `Link copied. Whoever opens it needs ${file} too.` : "Link copied.");
  };
  const castle = JSON.stringify(recipe);
  return (
    <div class="fields pairs ruled actions">
      <a class="button" href={link("siege", { castle })}>
        <Icon name="swords" />
        Besiege
      </a>
      <a class="button" href={link("forecast", { castle })}>
        <Icon name="chart" />
        Forecast
      </a>
      <Button icon="save" onClick={save}>
        Save
      </Button>
      <Button
        icon="link"
        disabled={players}
        label={players ? "A link gives away every secret" : undefined}
        onClick={share}
      >
        Copy link
      </Button>
    </div>
  );
}
