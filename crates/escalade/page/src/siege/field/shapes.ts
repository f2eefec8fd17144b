/** The figures, in metres, facing along x with z up. */
import * as three from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Model } from "#viewer/wire.js";
import type { Place, Side } from "../types";

type Shape = three.BufferGeometry;

/** The `coat` takes its side's colour, and the `gear` has its own. */
interface Figurine {
  coat: Shape;
  gear: Shape;
}

const [SKIN, STEEL, WOOD, HIDE, BONE] = ["#dcae8c", "#b4bac0", "#7a5a38", "#6b4a30", "#eee6cc"];

function limb(from: Place, to: Place, thick: number, thin = thick): Shape {
  const [start, end] = [new three.Vector3(...from), new three.Vector3(...to)];
  const turn = new three.Quaternion().setFromUnitVectors(
    new three.Vector3(0, 1, 0),
    end.clone().sub(start).normalize(),
  );
  const { x, y, z } = start.clone().lerp(end, 0.5);
  const sides = Math.max(thick, thin) < 0.1 ? 3 : 5;
  return new three.CylinderGeometry(thin, thick, start.distanceTo(end), sides).applyQuaternion(turn).translate(x, y, z);
}

const lump = (at: Place, [x, y, z]: Place): Shape => new three.SphereGeometry(1, 6, 3).scale(x, y, z).translate(...at);
const pair = (make: (side: number) => Shape[]) => [-1, 1].flatMap(make);

function painted(colour: string, ...shapes: Shape[]): Shape {
  const shape = mergeGeometries(shapes);
  const channels = new three.Color(colour).toArray();
  const colours = Array.from({ length: shape.getAttribute("position").count }, () => channels);
  return shape.setAttribute("color", new three.Float32BufferAttribute(colours.flat(), 3));
}

const sword = () => painted(STEEL, limb([0.3, -0.32, 1.05], [0.65, -0.32, 1.85], 0.05, 0.02));
const spear = () => painted(WOOD, limb([-0.4, -0.32, 0.3], [0.9, -0.32, 2.5], 0.035));
const bow = () => painted(WOOD, ...pair((up) => [limb([0.6, 0.1, 1.25], [0.35, 0.1, 1.25 + 0.8 * up], 0.04)]));

/** An attacker's helmet is pointed and his shield round; a defender's are flat and long. */
function man(side: Side, weapon: Shape, hasShield: boolean): Figurine {
  const isAttacker = side === "attacker";
  const shield = lump([0.3, 0.26, 1], isAttacker ? [0.07, 0.38, 0.38] : [0.07, 0.3, 0.55]);
  const helmet = isAttacker ? limb([0, 0, 1.66], [0, 0, 1.98], 0.19, 0) : limb([0, 0, 1.68], [0, 0, 1.84], 0.28, 0.1);
  return {
    coat: mergeGeometries([limb([0, 0, 0.6], [0, 0, 1.45], 0.27, 0.3), ...(hasShield ? [shield] : [])]),
    gear: mergeGeometries([
      painted(HIDE, ...pair((way) => [limb([0.12 * way, 0.13 * way, 0], [0, 0.12 * way, 0.7], 0.09)])),
      painted(SKIN, lump([0, 0, 1.6], [0.16, 0.15, 0.18]), limb([0, -0.28, 1.35], [0.3, -0.32, 1.05], 0.07)),
      painted(STEEL, helmet),
      weapon,
    ]),
  };
}

function beast(colour: string, [long, wide, high]: Place, ...rest: Shape[]): Shape {
  const leg = (x: number, y: number) => limb([x, y, 0], [x * 0.9, y, high], wide * 0.2, wide * 0.34);
  const legs = pair((x) => pair((y) => [leg(x * long * 0.6, y * wide * 0.55)]));
  return painted(colour, lump([0, 0, high], [long, wide, wide * 1.1]), ...legs, ...rest);
}

function mounted({ coat, gear }: Figurine, seat: number, cloth: Place, ...mount: Shape[]): Figurine {
  return {
    coat: mergeGeometries([coat.translate(0, 0, seat - 0.6), lump([0, 0, seat - cloth[2] * 0.8], cloth)]),
    gear: mergeGeometries([gear.translate(0, 0, seat - 0.6), ...mount]),
  };
}

