import { Prose } from "../document/Prose";
import { useWords } from "../engine/lists";
import { HouseRules } from "../saved/HouseRules";
import { useAnswer } from "../engine/useAnswer";
import { amend, freshSeed, link, type Params } from "../shell/address";
import { Bars, type Bar } from "../ui/Bars";
import { Button } from "../ui/Button";
import { Facts } from "../ui/Facts";
import { NumberField } from "../ui/fields";
import { useKept } from "../ui/kept";
import { Problem } from "../ui/Problem";
import { Waiting } from "../ui/Waiting";
import { capitalised, counted, percent } from "../ui/words";
import { useRevealed } from "../ui/useRevealed";
import type { Odds, Roll as Rolled } from "../wire/odds";
import { AttackForm, SideForm } from "./forms";
import "./odds.css";
import { FIRST_FORM, isObstacle, situationOf, type Form } from "./situation";

/** Losses less likely than this are left off the chart. */
const FAINT = 0.001;
const MOST_BARS = 16;

export function OddsScreen({ params: { file, nth = "1" } }: { params: Params }) {
  const { value: words, error } = useWords();
  const [form, setForm] = useKept("odds form", FIRST_FORM);
  const [seed, setSeed] = useKept<string | undefined>(`odds roll ${file} ${nth}`, undefined);
  const asked = file ? { file, nth: Number(nth) - 1 } : { situation: situationOf(form) };
  const odds = useAnswer<Odds>("rules/odds", { ...asked, seed });
  if (!words) return <Waiting error={error} />;
  const part = (key: keyof Form) => ({
    words,
    facts: form[key],
    settled: key === "attack" ? undefined : odds.value?.[key],
    onChange: (facts: Form[keyof Form]) => {
      setForm({ ...form, [key]: facts });
      setSeed(undefined);
    },
  });
  const shown = odds.error ? undefined : odds.value;
  return (
    <div class="sheet odds">
      <div class="card verdict" role="status">
        <Problem error={odds.error} />
        {shown && (
          <div class="stats">
            <p>
              <strong>{shown.mean.toFixed(2)}</strong> <span>lost on average</span>
            </p>
            <p>
              <strong>{percent(1 - (shown.losses[0] ?? 0))}</strong> <span>chance of any loss</span>
            </p>
          </div>
        )}
      </div>
      <div class="stack asking">
        <HouseRules words={words} />
        {file ? (
          <section class="card">
            <h3>{file}</h3>
            {odds.value && odds.value.situations > 1 && (
              <NumberField
                label={`Situation, of ${odds.value.situations}`}
                value={Number(nth)}
                min={1}
                max={odds.value.situations}
                onChange={(nth) => amend("odds", { nth: String(nth) })}
              />
            )}
            <a href={link("odds")}>Back to the form</a>
          </section>
        ) : (
          <>
            <AttackForm {...part("attack")} />
            <div class="columns">
              {!isObstacle(form) && (
                <SideForm title="Attacker" shoots={form.attack.kind === "missile"} {...part("attacker")} />
              )}
              <SideForm title="Target" {...part("target")} />
            </div>
          </>
        )}
      </div>
      {shown && (
        <section class="card" aria-label="Odds">
          <Bars heads={["Losses", "Chance", "At least"]} bars={bars(shown.losses)} />
          <h4>{capitalised(shown.resolved_as)}: what applies</h4>
          <Prose blocks={[shown.modifiers]} />
          {shown.foregone ? (
            <p>No roll: {shown.foregone}.</p>
          ) : (
            <>
              <Prose blocks={[shown.procedure]} />
              <Button kind="primary" icon="dice" onClick={() => setSeed(freshSeed())}>
                Roll the dice
              </Button>
            </>
          )}
          {shown.roll && <Roll roll={shown.roll} />}
        </section>
      )}
    </div>
  );
}

function Roll({ roll }: { roll: Rolled }) {
  const { part, dice, saves, hits, losses } = roll;
  const list = useRevealed<HTMLDivElement>(JSON.stringify(roll));
  const faces = (all: number[]) => (
    <div class="row wrap">
      {all.map((face, place) => (
        <span key={place} class="face">
          {face}
        </span>
      ))}
    </div>
  );
  return (
    <div ref={list} aria-live="polite">
      <Facts
        lines={[
          ["d100, for one more die", part !== null && faces([part])],
          ["Rolled", faces(dice)],
          ["Saves", saves.length > 0 && faces(saves)],
          ["Result", <strong>{`${counted(hits, "hit")}, ${losses} lost`}</strong>],
        ]}
      />
    </div>
  );
}

function bars(losses: number[]): Bar[] {
  const isLikely = (chance: number) => chance >= FAINT;
  const [first, last] = [Math.max(losses.findIndex(isLikely), 0), losses.findLastIndex(isLikely)];
  const step = Math.ceil((last + 1 - first) / MOST_BARS);
  const sum = (from: number, to?: number) => losses.slice(from, to).reduce((sum, chance) => sum + chance, 0);
  const spans: [number, number][] = [];
  for (let from = first; from <= last; from += step) spans.push([from, Math.min(from + step, last + 1)]);
  const tallest = Math.max(...spans.map(([from, to]) => sum(from, to)));
  return spans.map(([from, to]) => ({
    name: to - from === 1 ? String(from) : `${from}–${to - 1}`,
    share: sum(from, to) / tallest,
    figures: [percent(sum(from, to)), percent(sum(from))],
  }));
}
