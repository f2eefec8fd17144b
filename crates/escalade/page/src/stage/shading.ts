/** What every material of a castle does besides its own work: it weathers, darkens in corners, and can be cut away. */
import * as three from "three";

const MAP_PX = 512;

/** Changes too broad for a texture that repeats. `drift` runs from -1 to 1, in lumps about 1 across. */
const WEATHERING = `
  #include <map_fragment>
  #ifdef MEADOW
    float dry = drift(place.xz / 43.0) + 0.6 * drift(place.xz / 11.0) + 0.3 * drift(place.xz / 2.7);
    diffuseColor.rgb *= 1.0 + dry * vec3(0.27, 0.15, 0.02);
    // The texture is too coarse for one who stands on it.
    float blades = drift(place.xz * 14.0) + 0.7 * drift(place.xz * 2.3);
    diffuseColor.rgb *= 1.0 + blades * vec3(0.2, 0.17, 0.1) * (1.0 - smoothstep(8.0, 60.0, length(vViewPosition)));
    // Far off it is parted into fields, with hedges between.
    vec2 field = mat2(0.9, 0.4, -0.4, 0.9) * place.xz / vec2(120.0, 75.0) + 0.7 * vec2(drift(place.xz / 210.0), drift(place.zx / 170.0));
    field.x += scatter(floor(field.yy));
    vec2 edge = abs(fract(field) - 0.5);
    vec3 crop = (1.0 + scatter(floor(field)) * vec3(0.45, 0.22, 0.05)) * (1.0 - 0.2 * smoothstep(0.44, 0.49, max(edge.x, edge.y)));
    diffuseColor.rgb *= mix(vec3(1.0), crop, smoothstep(0.0, 90.0, length(place.xz) - 1.3 * mapped.z));
  #endif
  #ifdef STONE
    float stain = drift(vec2(place.x + place.z, place.y * 0.25) / 2.3) + drift(place.xz / 9.0 + place.y / 7.0);
    diffuseColor.rgb *= vec3(1.06, 1.0, 0.9) + stain * vec3(0.13, 0.11, 0.08);
    // It is damp at the foot.
    if (above > -1e3) diffuseColor.rgb *= mix(vec3(0.6, 0.7, 0.5), vec3(1.0), smoothstep(-1.0, 3.5, above + 1.6 * stain));
  #endif
  #ifdef CRAG
    // It is laid in beds, with moss and scrub on their ledges.
    float bed = place.y / 1.7 + 1.6 * drift(place.xz / 6.0);
    diffuseColor.rgb *= (1.0 + 0.22 * scatter(vec2(floor(bed), 1.0))) * mix(0.6, 1.1, smoothstep(0.0, 0.3, 1.0 - fract(bed)));
    float growth = drift(place.xz / 4.0 + place.y / 2.5) + 0.5 * drift(place.xz + place.y * 1.3);
    diffuseColor.rgb = mix(diffuseColor.rgb, vec3(0.1, 0.16, 0.05), 0.85 * smoothstep(0.35, 0.6, growth));
  #endif`;
export const NOISE = `
  float scatter(vec2 knot) { return 2.0 * fract(sin(dot(knot, vec2(12.9898, 78.233))) * 43758.5453) - 1.0; }
  float drift(vec2 at) {
    vec2 knot = floor(at), share = smoothstep(0.0, 1.0, fract(at)), on = vec2(0.0, 1.0);
    return mix(mix(scatter(knot), scatter(knot + on.yx), share.x), mix(scatter(knot + on), scatter(knot + 1.0), share.x), share.y);
  }`;
const WEATHERED: Record<string, object> = {
  grass: { MEADOW: "" },
  masonry: { STONE: "" },
  rock: { STONE: "", CRAG: "" },
  water: { WATER: "" },
};

export class Shading {
  private readonly heights = new three.WebGLRenderTarget(MAP_PX, MAP_PX, {
    generateMipmaps: true,
    minFilter: three.LinearMipmapLinearFilter,
  });
  private readonly uniforms = {
    /** How far above its own foot each piece is cut. */
    cutAbove: { value: 1e3 },
    heights: { value: this.heights.texture },
    /** The least x and z of the map of heights, and its side; and the lowest and the highest that it holds. */
    mapped: { value: new three.Vector3(0, 0, 1) },
    levels: { value: new three.Vector2(0, 1) },
  };
  /** For shadows, which what has been cut away must not cast. */
  readonly depth = this.cutting(new three.MeshDepthMaterial());

