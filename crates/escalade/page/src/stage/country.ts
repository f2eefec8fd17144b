/** What lies beyond a model's own ground: hills to the horizon, and the sky. And the smoke of its chimneys. */
import * as three from "three";
import { NOISE } from "./shading";

export const HAZE = new three.Color(0xdfe6e4);
const ZENITH = new three.Color(0x6f9fd4);
export const HORIZON_M = 4000;
/** The sides of the model's textures. */
const TILE_M = { grass: 50, water: 26 };
const RINGS = 26;
const WOODED_M = 1000;

/** Blue overhead, with a layer of cloud that is lost in the haze. */
export function sky(): three.Mesh {
  const material = new three.ShaderMaterial({
    side: three.BackSide,
    uniforms: { haze: { value: HAZE }, zenith: { value: ZENITH } },
    vertexShader: `varying vec3 place;
      void main() { place = position; gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }`,
    fragmentShader: `${NOISE}
      varying vec3 place; uniform vec3 haze, zenith;
      void main() {
        vec3 way = normalize(place);
        float up = max(way.y, 0.0);
        vec2 at = way.xz / (up + 0.16) * 1.5;
        float cloud = drift(at) + 0.5 * drift(at * 2.3) + 0.25 * drift(at * 5.1) + 0.12 * drift(at * 11.0);
        vec3 white = mix(vec3(1.0, 0.97, 0.92), vec3(0.72, 0.75, 0.82), smoothstep(0.45, 1.1, cloud));
        vec3 clear = mix(haze, zenith, smoothstep(0.0, 0.55, sqrt(up)));
        gl_FragColor = vec4(mix(clear, white, smoothstep(0.1, 0.5, cloud) * smoothstep(0.0, 0.06, up)), 1.0);
        #include <colorspace_fragment>
      }`,
  });
  // It is drawn last, and so only where nothing else is.
  return Object.assign(new three.Mesh(new three.SphereGeometry(HORIZON_M * 1.2, 16, 24), material), { renderOrder: 1 });
}

interface Edge {
  at: three.Vector3;
  isWater: boolean;
}

/** The highest point of ground or water at each place along the rim, in order round it. */
function rim(model: three.Object3D, { min, max }: three.Box3): Edge[] {
  const highest = new Map<string, Edge>();
  for (const name of ["ground", "water"])
    model.getObjectByName(name)?.traverse((node) => {
      const corners = node instanceof three.Mesh ? (node as three.Mesh).geometry.getAttribute("position") : undefined;
      for (let nth = 0; corners && nth < corners.count; nth++) {
        const at = new three.Vector3().fromBufferAttribute(corners, nth);
        if (Math.min(at.x - min.x, max.x - at.x, at.z - min.z, max.z - at.z) > 0.005) continue;
        const key = `${at.x.toFixed(1)} ${at.z.toFixed(1)}`;
        if (at.y > (highest.get(key)?.at.y ?? -Infinity)) highest.set(key, { at, isWater: name === "water" });
      }
    });
  const middle = min.clone().lerp(max, 0.5);
  const bearing = ({ at }: Edge) => Math.atan2(at.z - middle.z, at.x - middle.x);
  return [...highest.values()].sort((a, b) => bearing(a) - bearing(b));
}

/** The rim, with points added along its long stretches. */
function closely(edges: Edge[]): Edge[] {
  return edges.flatMap(({ at, isWater }, nth) => {
    const next = edges[(nth + 1) % edges.length] ?? { at, isWater };
    const steps = Math.ceil(at.distanceTo(next.at) / 4) || 1;
    return Array.from({ length: steps }, (_, step) => ({ at: at.clone().lerp(next.at, step / steps), isWater }));
  });
}

