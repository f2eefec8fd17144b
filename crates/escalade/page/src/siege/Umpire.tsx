import { useState } from "preact/hooks";
import { Button } from "../ui/Button";
import { controlsOf } from "../ui/controls";
import { NumberField, Segments } from "../ui/fields";
import { report } from "../ui/notices";
import { Offers } from "./Offers";
import { PlaceList } from "./PlaceList";
import {
  SIDES,
  type Act,
  type Aimed,
  type Days,
  type Ground,
  type Nerve,
  type Side,
  type Unit,
  type View,
} from "./types";
import { UnitHeading } from "./UnitCard";
import type { Hand } from "./useHand";

type Rule = (ruling: object) => Promise<void>;

/** The game master's rulings on whatever has been picked. */
export function Umpire({ view, ground, hand, act }: { view: View; ground: Ground; hand: Hand; act: Act }) {
  const { board, days } = view;
  const rule: Rule = (umpire) => act({ [board ? "order" : "day-order"]: { umpire } });
  return (
    <section class="stack siege-unit" aria-label="Rulings">
      <h4>Rulings</h4>
      {hand.unit && <UnitHeading unit={hand.unit} board={board} hand={hand} />}
      {hand.aimed && <Offers ranked offers={hand.aimed.offers} hand={hand} act={act} />}
      {hand.aimed && hand.aimed.parts.length > 0 && <OnParts parts={hand.aimed.parts} rule={rule} />}
      {hand.unit && <OnUnit key={hand.unit.id} unit={hand.unit} rule={rule} />}
      <PlaceList label="Place" places={ground.landmarks} hand={hand} />
      {!board && days && <OnSiege view={view} days={days} rule={rule} />}
      {board && (
        <details>
          <summary>Decide the fight</summary>
          <div class="siege-drill">
            {SIDES.map((winner) => (
              <Button key={winner} onClick={() => rule({ end: { winner } })}>
                {view.sides[winner]} win
              </Button>
            ))}
          </div>
        </details>
      )}
    </section>
  );
}

function OnUnit({ unit: { id: unit, ...now }, rule }: { unit: Unit; rule: Rule }) {
  const [men, setMen] = useState(1);
  const [favour, setFavour] = useState(now.favour);
  const { number } = controlsOf(favour, (changes) => setFavour({ ...favour, ...changes }));
  const setNerve = (nerve: Nerve) => void rule({ nerve: { unit, nerve } }).catch(report);
  return (
    <>
      <div class="row ends">
        <NumberField label="Men" min={1} max={20000} value={men} onChange={setMen} />
        <Button kind="danger" disabled={!now.men} onClick={() => rule({ hurt: { unit, men } })}>
          Kill
        </Button>
        <Button disabled={now.men >= now.mustered} onClick={() => rule({ restore: { unit, men } })}>
          Bring back
        </Button>
      </div>
      {now.wounds[1] > 1 && (
        <NumberField
          label={`Wounds taken, of ${now.wounds[1]}`}
          max={now.wounds[1] - 1}
          value={now.wounds[0]}
          onChange={(wounds) => rule({ wounds: { unit, wounds } })}
        />
      )}
      <div class="row ends">
        {number("edge", { min: -20, max: 20 })}
        {number("morale", { min: -20, max: 20 })}
        <Button disabled={!now.men} onClick={() => rule({ modify: { unit, favour } })}>
          Modify
        </Button>
      </div>
      <Segments<Nerve>
        label="Nerve"
        disabled={!now.men}
        value={now.nerve}
        options={["steady", "shaken", "routing"]}
        onChange={setNerve}
      />
      <p class="small faint">Pick a place to move them there.</p>
    </>
  );
}

function OnParts({ parts, rule }: { parts: Aimed["parts"]; rule: Rule }) {
  const [points, setPoints] = useState(20);
  return (
    <div class="siege-card stack">
      <NumberField label="Damage, in hit points" min={1} max={100000} value={points} onChange={setPoints} />
      {parts.map(({ id: part, name, hit_points, left, open }) => (
        <div key={part} role="group" aria-label={name}>
          <p>
            {name}{" "}
            <span class="faint">
              ({left} of {hit_points})
            </span>
          </p>
          <div class="siege-drill">
            <Button onClick={() => rule({ damage: { part, points } })}>Damage</Button>
            <Button kind="danger" onClick={() => rule({ damage: { part, points: left } })}>
              Destroy
            </Button>
            {open !== null && (
              <Button onClick={() => rule({ door: { door: part, open: !open } })}>{open ? "Shut" : "Open"}</Button>
            )}
          </div>
        </div>
      ))}
    </div>
  );
}

function OnSiege({ view, days, rule }: { view: View; days: Days; rule: Rule }) {
  const [side, setSide] = useState<Side>("attacker");
  const [figures, setFigures] = useState({ men: 10, resolve: 5, kg: days.food_kg ?? 0 });
  const { number } = controlsOf(figures, (changes) => setFigures({ ...figures, ...changes }));
  const row = (key: keyof typeof figures, label: string, words: string, ruling: object) => (
    <div class="row ends">
      {number(key, { max: 10_000_000 }, label)}
      <Button onClick={() => rule(ruling)}>{words}</Button>
    </div>
  );
  const { men, resolve, kg } = figures;
  return (
    <>
      <Segments<Side>
        label="Side"
        value={side}
        options={SIDES.map((it) => [it, view.sides[it]] as const)}
        onChange={setSide}
      />
      {row("men", "Men", "Kill", { hurt: { side, men } })}
      {row("resolve", "Resolve", "Set resolve", { resolve: { side, resolve } })}
      {side === "defender" && row("kg", "Food, in kg", "Set food", { food: { kg } })}
    </>
  );
}
