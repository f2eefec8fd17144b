import * as three from "three";
import type { Place } from "../types";

const UP = new three.Vector3(0, 0, 1);

/** Any number of one shape, in one draw call. It is filled afresh for each frame. */
export class Crowd {
  private mesh: three.InstancedMesh;
  private readonly pose = new three.Object3D();
  private readonly colour = new three.Color();

  constructor(
    private readonly parent: three.Object3D,
    private readonly geometry: three.BufferGeometry,
    private readonly material: three.Material,
  ) {
    this.mesh = this.roomFor(64);
  }

  clear(): void {
    this.mesh.count = 0;
  }

  /** Stands one upright, with its x axis along `facing`. It then leans forward by so many radians. */
  stand(at: Place, colour: string, size: number | Place = 1, [east, north] = [1, 0], lean = 0): void {
    this.pose.position.set(...at);
    this.pose.rotation.set(0, lean, Math.atan2(north, east), "ZYX");
    this.pose.scale.set(...(typeof size === "number" ? ([size, size, size] as const) : size));
    this.add(colour);
  }

  /** Stretches one, which must be a unit long about its middle, from end to end. */
  span(from: Place, to: Place, width: number, colour: string): void {
    const [start, end] = [new three.Vector3(...from), new three.Vector3(...to)];
    this.pose.position.lerpVectors(start, end, 0.5);
    this.pose.scale.set(width, width, start.distanceTo(end));
    this.pose.quaternion.setFromUnitVectors(UP, end.sub(start).normalize());
    this.add(colour);
  }

  dispose(): void {
    this.mesh.removeFromParent().dispose();
    this.geometry.dispose();
    this.material.dispose();
  }

  private add(colour: string): void {
    if (this.mesh.count === this.mesh.instanceMatrix.count) this.grow();
    const { mesh, pose } = this;
    pose.updateMatrix();
    mesh.setMatrixAt(mesh.count, pose.matrix);
    mesh.setColorAt(mesh.count++, this.colour.set(colour));
    mesh.instanceMatrix.needsUpdate = true;
    if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
  }

  private grow(): void {
    const full = this.mesh;
    this.mesh = this.roomFor(4 * full.count);
    this.mesh.instanceMatrix.array.set(full.instanceMatrix.array);
    this.mesh.instanceColor?.array.set(full.instanceColor?.array ?? []);
    this.mesh.count = full.count;
    full.removeFromParent().dispose();
  }

  private roomFor(most: number): three.InstancedMesh {
    const mesh = new three.InstancedMesh(this.geometry, this.material, most);
    mesh.setColorAt(0, this.colour);
    Object.assign(mesh, { count: 0, frustumCulled: false, castShadow: !this.material.transparent });
    this.parent.add(mesh);
    return mesh;
  }
}
