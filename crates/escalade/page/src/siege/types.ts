/** The `fight/…` routes' replies, and what is sent to them. */
import type { Troop } from "#viewer/wire";
import type { Point } from "../engine/types";
import type { Offer, View } from "../wire/play";

export { SIDES } from "#viewer/dom.js";
export type { Place } from "#viewer/motion.js";
export type { Board, BySide, Entry, Nerve, Roll, Side, Troop as Unit, Work } from "#viewer/wire";
export type { Aimed, Choices, Offer, PlayedDays as Days, SitePlan as Ground, View } from "../wire/play";

export type Duty = NonNullable<Troop["duty"]>;
export type Act = (action: Offer["action"]) => Promise<void>;

export interface Aim {
  point: Point;
  height?: number;
  target?: number;
}

/** Whether the view is of the present, in a fight that can go on. */
export const isUnderWay = (view: View) => view.stop === view.stops - 1 && !view.result && !view.frozen;
