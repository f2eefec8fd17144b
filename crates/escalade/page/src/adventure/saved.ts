/** The adventure that is in hand. It is kept in the browser, so that a game can go on next week. */

import { useStored } from "../ui/kept";
import type { MadeAdventure, Play } from "../wire/adventure";

const KEY = "escalade adventure";

export interface InHand {
  made: MadeAdventure;
  plays: Play[];
}

/** What every call about an adventure sends. */
export const about = ({ fight, odds }: MadeAdventure) => ({ fight, odds });

export function useAdventure() {
  const [held, keep] = useStored<InHand>("the adventure", KEY, ({ plays }) => Array.isArray(plays));
  return { held, keep };
}
