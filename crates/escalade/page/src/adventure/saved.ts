/** The adventure that is in hand. It is kept in the browser, so that a game can go on next week. */

import { useKept } from "../ui/kept";
import { tell } from "../ui/notices";
import type { MadeAdventure, Play } from "../wire/adventure";

const KEY = "escalade adventure";

export interface InHand {
  made: MadeAdventure;
  plays: Play[];
}

function stored(): InHand | undefined {
  try {
    const held = JSON.parse(localStorage.getItem(KEY) ?? "null") as InHand | null;
    return held && Array.isArray(held.plays) ? held : undefined;
  } catch {
    return undefined;
  }
}

/** What every call about an adventure sends. */
export const about = ({ fight, odds }: MadeAdventure) => ({ fight, odds });

export function useAdventure() {
  const [held, setHeld] = useKept(KEY, stored);
  const keep = (held: InHand) => {
    setHeld(held);
    try {
      localStorage.setItem(KEY, JSON.stringify(held));
    } catch {
      tell("This browser cannot save the adventure, so it lasts only while the page is open.");
    }
  };
  return { held, keep };
}
