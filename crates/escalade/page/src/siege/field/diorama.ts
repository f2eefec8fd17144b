/** The men, gear and rubble on the 3D stage: a few instanced meshes, however many there are. */
import * as three from "three";
import { bearers, between, casualties, damageOf, figures, MOVED, STRUCK } from "#viewer/motion.js";
import type { Figure, Motion } from "#viewer/motion.js";
import type { Model } from "#viewer/wire.js";
import { COLOURS, DARK, FIRE, GEAR_M, GOLD, INK, PALE, REACH, SPARK, TIMBER, WHITE } from "#viewer/signs.js";
import type { Bounds } from "../../engine/types";
import type { Stage } from "../../stage/stage";
import type { Board, BySide, Days, Place, Side, Work } from "../types";
import { Crowd } from "./crowd";
import type { Scene } from "./scene";
import { banner, figurine, label, tent } from "./shapes";

/** Men are drawn larger than life, as on a table, so that they can be seen beside a castle. */
const HEROIC = 1.3;
const STONE = "#a8a091";
const CANVAS = "#e8dfc8";

const raised = ([x, y, z]: Place, metres: number): Place => [x, y, z + metres];

/** Gives the place that is so many metres ahead of one who faces a way, above him, and to his left. */
function aheadOf([x, y, z]: Place, [east, north]: [number, number]) {
  return (on: number, up: number, left = 0): Place => [
    x + east * on - north * left,
    y + north * on + east * left,
    z + up,
  ];
}

/** How far forward a man leans: as he strides or climbs, strikes or shoots, and as he is struck down. */
function leanOf({ id, unit }: Figure, { paths, doomed, blows }: Motion, progress: number): number {
  const [from, ...rest] = paths.get(id) ?? [];
  if (progress < MOVED) {
    const climbs = from && rest.some((to) => to[2] > from[2] + 2);
    return from ? (climbs ? 0.4 : 0.1) + 0.1 * Math.sin(progress * 45 + id) : 0;
  }
  const share = Math.min(1, (progress - MOVED) / (STRUCK - MOVED));
  if (doomed.has(id)) return (-Math.PI / 2) * share ** 2;
  const blow = blows.find((it) => it.unit === unit.id);
  return blow ? (blow.thrown ? -0.3 : 0.45) * Math.sin(Math.PI * share) : 0;
}

export class Diorama {
  /** A coat and gear for each model and side that has been seen. */
  private readonly figurines = new Map<string, [Crowd, Crowd]>();
  private readonly names = new Map<string, three.Sprite>();
  private readonly tents: Crowd;
  private readonly dust: Crowd;
  private readonly banners: BySide<Crowd>;
  private readonly timber: Crowd;
  private readonly rocks: Crowd;
  private readonly discs: Crowd;
  /** These show through walls and roofs. */
  private readonly pins: Crowd;
  private readonly crowds: Crowd[] = [];
  /** What has just fallen, as it sinks. */
  private readonly ruin = new three.Mesh(new three.BufferGeometry(), new three.MeshLambertMaterial({ color: STONE }));
  private men: Figure[] = [];
  private hidden = "";
  private motion?: Motion;

  constructor(
    private readonly stage: Stage,
    { min, max }: Bounds,
  ) {
    const crowd = this.crowd.bind(this);
    const glass = (opacity: number, depthTest: boolean) =>
      new three.MeshBasicMaterial({ transparent: true, opacity, depthTest, depthWrite: false });
    this.tents = crowd(tent());
    this.dust = crowd(new three.IcosahedronGeometry(1, 1), glass(0.3, true));
    this.banners = { attacker: crowd(banner("attacker")), defender: crowd(banner("defender")) };
    this.timber = crowd(new three.BoxGeometry());
    this.rocks = crowd(new three.IcosahedronGeometry());
    this.discs = crowd(new three.CircleGeometry(1, 10), glass(0.7, true));
    this.pins = crowd(new three.OctahedronGeometry(), glass(0.6, false));
    stage.scene.add(this.ruin);

    const { camera, controls } = stage;
    const middle = new three.Vector3((min[0] + max[0]) / 2, 4, -(min[1] + max[1]) / 2);
    const distance = (1.45 * Math.max(max[0] - min[0], max[1] - min[1])) / Math.min(camera.aspect, 1);
    controls.target.copy(middle);
    camera.position.setFromSphericalCoords(distance, 0.95, 0.45).add(middle);
    controls.update();
  }

