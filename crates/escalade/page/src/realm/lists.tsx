import { Fragment } from "preact";
import { useState } from "preact/hooks";
import { Prose } from "../document/Prose";
import { ask } from "../engine";
import { current, go, link, type Params } from "../shell/address";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Emblem } from "../ui/Emblem";
import { Facts } from "../ui/Facts";
import { Icon } from "../ui/Icon";
import { capitalised, counted } from "../ui/words";
import type { SavedAs } from "../wire/files";
import type { Account, ChronicleEntry, HoldState, RealmState, Telling } from "../wire/realms";
import { isPlain, type Source } from "./source";

interface Props {
  realm: RealmState;
  source: Source;
}

/** Shows another screen once `work` is done, unless the user has gone elsewhere meanwhile. */
async function thenGo(work: Promise<Parameters<typeof go> | undefined>) {
  const from = current().screen;
  const to = await work;
  if (to && current().screen === from) go(...to);
}

export function HoldCard({ realm, source, hold }: Props & { hold: HoldState }) {
  const isHeld = hold.castellan !== null;
  const way = (words: string, icon: "castle" | "swords", to: (castle: Params) => [string, Params]) => {
    const kind = icon === "castle" ? "primary" : undefined;
    if (isPlain(source)) {
      return (
        <a class={`button ${kind ?? ""}`} href={link(...to({ file: source.file, seed: source.seed, hold: hold.name }))}>
          <Icon name={icon} />
          {words}
        </a>
      );
    }
    const saved = () => ask<SavedAs>("realm/save", { realm: source }, { background: true });
    return (
      <Button kind={kind} icon={icon} onClick={() => thenGo(saved().then(({ file }) => to({ file, hold: hold.name })))}>
        {words}
      </Button>
    );
  };
  return (
    <section class="stack hold" aria-label={hold.name}>
      <div>
        <h3>{hold.name}</h3>
        <p class="small faint">{capitalised(hold.gist)}</p>
      </div>
      <Facts
        lines={[
          ["Kingdom", realm.kingdoms[hold.kingdom]?.name],
          ["Castellan", isHeld && hold.castellan],
          [
            "Garrison",
            isHeld && `${counted(hold.garrison, "man", "men")}, with ${counted(hold.stores_days, "day")} of food`,
          ],
          ["Purse", isHeld && counted(hold.silver, "mark")],
          ["Damage", hold.parts_damaged > 0 && counted(hold.parts_damaged, "part")],
        ]}
      />
      <div class="row">
        {way("Open the castle", "castle", (castle) => ["castle", castle])}
        {way("Besiege", "swords", (castle) => ["siege", { castle: JSON.stringify(castle) }])}
      </div>
    </section>
  );
}

export function Kingdoms({ realm, params }: { realm: RealmState; params: Params }) {
  return (
    <>
      {realm.kingdoms.map(({ name, arms, monarch, has_fallen, treasury }, id) => {
        const own = realm.castles.filter(({ kingdom }) => kingdom === id);
        const foes = realm.wars
          .filter((war) => war.includes(id))
          .map(([a, b]) => realm.kingdoms[a === id ? b : a]?.name);
        return (
          <Fragment key={name}>
            <div class="row kingdom">
              <Emblem svg={arms} />
              <div>
                <h3>{name}</h3>
                <p class="small faint">
                  {has_fallen ? "Fallen" : `${monarch} · ${counted(treasury, "mark")}`}
                  {foes.length > 0 && ` · at war with ${foes.join(" and ")}`}
                </p>
              </div>
            </div>
            <div class="row wrap holds">
              {own.map((hold) => (
                <a key={hold.name} class="chip" href={link("realm", { ...params, hold: hold.name })}>
                  {hold.name}
                </a>
              ))}
            </div>
          </Fragment>
        );
      })}
    </>
  );
}

const ENTRIES_A_PAGE = 60;

/** The latest first. */
export function Chronicle({ realm, source }: Props) {
  const [most, setMost] = useState(ENTRIES_A_PAGE);
  const [account, setAccount] = useState<Account>();
  if (realm.chronicle.length === 0) return <p class="faint">Nothing has happened yet. Run a season or a year.</p>;
  const watch = async (fight: number) => {
    const { file, account } = await ask<Telling>("realm/fight", { realm: source, fight }, { background: true });
    setAccount(account ?? undefined);
    return file ? (["siege", { file }] satisfies Parameters<typeof go>) : undefined;
  };
  const when = (entry?: ChronicleEntry) => entry && `${entry.season}, year ${entry.year}`;
  const entries = realm.chronicle.slice(-most).reverse();
  return (
    <>
      {entries.map((entry, place) => {
        const { text, fight, deed } = entry;
        return (
          <Fragment key={realm.chronicle.length - place}>
            {when(entry) !== when(entries[place - 1]) && <h4>{when(entry)}</h4>}
            <div class={`row deed ${deed}`}>
              <p class="grow">{text}</p>
              {fight !== null && (
                <Button kind="quiet" icon="play" label="Watch this fight" onClick={() => thenGo(watch(fight))} />
              )}
            </div>
          </Fragment>
        );
      })}
      {most < realm.chronicle.length && <Button onClick={() => setMost(most + ENTRIES_A_PAGE)}>Earlier</Button>}
      {account && (
        <Dialog title={account.title} wide onClose={() => setAccount(undefined)}>
          <p class="faint">{account.subtitle}</p>
          <Prose blocks={account.blocks} />
        </Dialog>
      )}
    </>
  );
}
