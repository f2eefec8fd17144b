/** Forms and running work that outlive their screen: a change of screen or tab, Back, and new house rules. */
import { useLayoutEffect, useState } from "preact/hooks";
import { tell } from "./notices";

const values = new Map<string, unknown>();
const watchers = new Set<(key: string) => void>();

type Setter<T> = (next: T | ((last: T) => T)) => void;

/** As `useState`, but the value belongs to `key` until the page is closed. The setter works after the screen has gone. */
export function useKept<T>(key: string, first: T | (() => T)): [T, Setter<T>] {
  const [, setRound] = useState(0);
  if (!values.has(key)) values.set(key, first instanceof Function ? first() : first);
  useLayoutEffect(() => {
    const watch = (changed: string) => changed === key && setRound((round) => round + 1);
    watchers.add(watch);
    return () => void watchers.delete(watch);
  }, [key]);
  const set: Setter<T> = (next) => {
    values.set(key, next instanceof Function ? next(values.get(key) as T) : next);
    for (const watch of watchers) watch(key);
  };
  return [values.get(key) as T, set];
}

/** The same, in the browser's storage, so that it outlives the page. `what` names it for the user. */
export function useStored<T>(what: string, key: string, isSound: (value: T) => boolean) {
  const [value, set] = useKept<T | undefined>(key, () => {
    try {
      const stored = JSON.parse(localStorage.getItem(key) ?? "null") as T | null;
      return stored && isSound(stored) ? stored : undefined;
    } catch {
      return undefined;
    }
  });
  const keep = (value: T) => {
    set(value);
    try {
      localStorage.setItem(key, JSON.stringify(value));
    } catch {
      tell(`This browser cannot save ${what}, so it lasts only while the page is open.`);
    }
  };
  return [value, keep] as const;
}

interface JobState<T> {
  /** The last thing that the work showed. It stays when the work ends or is cancelled. */
  value?: T;
  error?: unknown;
  control?: AbortController;
}

/** Long work, which goes on while its screen is away. Work that is cancelled or replaced can show nothing more. */
export function useJob<T>(key: string) {
  const [{ value, error, control }, set] = useKept<JobState<T>>(key, {});
  const replace = (next: (last: JobState<T>) => JobState<T>) =>
    set((last) => {
      last.control?.abort();
      return next(last);
    });
  const start = (work: (signal: AbortSignal, show: (value: T) => void) => Promise<unknown>) => {
    const control = new AbortController();
    const note = (news: JobState<T>) => control.signal.aborted || set((last) => ({ ...last, ...news }));
    replace(() => ({ control }));
    work(control.signal, (value) => note({ value })).then(
      () => note({ control: undefined }),
      (error: unknown) => note({ control: undefined, error }),
    );
  };
  return {
    value,
    error,
    isRunning: control !== undefined,
    start,
    cancel: () => replace(({ value }) => ({ value })),
    clear: () => replace(() => ({})),
  };
}
