import { useState } from "preact/hooks";
import { legend } from "#viewer/signs.js";
import { download } from "../engine";
import { link } from "../shell/address";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { report } from "../ui/notices";
import { GiveUp } from "./GiveUp";
import { PEOPLE, SeatChoice, seatingOf } from "./seating";
import { Shared } from "./Shared";
import type { Act, View } from "./types";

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
  const isLive = view.stop === view.stops - 1 && !view.result && !view.frozen;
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
            <Button icon="download" onClick={() => download("fight/report", { file })}>
              Report
            </Button>
            <Button icon="download" onClick={() => download("files/download", { file })}>
              Record
            </Button>
            {(view.days ?? view.board?.kind !== "field") && (
              <Button icon="download" onClick={() => download("fight/castle", { file })}>
                The castle as it is left
              </Button>
            )}
            {view.days && view.days.day > 0 && (
              <Button icon="download" onClick={() => download("fight/castle", { file, day: view.days?.day })}>
                The siege on day {view.days.day}, to export
              </Button>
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
