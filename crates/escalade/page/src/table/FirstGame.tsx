import { useState } from "preact/hooks";
import { Prose } from "../document/Prose";
import { useAnswer } from "../engine/useAnswer";
import { freshSeed, link } from "../shell/address";
import { Button } from "../ui/Button";
import { Emblem } from "../ui/Emblem";
import { Select } from "../ui/fields";
import { useKept } from "../ui/kept";
import { Problem } from "../ui/Problem";
import type { Lesson, LessonChoice } from "../wire/table";

/** Each unit that is sent to a lettered place. */
type Orders = [unit: number, place: number][];

const fresh = () => ({ seed: freshSeed(), orders: [] as Orders[], seen: 0, isRolled: false });

export function FirstGame() {
  const [game, setGame] = useKept("first game", fresh);
  const { seed, orders, seen, isRolled } = game;
  const { value: lesson, error, busy } = useAnswer<Lesson>("table/lesson", { seed, orders });
  const again = (
    <Button icon="undo" onClick={() => setGame(fresh())}>
      Begin again
    </Button>
  );
  if (error) {
    return (
      <>
        <Problem error={error} />
        <Button onClick={() => setGame({ ...game, orders: orders.slice(0, -1), seen: Infinity })}>Choose again</Button>
      </>
    );
  }
  if (!lesson) return <span class="spinner" />;
  const beat = busy ? undefined : lesson.beats[seen];
  const isAimed = Boolean(beat?.attack) && !isRolled;
  const picture = (isAimed ? lesson.beats[seen - 1] : beat)?.picture ?? (beat ?? lesson).picture;
  const next = () => setGame(isAimed ? { ...game, isRolled: true } : { ...game, seen: seen + 1, isRolled: false });
  return (
    <div class="form-beside table-first">
      <Emblem svg={picture.svg} alt="The table" class="table-plan" />
      <section class="card" aria-label="The first game" aria-live="polite" aria-busy={busy}>
        {busy ? (
          <span class="spinner" />
        ) : beat ? (
          <>
            <h2>{beat.title}</h2>
            {beat.tip && <p class="table-tip">{beat.tip}</p>}
            {beat.attack && <Prose blocks={[beat.attack[isAimed ? 0 : 1]]} />}
            {!isAimed && beat.lines.map((line, place) => <p key={place}>{line}</p>)}
            <Button kind="primary" icon={isAimed ? "dice" : "next"} onClick={next}>
              {isAimed ? "Roll" : "Next"}
            </Button>
          </>
        ) : lesson.result ? (
          <>
            <h2>The game is over</h2>
            <p>{lesson.result}</p>
            <p>
              The rule book has this game, for real figures. <a href={link("table")}>Make a game</a> for your own.
            </p>
            {again}
          </>
        ) : (
          <Choosing
            key={orders.length}
            lesson={lesson}
            onGive={(given) => setGame({ seed, orders: [...orders, given], seen: 0, isRolled: false })}
          />
        )}
      </section>
    </div>
  );
}

function Choosing({ lesson, onGive }: { lesson: Lesson; onGive: (orders: Orders) => void }) {
  const [places, setPlaces] = useState<Record<number, string>>({});
  const given = lesson.choices.flatMap(({ unit }): Orders => (places[unit] ? [[unit, Number(places[unit])]] : []));
  const choice = ({ unit, name, about, places: open }: LessonChoice) => (
    <Select
      key={unit}
      label={`${name} (${unit + 1}): ${about}`}
      value={places[unit] ?? ""}
      options={[["", "As their captain thinks best"], ...open.map(([place, words]) => [String(place), words] as const)]}
      onChange={(place) => setPlaces({ ...places, [unit]: place })}
    />
  );
  return (
    <>
      <h2>Turn {lesson.turn}: your move</h2>
      {lesson.choices.map(choice)}
      <Button kind="primary" icon="play" onClick={() => onGive(given)}>
        Move
      </Button>
    </>
  );
}
