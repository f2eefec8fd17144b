/** Which realm the address stands for, as the `realm` argument of the routes. */
import type { Params } from "../shell/address";
import type { Scale } from "../ui/Scales";

export interface Source extends Scale {
  file?: string;
  seed?: string;
  castles?: number;
  kingdoms?: number;
  ground?: string;
  /** The kingdoms take them in turn. */
  tradition?: string[];
  climate?: string;
  voice?: string;
  campaign_seed?: string;
}

const number = (text?: string) => (text ? Number(text) : undefined);

export function sourceOf(params: Params): Source {
  const { file, seed, castles, kingdoms, ground, cell, heights, sea, tradition, climate, voice, campaign_seed } =
    params;
  if (file) return { file, campaign_seed };
  const [low, high] = heights?.split(",").map(Number) ?? [];
  return {
    seed,
    castles: number(castles),
    kingdoms: number(kingdoms),
    ground,
    cell: number(cell),
    heights: low === undefined || high === undefined ? undefined : [low, high],
    sea: number(sea),
    tradition: tradition?.split(","),
    climate,
    voice,
    campaign_seed,
  };
}

export function keyOf(source: Source): string {
  return JSON.stringify(source);
}

/** Whether a file or a seed is all that it takes to name the realm, as other screens need. */
export function isPlain({ castles, kingdoms, ground, tradition, climate, voice }: Source): boolean {
  return [castles, kingdoms, ground, tradition, climate, voice].every((option) => option === undefined);
}