/** For each stretch of the rim that is water: its level, and how far within its banks a point lies. */
function rivers(edges: Edge[]) {
  const nth = (place: number) => edges[place % edges.length] as Edge;
  const starts = edges.flatMap((edge, place) => (!edge.isWater && nth(place + 1).isWater ? [place + 1] : []));
  return starts.map((start) => {
    let end = start;
    while (nth(end).isWater) end++;
    const [from, to] = [nth(start).at, nth(end).at];
    const [mouth, across] = [from.clone().lerp(to, 0.5), to.clone().sub(from).setY(0).normalize()];
    // So much of the rim is a lake or the sea, which widens.
    const spread = end - start > edges.length * 0.3 ? 0.8 : 0;
    const within = (at: three.Vector3) => {
      const [x, z] = [at.x - mouth.x, at.z - mouth.z];
      const [on, aside] = [x * across.z - z * across.x, x * across.x + z * across.z];
      // Far off the land is too coarse to hold a bend, or a narrow stream.
      const bend = on > 0 ? 45 * (1 - Math.cos(Math.min(on, 345) / 110)) : 0;
      return Math.min(from.distanceTo(to) / 2 + (spread + 0.05) * on - Math.abs(aside - bend), on * 4);
    };
    return { level: from.y, within };
  });
}

/** A copy of one of the model's materials. */
function borrowed(model: three.Object3D, name: string): three.MeshStandardMaterial {
  let found: three.MeshStandardMaterial | undefined;
  model.traverse((node) => {
    const material = (node as Partial<three.Mesh>).material as three.MeshStandardMaterial | undefined;
    if (material?.name === name) found = material;
  });
  return found?.clone() ?? new three.MeshStandardMaterial({ visible: false });
}

function sheet(points: three.Vector3[], corners: number[], model: three.Object3D, of: keyof typeof TILE_M) {
  const onTile = points.flatMap(({ x, z }) => [x / TILE_M[of], -z / TILE_M[of]]);
  const shape = new three.BufferGeometry().setFromPoints(points).setIndex(corners);
  shape.setAttribute("uv", new three.Float32BufferAttribute(onTile, 2)).computeVertexNormals();
  // Like all that belongs to no piece, it is never cut away.
  shape.setAttribute("foot", new three.BufferAttribute(new Float32Array(points.length).fill(1e5), 1));
  return new three.Mesh(shape, borrowed(model, of));
}

/** From 0 to 1, and unrelated to its neighbours. */
const chance = (nth: number) => three.MathUtils.euclideanModulo(Math.sin(nth * 12.9898) * 43758.5453, 1);

/** Each tree is a few soft masses of leaves. */
function woods(feet: three.Vector3[], material: three.Material): three.Mesh {
  const MASSES = 3;
  const mass = new three.IcosahedronGeometry(1, 0);
  mass.setAttribute("normal", mass.getAttribute("position").clone());
  const trees = new three.InstancedMesh(mass, material, feet.length * MASSES);
  for (let nth = 0; nth < trees.count; nth++) {
    const tree = Math.floor(nth / MASSES);
    const foot = feet[tree] as three.Vector3;
    const size = (1.9 + 1.3 * chance(tree) + foot.length() / 330) * (nth % MASSES ? 0.8 : 1);
    const aside = new three.Vector3().setFromCylindricalCoords(
      nth % MASSES ? size : 0,
      nth * 2.4,
      size * (nth % MASSES ? 0.8 : 1.4),
    );
    const pose = new three.Matrix4().makeRotationY(nth).scale(new three.Vector3(size, size, size));
    trees.setMatrixAt(nth, pose.setPosition(aside.add(foot)));
    const light = 1 + 0.7 * chance(tree + 0.5);
    trees.setColorAt(nth, new three.Color(light * (1 + 0.5 * chance(tree + 0.25)), light, 1));
  }
  return trees;
}