  show(scene: Scene, progress: number): void {
    const { board, days } = scene.view;
    this.crowds.forEach((crowd) => crowd.clear());
    this.names.forEach((name) => (name.visible = false));
    this.men = figures(scene, progress);
    const middles = bearers(this.men);
    this.crumble(scene, progress);
    for (const man of this.men)
      this.standUp(
        man,
        leanOf(man, scene.motion, progress),
        middles.get(man.unit.id) === man,
        man.unit.id === scene.hand.unit?.id,
      );
    if (board) this.strew(board, casualties(scene, progress));
    else if (days) this.invest(days, progress);
    this.advise(scene, middles);
    this.strike(scene.motion, progress);
    this.stage.redraw();
  }

  /** The man under the pointer, or nearly. */
  manAt(event: MouseEvent): Figure | undefined {
    const SLOP_RADIANS = 0.009;
    const ray = this.stage.ray(event).ray.applyMatrix4(this.stage.world.matrixWorld.clone().invert());
    const aside = (man: Figure) => {
      const chest = new three.Vector3(...raised(man.at, 1));
      return Math.max(0, ray.distanceToPoint(chest) - 0.5) / chest.distanceTo(ray.origin);
    };
    return this.men.filter((man) => aside(man) < SLOP_RADIANS).sort((a, b) => aside(a) - aside(b))[0];
  }

  dispose(): void {
    this.crowds.forEach((crowd) => crowd.dispose());
    for (const { material } of this.names.values()) material.map?.dispose();
    this.stage.world.remove(...this.names.values());
    this.ruin.removeFromParent().geometry.dispose();
    this.ruin.material.dispose();
  }

  private crowd(shape: three.BufferGeometry, material: three.Material = new three.MeshLambertMaterial()): Crowd {
    const made = new Crowd(this.stage.world, shape, material);
    this.crowds.push(made);
    return made;
  }

  private pose(
    model: Model,
    side: Side,
    colour: string,
    at: Place,
    size: number,
    facing: [number, number],
    lean: number,
  ): void {
    const key = `${side} ${model}`;
    if (!this.figurines.has(key)) {
      const { coat, gear } = figurine(model, side);
      this.figurines.set(key, [
        this.crowd(coat),
        this.crowd(gear, new three.MeshLambertMaterial({ vertexColors: true })),
      ]);
    }
    this.figurines.get(key)?.forEach((crowd, nth) => crowd.stand(at, nth ? "#ffffff" : colour, size, facing, lean));
  }

  private name(name: string, at: Place): void {
    const sprite = this.names.get(name) ?? label(name);
    this.names.set(name, sprite);
    this.stage.world.add(sprite);
    sprite.position.set(...raised(at, 7.5));
    sprite.visible = true;
  }

  private crumble({ view, ground, motion }: Scene, progress: number): void {
    const fallen = new Set(damageOf(view).fallen);
    const gone = [...fallen, ...(view.board?.aside ?? [])];
    if (gone.join() !== this.hidden) this.stage.hideParts(new Set(gone));
    this.hidden = gone.join();
    if (motion !== this.motion && motion.toppled.size && this.stage.castle) {
      this.ruin.geometry.dispose();
      this.ruin.geometry = this.stage.castle.extract(({ part }) => motion.toppled.has(part ?? -1));
    }
    this.motion = motion;
    this.ruin.visible = progress < 1 && motion.toppled.size > 0;
    this.ruin.position.set(0.15 * Math.sin(progress * 60), -18 * progress ** 2, 0);
    for (const { part, outline, stone } of ground.heaps.filter(({ part }) => fallen.has(part))) {
      const middle = outline.reduce((mean, corner, nth) => between(mean, corner, 1 / (nth + 1)));
      for (let nth = 0; nth < (stone ? 28 : 12); nth++) {
        // The same scatter on every frame.
        const whim = (salt: number) => Math.abs(Math.sin(part * 12.9898 + nth * 78.233 + salt) * 43758.5453) % 1;
        const [x, y, z] = between(middle, outline[nth % outline.length] ?? middle, whim(1));
        const drop = motion.toppled.has(part) ? 9 * whim(5) * (1 - progress ** 2) : 0;
        const at: Place = [x + 3 * whim(2) - 1.5, y + 3 * whim(3) - 1.5, z - (stone ? 1.1 : 0.3) + drop];
        if (motion.toppled.has(part) && progress < 1 && nth % 3 === 0)
          this.dust.stand(
            [x + 9 * progress * (whim(8) - 0.5), y + 9 * progress * (whim(9) - 0.5), z + 7 * whim(5) * progress],
            "#d8cfbc",
            4 * Math.sin(Math.PI * progress),
          );
        if (stone) this.rocks.stand(at, STONE, 0.5 + 0.7 * whim(4), [whim(6), whim(7)]);
        else this.timber.stand(at, "#6b4a2b", [2.4, 0.3, 0.3], [whim(6) - 0.5, whim(7) - 0.5]);
      }
    }
  }

