// Bakes a navmesh from what stops a walker in a .glb, less its doors, and walks it from the outer yard.
// Usage: node recast.js CASTLE.glb ROUTES.json. It prints the middle of each polygon that was reached, as JSON.
import { readFileSync } from "node:fs";
import { NodeIO } from "@gltf-transform/core";
import { init, NavMeshQuery } from "recast-navigation";
import { generateTiledNavMesh } from "recast-navigation/generators";

const [CELL, RISE] = [0.1, 0.05];
const AGENT = { radius: 0.3, height: 1.8, step: 0.4, slope: 60 };
const DOORS = ["door", "gate", "portcullis", "bars"];
const NO_LINK = 0xffffffff;

const [model, routes] = process.argv.slice(2);
const { start, bounds } = JSON.parse(readFileSync(routes, "utf8"));

const [positions, indices] = [[], []];
function gather(node) {
  if (DOORS.includes(node.getExtras().form)) return;
  const m = node.getWorldMatrix();
  for (const primitive of /-col(only)?$/.test(node.getName()) ? node.getMesh().listPrimitives() : []) {
    const [first, points] = [positions.length / 3, primitive.getAttribute("POSITION").getArray()];
    for (let at = 0; at < points.length; at += 3) {
      for (const row of [0, 1, 2]) {
        positions.push(m[row] * points[at] + m[4 + row] * points[at + 1] + m[8 + row] * points[at + 2] + m[12 + row]);
      }
    }
    for (const index of primitive.getIndices().getArray()) indices.push(first + index);
  }
  node.listChildren().forEach(gather);
}
const quiet = { debug() {}, info() {}, warn() {}, error: console.error };
(await new NodeIO().setLogger(quiet).read(model)).getRoot().listScenes()[0].listChildren().forEach(gather);

await init();
const { navMesh, error } = generateTiledNavMesh(new Float32Array(positions), new Uint32Array(indices), {
  cs: CELL,
  ch: RISE,
  tileSize: 256,
  bounds,
  walkableRadius: Math.round(AGENT.radius / CELL),
  walkableHeight: Math.round(AGENT.height / RISE),
  walkableClimb: Math.round(AGENT.step / RISE),
  walkableSlopeAngle: AGENT.slope,
  minRegionArea: 2,
});
if (!navMesh) throw new Error(error);

function polygon(ref) {
  const { tile, poly } = navMesh.getTileAndPolyByRefUnsafe(ref);
  const [middle, next] = [[0, 0, 0], []];
  for (let corner = 0; corner < poly.vertCount(); corner++) {
    for (const axis of [0, 1, 2]) middle[axis] += tile.verts(3 * poly.verts(corner) + axis) / poly.vertCount();
  }
  for (let link = poly.firstLink(); link >>> 0 !== NO_LINK; link = tile.links(link).next()) {
    next.push(tile.links(link).ref());
  }
  return { middle, next };
}

const [x, y, z] = start;
const reached = new Set([new NavMeshQuery(navMesh).findNearestPoly({ x, y, z }).nearestRef]);
const middles = [];
for (const ref of reached) {
  const { middle, next } = polygon(ref);
  middles.push(middle);
  next.forEach((other) => reached.add(other));
}

console.log(JSON.stringify(middles));
