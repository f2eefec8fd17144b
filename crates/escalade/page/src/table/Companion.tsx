import { useState } from "preact/hooks";
import { ask } from "../engine";
import { useAnswer } from "../engine/useAnswer";
import { link } from "../shell/address";
import { Button } from "../ui/Button";
import { Emblem } from "../ui/Emblem";
import { Empty } from "../ui/Empty";
import { NumberField } from "../ui/fields";
import { Problem } from "../ui/Problem";
import { capitalised } from "../ui/words";
import type { Act, Counter, Deed, Designed, Shot, TableTally } from "../wire/table";
import { Attack, type Aim } from "./Attack";
import { Made } from "./Design";
import { Morale, Whereabouts } from "./dialogs";
import { soFar, useTableGame, type Game } from "./game";

const SIDES = ["attacker", "defender"] as const;

export function Companion() {
  const { game } = useTableGame();
  if (game) return <Playing key={game.seed} game={game} />;
  return (
    <Empty icon="flag" title="Nothing is on the table">
      <a href={link("table")}>Make a game</a> or open its scenario, and this keeps the turns, the losses and the dice.
    </Empty>
  );
}

function Playing({ game }: { game: Game }) {
  const { play, undo } = useTableGame();
  const { value: tally, error, busy } = useAnswer<TableTally>("table/play", soFar(game));
  const [chosenId, choose] = useState<number>();
  const [open, setOpen] = useState<Aim | "morale" | "place">();
  const [shots, setShots] = useState<Shot[]>();
  if (!tally) return <Problem error={error} />;
  const act = (act: Act) => play(game, act);
  const note = (deed: Deed) => act({ note: deed });
  const byId = (id?: number) => tally.units.find((unit) => unit.id === id);
  const chosen = tally.result ? undefined : byId(chosenId);
  const tap = (unit: Counter) => {
    if (chosen && chosen.side !== unit.side && unit.figures > 0) setOpen({ unit: chosen, target: unit });
    else choose(unit === chosen ? undefined : unit.id);
  };
  const close = () => {
    setOpen(undefined);
    choose(undefined);
  };
  const shoot = ([unit, target, how]: NonNullable<Shot["attack"]>) => {
    const [strikers, struck] = [byId(unit), byId(target)];
    if (strikers && struck) setOpen({ unit: strikers, target: struck, how });
  };
  const count = (unit: Counter, by: number) => note({ count: { unit: unit.id, figures: unit.figures + by } });
  return (
    <div class="form-beside table-companion" aria-busy={busy}>
      <header class="card table-head">
        <div class="row spread">
          <h2>{tally.result ? "The game is over" : `Turn ${tally.turn} of ${tally.turns}`}</h2>
          <Button icon="undo" disabled={game.steps.length < 2} onClick={undo}>
            Undo
          </Button>
        </div>
        <div class="table-news" role="status" tabIndex={0}>
          {game.steps.at(-1)?.lines.map((line, place) => (
            <p key={place}>{line}</p>
          ))}
        </div>
        <Problem error={error} />
      </header>
      {tally.result && game.is_followed && <NextGame game={game} />}
      <section class="card" aria-label="Units">
        <p class="small faint">{chosen ? "Now tap its target." : "Tap the unit that strikes, and then its target."}</p>
        <div class="fields pairs table-units">
          {SIDES.map((side) => (
            <div key={side} class={`stack ${side}`} role="group" aria-label={capitalised(side)}>
              {tally.units
                .filter((unit) => unit.side === side)
                .map((unit) => (
                  <button
                    key={unit.id}
                    type="button"
                    aria-pressed={unit === chosen}
                    disabled={!unit.is_here || Boolean(tally.result)}
                    onClick={() => tap(unit)}
                  >
                    <span class="faint">{unit.id + 1}</span> <strong>{unit.name}</strong> {unit.figures}/{unit.mustered}
                    {unit.shaken && unit.figures > 0 && <em> shaken</em>}
                    <small>{unit.due ? <mark>Check morale: {unit.due}</mark> : unit.place}</small>
                  </button>
                ))}
            </div>
          ))}
        </div>
        {chosen && (
          <div class="row wrap table-chosen" role="group" aria-label={chosen.name}>
            <Button disabled={chosen.figures === 0} onClick={() => setOpen("morale")}>
              Morale
            </Button>
            <Button disabled={chosen.figures === 0} onClick={() => setOpen("place")}>
              Stands at…
            </Button>
            <Button
              icon="minus"
              label="One figure fewer"
              disabled={!chosen.figures}
              onClick={() => count(chosen, -1)}
            />
            <Button
              icon="plus"
              label="One figure more"
              disabled={chosen.figures >= chosen.mustered}
              onClick={() => count(chosen, 1)}
            />
          </div>
        )}
      </section>
      {!tally.result && (
        <section class="card" aria-label="The turn">
          <Works tally={tally} note={note} />
          <details>
            <summary>Solo: the captain's orders</summary>
            <div class="fields pairs">
              {SIDES.map((side) => (
                <Button key={side} onClick={() => act({ moves: side }).then(() => setShots(undefined))}>
                  {capitalised(side)} moves
                </Button>
              ))}
              {SIDES.map((side) => (
                <Button key={`${side} shoots`} onClick={() => act({ shots: side }).then((it) => setShots(it.shots))}>
                  {capitalised(side)} shoots
                </Button>
              ))}
            </div>
            {shots?.length === 0 && <p>Nobody has anything to do in the shooting.</p>}
            {shots?.map(({ words, attack }) => (
              <div key={words} class="row spread">
                <p>{words}</p>
                {attack && <Button icon="dice" label={`Roll: ${words}`} onClick={() => shoot(attack)} />}
              </div>
            ))}
          </details>
          <EndOfTurn
            key={`${tally.turn} ${tally.score}`}
            tally={tally}
            onEnd={(score) => note({ "end-turn": { score } }).then(() => setShots(undefined))}
          />
        </section>
      )}
      <section class="card" aria-label="The table">
        <h3>{game.title}</h3>
        <Emblem svg={tally.picture.svg} alt="Where the engine has the figures" class="table-plan" />
        <details>
          <summary>All that has happened</summary>
          {game.steps
            .flatMap((step) => step.lines)
            .map((line, place) => (
              <p key={place} class="small">
                {line}
              </p>
            ))}
        </details>
      </section>
      {typeof open === "object" && <Attack game={game} aim={open} note={note} onClose={close} />}
      {chosen && open === "morale" && <Morale unit={chosen} sides={tally.morale_die} note={note} onClose={close} />}
      {chosen && open === "place" && <Whereabouts unit={chosen} picture={tally.picture} note={note} onClose={close} />}
    </div>
  );
}

