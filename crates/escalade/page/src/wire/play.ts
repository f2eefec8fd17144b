// Made from the Rust types by `BLESS=1 cargo test --workspace --test api wire`.
import type { Blow, Board, BySide, Climb, Entry, EntryKind, Fate, Favour, FightKind, FigureId, FixtureKind, Heap, Landmark, Line, Load, Man, Model, Nerve, ObstacleKind, Phase, Roll, Side, Tally, Troop, UnitId, Work, Workings } from "#viewer/wire";

export type Aimed = { place: string, offers: Array<Offer>, parts: Array<Built>, };
export type Built = { id: number, name: string, hit_points: number, left: number, open: boolean | null, };
export type Choices = { reach: Array<[number, number, number]>, footholds: Array<[number, number, number]>, attacks: Array<Offer>, orders: Array<Offer>, };
export type Exchange = { target: string, suffered: boolean, attacks: Array<Workings>, };
export type Extent = { min: [number, number], max: [number, number], };
export type Offer = { label: string, detail: string, action: string | object, refused: string | null, exchanges: Array<Exchange>, ghosts: Array<[number, number, number]>, route: Array<[number, number, number]>, };
export type PlanPicture = { svg: string, bounds: Extent, };
export type PlayedDays = { day: number, season: string, heads: BySide<number>, resolve: BySide<number | null>, food_kg: number | null, wounded: BySide<number>, works: Array<Work>, camp: [number, number, number], ring: Array<[number, number, number]>, fires: Array<[number, number, number]>, diary: Array<Entry>, rolls: Array<Entry>, fallen: Array<number>, gaps: Array<[number, [number, number, number], string]>, hurt: Array<[[number, number, number], number]>, facts: Array<string>, offers: Array<Offer>, parley: Array<Offer>, awaits_answer: boolean, walls: Array<[string, [number, number, number]]>, };
export type SitePlan = { picture: PlanPicture, castle: Extent | null, landmarks: Array<Landmark>, heaps: Array<Heap>, };
export type View = { revision: number, title: string, sides: BySide<string>, people: BySide<boolean>, player: Side | null, stop: number, stops: number, result: string | null, winner: Side | null, frozen: string | null, can_undo: boolean, counsel: string | null, object: string | null, days: PlayedDays | null, board: Board | null, };
