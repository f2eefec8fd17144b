import { ask, download } from "../engine";
import { go } from "../shell/address";
import { Bars } from "../ui/Bars";
import { Button } from "../ui/Button";
import { counted, percent, spoken } from "../ui/words";
import type { SavedAs } from "../wire/files";
import { Answers } from "./Answers";
import { Histogram } from "./Histogram";
import type { Forecast } from "./trials";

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
          <span class="row">
            <i class="tone-attacker" />
            Won by the attacker
          </span>
          <span class="row">
            <i class="tone-defender" />
            By the defender
          </span>
          <span class="row">
            <i class="tone-nobody" />
            By neither
          </span>
        </p>
      </section>
      {answered && <Answers findings={answered.findings} />}
      <div class="columns">
        {days.most > 0 ? (
          <Histogram title="Days" spread={days} verdicts={verdicts} measure={(it) => it.days} />
        ) : (
          <Histogram title="Turns" spread={summary.turns} verdicts={verdicts} measure={(it) => it.turns} />
        )}
        <Histogram
          title="Attacker's losses"
          spread={summary.attacker_lost}
          verdicts={verdicts}
          measure={(it) => it.attacker.lost}
        />
        <Histogram
          title="Defender's losses"
          spread={summary.defender_lost}
          verdicts={verdicts}
          measure={(it) => it.defender.lost}
        />
      </div>
      <div class="row wrap">
        {example("attacker", "Watch the attacker win")}
        {example("defender", "Watch the defender win")}
        <Button icon="download" onClick={() => download("forecast/report", { ...asked, verdicts, questions, runs })}>
          Report with maps
        </Button>
      </div>
    </>
  );
}
