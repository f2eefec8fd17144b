// Made from the Rust types by `BLESS=1 cargo test --workspace --test api wire`.
import type { Block, Span } from "./common";

export type AdventureKind = "break-in" | "storm" | "defend";
export type AdventureOdds = { trials: number, idle: number, won: number, lost: number, scenes: Array<Stake>, };
export type Ended = { is_won: boolean, words: string, has_record: boolean, };
export type Fortune = "won" | "lost";
export type Halted = { story: Array<StoryLine>, standing: Array<[string, string]>, heroes: Array<HeroCard>, party: Array<Health>, scene: LiveScene | null, ending: Ended | null, };
export type Health = { hp: number, blasts: number, heals: number, is_wounded: boolean, is_dead: boolean, };
export type HeroCard = { name: string, hp: number, blast: string | null, heals: boolean, };
export type LiveScene = { id: string, is_new: boolean, page: Block, foes: Array<[string, number]>, };
export type MadeAdventure = { fight: object, warnings: Array<string>, title: string, kind: AdventureKind, level: number, missions: Array<MissionFigures>, odds: AdventureOdds, };
export type MissionFigures = { id: string, title: string, place: string, day: number | null, };
export type Pages = { blocks: Array<Block>, };
export type Play = { id: string, result: Fortune | null, party: Array<Health>, log: Array<string>, };
export type Stake = { id: string, won: number, lost: number, };
export type StoryLine = { when: string, words: string, is_scene: boolean, };
export type Weighed = { words: string | null, };