/** Land and water carry on from the rim, and the land swells into wooded hills. */
export function country(model: three.Object3D) {
  const box = new three.Box3().setFromObject(model.getObjectByName("ground") ?? model);
  const [edges, middle] = [closely(rim(model, box)), box.getCenter(new three.Vector3())];
  const waters = rivers(edges);
  const mean = edges.reduce((sum, { at }) => sum + at.y / edges.length, 0);
  // Each castle has another stretch of the country.
  const shift = 5000 * chance(mean);
  const places = edges.flatMap((edge) => {
    const out = edge.at.clone().sub(middle).setY(0).normalize();
    return Array.from({ length: RINGS }, (_, ring) => {
      // The first ring is tucked under the rim, or a crack would show.
      const far = ring ? ring * 6 + HORIZON_M * (ring / RINGS) ** 4 : -0.5;
      const at = edge.at.clone().addScaledVector(out, far);
      const near = waters.map(({ level, within }) => ({ level, wet: Math.min(within(at), 1800 - far) }));
      const { level = mean, wet = -Infinity } = near.sort((a, b) => b.wet - a.wet)[0] ?? {};
      const [x, z] = [at.x + shift, at.z - shift];
      const swell = Math.sin(x / 190 + Math.sin(z / 310) * 2) * Math.sin(z / 230 + 1) + Math.sin((x - z) / 520);
      const hill =
        three.MathUtils.lerp(at.y, mean, Math.min(1, far / 500)) +
        Math.max(0, swell + 0.7) * Math.min(far, 2000) * 0.03;
      const [bank, shore] = [level - Math.min(wet, 8) * 0.2, level + 0.02 * Math.min(far, -wet)];
      const y = ring ? Math.min(wet > -60 ? Math.max(hill, shore) : hill, bank) : at.y - (edge.isWater ? 1 : 0.01);
      return { land: at.clone().setY(y), water: at.setY(level), wet };
    });
  });
  const quads = places.flatMap((_, here) => {
    const next = (here + RINGS) % places.length;
    return here % RINGS ? [[here - 1, next - 1, next, here - 1, next, here]] : [];
  });
  const isWet = (quad: number[]) => quad.some((corner) => (places[corner]?.wet ?? -9) > -8);
  const feet = quads.flatMap((quad, nth) => {
    const [a, b, c, , , d] = quad.map((corner) => places[corner]?.land as three.Vector3);
    if (!a || !b || !c || !d || isWet(quad) || a.distanceTo(middle) > WOODED_M) return [];
    const tries = Math.min(12, (a.distanceTo(b) * a.distanceTo(d)) / (45 + a.distanceTo(middle) / 2) + chance(nth));
    const spots = Array.from({ length: tries }, (_, tree) => {
      const [across, out] = [chance(nth * 31 + tree), chance(nth * 17 + tree + 0.5)];
      return a.clone().lerp(b, across).lerp(d.clone().lerp(c, across), out);
    });
    return spots.filter(
      ({ x, z }) => Math.sin(x / 61 + shift) * Math.sin(z / 73 + x / 190 - shift) > 0.55 + 0.3 * chance(x),
    );
  });
  const surface = (of: "land" | "water") => places.map((place) => place[of]);
  return {
    land: sheet(surface("land"), quads.flat(), model, "grass"),
    water: sheet(surface("water"), quads.filter(isWet).flat(), model, "water"),
    woods: woods(feet, borrowed(model, "leaves")),
  };
}

/** A plume from each chimney, which leans with the banners. */
export function smoke(chimneys: [number, number, number][]): three.Mesh {
  const PUFFS = 14;
  const material = new three.MeshBasicMaterial({
    color: 0xeeeeee,
    transparent: true,
    opacity: 0.06,
    depthWrite: false,
  });
  const plumes = new three.InstancedMesh(new three.IcosahedronGeometry(1, 1), material, chimneys.length * PUFFS);
  for (let nth = 0; nth < plumes.count; nth++) {
    const [[x, y, z] = [0, 0, 0], age] = [chimneys[Math.floor(nth / PUFFS)], (nth % PUFFS) / 2.4];
    const size = 0.45 + 0.24 * age;
    plumes.setMatrixAt(
      nth,
      new three.Matrix4()
        .makeScale(size, size, size)
        .setPosition(x + 0.14 * age ** 2, y + 0.4 + 0.85 * age, z + 0.25 * age * (chance(nth) - 0.5)),
    );
  }
  return plumes;
}
