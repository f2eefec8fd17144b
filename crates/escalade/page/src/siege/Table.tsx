import { useState } from "preact/hooks";
import { useAnswer } from "../engine/useAnswer";
import { link } from "../shell/address";
import { Button } from "../ui/Button";
import { Segments } from "../ui/fields";
import { Problem } from "../ui/Problem";
import { Tabs } from "../ui/Tabs";
import { Briefing } from "./Briefing";
import { Command } from "./Command";
import { Curtain } from "./Curtain";
import { DayOrders, Diary } from "./Days";
import { FieldPlan } from "./field/FieldPlan";
import { FieldStage } from "./field/FieldStage";
import { useMotion } from "./field/scene";
import { Log } from "./Log";
import { Menu } from "./Menu";
import { prompt } from "./prompt";
import { Roster } from "./Roster";
import { Timeline } from "./Timeline";
import { isUnderWay, type Ground, type View } from "./types";
import { Umpire } from "./Umpire";
import { UnitCard } from "./UnitCard";
import { useGame, type Game } from "./useGame";
import { useHand } from "./useHand";
import { useKeys } from "./useKeys";
import { usePlayback } from "./usePlayback";

/** One saved fight, being played or looked through. */
export function Table({ file }: { file: string }) {
  const [umpire, setUmpire] = useState(false);
  const game = useGame(file, umpire);
  const ground = useAnswer<Ground>("fight/plan", { file });
  const error = game.error ?? ground.error;
  if (game.view && ground.value) {
    return <Seated {...{ file, game, umpire, setUmpire }} view={game.view} ground={ground.value} />;
  }
  return (
    <div class="centred">
      {error ? <Problem error={error} /> : <span class="spinner" />}
      {error && <a href={link("siege")}>Begin a new fight</a>}
    </div>
  );
}

/** A double click's second half would land on the next phase's button, or on one that has taken the first's place. */
function dropSecondClick(event: MouseEvent): void {
  const isHarmless = (event.target as Element).closest(
    ".siege-timeline, .plan, .siege-heading, .siege-roster > button, label",
  );
  if (event.detail === 2 && !isHarmless) event.stopPropagation();
}

interface Props {
  file: string;
  game: Game;
  view: View;
  ground: Ground;
  umpire: boolean;
  setUmpire: (umpire: boolean) => void;
}

function Seated({ file, game, view, ground, umpire, setUmpire }: Props) {
  const [look, setLook] = useState<"plan" | "3d">("plan");
  const [tab, setTab] = useState<"units" | "log" | "diary">(view.player ? "units" : "log");
  const { act } = game;
  const { board, days } = view;
  const playback = usePlayback(game);
  // One player must not be shown the orders that the other could give.
  const hand = useHand(
    file,
    view,
    umpire,
    act,
    playback.mode === "live" && view.people.attacker && view.people.defender,
  );
  const scene = { view, ground, hand, motion: useMotion(view, playback.speed) };
  const isLive = isUnderWay(view);
  const showStop = (stop: number) => {
    playback.pause();
    game.showStop(stop < view.stops - 1 ? Math.max(0, stop) : undefined);
  };
  const step = (by: number) => showStop((game.stop ?? view.stops - 1) + by);
  useKeys({
    n: hand.next,
    e: isLive && view.player !== null && (() => act("end")),
    t: isLive && (() => act("hand-over")),
    u: isLive && view.can_undo && (() => act("undo")),
    p: isLive && playback.mode !== "replay" ? playback.playOn : playback.replay,
    g: () => setUmpire(!umpire),
    v: () => setLook(look === "plan" ? "3d" : "plan"),
    "[": () => step(-1),
    "]": () => step(1),
    escape: () => (hand.aim ? hand.aimAt() : hand.select()),
  });
  const tabs = [
    ...(board
      ? ([
          ["units", "Units"],
          ["log", "Log"],
        ] as const)
      : []),
    ...(days ? ([["diary", "Diary"]] as const) : []),
  ];
  const shownTab = tabs.find(([id]) => id === tab)?.[0] ?? (board ? "log" : "diary");
  const ruling = umpire && !view.frozen ? act : undefined;
  const hint = playback.mode ? undefined : prompt(view, hand, umpire);
  return (
    <div class="workspace siege" data-revision={view.revision} onClickCapture={dropSecondClick}>
      <aside class="panel siege-orders" aria-label="Orders">
        <Command {...{ file, view, act, playback }} toPresent={() => showStop(Infinity)} />
        <Problem error={game.error} />
        {umpire && isLive && <Umpire {...{ view, ground, hand, act }} />}
        {!(umpire && isLive) && hand.unit && <UnitCard {...{ view, ground, hand, act }} unit={hand.unit} />}
        {!umpire && !hand.unit && isLive && view.object && <Briefing object={view.object} />}
        {!umpire && !board && days && <DayOrders {...{ days, hand, act }} />}
      </aside>
      <div class="viewport">
        <div class={`siege-field ${board?.night ? "night" : ""}`}>
          {look === "plan" ? <FieldPlan scene={scene} /> : <FieldStage file={file} scene={scene} />}
          <div class="float top left">
            <Segments label="View" value={look} options={["plan", ["3d", "3D"]]} onChange={setLook} />
            <Button
              kind="quiet"
              icon="gavel"
              label="See all, and overrule (G)"
              pressed={umpire}
              onClick={() => setUmpire(!umpire)}
            >
              Umpire
            </Button>
          </div>
          <Menu {...{ file, view, act }} />
          {hint && <p class="siege-hint">{hint}</p>}
        </div>
        <Timeline {...{ view, playback, showStop }} stop={game.stop} />
      </div>
      <aside class="panel siege-news" aria-label="The fight so far">
        <Tabs label="The fight so far" tabs={tabs} value={shownTab} onChange={setTab}>
          {shownTab === "units" && board && <Roster {...{ view, board, hand, act }} />}
          {shownTab === "log" && board && <Log board={board} act={ruling} />}
          {shownTab === "diary" && days && <Diary days={days} act={ruling} />}
        </Tabs>
      </aside>
      <Curtain view={view} lifted={umpire || playback.mode === "live"} />
    </div>
  );
}
