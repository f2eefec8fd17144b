/** A lit castle to orbit, cut open or walk about in. It draws only when something has changed. */
import * as three from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { Batches, type Owner } from "./batch";
import { country, HAZE, HORIZON_M, sky, smoke } from "./country";
import { Shading } from "./shading";

export interface Hit extends Owner {
  /** Metres east, north and above the sea. */
  at: [x: number, y: number, z: number];
}

/** With one material. */
type Plain = three.Mesh<three.BufferGeometry, three.Material>;

const FIELD_OF_VIEW = 42;
const EYE_M = 1.65;
const SUN = new three.Vector3(-0.7, 0.56, 0.4).normalize();
const DOWN = new three.Vector3(0, -1, 0);

/** With no graphics card, a view that is moving has this share of the pixels each way, until it has rested so long. */
const [ROUGH, REST_MS] = [0.4, 500];

/** Whether WebGL runs on the processor. */
function isEmulated(): boolean {
  const probe = document.createElement("canvas").getContext("webgl2");
  const names = probe?.getExtension("WEBGL_debug_renderer_info");
  const name = String(names && probe?.getParameter(names.UNMASKED_RENDERER_WEBGL));
  probe?.getExtension("WEBGL_lose_context")?.loseContext();
  return /swiftshader|llvmpipe|software|basic render/i.test(name);
}

