import { ask } from "../engine";
import { useFiles } from "../engine/lists";
import { useAnswer } from "../engine/useAnswer";
import { useMatchup, type Fight } from "../matchup/matchup";
import { MatchupForm } from "../matchup/MatchupForm";
import { Plan } from "../plan/Plan";
import { go, link, type Params } from "../shell/address";
import { Button } from "../ui/Button";
import { useKept } from "../ui/kept";
import { Problem } from "../ui/Problem";
import type { CastleMap } from "../wire/castles";
import type { SavedAs } from "../wire/files";
import { PEOPLE, SeatChoice, type Seating } from "./seating";

const PARTS: Record<Seating, string> = {
  attacker: "You attack, against the computer. A captain orders every unit that you do not.",
  defender: "You defend, against the computer. A captain orders every unit that you do not.",
  both: "Two players take turns at this screen.",
  neither: "The computer plays both sides. You can take command at any turn.",
};

const MOST_RECENT = 6;

/** Sets up a new fight, or goes back to a saved one. */
export function Challenge({ params }: { params: Params }) {
  const matchup = useMatchup(params);
  const { fight } = matchup;
  const [seating, setSeating] = useKept<Seating>("seating", "attacker");
  const saved = useFiles("fight").files.toSorted((a, b) => b.written_ms - a.written_ms);
  const begin = async () => go("siege", await ask<SavedAs>("fight/new", { matchup: fight, people: PEOPLE[seating] }));
  return (
    <div class="workspace siege-challenge">
      <aside class="panel broad" aria-label="A new fight">
        <h1>Fight for a castle</h1>
        <SeatChoice value={seating} onChange={setSeating} />
        <p class="faint">{PARTS[seating]}</p>
        <MatchupForm matchup={matchup} />
        <Button kind="primary" icon="swords" disabled={!fight} onClick={begin}>
          To arms
        </Button>
        <a href={link("forecast", params)}>Forecast this fight</a>
        {saved.length > 0 && (
          <section>
            <h4>Or carry on</h4>
            <ul class="siege-log">
              {saved.slice(0, MOST_RECENT).map(({ name, written_ms }) => (
                <li key={name}>
                  <a href={link("siege", { file: name })}>{name}</a>
                  <span class="faint">
                    {new Date(written_ms).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}
                  </span>
                </li>
              ))}
            </ul>
          </section>
        )}
      </aside>
      <div class="viewport">{fight && <Prize fight={fight} />}</div>
    </div>
  );
}

/** The castle that is to be fought for. */
function Prize({ fight: { kind, castle, seed } }: { fight: Fight }) {
  const { value, error } = useAnswer<CastleMap>(
    "castle/plan",
    kind === "field"
      ? null
      : { castle: { ...castle, seed: castle.file ? undefined : (castle.seed ?? seed) }, players: true },
  );
  if (value && !error && kind !== "field") return <Plan label="The castle" picture={value.picture} subject={value} />;
  return (
    <div class="centred">
      {kind === "field" ? (
        <p class="faint">The armies meet on open ground.</p>
      ) : error ? (
        <Problem error={error} />
      ) : (
        <span class="spinner" />
      )}
    </div>
  );
}
