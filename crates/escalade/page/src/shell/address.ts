/** The address bar is the page's state: `#/screen?name=value`. It works under any path, on any host. */
import { useEffect, useState } from "preact/hooks";

export type Params = Record<string, string | undefined>;

interface Address {
  screen: string;
  params: Params;
}

export function current(): Address {
  const [, screen, query] = /^#\/([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
  return { screen: screen || "castle", params: Object.fromEntries(new URLSearchParams(query)) };
}

export function link(screen: string, params: Params = {}): string {
  const given = Object.entries(params).filter((pair): pair is [string, string] => pair[1] !== undefined);
  const query = new URLSearchParams(given).toString().replace(/%2C/g, ",");
  return `#/${screen}${query && "?"}${query}`;
}

export function go(screen: string, params: Params = {}, { replace = false } = {}): void {
  history[replace ? "replaceState" : "pushState"](null, "", link(screen, params));
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/** Each screen is found as it was left. */
const left = new Map<string, Params>();

export function leftAt(screen: string): Params {
  return screen === current().screen ? current().params : (left.get(screen) ?? {});
}

/** Changes a screen's address without showing the screen if the user has left it. It is no step for Back, unless so asked. */
export function amend(screen: string, changes: Params, { isStep = false } = {}): void {
  const params = { ...leftAt(screen), ...changes };
  left.set(screen, params);
  if (screen === current().screen) go(screen, params, { replace: !isStep });
  else dispatchEvent(new HashChangeEvent("hashchange"));
}

export function useAddress(): Address {
  const [address, setAddress] = useState(current);
  useEffect(() => {
    const follow = () => {
      const address = current();
      left.set(address.screen, address.params);
      setAddress(address);
    };
    addEventListener("hashchange", follow);
    follow();
    return () => removeEventListener("hashchange", follow);
  }, []);
  return address;
}

let lastSeed = Math.floor(Math.random() * 990_000);

/** A seed that is short enough to read out. They are counted on, since seeds in a row are dealt unlike stories. */
export function freshSeed(): string {
  return String(++lastSeed);
}
