/** Seasons and decrees. The first of them begins a campaign's file, and the address then follows it. */
import { useLayoutEffect } from "preact/hooks";
import { ask } from "../engine";
import { reloadAnswers } from "../engine/useAnswer";
import { amend, current, go, leftAt, type Params } from "../shell/address";
import { useKept } from "../ui/kept";
import type { SavedAs } from "../wire/files";
import { keyOf, sourceOf, type Source } from "./source";

export type Decree =
  | { give: { castle: string; kingdom: string } }
  | { appoint: { castle: string; castellan: string } }
  | { garrison: { castle: string; men: number } }
  | { war: { attacker: string; defender: string } }
  | { peace: { kingdoms: [string, string] } };

interface Run {
  done: number;
  of: number;
  control: AbortController;
}

/** Each campaign's calls, one after another, and the file that they go to. */
const turns = new Map<string, Promise<Source>>();

export function useCampaign(params: Params) {
  const source = sourceOf(params);
  const key = keyOf(source);
  const [begun, setBegun] = useKept<Record<string, string>>("realm begun", {});
  const [runs, setRuns] = useKept<Record<string, Run | undefined>>("realm runs", {});

  // Back may lead to a realm's address from before its campaign began, which now stands for the campaign. So each step
  // of the history notes what had begun when it was first shown. A realm that is opened afresh stays a realm.
  useLayoutEffect(() => {
    if (current().screen !== "realm" || keyOf(sourceOf(current().params)) !== key) return;
    const [noted, file] = [history.state as { begun?: string } | null, begun[key]];
    if (!noted) history.replaceState({ begun: file }, "");
    else if (file && file !== noted.begun) go("realm", { file, hold: params.hold }, { replace: true });
  });

  /** Returns the campaign as it is known from now on. */
  const change = (from: Source, route: string, args: object): Promise<Source> => {
    const call = async (realm: Source) => {
      const { file } = await ask<SavedAs>(route, { realm, ...args }, { background: true });
      if (file === realm.file) return realm;
      const [was, now, left] = [keyOf(realm), keyOf({ file }), leftAt("realm")];
      setRuns((runs) => ({ ...runs, [now]: runs[was], [was]: undefined }));
      turns.set(now, turns.get(was) ?? Promise.resolve({ file }));
      setBegun((begun) => ({ ...begun, [was]: file }));
      const cleared = Object.fromEntries(Object.keys(left).map((name) => [name, undefined]));
      if (keyOf(sourceOf(left)) === was) amend("realm", { ...cleared, file, hold: left.hold });
      return { file };
    };
    const before = turns.get(keyOf(from)) ?? Promise.resolve(from);
    const mine = before.then(call);
    const settled = mine.catch(() => before);
    turns.set(keyOf(from), settled);
    void settled.then(() => turns.forEach((last, key) => last === settled && turns.delete(key)));
    return mine;
  };

  /** Each season is saved as it ends, so a run may be stopped after any. It goes on while the screen is away. */
  const run = async (of: number) => {
    const control = new AbortController();
    let from = source;
    const show = (run?: Run) => setRuns((runs) => ({ ...runs, [keyOf(from)]: run }));
    try {
      for (let done = 0; done < of && !control.signal.aborted; done++) {
        show({ done, of, control });
        from = await change(from, "realm/advance", {});
      }
    } finally {
      show(undefined);
      reloadAnswers();
    }
  };

  return {
    progress: runs[key],
    run,
    stop: () => runs[key]?.control.abort(),
    decree: (decree: Decree) => change(source, "realm/decree", { decrees: [decree] }).then(reloadAnswers),
  };
}

export type Campaign = ReturnType<typeof useCampaign>;