/** The ladders that stand, and the damage to doors and engines. */
function Works({ tally, note }: { tally: TableTally; note: (deed: Deed) => Promise<unknown> }) {
  return (
    <>
      {tally.ladders.length > 0 && (
        <div class="table-keys" role="group" aria-label="Ladders">
          <span class="small faint">Ladders up</span>
          {tally.ladders.map((raised, place) => (
            <Button key={place} pressed={raised} onClick={() => note({ ladder: { place, raised: !raised } })}>
              {String.fromCharCode(65 + place)}
            </Button>
          ))}
        </div>
      )}
      {tally.works.map(({ part, name, damage, breaks_at }) => (
        <NumberField
          key={part}
          label={`Further damage to ${name} (${damage} of ${breaks_at})`}
          {...{ value: undefined, min: 1, max: 1000, disabled: damage >= breaks_at }}
          onChange={(points) => note({ damage: { part, points } })}
        />
      ))}
    </>
  );
}

function EndOfTurn({ tally, onEnd }: { tally: TableTally; onEnd: (score: number) => Promise<unknown> }) {
  const [score, setScore] = useState(tally.score);
  return (
    <div class="row ends ruled">
      <NumberField label={`${tally.counted}, of ${tally.target}`} value={score} max={10_000} onChange={setScore} />
      <Button kind="primary" icon="next" onClick={() => onEnd(score)}>
        End the turn
      </Button>
    </div>
  );
}

function NextGame({ game }: { game: Game }) {
  const [next, setNext] = useState<Designed>();
  const make = async () =>
    setNext(
      await ask<Designed>("table/design", { fight: game.fight, after: soFar(game).events }, { background: true }),
    );
  return (
    <section class="card" aria-label="The next game">
      {next ? (
        <Made designed={next} />
      ) : (
        <Button kind="primary" icon="flag" onClick={make}>
          Make the next game
        </Button>
      )}
    </section>
  );
}
