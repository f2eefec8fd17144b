import { isUnderWay, type View } from "./types";
import type { Hand } from "./useHand";

/** What to do next, for someone who has read no manual. */
export function prompt(view: View, hand: Hand, umpire: boolean): string | undefined {
  const { board, player } = view;
  if (!isUnderWay(view)) return undefined;
  if (umpire) return "Pick any unit, wall or gate to rule on it. Any roll in the log can be overruled.";
  if (!player) return undefined;
  const [first] = hand.aimed?.offers ?? [];
  if (first && !first.refused) return `Pick the same place again: ${first.label}.`;
  if (!board) return player === "attacker" ? "Pick a length of wall to set engines or miners to it." : undefined;
  if (!hand.commands) {
    return {
      deploy: "Your captain has drawn the men up. Pick a unit to move it, or begin.",
      charge: "Pick a ringed unit to charge with. Your captain orders the rest.",
      move: "Pick a unit to order it yourself. Your captain moves the rest.",
      shoot: "Pick a ringed unit to choose its target. Your captain aims the rest.",
    }[board.phase];
  }
  if (board.phase === "deploy")
    return hand.choices?.reach.length
      ? "Pick where they are to stand, on their side of the dots."
      : "Pick where they are to stand.";
  if (hand.choices?.attacks.length) return "Choose a target from the list, or pick one here.";
  return "Pick a place, a wall, a gate or an enemy to send them to.";
}
