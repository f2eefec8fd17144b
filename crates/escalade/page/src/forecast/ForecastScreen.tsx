import { useAnswer } from "../engine/useAnswer";
import { useMatchup } from "../matchup/matchup";
import { MatchupForm } from "../matchup/MatchupForm";
import { link, type Params } from "../shell/address";
import { controlsOf } from "../ui/controls";
import { Empty } from "../ui/Empty";
import type { Option } from "../ui/fields";
import { useJob, useKept } from "../ui/kept";
import { Problem } from "../ui/Problem";
import { StartOrCancel } from "../ui/StartOrCancel";
import { useListener } from "../ui/useListener";
import "./forecast.css";
import type { Side } from "../wire/forecasts";
import { Results } from "./Results";
import { runForecast, type Work } from "./trials";

const MOST_TRIALS = 5000;
const SMALLEST: Option<string>[] = [
  ["", "Not asked"],
  ["attacker", "That wins"],
  ["defender", "That holds"],
];

export function ForecastScreen({ params }: { params: Params }) {
  const matchup = useMatchup(params);
  const { fight, check, checked } = matchup;
  const first = { trials: 100, smallest: undefined as Side | undefined, chance: 80, improve: false };
  const [asked, setAsked] = useKept("forecast's questions", first);
  const { word, number, flag } = controlsOf(asked, (changes) => setAsked({ ...asked, ...changes }));
  const { trials, smallest, chance, improve } = asked;
  const job = useJob<Work>(`forecast of ${matchup.key}`);
  // An army may have been edited in another window.
  useListener("focus", check.reload);

  // While the form is filled in, a worker starts and surveys the ground, so that the first trial need not wait.
  const edition = checked?.ready?.edition;
  useAnswer("forecast/trials", edition && !check.busy ? { fight, edition, count: 0 } : null, { background: true });

  const questions = { improve, ...(smallest && { smallest, chance }) };
  const start = () => fight && job.start((signal, show) => runForecast(fight, trials, questions, signal, show));
  const { value: work, isRunning } = job;
  const forecast = work?.forecast;
  const isKnown = matchup.error !== undefined || (checked !== undefined && !check.busy);
  const isStale = forecast && isKnown && edition !== forecast.asked.edition;
  return (
    <div class="workspace">
      <section class="panel broad" aria-label="The fight">
        <h2>Forecast a fight</h2>
        <MatchupForm matchup={matchup} />
        <details>
          <summary>Further questions</summary>
          <div class="stack">
            <div class="fields pairs">
              {word("smallest", SMALLEST, "Smallest army")}
              {smallest && number("chance", { min: 1, max: 100 }, "Its chance, %")}
            </div>
            {flag("improve", "What would help the defender?")}
          </div>
        </details>
        <div class="row ends ruled">
          {number("trials", { min: 1, max: MOST_TRIALS })}
          <StartOrCancel job={job} icon="play" disabled={!fight} onStart={start}>
            Run the forecast
          </StartOrCancel>
        </div>
        {isRunning && work && (
          <label class="small faint">
            <progress value={work.done} max={work.trials} />
            {work.done} of {work.trials} fought{work.trying && `: ${work.trying}`}
          </label>
        )}
        <a href={link("siege", params)}>Play this fight</a>
      </section>
      <section class="viewport paper" aria-label="Forecast">
        <div class="sheet">
          {!matchup.error && !isStale && <Problem error={job.error} />}
          {forecast && isKnown && !isStale ? (
            <Results forecast={forecast} />
          ) : isStale ? (
            <Empty icon="chart" title="The fight has changed">
              The last forecast was of other armies, rules or choices. Run it again.
            </Empty>
          ) : (
            <Empty
              icon="chart"
              isBusy={isRunning || Boolean(forecast)}
              title={isRunning && !forecast ? "The first trials are being fought" : "Will the castle hold?"}
            >
              The computer fights the same fight many times over, and the chances build up here as it goes.
            </Empty>
          )}
        </div>
      </section>
    </div>
  );
}
