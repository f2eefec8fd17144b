/** A castle's glTF has a mesh for each of thousands of parts. This joins them into one for each material. */
import { BufferAttribute, BufferGeometry, Group, Matrix3, Mesh, Vector3, type Material, type Object3D } from "three";

/** Whose triangles these are. Scenery has no piece. */
export interface Owner {
  piece?: number;
  part?: number;
  /** A part's form, such as "door". */
  form?: string;
  /** Of the piece's foot, above the sea. */
  base_m?: number;
}

interface Span extends Owner {
  start: number;
  end: number;
}

interface Batch {
  mesh: Mesh;
  spans: Span[];
  /** As they were before any part was hidden. */
  indices: Uint32Array;
}

export class Batches {
  readonly group = new Group();
  private readonly batches: Batch[];

  /** `seaLevel` is the height of the sea in the scene. */
  constructor(scene: Object3D, seaLevel: number) {
    const byMaterial = new Map<Material, Mesh[]>();
    scene.updateMatrixWorld(true);
    scene.traverse((node) => {
      if (!(node instanceof Mesh)) return;
      const meshes = byMaterial.get(node.material as Material) ?? [];
      meshes.push(node as Mesh);
      byMaterial.set(node.material as Material, meshes);
    });
    this.batches = [...byMaterial].map(([material, meshes]) => join(meshes, material, seaLevel));
    this.group.add(...this.batches.map(({ mesh }) => mesh));
  }

  ownerOf(mesh: Object3D, face: number): Owner | undefined {
    return this.batches.find((batch) => batch.mesh === mesh)?.spans.find(({ end }) => face * 3 < end);
  }

  /** Hides just these parts, by collapsing their triangles. */
  hide(parts: ReadonlySet<number>): void {
    for (const { mesh, spans, indices } of this.batches) {
      const shown = mesh.geometry.index as BufferAttribute;
      shown.array.set(indices);
      for (const { part, start, end } of spans)
        if (part !== undefined && parts.has(part)) shown.array.fill(0, start, end);
      shown.needsUpdate = true;
    }
  }

  /** A copy of some owners' triangles, to light up or to topple. */
  extract(wanted: (owner: Owner) => boolean): BufferGeometry {
    const corners: number[] = [];
    for (const { mesh, spans, indices } of this.batches) {
      const at = mesh.geometry.getAttribute("position");
      for (const { start, end } of spans.filter(wanted)) {
        for (const index of indices.subarray(start, end)) corners.push(at.getX(index), at.getY(index), at.getZ(index));
      }
    }
    const geometry = new BufferGeometry().setAttribute("position", new BufferAttribute(new Float32Array(corners), 3));
    geometry.computeVertexNormals();
    return geometry;
  }

  dispose(): void {
    for (const { mesh } of this.batches) {
      const material = mesh.material as Material & { map?: { dispose(): void } | null };
      material.map?.dispose();
      material.dispose();
      mesh.geometry.dispose();
    }
  }
}

function inherited<Key extends keyof Owner>(node: Object3D | null, key: Key): Owner[Key] {
  return node ? ((node.userData as Owner)[key] ?? inherited(node.parent, key)) : undefined;
}

function join(meshes: Mesh[], material: Material, seaLevel: number): Batch {
  const total = (count: (geometry: BufferGeometry) => number) =>
    meshes.reduce((sum, it) => sum + count(it.geometry), 0);
  const vertices = total((geometry) => geometry.getAttribute("position").count);
  const [positions, normals] = [new Float32Array(vertices * 3), new Float32Array(vertices * 3)];
  const [uvs, indices] = [new Float32Array(vertices * 2), new Uint32Array(total((it) => it.index?.count ?? 0))];
  const [spans, point, turn] = [[] as Span[], new Vector3(), new Matrix3()];
  const feet = new Float32Array(vertices);
  let [first, start] = [0, 0];
  for (const mesh of meshes) {
    const { geometry, matrixWorld } = mesh;
    const [position, normal] = [geometry.getAttribute("position"), geometry.getAttribute("normal")];
    const [uv, index] = [geometry.getAttribute("uv"), geometry.index?.array ?? []];
    turn.getNormalMatrix(matrixWorld);
    for (let own = 0, joined = first; own < position.count; own++, joined++) {
      point.fromBufferAttribute(position, own).applyMatrix4(matrixWorld);
      point.toArray(positions, joined * 3);
      point.fromBufferAttribute(normal, own).applyMatrix3(turn);
      point.toArray(normals, joined * 3);
      uvs[joined * 2] = uv.getX(own);
      uvs[joined * 2 + 1] = uv.getY(own);
    }
    let end = start;
    for (const corner of index) indices[end++] = corner + first;
    const [piece, part, base_m] = [inherited(mesh, "piece"), inherited(mesh, "part"), inherited(mesh, "base_m")];
    spans.push({ start, end, piece, part, base_m, form: inherited(mesh, "form") });
    // What belongs to no piece is never cut away.
    feet.fill(base_m === undefined ? 1e5 : base_m + seaLevel, first, first + position.count);
    [first, start] = [first + position.count, end];
  }
  const geometry = new BufferGeometry()
    .setAttribute("position", new BufferAttribute(positions, 3))
    .setAttribute("normal", new BufferAttribute(normals, 3))
    .setAttribute("uv", new BufferAttribute(uvs, 2))
    .setAttribute("foot", new BufferAttribute(feet, 1))
    .setIndex(new BufferAttribute(indices.slice(), 1));
  const mesh = new Mesh(geometry, material);
  mesh.castShadow = mesh.receiveShadow = true;
  return { mesh, spans, indices };
}