export class Stage {
  /** For men, engines and marks, in the engine's own metres: x east, y north, z up. Call `redraw` after a change. */
  readonly world = new three.Group();
  /** In glTF's axes, as are geometries from `castle.extract`. */
  readonly scene = new three.Scene();
  readonly camera = new three.PerspectiveCamera(FIELD_OF_VIEW, 1, 1, 2.5 * HORIZON_M);
  readonly controls: OrbitControls;
  castle?: Batches;
  private readonly renderer: three.WebGLRenderer;
  private readonly sun = new three.DirectionalLight(0xffe0b0, 4);
  private readonly glow = new three.Mesh(
    new three.BufferGeometry(),
    new three.MeshBasicMaterial({ color: 0xffb830, transparent: true, opacity: 0.45, depthWrite: false }),
  );
  private readonly observer = new ResizeObserver(() => this.resize());
  private readonly extent = new three.Sphere(new three.Vector3(), 100);
  private readonly shading = new Shading();
  /** The model's smoke, and then the country beyond it. */
  private readonly dressing = new three.Group();
  private readonly isSlow = isEmulated();
  private resting?: ReturnType<typeof setTimeout>;
  private isRough = false;
  private isWalking = false;
  private frame = 0;
  private loads = 0;

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.renderer = new three.WebGLRenderer({ canvas, antialias: !this.isSlow });
    this.renderer.setPixelRatio(this.isSlow ? 1 : Math.min(devicePixelRatio, 2));
    Object.assign(this.renderer.shadowMap, { enabled: true, autoUpdate: false });
    Object.assign(this.glow.material, { polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -1 });
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.set(2048, 2048);
    this.world.rotation.x = -Math.PI / 2;
    const skylight = new three.HemisphereLight(0xbcd2ff, 0xc4a67c, 1.45);
    this.scene.add(this.world, skylight, this.sun, this.sun.target, this.glow, this.dressing, sky());
    this.scene.fog = new three.Fog(HAZE, 250, 0.7 * HORIZON_M);
    this.controls = new OrbitControls(this.camera, canvas);
    this.controls.screenSpacePanning = false;
    this.setWalking(false);
    this.controls.addEventListener("change", () => this.redraw({ shadows: false, isMoving: this.isSlow }));
    this.observer.observe(canvas);
    this.resize();
  }

  /** Shows a castle from the engine's glTF. With `keepView` the camera stays, as for the same castle damaged. */
  async load(glb: ArrayBuffer, { keepView = false } = {}): Promise<void> {
    const load = ++this.loads;
    const { scene } = await new GLTFLoader().parseAsync(glb, "");
    if (load !== this.loads) return;
    const isFirst = !this.castle;
    this.castle?.group.removeFromParent();
    this.castle?.dispose();
    const facts = (scene.children[0]?.userData ?? {}) as {
      origin_elevation_m?: number;
      chimneys?: [number, number, number][];
    };
    this.world.position.y = -(facts.origin_elevation_m ?? 0);
    this.castle = new Batches(scene, this.world.position.y);
    this.scene.add(this.castle.group);
    this.undress();
    const beyond = country(scene);
    for (const { material } of [beyond.land, beyond.water]) this.shading.apply(material);
    this.dressing.add(smoke(facts.chimneys ?? []), ...Object.values(beyond));
    const built = new three.Box3();
    for (const node of scene.children[0]?.children ?? [])
      if (typeof node.userData.ward === "number") built.expandByObject(node);
    (built.isEmpty() ? built.setFromObject(scene) : built.expandByScalar(18)).getBoundingSphere(this.extent);
    this.shading.survey(this.renderer, this.castle.group, this.extent);
    for (const mesh of this.castle.group.children as Plain[]) {
      this.shading.apply(mesh.material);
      mesh.customDepthMaterial = this.shading.depth;
    }
    this.cutAway(this.shading.cutAbove);
    this.light();
    if (isFirst || !keepView) this.goHome();
    this.redraw();
  }

  /** Takes off all that is more than so many metres above its own piece's foot. */
  cutAway(metres = 1e3): void {
    this.shading.cutAbove = metres;
    for (const { material } of (this.castle?.group.children ?? []) as Plain[])
      Object.assign(material, { side: metres < 100 ? three.DoubleSide : three.FrontSide, needsUpdate: true });
    for (const plumes of this.dressing.children.slice(0, 1)) plumes.visible = metres > 100;
    this.redraw();
  }

  /**
   * Stands at eye level on a point of `world`, or at the foot of it if it is on a wall. The camera then turns about
   * itself, until it goes home.
   */
  stand(at: Hit["at"]): void {
    const ahead = this.camera.getWorldDirection(new three.Vector3()).setY(0).setLength(0.01);
    const point = this.world.localToWorld(new three.Vector3(...at));
    const before = point.clone().add(this.camera.position.clone().sub(point).setLength(0.7));
    const floor = this.struck(new three.Raycaster(before, DOWN), () => true);
    this.setWalking(true);
    this.camera.position.copy(floor?.point ?? point).y += EYE_M;
    this.controls.target.copy(this.camera.position).add(ahead);
    this.controls.update();
  }

  /** Walks ahead or back, through doors and up stairs, but not through a wall or over a drop. */
  step(metres: number): void {
    const eye = this.camera.position;
    const way = this.camera.getWorldDirection(new three.Vector3()).setY(0).setLength(Math.sign(metres));
    const isSolid = ({ form }: Owner) => !["door", "gate", "portcullis", "bars"].includes(form ?? "");
    if (this.struck(new three.Raycaster(eye, way, 0, Math.abs(metres) + 0.3), isSolid)) return;
    const next = eye.clone().addScaledVector(way, Math.abs(metres));
    const knee = next.clone().setY(eye.y - EYE_M + 0.75);
    const floor = this.struck(new three.Raycaster(knee, DOWN, 0, 2.5), isSolid);
    if (!floor) return;
    const moved = next.setY(floor.point.y + EYE_M).sub(eye);
    this.controls.target.add(moved);
    eye.add(moved);
    this.controls.update();
  }

  hideParts(parts: ReadonlySet<number>): void {
    this.castle?.hide(parts);
    this.redraw();
  }

  highlight(wanted: (owner: Owner) => boolean): void {
    this.glow.geometry.dispose();
    this.glow.geometry = this.castle?.extract(wanted) ?? new three.BufferGeometry();
    this.redraw({ shadows: false });
  }

  /** The ray under the pointer, for picking what was added to `world`. */
  ray({ clientX, clientY }: MouseEvent): three.Raycaster {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const caster = new three.Raycaster();
    const at = new three.Vector2(((clientX - left) / width) * 2 - 1, 1 - ((clientY - top) / height) * 2);
    caster.setFromCamera(at, this.camera);
    return caster;
  }

  pick(event: MouseEvent): Hit | undefined {
    const hit = this.struck(this.ray(event), () => true);
    return hit && { piece: hit.owner.piece, part: hit.owner.part, at: this.world.worldToLocal(hit.point).toArray() };
  }

  goHome(): void {
    this.setWalking(false);
    const { center, radius } = this.extent;
    const distance = (0.62 * radius) / Math.tan((FIELD_OF_VIEW * Math.PI) / 360) / Math.min(this.camera.aspect, 1);
    this.controls.target.copy(center).setY(center.y + radius * 0.04);
    this.controls.maxDistance = distance * 2.5;
    this.camera.position.setFromSphericalCoords(distance, 1.24, 0.45).add(center);
    this.controls.update();
  }

  /** Turns by radians, and moves to `factor` times the distance. */
  orbit(round: number, down: number, factor = 1): void {
    const place = new three.Spherical().setFromVector3(this.camera.position.clone().sub(this.controls.target));
    place.set(place.radius * (this.isWalking ? 1 : factor), place.phi + down, place.theta + round).makeSafe();
    this.camera.position.setFromSpherical(place).add(this.controls.target);
    this.controls.update();
  }

  redraw({ shadows = true, isMoving = false } = {}): void {
    this.renderer.shadowMap.needsUpdate ||= shadows;
    this.isRough = isMoving;
    clearTimeout(this.resting);
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      const ratio = this.isRough ? ROUGH : 1;
      if (this.isSlow && this.renderer.getPixelRatio() !== ratio) this.renderer.setPixelRatio(ratio);
      this.renderer.render(this.scene, this.camera);
      if (this.isRough) this.resting = setTimeout(() => this.redraw({ shadows: false }), REST_MS);
      if (this.castle) this.canvas.dataset.drawCalls = String(this.renderer.info.render.calls);
    });
  }

  dispose(): void {
    this.loads++;
    clearTimeout(this.resting);
    cancelAnimationFrame(this.frame);
    // A frame that stays "pending" keeps late callers from drawing.
    this.frame = -1;
    this.observer.disconnect();
    this.controls.dispose();
    this.castle?.dispose();
    this.undress();
    this.shading.dispose();
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }

  /** The nearest thing on a ray that is wanted, and has not been cut away. */
  private struck(ray: three.Raycaster, wanted: (owner: Owner) => boolean) {
    for (const { object, faceIndex, point } of this.castle ? ray.intersectObject(this.castle.group) : []) {
      const owner = this.castle?.ownerOf(object, faceIndex ?? 0) ?? {};
      const above = point.y - this.world.position.y - (owner.base_m ?? Infinity);
      if (above <= this.shading.cutAbove && wanted(owner)) return { owner, point };
    }
    return undefined;
  }

  private setWalking(isWalking: boolean): void {
    this.isWalking = isWalking;
    const walking = { maxPolarAngle: 2.8, minDistance: 0, rotateSpeed: -0.35, enableZoom: false, enablePan: false };
    const flying = { maxPolarAngle: 1.52, minDistance: 6, rotateSpeed: 1, enableZoom: true, enablePan: true };
    Object.assign(this.controls, isWalking ? walking : flying);
    Object.assign(this.camera, isWalking ? { fov: 62, near: 0.2 } : { fov: FIELD_OF_VIEW, near: 2 });
    this.camera.updateProjectionMatrix();
  }

  private undress(): void {
    for (const mesh of [...this.dressing.children] as Plain[]) {
      mesh.removeFromParent().geometry.dispose();
      mesh.material.dispose();
    }
  }

  private light(): void {
    const { center, radius } = this.extent;
    const { shadow, target, position } = this.sun;
    target.position.copy(center);
    position.copy(center).addScaledVector(SUN, radius * 2);
    Object.assign(shadow.camera, { left: -radius, right: radius, top: radius, bottom: -radius, far: radius * 4 });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = radius / 500;
  }

  private resize(): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (!width || !height) return;
    this.renderer.setSize(width, height, false);
    this.camera.aspect = width / height;
    this.camera.updateProjectionMatrix();
    this.redraw({ shadows: false });
  }
}
