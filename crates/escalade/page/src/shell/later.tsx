import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Waiting } from "../ui/Waiting";

/** A screen whose code is fetched when it is first shown. */
export function later<P extends object>(load: () => Promise<ComponentType<P>>): ComponentType<P> {
  let loaded: ComponentType<P> | undefined;
  return function Later(props: P) {
    const [{ View, error }, set] = useState<{ View?: ComponentType<P>; error?: unknown }>({ View: loaded });
    useEffect(() => {
      load().then(
        (View) => set({ View: (loaded = View) }),
        (error: unknown) => set({ error }),
      );
    }, []);
    return View ? <View {...props} /> : <Waiting error={error} />;
  };
}
