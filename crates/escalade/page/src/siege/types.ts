/** The `fight/…` routes' replies, and what is sent to them. */
import type { Troop } from "#viewer/wire";
import type { Point } from "../engine/types";
import type { Offer } from "../wire/play";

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
