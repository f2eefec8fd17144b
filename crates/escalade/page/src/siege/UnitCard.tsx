import { useEffect, useRef } from "preact/hooks";
import { Button } from "../ui/Button";
import { Segments } from "../ui/fields";
import { report } from "../ui/notices";
import { capitalised, signed, spoken } from "../ui/words";
import { Badge } from "./Badge";
import { AimedOffers, Offers } from "./Offers";
import { PlaceList } from "./PlaceList";
import type { Act, Board, Duty, Ground, Unit, View } from "./types";
import type { Hand } from "./useHand";

interface Props {
  view: View;
  ground: Ground;
  unit: Unit;
  hand: Hand;
  act: Act;
}

const DUTIES = [
  ["captain", "Captain’s"],
  ["hold", "Hold"],
  ["wait", "Lie low"],
] as const;

const UNORDERED: Record<Duty, string> = {
  captain: "The captain orders them, unless you do.",
  hold: "They stay here, and shoot at what they can.",
  wait: "They do nothing unless you order it.",
  go: "They are on their way.",
};

/** The selected unit, and if it is the player's, all that it could do. */
export function UnitCard({ view, ground, unit, hand, act }: Props) {
  const { choices, commands } = hand;
  const isDeploying = view.board?.phase === "deploy";
  const assign = (duty: Duty) =>
    act({ assign: { units: [unit.id], duty: duty === "captain" ? null : duty } }).catch(report);
  const card = useRef<HTMLElement>(null);
  useEffect(() => void card.current?.firstElementChild?.scrollIntoView({ block: "nearest" }), [unit.id, hand.aim]);
  return (
    <section ref={card} class="stack siege-unit siege-held" aria-label="The selected unit">
      <UnitHeading unit={unit} board={view.board} hand={hand} />
      {commands && (
        <>
          <AimedOffers hand={hand} act={act} />
          {!hand.aimed && choices && choices.attacks.length > 0 && (
            <Offers ranked offers={choices.attacks} hand={hand} act={act} />
          )}
          {view.board?.phase === "shoot" && choices?.attacks.length === 0 && (
            <p class="faint">They have no shot to take.</p>
          )}
          <Segments<Duty> label="With no order" value={unit.duty ?? "captain"} options={DUTIES} onChange={assign} />
          <p class="small faint">{unit.errand ? `${unit.errand[0]}.` : UNORDERED[unit.duty ?? "captain"]}</p>
          {(!isDeploying || unit.side === "defender") && (
            <PlaceList label={isDeploying ? "Post them at" : "Send them to"} places={ground.landmarks} hand={hand} />
          )}
          <div class="siege-drill">
            {choices?.orders.map(({ label, detail, action }) => (
              <Button key={label} label={detail || undefined} onClick={() => act(action)}>
                {label}
              </Button>
            ))}
          </div>
        </>
      )}
    </section>
  );
}

export function UnitHeading({ unit, board, hand }: { unit: Unit; board: Board | null; hand: Hand }) {
  const { edge, morale } = unit.favour;
  const marks = [
    `${unit.men} of ${unit.mustered}`,
    spoken(unit.formation),
    ...conditions(unit, board),
    edge !== 0 && `${signed(edge)} edge`,
    morale !== 0 && `${signed(morale)} morale`,
  ];
  return (
    <header class="siege-heading">
      <div class="row">
        <h3 class="grow">
          <Badge side={unit.side} /> {unit.name}
        </h3>
        <Button kind="quiet" icon="next" label="Next unit (N)" onClick={hand.next} />
        <Button kind="quiet" icon="close" label="Put down (Esc)" onClick={() => hand.select()} />
      </div>
      <p class="small faint">
        {unit.band}: {unit.about}
        {unit.condition && `; ${unit.condition}`}
      </p>
      <p class="row wrap">
        {marks.filter(Boolean).map((mark) => (
          <span key={mark} class="chip">
            {mark}
          </span>
        ))}
      </p>
    </header>
  );
}

/** What is out of the ordinary about a unit. */
export function conditions({ nerve, load, led, fighting, men, charging }: Unit, board: Board | null): string[] {
  if (!men) return ["Gone"];
  const charged = board?.units.find(({ id }) => id === charging);
  const all = [
    charged && `charging ${charged.name}`,
    nerve !== "steady" && nerve,
    load,
    !led && "leaderless",
    fighting && "fighting",
  ];
  return all.flatMap((word) => (word ? [capitalised(word)] : []));
}
