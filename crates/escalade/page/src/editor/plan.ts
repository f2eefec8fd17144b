/** A plan as its file has it (docs/plans.md), and the changes to it that need no engine. */
import type { Point } from "../engine/types";
import { bearingOf, distanceToLine, holds, isAt } from "../plan/shapes";

export interface Wall {
  /** 1 runs from the first corner to the second. */
  side: number;
  height?: number;
  thickness?: number;
  material?: string;
  built?: boolean;
}

export interface Ward extends Omit<Wall, "side" | "built"> {
  id: string;
  name?: string;
  corners: Point[];
  raised?: number;
  open?: boolean;
  wall?: Wall[];
}

export interface Piece {
  id: string;
  kind: string;
  at: Point;
  name?: string;
  size?: number | [length: number, width: number];
  bearing?: number;
  height?: number;
  material?: string;
  shape?: string;
  type?: string;
  role?: string;
  use?: string;
  door?: Point;
  motte?: number;
  dungeon?: boolean;
  locked?: boolean;
}

export interface Plan {
  name?: string;
  tradition?: string;
  climate?: string;
  voice?: string;
  ground?: string;
  fill?: string[];
  wealth?: string;
  moat?: string;
  moat_width?: number;
  style?: string[];
  ward?: Ward[];
  piece?: Piece[];
  water?: { corners: Point[] }[];
}

export const NOTHING: Plan = { ground: "flat", fill: [], moat: "none" };

export const piecesOf = (plan: Plan) => plan.piece ?? [];
export const wardsOf = (plan: Plan) => plan.ward ?? [];

/** Past every number that is or was in use, so that it takes over nothing that was deleted. */
export function freshId(kind: string, plan: Plan, taken: string[]): string {
  const ids = [...piecesOf(plan), ...wardsOf(plan)].map(({ id }) => id).concat(taken);
  return `${kind}-${Math.max(0, ...ids.map((id) => Number(/\d{1,9}$/.exec(id)?.[0] ?? 0))) + 1}`;
}

export function withPiece(plan: Plan, id: string, changes: Partial<Piece>): Plan {
  return { ...plan, piece: piecesOf(plan).map((piece) => (piece.id === id ? { ...piece, ...changes } : piece)) };
}

export function withWard(plan: Plan, id: string, change: (ward: Ward) => Ward): Plan {
  return { ...plan, ward: wardsOf(plan).map((ward) => (ward.id === id ? change(ward) : ward)) };
}

export function without(plan: Plan, id: string): Plan {
  const isOther = (thing: { id: string }) => thing.id !== id;
  return { ...plan, ward: wardsOf(plan).filter(isOther), piece: piecesOf(plan).filter(isOther) };
}

/** Wards are listed from the outermost, so it goes before any that it encloses. */
export function withAnotherWard(plan: Plan, ward: Ward): Plan {
  const wards = wardsOf(plan);
  const within = wards.findIndex(({ corners }) => !ward.open && corners.every((it) => holds(ward.corners, it)));
  return { ...plan, ward: wards.toSpliced(within < 0 ? wards.length : within, 0, ward) };
}

export function withWall(ward: Ward, side: number, changes: Partial<Wall>): Ward {
  const others = ward.wall?.filter((wall) => wall.side !== side) ?? [];
  return { ...ward, wall: [...others, { ...ward.wall?.find((wall) => wall.side === side), side, ...changes }] };
}

export function sidesOf({ corners, open }: Pick<Ward, "corners" | "open">): [Point, Point][] {
  const sides = corners.map((from, place): [Point, Point] => [from, corners[(place + 1) % corners.length] ?? from]);
  return open ? sides.slice(0, -1) : sides;
}

/** Breaks a wall at `corner`, in each ward that shares it. Both halves are built as the whole was. */
export function withCorner(plan: Plan, [a, b]: [Point, Point], corner: Point): Plan {
  const split = (ward: Ward): Ward => {
    const side = 1 + sidesOf(ward).findIndex(([p, q]) => (isAt(p, a) && isAt(q, b)) || (isAt(p, b) && isAt(q, a)));
    if (side === 0) return ward;
    const halves = (wall: Wall) => [wall.side <= side && wall, wall.side >= side && { ...wall, side: wall.side + 1 }];
    const wall = ward.wall?.flatMap(halves).filter((it) => it !== false);
    return { ...ward, corners: ward.corners.toSpliced(side, 0, corner), wall };
  };
  return { ...plan, ward: wardsOf(plan).map(split) };
}

/** The wall that led to the corner runs on to the next. */
export function withoutCorner(ward: Ward, corner: number): Ward {
  const kept = ward.wall?.filter(({ side }) => side !== corner + 1);
  const wall = kept?.map((wall) => (wall.side > corner ? { ...wall, side: wall.side - 1 } : wall));
  return { ...ward, corners: ward.corners.toSpliced(corner, 1), wall };
}

export function sizeOf({
  kind,
  use,
  size = use === "well" || kind === "garderobe" || kind === "stair" ? 2.5 : 9,
}: Piece): [length: number, width: number] {
  return typeof size === "number" ? [size, size] : size;
}

export const isRound = ({ kind, shape }: Piece) => kind !== "gate" && (shape === "round" || shape === "shell");

/** So many metres along a piece's length from its middle, and so many to the right of that. */
export function onPiece({ at: [x, y], bearing = 0 }: Piece, along: number, across: number): Point {
  const [east, north] = [Math.sin((bearing * Math.PI) / 180), Math.cos((bearing * Math.PI) / 180)];
  return [x + east * along + north * across, y + north * along - east * across];
}

/** A piece with no bearing of its own lies along the nearest wall. */
export function aligned(plan: Plan, piece: Piece): Piece {
  const sides = wardsOf(plan).flatMap(sidesOf);
  const [side] = sides.sort((a, b) => distanceToLine(piece.at, a) - distanceToLine(piece.at, b));
  return { ...piece, bearing: piece.bearing ?? (side && bearingOf(...side)) };
}

/** Roughly where a piece will stand, to show until it is built. */
export function sketchOf(piece: Piece): Point[] {
  const [length, width] = sizeOf(piece);
  const count = isRound(piece) ? 24 : 4;
  return Array.from({ length: count }, (_, nth) => {
    const [turn, reach] = [((nth + 0.5) / count) * 2 * Math.PI, count === 4 ? Math.SQRT1_2 : 0.5];
    return onPiece(piece, Math.cos(turn) * length * reach, Math.sin(turn) * width * reach);
  });
}