  get cutAbove(): number {
    return this.uniforms.cutAbove.value;
  }

  set cutAbove(metres: number) {
    this.uniforms.cutAbove.value = metres;
  }

  /** Looks at the castle from above, once. A point is then as dark as its surroundings are higher than it. */
  survey(renderer: three.WebGLRenderer, castle: three.Object3D, { center, radius }: three.Sphere): void {
    const [low, high] = [center.y - radius * 0.7, center.y + radius * 0.7];
    const eye = new three.OrthographicCamera(-radius, radius, radius, -radius, 0, high - low);
    eye.position.set(center.x, high, center.z);
    eye.rotation.x = -Math.PI / 2;
    const [scene, parent] = [new three.Scene(), castle.parent];
    scene.overrideMaterial = new three.MeshDepthMaterial({ depthPacking: three.BasicDepthPacking });
    renderer.setRenderTarget(this.heights);
    renderer.render(scene.add(castle), eye);
    renderer.setRenderTarget(null);
    scene.overrideMaterial.dispose();
    parent?.add(castle);
    this.uniforms.mapped.value.set(center.x - radius, center.z - radius, 2 * radius);
    this.uniforms.levels.value.set(low, high);
  }

  apply(material: three.Material): void {
    const cut = this.cutting(material).onBeforeCompile.bind(material);
    material.defines = { ...material.defines, ...WEATHERED[material.name] };
    // A pattern is dark in its joints, so it serves for their depth too.
    if (material instanceof three.MeshStandardMaterial && !["grass", "water"].includes(material.name))
      Object.assign(material, { bumpMap: material.map, bumpScale: 2.2 });
    material.onBeforeCompile = (shader, renderer) => {
      cut(shader, renderer);
      shader.fragmentShader = `${NOISE}\n${shader.fragmentShader}`.replace("#include <map_fragment>", WEATHERING);
      shader.fragmentShader = shader.fragmentShader.replace(
        "#include <opaque_fragment>",
        `vec2 onMap = (place.xz + (vec4(normal, 0.0) * viewMatrix).xz * 0.8 - mapped.xy) / mapped.z;
        float rise = mix(levels.x, levels.y, textureLod(heights, vec2(onMap.x, 1.0 - onMap.y), 2.6).r) - place.y - 0.4;
        bool isMapped = cutAbove > 99.0 && all(lessThan(abs(onMap - 0.5), vec2(0.49)));
        if (isMapped && rise > 0.0) outgoingLight *= 1.0 - vec3(0.5, 0.48, 0.4) * rise / (rise + 2.5);
        #ifdef WATER
          // It mirrors the sky, the more at a glance, and the wind breaks the mirror up.
          float glance = pow(1.0 - abs(dot(normalize(vViewPosition), normal)), 3.0);
          float ruffle = drift(place.xz / vec2(3.1, 0.8)) + drift(place.xz / 17.0);
          outgoingLight = mix(outgoingLight * 0.7, vec3(0.5, 0.62, 0.72), glance * (0.55 + 0.22 * ruffle));
        #endif
        // The inside of a solid shows only where it has been cut open.
        if (!gl_FrontFacing) outgoingLight = vec3(0.07, 0.06, 0.05);
        #include <opaque_fragment>`,
      );
    };
  }

  dispose(): void {
    this.heights.dispose();
    this.depth.dispose();
  }

  private cutting<M extends three.Material>(material: M): M {
    material.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, this.uniforms);
      const shared = "varying vec3 place; varying float above;";
      shader.vertexShader = `attribute float foot; ${shared}\n${shader.vertexShader}`.replace(
        "#include <begin_vertex>",
        "#include <begin_vertex>\nplace = position; above = position.y - foot;",
      );
      const given = "uniform float cutAbove; uniform sampler2D heights; uniform vec3 mapped; uniform vec2 levels;";
      shader.fragmentShader = `${given} ${shared}\n${shader.fragmentShader}`.replace(
        "#include <clipping_planes_fragment>",
        "if (above > cutAbove) discard;",
      );
    };
    return material;
  }
}
