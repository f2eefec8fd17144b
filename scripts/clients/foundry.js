// Unpacks a module with Foundry's own tool, follows its paths and links, and writes its documents as TypeScript.
// Usage: node foundry.js MODULE_FOLDER DOCUMENTS.ts
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { extractPack } from "@foundryvtt/foundryvtt-cli";

/** The types tell Foundry's constants from plain numbers, so each such field is looked up in its set. */
const SETS = {
  move: "WALL_MOVEMENT_TYPES",
  sight: "WALL_SENSE_TYPES",
  light: "WALL_SENSE_TYPES",
  sound: "WALL_SENSE_TYPES",
  door: "WALL_DOOR_TYPES",
  ds: "WALL_DOOR_STATES",
  type: "GRID_TYPES",
  mode: "OCCLUSION_MODES",
  displayName: "TOKEN_DISPLAY_MODES",
  disposition: "TOKEN_DISPOSITIONS",
  format: "JOURNAL_ENTRY_PAGE_FORMATS",
  default: "DOCUMENT_OWNERSHIP_LEVELS",
};

const [folder, typescript] = process.argv.slice(2);
const manifest = JSON.parse(readFileSync(join(folder, "module.json"), "utf8"));
const unpacked = join(folder, "unpacked");
await extractPack(join(folder, manifest.packs[0].path), unpacked);
const [file, ...others] = readdirSync(unpacked);
assert.deepEqual(others, []);
const text = readFileSync(join(unpacked, file), "utf8");
const { _key, ...adventure } = JSON.parse(text);
assert.equal(_key, `!adventures!${adventure._id}`);

for (const [, path] of text.matchAll(new RegExp(`modules/${manifest.id}/([^"\\\\]+)`, "g"))) {
  assert(existsSync(join(folder, path)), `${path} is missing`);
}
const known = new Set([
  ...adventure.scenes.flatMap((scene) => scene.regions.map(({ _id }) => `Scene.${scene._id}.Region.${_id}`)),
  ...adventure.journal.flatMap((it) => it.pages.map(({ _id }) => `JournalEntry.${it._id}.JournalEntryPage.${_id}`)),
]);
for (const [link] of text.matchAll(/(Scene|JournalEntry)\.\w{16}\.\w+\.\w{16}/g)) assert(known.has(link), link);

/** As source, with one of each shape of thing in a list. */
function source(value, field, parent) {
  if (typeof value === "number" && field in SETS && parent !== "threshold")
    return `one(CONST.${SETS[field]}, ${value})`;
  if (field === "shapes") return `polygons(${source(value)})`;
  if (field === "system") return `teleport(${source(value)})`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  if (!Array.isArray(value)) {
    return `{${Object.entries(value).map(([name, it]) => `${JSON.stringify(name)}: ${source(it, name, field)}`)}}\n`;
  }
  const shape = (it) => it.replace(/: "(\\.|[^"\\])*"|: -?[\d.]+|\[[\d,]+\]/g, "");
  const items = value.map((it) => source(it, "", field));
  return `[${typeof value[0] === "object" ? [...new Map(items.map((it) => [shape(it), it])).values()] : items}]`;
}

const { scenes, journal, folders, ...cover } = adventure;
const declared = (type, documents) => `export const ${type}s: ${type}.CreateData[] = ${source(documents)};\n`;
writeFileSync(
  typescript,
  `declare function one<Set, const N extends number>(set: Set, value: N):
    [Extract<Set[keyof Set], N>] extends [never] ? "not in its set" : Extract<Set[keyof Set], N>;
  // The types take no shape in a region's list, so each is held to its own schema, as a behaviour's settings are.
  type Data<Schema extends foundry.data.fields.DataSchema> = foundry.data.fields.SchemaField.CreateData<Schema>;
  declare function polygons(shapes: Data<foundry.data.PolygonShapeData.Schema>[]): [];
  declare function teleport(system: Data<foundry.data.regionBehaviors.TeleportTokenRegionBehaviorType.Schema>): {};\n` +
    declared("Adventure", [cover]) +
    declared("Scene", scenes) +
    declared("JournalEntry", journal) +
    declared("Folder", folders),
);
const count = (list) => scenes.reduce((sum, scene) => sum + scene[list].length, 0);
const lists = ["walls", "regions", "tiles", "notes", "tokens"].map((list) => `${count(list)} ${list}`);
console.log([`${scenes.length} scenes`, ...lists].join(", "));