  private standUp({ unit, at, rank, roofed }: Figure, lean: number, isBearer: boolean, isSelected: boolean): void {
    const { side, facing, load } = unit;
    const colour = { steady: COLOURS[side], shaken: PALE[side], routing: WHITE }[unit.nerve];
    const ahead = aheadOf(at, facing);
    this.pose(unit.model, side, colour, at, HEROIC * (1 + 0.1 * rank), facing, lean);
    if (unit.mustered === 1) this.name(unit.name, at);
    if (isSelected) this.discs.stand(raised(at, 0.2), GOLD, 1.1);
    if (roofed) this.pins.stand(raised(at, 1), isSelected ? GOLD : colour, 0.6);
    if (load === "mantelets") this.timber.stand(ahead(0.9, 0.9), TIMBER, [0.15, 1.3, 1.8], facing);
    if (!isBearer) return;
    if (!roofed) this.banners[side].stand(at, isSelected ? GOLD : COLOURS[side], HEROIC, facing);
    if (load === "ladder") this.ladder(ahead(-4, 2.5), ahead(4, 2.5));
    if (load === "ram") this.timber.stand(ahead(0, 2.5), TIMBER, [7, GEAR_M.ram, 0.9], facing);
    if (load === "tower") this.timber.stand(ahead(0, 5), TIMBER, [GEAR_M.tower, GEAR_M.tower, 10], facing);
  }

  private ladder(foot: Place, head: Place): void {
    const [east, north] = [head[0] - foot[0], head[1] - foot[1]];
    const share = 0.45 / (Math.hypot(east, north) || 1);
    const aside = ([x, y, z]: Place, way: number): Place => [x - north * share * way, y + east * share * way, z];
    for (const way of [-1, 1]) this.timber.span(aside(foot, way), aside(head, way), 0.16, "#e0b95c");
    for (let rung = 0.05; rung < 1; rung += 0.1) {
      const at = between(foot, head, rung);
      this.timber.span(aside(at, -1), aside(at, 1), 0.12, "#e0b95c");
    }
  }

  private strew(board: Board, down: Board["lost"]): void {
    for (const [id, side, at, fate] of down) {
      const way: [number, number] = [Math.cos(id), Math.sin(id)];
      if (fate === "killed") this.pose("swordsman", side, DARK[side], raised(at, 0.25), HEROIC, way, -Math.PI / 2);
      else this.pose("swordsman", side, "#999999", at, HEROIC, way, 0.3);
    }
    for (const [from, to] of board.causeways) this.timber.span(raised(from, -1.2), raised(to, -1.2), 2.6, "#b79a62");
    for (const [at, kind] of board.fixtures) {
      if (kind === "tent") this.timber.stand(raised(at, 0.4), CANVAS, [1.5, 1.5, 2]);
      else if (kind === "fire" || kind === "rubble" || kind === "diggings")
        this.rocks.stand(at, kind === "fire" ? FIRE : STONE, kind === "fire" ? [1, 1, 2.5] : 0.5);
      else this.timber.stand(raised(at, 0.4), TIMBER, [1.5, 1.5, kind === "engine" ? 5 : 1]);
    }
    for (const [at, kind] of board.obstacles)
      this.rocks.stand(at, kind === "caltrops" ? "#444" : TIMBER, kind === "caltrops" ? 0.3 : [0.2, 0.2, 1.3]);
    for (const [foot, head, kind, isRaised] of board.ladders) {
      const out = (metres: number) =>
        between(foot, [head[0], head[1], foot[2]], -metres / (Math.hypot(foot[0] - head[0], foot[1] - head[1]) || 1));
      const top = raised(between(head, [foot[0], foot[1], head[2]], 0.6), 1.5);
      if (kind === "tower") this.timber.span(out(0.8), raised(out(0.8), head[2] - foot[2]), 3.2, TIMBER);
      else if (kind === "grapple") this.timber.span(foot, isRaised ? top : out(4), 0.12, INK);
      else this.ladder(raised(out(1), 0.2), isRaised ? top : raised(out(8), 0.2));
    }
  }

