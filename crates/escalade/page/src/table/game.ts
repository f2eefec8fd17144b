/** The game that is on the table. It is kept in the browser, so that a phone may sleep, or close the page. */
import { ask } from "../engine";
import { amend, freshSeed } from "../shell/address";
import { useStored } from "../ui/kept";
import type { Act, Designed, TableTally } from "../wire/table";

const KEY = "escalade table";

export interface Game extends Pick<Designed, "fight" | "title" | "is_followed"> {
  seed: string;
  /** The deployment, and then each thing that was noted. */
  steps: Pick<TableTally, "events" | "lines">[];
}

/** What every call about a game sends. */
export function soFar({ fight, seed, steps }: Game) {
  return { fight, seed, events: steps.flatMap((step) => step.events) };
}

export function useTableGame() {
  const [game, keep] = useStored<Game>("the game", KEY, ({ steps }) => Array.isArray(steps));
  const play = async (game: Game, act?: Act) => {
    const tally = await ask<TableTally>("table/play", { ...soFar(game), act });
    const { events, lines } = tally;
    if (events.length > 0) keep({ ...game, steps: [...game.steps, { events, lines }] });
    return tally;
  };
  const begin = async ({ fight, title, is_followed }: Designed) => {
    await play({ fight, title, is_followed, seed: freshSeed(), steps: [] });
    amend("table", { tab: "companion" }, { isStep: true });
  };
  const undo = () => game && game.steps.length > 1 && keep({ ...game, steps: game.steps.slice(0, -1) });
  return { game, begin, play, undo };
}
