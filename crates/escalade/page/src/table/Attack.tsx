import { useState } from "preact/hooks";
import { Prose } from "../document/Prose";
import { useAnswer } from "../engine/useAnswer";
import { Button } from "../ui/Button";
import { controlsOf } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Check, NumberField, Segments, Select } from "../ui/fields";
import { Problem } from "../ui/Problem";
import type { Blows, Counter, Deed, Described, Stand, Throw } from "../wire/table";
import { Dice } from "./Dice";
import { soFar, type Game } from "./game";

const STANDS: Stand[] = ["ground", "ladder", "wall", "tower", "stair", "rubble", "woods", "indoors"];
const BLOWS: Blows[] = ["shock", "melee", "shots", "stones"];
const FORMATIONS = ["loose", "line", "square", "shield-ring", "shield-wall", "wedge", "phalanx", "tortoise", "open"];
const ENDS = ["Strikers", "Target"];

export interface Aim {
  unit: Counter;
  target: Counter;
  /** With none, the engine guesses. */
  how?: Described;
}

interface Props {
  game: Game;
  aim: Aim;
  note: (deed: Deed) => Promise<unknown>;
  onClose: () => void;
}

export function Attack({ game, aim: { unit, target, how: given }, note, onClose }: Props) {
  const [{ told, dice, saves }, set] = useState({ told: given, dice: [] as number[], saves: [] as number[] });
  const asked = { ...soFar(game), unit: unit.id, target: target.id };
  const { value: attack, error, busy } = useAnswer<Throw>("table/attack", { ...asked, how: told });
  const how = told ?? attack?.how;
  const isReady = attack && !error && !busy;
  const isRolled = isReady && dice.length === attack.dice;
  const hits = useAnswer<Throw>("table/attack", isRolled ? { ...asked, how, dice } : null);
  const toSave = isRolled && !hits.busy ? (hits.value?.saves ?? undefined) : undefined;
  const isWhole = toSave === saves.length;
  const strike = () => how && note({ attack: { unit: unit.id, target: target.id, how, dice, saves } }).then(onClose);
  return (
    <Dialog title={`${unit.name} at ${target.name}`} onClose={onClose}>
      {how && <Circumstances how={how} most={unit.strikers} onChange={(told) => set({ told, dice: [], saves: [] })} />}
      <Problem error={error ?? hits.error} />
      {attack && !error && (
        <>
          <Prose blocks={[attack.steps]} />
          <Dice
            label="Your dice"
            count={attack.dice}
            sides={attack.die}
            value={dice}
            onChange={(dice) => set({ told, dice, saves: [] })}
          />
          {Boolean(toSave) && (
            <Dice
              label="The saves"
              count={toSave ?? 0}
              sides={attack.save_die}
              value={saves}
              onChange={(saves) => set({ told, dice, saves })}
            />
          )}
        </>
      )}
      <Button
        kind="primary"
        icon={isWhole ? "check" : "dice"}
        disabled={!isReady || (dice.length > 0 && (toSave === undefined || (saves.length > 0 && !isWhole)))}
        onClick={strike}
      >
        {isWhole ? "Note it" : dice.length > 0 ? "Roll the saves for me" : "Roll for me"}
      </Button>
    </Dialog>
  );
}

function Circumstances({ how, most, onChange }: { how: Described; most: number; onChange: (how: Described) => void }) {
  const set = (changes: Partial<Described>) => onChange({ ...how, ...changes });
  const { word, number, flag } = controlsOf(how, set);
  const isClose = how.blows === "shock" || how.blows === "melee";
  const end = <T,>(pair: [T, T], nth: number, value: T) => pair.with(nth, value) as [T, T];
  return (
    <>
      <Segments label="Kind of attack" value={how.blows} options={BLOWS} onChange={(blows) => set({ blows })} />
      <div class="fields pairs">
        {number("figures", { min: 1, max: most }, "Figures that strike")}
        {number("exposed", { min: 1, max: 1000 }, "That can fall")}
        {word("from", STANDS, "Strikers stand on")}
        {word("at", STANDS, "Target stands on")}
        {how.blows === "shots" && number("range", { max: 1000, step: "any" }, "Range, inches")}
      </div>
      <details>
        <summary>Flanks, ranks and the rest</summary>
        <div class="fields pairs">
          {word("side", ["front", "left", "right", "rear"], "At the target's")}
          {isClose && word("beset", ["no", "flank", "rear"], "Strikers are beset")}
          {how.blows === "shock" && word("fired", ["no", "yes", "point-blank"], "Strikers have shot")}
          {ENDS.map((name, nth) => (
            <>
              <Select
                label={`${name}: formation`}
                value={how.formations[nth] ?? "loose"}
                options={FORMATIONS}
                onChange={(it) => set({ formations: end(how.formations, nth, it) })}
              />
              <NumberField
                label={`${name}: ranks`}
                {...{ value: how.ranks[nth], min: 1, max: 100 }}
                onChange={(it) => set({ ranks: end(how.ranks, nth, it) })}
              />
              {how.blows === "shock" && (
                <Check
                  label={`${name}: charging`}
                  value={how.charging[nth] ?? false}
                  onChange={(it) => set({ charging: end(how.charging, nth, it) })}
                />
              )}
            </>
          ))}
          {!isClose && flag("moved", "Strikers moved")}
          {!isClose && flag("screened", "Target is screened")}
          {how.blows === "shots" && flag("indirect", "Over friends")}
        </div>
      </details>
    </>
  );
}