  /** A siege's camp, pickets, fires and works. */
  private invest({ camp: [x, y, z], ring, fires, works }: Days, progress: number): void {
    for (const east of [-7, 0, 7]) for (const north of [-4, 4]) this.tents.stand([x + east, y + north, z], WHITE);
    for (const at of ring) this.banners.attacker.stand(at, COLOURS.attacker, 1.2);
    for (const at of fires) this.rocks.stand(raised(at, 1), FIRE, 3);
    works.forEach((work) => this.build(work, progress));
  }

  private build({ kind, side, at, left, aim, shot }: Work, progress: number): void {
    const wood = left ? "#d8c7a4" : TIMBER;
    const ahead = aheadOf(at, aim ? new three.Vector2(aim[0] - at[0], aim[1] - at[1]).normalize().toArray() : [1, 0]);
    if (kind === "barricade") return this.timber.span(ahead(0, 0.7, -3.5), ahead(0, 0.7, 3.5), 1.4, wood);
    const height = { trebuchet: 8, mangonel: 3.5, ballista: 2 }[kind];
    this.banners[side].stand(ahead(-4, 0), COLOURS[side], 2);
    if (!height)
      return this.timber.stand(
        raised(at, kind === "tower" ? 5 : 1),
        wood,
        kind === "tower" ? [4, 4, 10] : [5, GEAR_M.ram, 2],
      );
    for (const half of [-height / 5, height / 5]) {
      this.timber.span(ahead(-height * 0.6, 0.2, half), ahead(height * 0.6, 0.2, half), 0.4, wood);
      for (const foot of [-height / 2, height / 2])
        this.timber.span(ahead(foot, 0, half), ahead(0, height, half / 2), height / 20, wood);
    }
    // The arm is wound down, and flies up as it shoots.
    const swing = kind === "ballista" ? 0 : shot && progress < 1 ? Math.min(1.4, progress * 9 - 0.6) : -0.6;
    const arm = (metres: number, left = 0) => ahead(-metres * Math.cos(swing), height + metres * Math.sin(swing), left);
    this.timber.span(arm(-height / 3), arm(height), height / 22, wood);
    if (kind === "trebuchet") this.timber.stand(raised(arm(-height / 3), -1.2), STONE, 2);
    if (kind === "ballista") this.timber.span(arm(-0.5, -1.5), arm(-0.5, 1.5), 0.15, wood);
    if (aim && shot && progress < 1)
      this.rocks.stand(raised(between(at, aim, progress), 120 * progress * (1 - progress)), INK, 0.8);
  }

  /** Where the selected unit can go, and what would come of the order that is being thought of. */
  private advise({ view, hand: { choices, offer, unit } }: Scene, middles: Map<number, Figure>): void {
    const isChoosing = view.board?.phase === "charge" || view.board?.phase === "shoot";
    for (const { unit, at } of middles.values())
      if (isChoosing && unit.ready) this.pins.stand(raised(at, 8), REACH, 1.2);
    for (const at of choices?.reach ?? []) this.discs.stand(raised(at, 0.15), REACH, 0.6);
    for (const at of choices?.footholds ?? []) this.discs.stand(raised(at, 0.25), GOLD, 0.7);
    for (const at of offer?.ghosts ?? []) this.pins.stand(raised(at, 1), WHITE, [0.5, 0.5, 1]);
    const trail = (points: Place[], colour: string) =>
      points.reduce((from, to) => {
        const dots = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / 2.5);
        for (let dot = 1; dot <= dots; dot++)
          this.pins.stand(raised(between(from, to, dot / dots), 1), colour, dot === dots ? 1.1 : 0.35);
        return to;
      });
    for (const { unit, at } of middles.values()) {
      const charged = middles.get(unit.charging ?? -1);
      if (unit.errand) trail([at, ...unit.errand[1]], COLOURS[unit.side]);
      if (charged) this.timber.span(raised(at, 3), raised(charged.at, 3), 0.4, COLOURS[unit.side]);
    }
    const [first] = offer?.route ?? [];
    if (offer && first)
      trail([middles.get(unit?.id ?? -1)?.at ?? [first[0] + 1, first[1], first[2]], ...offer.route], GOLD);
  }

  private strike({ blows }: Motion, progress: number): void {
    if (progress < MOVED || progress === 1) return;
    const flown = Math.min(1, (progress - MOVED) / (STRUCK - MOVED));
    for (const { from, at, thrown } of blows) {
      const arc = (share: number) => raised(between(from, at, share), 1.5 + 14 * share * (1 - share));
      if (thrown) this.timber.span(arc(flown * 0.94), arc(flown * 0.94 + 0.06), 0.18, INK);
      else this.pins.stand(raised(between(from, at, 0.5), 2), SPARK, flown);
    }
  }
}
