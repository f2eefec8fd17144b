// Made from the Rust types by `BLESS=1 cargo test --workspace --test api wire`.
import type { Block, Extent, PlanPicture, Span } from "./common";

export type Adjustment = { "snap": string } | { "corner": { ward: number, corner: number, to: [number, number], } };
export type CastleMap = { generator: string, name: string, arms: string, facts: Record<string, unknown>, site: [number, number], is_placed: boolean, floor: number | null, floors: Array<[number, string]>, wards: Array<WardLine>, key: Array<Keyed>, warnings: Array<string>, picture: PlanPicture, };
export type Draft = { plan: PlanFile, built: PlanFile, taken: Array<string>, footprints: { [key in string]: Array<[number, number]> }, problems: Array<Misfit>, picture: PlanPicture | null, uses: Array<string>, };
export type Entrant = { name: string, arms: string, };
export type FileName = string;
export type Floors = { svg: string | null, };
export type Gallery = { plans: Array<Shipped>, };
export type Gazetteer = { subtitle: string, blocks: Array<Block>, };
export type Joust = { riders: [number, number], told: Array<Span>, };
export type Keyed = { piece: number, number: number, name: string, ward: number | null, footprint: Array<[number, number]>, };
export type KitFigures = { items: number, plates: number, grams: number, supported: number, words: string, };
export type Lists = { prize: string, entrants: Array<Entrant>, rounds: Array<Array<Joust>>, };
export type LoreField = { id: string, group: string, label: string, value: string, kind: "name" | "text" | "age" | "sex", piece: number | null, };
export type LoreFields = { fields: Array<LoreField>, idle: Array<number>, };
export type Misfit = { id: string | null, cause: string, remedy: string, footprint: Array<[number, number]> | null, fits: [number, number] | null, };
export type PlanFile = import("../editor/plan").Plan;
export type Planned = { plan: PlanFile, };
export type Relief = { picture: PlanPicture, heights_m: [number, number], notes: Array<string>, };
export type SavedCastle = { file: FileName, stamp: string, };
export type Shipped = { id: string, title: string, plan: PlanFile, };
export type WardLine = { id: number, name: string, outline: Array<[number, number]>, };
