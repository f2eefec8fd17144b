import { useLayoutEffect } from "preact/hooks";
import { ask, Fault } from "../engine";
import { reloadAnswers, useAnswer } from "../engine/useAnswer";
import { amend } from "../shell/address";
import { useKept } from "../ui/kept";
import type { Army, Roster } from "../wire/armies";

interface Levy {
  people: string;
  men: number;
  seed: string;
}

export type Edit = (change: (army: Army) => Army, add?: Levy) => Promise<Roster>;

interface Open {
  roster: Roster;
  /** The file that was opened. It differs from the roster's once edits have gone to a copy. */
  origin: string;
  /** For undo. It is given up if anything else changes the file. */
  past: Army[];
}

/** Calls go in turn, so that each edit is made to the result of the last. */
let queue: Promise<unknown> = Promise.resolve();
let latest: Open | undefined;

function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const done = queue.then(work);
  queue = done.catch(() => undefined);
  return done;
}

async function read(file: string): Promise<Open> {
  const roster = await ask<Roster>("army/open", { file });
  const same = latest?.roster.file === file ? latest : undefined;
  return { roster, origin: same?.origin ?? file, past: same?.roster.stamp === roster.stamp ? same.past : [] };
}

const askOpen = (_: string, args: object) => inTurn(async () => (latest = await read((args as Roster).file)));

/** The army in a file. Each edit is saved before it shows, and one that is refused changes nothing. */
export function useRoster(file: string | undefined) {
  const { value, error } = useAnswer("army/open", file ? { file } : null, {}, askOpen);
  const [open, setOpen] = useKept<Open | undefined>("army", undefined);
  useLayoutEffect(() => {
    if (latest !== open) setOpen(latest);
  }, [value, open, setOpen]);

  const save = async (args: object, past: Army[], isNew = false) => {
    const roster = await ask<Roster>("army/save", args);
    const last = isNew ? undefined : latest;
    setOpen((latest = { roster, origin: last?.origin ?? roster.file, past }));
    if (roster.file !== last?.roster.file) {
      amend("armies", { file: roster.file }, { isStep: isNew });
      reloadAnswers();
    }
    return roster;
  };
  /** If another window has saved meanwhile, the work is done again on what it saved. */
  const onLatest = (work: (open: Open, over: object) => Promise<Roster>) =>
    inTurn(async () => {
      for (;;) {
        if (!latest) throw new Fault({ cause: "no army is open", remedy: "open one" });
        const { file, stamp } = latest.roster;
        try {
          return await work(latest, { file, over: stamp });
        } catch (refusal) {
          setOpen((latest = await read(file)));
          if (latest.roster.stamp === stamp) throw refusal;
        }
      }
    });
  const edit: Edit = (change, add) =>
    onLatest(({ roster: { army }, past }, over) => save({ ...over, army: change(army), add }, [...past, army]));
  const undo = () =>
    onLatest(({ past }, over) => {
      if (past.length > 0) return save({ ...over, army: past.at(-1) }, past.slice(0, -1));
      throw new Fault({ cause: "the army was changed in another window", remedy: "change it back by hand" });
    });
  const begin = (name: string, levy: Levy) => inTurn(() => save({ army: { name, muster: [levy] } }, [], true));
  const shown = file && !error && [open?.roster.file, open?.origin].includes(file) ? open : undefined;
  return {
    roster: shown?.roster,
    origin: shown?.origin,
    error,
    edit,
    begin,
    undo: shown?.past.length ? undo : undefined,
  };
}
