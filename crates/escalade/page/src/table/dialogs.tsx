import { useState } from "preact/hooks";
import { Button } from "../ui/Button";
import { controlsOf } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Emblem } from "../ui/Emblem";
import type { Counter, Deed, Stand, TablePicture } from "../wire/table";
import { Dice } from "./Dice";

const STANDS: Stand[] = ["ground", "wall", "ladder", "tower"];

interface Props {
  unit: Counter;
  picture: TablePicture;
  note: (deed: Deed) => Promise<unknown>;
  onClose: () => void;
}

/** A check of morale, or an attempt to rally. */
export function Morale({ unit, sides, note, onClose }: Omit<Props, "picture"> & { sides: number }) {
  const [dice, setDice] = useState<number[]>([]);
  const test = (rally: boolean) => note({ morale: { unit: unit.id, rally, dice } }).then(onClose);
  return (
    <Dialog title={`The morale of ${unit.name}`} onClose={onClose}>
      <p>
        It needs {unit.morale} or less. {unit.shaken ? "If it fails a check, it routs." : "If it fails, it is shaken."}{" "}
        Enter your dice, or leave them to be rolled.
      </p>
      <Dice label="Your dice" count={2} sides={sides} value={dice} onChange={setDice} />
      <div class="row">
        <Button kind="primary" disabled={dice.length === 1} onClick={() => test(false)}>
          Check
        </Button>
        {unit.shaken && (
          <Button disabled={dice.length === 1} onClick={() => test(true)}>
            Rally
          </Button>
        )}
      </div>
    </Dialog>
  );
}

/** Tells the engine where a unit's figures really stand. */
export function Whereabouts({ unit, picture, note, onClose }: Props) {
  const [[left, bottom], [right, top]] = picture.corners;
  const middle = { along: Math.round((left + right) / 2), deep: Math.round((bottom + top) / 2) };
  const [place, setPlace] = useState<typeof middle & { on: Stand }>({ ...middle, on: "ground" });
  const { word, number } = controlsOf(place, (changes) => setPlace({ ...place, ...changes }));
  const { along, deep, on } = place;
  const point = (event: MouseEvent) => {
    const box = (event.currentTarget as HTMLElement).getBoundingClientRect();
    const along = left + ((right - left) * (event.clientX - box.left)) / box.width;
    const deep = top - ((top - bottom) * (event.clientY - box.top)) / box.height;
    setPlace({ on, along: Math.max(0, Math.round(along)), deep: Math.max(0, Math.round(deep)) });
  };
  const percent = (part: number, whole: number) => `${(100 * part) / whole}%`;
  return (
    <Dialog title={`The place of ${unit.name}`} onClose={onClose}>
      <p>Last noted: {unit.place}. Tap the plan, or measure.</p>
      <div class="table-pointing" onClick={point}>
        <Emblem svg={picture.svg} alt="The plan of the table" class="table-plan" />
        <i style={{ left: percent(along - left, right - left), top: percent(top - deep, top - bottom) }} />
      </div>
      <div class="row">
        {number("along", { max: 240, step: "any" }, "Inches along")}
        {number("deep", { max: 240, step: "any" }, "Inches in")}
        {word("on", STANDS, "On the")}
      </div>
      <Button kind="primary" onClick={() => note({ put: { unit: unit.id, at: [along, deep], on } }).then(onClose)}>
        Put them there
      </Button>
    </Dialog>
  );
}
