import { ask } from "../engine";
import { go } from "../shell/address";
import { Bars } from "../ui/Bars";
import { Button } from "../ui/Button";
import { Download } from "../ui/Download";
import { counted, percent, spoken } from "../ui/words";
import type { SavedAs } from "../wire/files";
import type { Spread, Verdict } from "../wire/forecasts";
import { Answers } from "./Answers";
import { Histogram } from "./Histogram";
import type { Forecast } from "./trials";

const WINNERS = { attacker: "Won by the attacker", defender: "By the defender", nobody: "By neither" };

export function Results({ forecast: { asked, castle, verdicts, summary, answered } }: { forecast: Forecast }) {
  const { trials, interval, attacker_wins, days } = summary;
  const [first] = verdicts;
  // A castle holds unless the attacker wins.
  const [chance, low, high] = castle
    ? [1 - attacker_wins / trials, 1 - interval[1], 1 - interval[0]]
    : [attacker_wins / trials, ...interval];
  const { questions, runs } = answered ?? {};
  const outcomes = Object.entries(summary.outcomes)
    .sort((a, b) => b[1] - a[1])
    .map(([outcome, count]) => ({
      name: spoken(outcome),
      share: count / trials,
      figures: [String(count), percent(count / trials)],
      tone: `tone-${verdicts.find((it) => it.outcome === outcome)?.winner ?? "nobody"}`,
    }));
  const watch = async (from: number) =>
    go("siege", await ask<SavedAs>("forecast/record", { ...asked, from }, { background: true }));
  const example = (side: string, words: string) => {
    const from = verdicts.findIndex(({ winner }) => winner === side);
    return (
      from >= 0 && (
        <Button icon="play" onClick={() => watch(from)}>
          {words}
        </Button>
      )
    );
  };
  const histogram = (title: string, spread: Spread, measure: (verdict: Verdict) => number) => (
    <Histogram {...{ title, spread, verdicts, measure }} />
  );
  return (
    <>
      <section class="card" aria-label="Chances">
        <h1>{castle ? `Will ${castle} hold?` : "Who will win?"}</h1>
        <div class="stats">
          <p>
            <strong>{percent(chance)}</strong> <span>{castle ? "it holds" : "the attacker wins"}</span>
          </p>
          <p>
            <strong>
              {percent(low)} to {percent(high)}
            </strong>{" "}
            <span>with 95% confidence, from {counted(trials, "trial")}</span>
          </p>
          <p>
            <strong>
              {first?.attacker.men} against {first?.defender.men}
            </strong>{" "}
            <span>men</span>
          </p>
        </div>
        <Bars heads={["Outcome", "Trials", "Chance"]} bars={outcomes} />
        <p class="row wrap flags small faint legend">
          {Object.entries(WINNERS).map(([side, words]) => (
            <span key={side} class="row">
              <i class={`tone-${side}`} />
              {words}
            </span>
          ))}
        </p>
      </section>
      {answered && <Answers findings={answered.findings} />}
      <div class="columns">
        {days.most > 0 ? histogram("Days", days, (it) => it.days) : histogram("Turns", summary.turns, (it) => it.turns)}
        {histogram("Attacker's losses", summary.attacker_lost, (it) => it.attacker.lost)}
        {histogram("Defender's losses", summary.defender_lost, (it) => it.defender.lost)}
      </div>
      <div class="row wrap">
        {example("attacker", "Watch the attacker win")}
        {example("defender", "Watch the defender win")}
        <Download of={["forecast/report", { ...asked, verdicts, questions, runs }]}>Report with maps</Download>
      </div>
    </>
  );
}