const FIGURINES: Record<Model, (side: Side) => Figurine> = {
  swordsman: (side) => man(side, sword(), true),
  spearman: (side) => man(side, spear(), true),
  archer: (side) => man(side, bow(), false),
  rider: (side) => {
    const neck = [limb([0.6, 0, 1.2], [1.05, 0, 1.85], 0.24, 0.15), limb([0.98, 0, 1.88], [1.45, 0, 1.55], 0.16, 0.1)];
    const horse = beast(HIDE, [0.95, 0.36, 1.1], ...neck, limb([-0.9, 0, 1.25], [-1.15, 0, 0.5], 0.09));
    return mounted(man(side, spear(), true), 1.45, [0.55, 0.42, 0.42], horse);
  },
  elephant: (side) => {
    const ears = pair((way) => [lump([1.3, 0.7 * way, 2.3], [0.12, 0.5, 0.6])]);
    const head = [lump([1.6, 0, 2.3], [0.6, 0.55, 0.65]), limb([2, 0, 2.2], [2.35, 0, 0.5], 0.28, 0.11), ...ears];
    const tusks = painted(BONE, ...pair((way) => [limb([1.9, 0.3 * way, 1.9], [2.8, 0.4 * way, 1.8], 0.09, 0.02)]));
    return mounted(man(side, bow(), false), 3, [0.8, 0.98, 0.7], beast("#8a8884", [1.5, 0.9, 1.9], ...head), tusks);
  },
  troll: () => {
    const limbs = pair((way) => [
      limb([0, 0.4 * way, 0], [0, 0.35 * way, 1.3], 0.3),
      limb([0.2, 0.7 * way, 2.5], [0.7, 0.9 * way, 1.1], 0.28, 0.2),
    ]);
    const body = painted(
      "#7c8a68",
      lump([0.15, 0, 2.1], [0.7, 0.8, 0.9]),
      lump([0.7, 0, 2.8], [0.35, 0.3, 0.3]),
      ...limbs,
    );
    const club = painted(WOOD, limb([0.7, -0.9, 1.1], [1.8, -0.9, 2.4], 0.1, 0.26));
    return { coat: limb([0, 0, 0.9], [0, 0, 1.6], 0.75, 0.65), gear: mergeGeometries([body, club]) };
  },
  dragon: () => {
    const wing = (way: number) =>
      lump([0, 2.2, 0], [1.3, 2.3, 0.06])
        .rotateZ(0.3)
        .rotateX(way > 0 ? 0.5 : Math.PI - 0.5);
    const neck = [limb([1.2, 0, 1.5], [2.5, 0, 3], 0.5, 0.25), limb([2.3, 0, 3.1], [3.5, 0, 2.8], 0.36, 0.14)];
    const horns = painted(BONE, ...pair((way) => [limb([2.4, 0.15 * way, 3.3], [1.8, 0.35 * way, 3.9], 0.09, 0)]));
    const body = beast("#4a3038", [1.7, 0.75, 1.3], ...neck, limb([-1.3, 0, 1.3], [-4.6, 0.6, 0.4], 0.5, 0.04));
    return {
      coat: mergeGeometries(pair((way) => [wing(way).translate(0.2, 0, 1.8)])),
      gear: mergeGeometries([body, horns]),
    };
  },
};

export const figurine = (model: Model, side: Side): Figurine => FIGURINES[model](side);

export const tent = (): Shape => new three.ConeGeometry(2.4, 3.4, 10).rotateX(Math.PI / 2).translate(0, 0, 1.7);

/** A unit's flag: a pennant, or a square banner. */
export function banner(side: Side): Shape {
  const cloth =
    side === "attacker"
      ? new three.ConeGeometry(0.6, 2, 4)
          .rotateZ(Math.PI / 2)
          .scale(1, 0.15, 1)
          .translate(-1, 0, 4.3)
      : new three.BoxGeometry(1.2, 0.1, 1.2).translate(-0.6, 0, 4.3);
  return mergeGeometries([cloth, new three.BoxGeometry(0.08, 0.08, 5).translate(0, 0, 2.5)]);
}

/** A name that faces the eye, and is the same size however far off it is. */
export function label(name: string): three.Sprite {
  const canvas = Object.assign(document.createElement("canvas"), { width: 512, height: 48 });
  const pen = canvas.getContext("2d");
  if (pen) {
    Object.assign(pen, {
      font: "bold 30px serif",
      textAlign: "center",
      fillStyle: "#fff",
      lineWidth: 6,
      lineJoin: "round",
    });
    pen.strokeText(name, 256, 34, 500);
    pen.fillText(name, 256, 34, 500);
  }
  const map = new three.CanvasTexture(canvas);
  const sprite = new three.Sprite(
    new three.SpriteMaterial({ map, sizeAttenuation: false, depthTest: false, fog: false }),
  );
  sprite.scale.set(0.16, 0.015, 1);
  return sprite;
}
