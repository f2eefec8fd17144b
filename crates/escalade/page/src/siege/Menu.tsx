import { useState } from "preact/hooks";
import { legend } from "#viewer/signs.js";
import { link } from "../shell/address";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Download } from "../ui/Download";
import { report } from "../ui/notices";
import { GiveUp } from "./GiveUp";
import { PEOPLE, SeatChoice, seatingOf } from "./seating";
import { Shared } from "./Shared";
import { isUnderWay, type Act, type View } from "./types";

const KEYS = [
  ["N", "Next unit"],
  ["Arrows, Enter", "On the plan: move it, and pick what is in the middle"],
  ["Esc", "Put down"],
  ["E", "End the phase or the day"],
  ["T", "The captain finishes the turn"],
  ["P", "Play or pause"],
  ["U", "Undo"],
  ["[ and ]", "Back and on a turn"],
  ["V", "Plan or 3D"],
  ["G", "Umpire"],
];

/** What is wanted only now and then: the signs and keys, changing sides, the files, and giving up. */
export function Menu({ file, view, act }: { file: string; view: View; act: Act }) {
  const [open, setOpen] = useState<"game" | "help">();
  const close = () => setOpen(undefined);
  const isLive = isUnderWay(view);
  return (
    <>
      <div class="float top right">
        <Button kind="quiet" onClick={() => setOpen("help")}>
          Key
        </Button>
        <Button kind="quiet" onClick={() => setOpen("game")}>
          Game
        </Button>
      </div>
      {open === "help" && (
        <Dialog title="Signs and keys" onClose={close}>
          <Shared make={legend} of={true} />
          <table>
            <tbody>
              {KEYS.map(([key, use]) => (
                <tr key={key}>
                  <th>{key}</th>
                  <td>{use}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </Dialog>
      )}
      {open === "game" && (
        <Dialog title={view.title} onClose={close}>
          <p class="faint">Every order is saved in {file}.</p>
          {isLive && (
            <SeatChoice
              value={seatingOf(view.people)}
              onChange={(it) => void act({ seat: PEOPLE[it] }).catch(report)}
            />
          )}
          <div class="row wrap">
            <Download of={["fight/report", { file }]}>Report</Download>
            <Download of={["files/download", { file }]}>Record</Download>
            {(view.days ?? view.board?.kind !== "field") && (
              <Download of={["fight/castle", { file }]}>The castle as it is left</Download>
            )}
            {view.days && view.days.day > 0 && (
              <Download of={["fight/castle", { file, day: view.days?.day }]}>
                The siege on day {view.days.day}, to export
              </Download>
            )}
            <a class="button" href={link("siege")}>
              New fight
            </a>
            {isLive && view.player && <GiveUp {...{ view, act }} onDone={close} />}
          </div>
        </Dialog>
      )}
    </>
  );
}
