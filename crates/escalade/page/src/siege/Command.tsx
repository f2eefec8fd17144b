import { useState } from "preact/hooks";
import { ask } from "../engine";
import { go, link } from "../shell/address";
import { Button } from "../ui/Button";
import { Download } from "../ui/Download";
import { Icon } from "../ui/Icon";
import { capitalised, counted } from "../ui/words";
import { Badge } from "./Badge";
import { GiveUp } from "./GiveUp";
import { PEOPLE, SeatChoice, type Seating } from "./seating";
import type { SavedAs } from "../wire/files";
import { SIDES, type Act, type Board, type View } from "./types";
import type { Playback } from "./usePlayback";

interface Props {
  file: string;
  view: View;
  act: Act;
  playback: Playback;
  toPresent: () => void;
}

const ENDINGS = { deploy: "Begin the fight", charge: "End charges", move: "End moves", shoot: "End shooting" };

/** Where the fight stands, and the buttons that move it on. */
export function Command(props: Props) {
  const { view } = props;
  const isPast = view.stop < view.stops - 1;
  return (
    <section class="stack siege-command">
      <header>
        <p class="eyebrow">{view.title}</p>
        <h2 id="siege-clock" aria-live="polite">
          {view.result && !isPast ? view.result : clock(view)}
        </h2>
      </header>
      {view.board && view.board.turn > 0 && !view.board.closing && <Phases board={view.board} />}
      <Strengths view={view} />
      {view.board?.closing && <p>{view.board.closing}</p>}
      {view.frozen && <p class="warning">{view.frozen}.</p>}
      {isPast ? <Past {...props} /> : view.result ? <Aftermath {...props} /> : !view.frozen && <Present {...props} />}
    </section>
  );
}

export function clock({ board, days }: View): string {
  if (!board) return `Day ${days?.day}, ${days?.season}`;
  const turn = board.turn ? `turn ${board.turn}` : "deployment";
  return days ? `Day ${days.day}: ${board.kind === "field" ? "battle" : board.kind}, ${turn}` : capitalised(turn);
}

function Phases({ board }: { board: Board }) {
  return (
    <ol class="siege-phases" aria-label="The turn's phases">
      {["charge", "move", "shoot", "fight"].map((phase) => (
        <li key={phase} aria-current={phase === board.phase ? "step" : undefined}>
          {capitalised(phase)}
        </li>
      ))}
    </ol>
  );
}

function Strengths({ view }: { view: View }) {
  const { board, days, people, player } = view;
  return (
    <div class="siege-strengths">
      {SIDES.map((side) => {
        const tally = board?.tallies[side];
        const men = tally?.fighting ?? days?.heads[side] ?? 0;
        const all = tally && Object.values(tally).reduce((sum, count) => sum + count);
        const resolve = days?.resolve[side];
        const who = people[side] && (people.attacker && people.defender ? side === player && "to play" : "you");
        return (
          <div key={side} class={side}>
            <Badge side={side} />
            <span class="grow">
              {view.sides[side]} {who && <span class="chip">{who}</span>}
            </span>
            <span class="number">
              <b>{all ? men : counted(men, "man", "men")}</b>
              {!all && days?.wounded[side] ? <span class="faint">, {days.wounded[side]} hurt</span> : null}
              <span class="faint">{all ? ` of ${all}` : typeof resolve === "number" && `, resolve ${resolve}`}</span>
            </span>
            {all !== undefined && <i style={{ "--share": men / Math.max(all, 1) }} />}
          </div>
        );
      })}
    </div>
  );
}

function Present({ view, act, playback }: Props) {
  const { board, player, counsel } = view;
  const step = board ? "turn" : "day";
  const playOn = (
    <Button
      kind={player ? undefined : "primary"}
      icon={playback.mode === "live" ? "pause" : "play"}
      label="The captains play turn after turn, until you pause (P)"
      onClick={playback.playOn}
    >
      {playback.mode === "live" ? "Pause" : "Play on"}
    </Button>
  );
  const handOver = (words: string) => (
    <Button label={`The captain gives the rest of the ${step}'s orders (T)`} onClick={() => act("hand-over")}>
      {words}
    </Button>
  );
  if (!player) {
    return (
      <div class="siege-buttons">
        {playOn}
        {handOver(`Next ${step}`)}
      </div>
    );
  }
  const undo = (
    <Button icon="undo" label="Until dice are rolled (U)" disabled={!view.can_undo} onClick={() => act("undo")}>
      Undo
    </Button>
  );
  return (
    <>
      {counsel !== null && (
        <div class="warning stack">
          <p>Your captain would {counsel}.</p>
          {counsel.startsWith("give up") && <GiveUp {...{ view, act }} />}
        </div>
      )}
      <div class="siege-buttons">
        <Button kind="primary" icon="check" label="(E)" onClick={() => act("end")}>
          {board ? ENDINGS[board.phase] : "End the day"}
        </Button>
        {undo}
        {board?.phase === "deploy" ? (
          <>
            <Button label="The captain draws the men up again" onClick={() => act("draft")}>
              Captain’s plan
            </Button>
            <Button
              label="Take every unit off the field, and its gear back"
              disabled={!view.can_undo}
              onClick={() => act("clear")}
            >
              Start afresh
            </Button>
          </>
        ) : (
          <>
            {handOver(board ? "Finish the turn" : "Captain’s orders")}
            {playOn}
          </>
        )}
        {!board && !(view.people.attacker && view.people.defender) && (
          <Button label="Days pass with no new orders, until something happens" onClick={() => act("wait")}>
            Wait for news
          </Button>
        )}
      </div>
    </>
  );
}

function Past({ file, view, toPresent }: Props) {
  const [seating, setSeating] = useState<Seating>(view.player ?? "attacker");
  const branch = async () => {
    const made = await ask<SavedAs>("fight/branch", { file, stop: view.stop, people: PEOPLE[seating] });
    go("siege", made);
  };
  return (
    <>
      <Button icon="next" onClick={toPresent}>
        {view.result ? "Go to the end" : "Back to the present"}
      </Button>
      <div class="siege-card stack">
        <h4>Play on from here</h4>
        <SeatChoice value={seating} onChange={setSeating} />
        <Button kind="primary" icon="flag" onClick={branch}>
          Take command
        </Button>
        <p class="small faint">It becomes a new game. This one stays as it is.</p>
      </div>
    </>
  );
}

function Aftermath({ file, view, playback }: Props) {
  const player = view.people.attacker !== view.people.defender && SIDES.find((side) => view.people[side]);
  return (
    <>
      {!view.board && <p>{view.days?.diary.at(-1)?.words}</p>}
      {player && view.winner && <p class="siege-verdict">{view.winner === player ? "Victory" : "Defeat"}</p>}
      <div class="siege-buttons">
        <Button kind="primary" icon="play" onClick={playback.replay}>
          Watch it again
        </Button>
        <Download of={["fight/report", { file }]}>Report</Download>
        <a class="button" href={link("siege")}>
          <Icon name="swords" />
          New fight
        </a>
      </div>
    </>
  );
}
