// Made from the Rust types by `BLESS=1 cargo test --workspace --test api wire`.
import type { Block, Extent, PlanPicture, Span } from "./common";

export type Account = { title: string, subtitle: string, blocks: Array<Block>, };
export type ChronicleEntry = { year: number, season: string, deed: string, text: string, castle: number | null, fight: number | null, };
export type FileName = string;
export type HoldState = { name: string, at: [number, number], gist: string, kingdom: number, castellan: string | null, garrison: number, silver: number, stores_days: number, parts_damaged: number, };
export type KingdomState = { name: string, arms: string, monarch: string, has_fallen: boolean, treasury: number, };
export type RealmMap = { picture: PlanPicture, };
export type RealmState = { name: string, gist: string, notes: Array<string>, is_campaign: boolean, year: number, season: string, kingdoms: Array<KingdomState>, wars: Array<[number, number]>, castles: Array<HoldState>, chronicle: Array<ChronicleEntry>, };
export type Telling = { file: FileName | null, account: Account | null, caveat: string | null, };
