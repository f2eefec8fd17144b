import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import { ask } from "../engine";
import { useListener } from "../ui/useListener";
import type { Act, Side, View } from "./types";

export interface Game {
  view?: View;
  error?: unknown;
  /** A past moment, or none for the present. */
  stop?: number;
  showStop: (stop?: number) => void;
  /** Keeps the view to what one side sees, whoever is to play. */
  holdSeat: (seat?: Side) => void;
  /** Settles once the order has been saved. */
  act: Act;
}

/** A saved fight as it is now, or was. Calls go out one at a time, so that answers cannot cross. */
export function useGame(file: string, umpire: boolean): Game {
  const [{ view, error }, setShown] = useState<{ view?: View; error?: unknown }>({});
  const [stop, showStop] = useState<number>();
  const [seat, holdSeat] = useState<Side>();
  const [round, setRound] = useState(0);
  const queue = useRef<Promise<unknown>>(Promise.resolve());
  const latest = useRef(view);

  useEffect(() => {
    let wanted = true;
    queue.current = queue.current.then(async () => {
      if (!wanted) return;
      try {
        latest.current = await ask<View>("fight/view", { file, stop, umpire, seat });
        setShown({ view: latest.current });
      } catch (error) {
        setShown(({ view }) => ({ view, error }));
      }
    });
    return () => void (wanted = false);
  }, [file, stop, umpire, seat, round]);

  // Another window may have played on meanwhile.
  useListener("focus", () => setRound((count) => count + 1));

  const act = useCallback<Act>(
    (action) => {
      const revision = latest.current?.revision;
      const given = queue.current.then(async () => {
        // A second press before the first is answered was meant for a view that has gone.
        if (revision !== latest.current?.revision) return;
        latest.current = await ask<View>("fight/order", { file, revision, action, umpire, seat });
        setShown({ view: latest.current });
        // Unless he has looked back while it was being answered.
        showStop((now) => (now === stop ? undefined : now));
      });
      queue.current = given.catch(() => setRound((count) => count + 1));
      return given;
    },
    [file, umpire, seat, stop],
  );
  return { view, error, stop, showStop, holdSeat, act };
}
