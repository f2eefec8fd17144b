// Made from the Rust types by `BLESS=1 cargo test --workspace --test api wire`.
import type { Block, Span } from "./common";

export type Act = { "moves": Side } | { "shots": Side } | { "note": Deed };
export type Beat = { title: string, tip: string | null, lines: Array<string>, attack: [Block, Block] | null, picture: TablePicture, };
export type Blows = "shock" | "melee" | "shots" | "stones";
export type Counter = { id: UnitId, side: Side, name: string, figures: number, mustered: number, strikers: number, shaken: boolean, morale: number, due: string | null, place: string, is_here: boolean, };
export type Deed = { "attack": { unit: UnitId, target: UnitId, how: Described, dice: Array<number>, saves: Array<number>, } } | { "morale": { unit: UnitId, rally: boolean, dice: Array<number>, } } | { "count": { unit: UnitId, figures: number, } } | { "put": { unit: UnitId, at: [number, number], on: Stand, } } | { "ladder": { place: number, raised: boolean, } } | { "damage": { part: number | null, points: number, } } | { "end-turn": { score: number, } };
export type Described = { blows: Blows, figures: number, exposed: number, from: Stand, at: Stand, range: number, side: "front" | "left" | "right" | "rear", beset: "no" | "flank" | "rear", ranks: [number, number], formations: [string, string], charging: [boolean, boolean], moved: boolean, fired: "no" | "yes" | "point-blank", indirect: boolean, screened: boolean, };
export type Designed = { fight: object, title: string, terms: Block, plan: TablePicture, is_followed: boolean, };
export type Lesson = { beats: Array<Beat>, picture: TablePicture, turn: number, choices: Array<LessonChoice>, result: string | null, };
export type LessonChoice = { unit: UnitId, name: string, about: string, places: Array<[number, string]>, };
export type Shot = { words: string, attack: [UnitId, UnitId, Described] | null, };
export type Side = "attacker" | "defender";
export type Stand = "ground" | "woods" | "rubble" | "ladder" | "tower" | "wall" | "stair" | "indoors";
export type TablePicture = { svg: string, corners: [[number, number], [number, number]], key: string, };
export type TableTally = { events: unknown[], lines: Array<string>, shots: Array<Shot>, turn: number, turns: number, counted: string, score: number, target: number, morale_die: number, result: string | null, picture: TablePicture, units: Array<Counter>, ladders: Array<boolean>, works: Array<TableWork>, };
export type TableWork = { part: number | null, name: string, damage: number, breaks_at: number, };
export type Throw = { how: Described, steps: Block, dice: number, die: number, save_die: number, saves: number | null, };
export type UnitId = number;
