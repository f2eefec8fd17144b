/** What every material of a castle does besides its own work: it darkens in corners, and can be cut away. */
import * as three from "three";

const MAP_PX = 512;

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
    material.onBeforeCompile = (shader, renderer) => {
      cut(shader, renderer);
      shader.fragmentShader = shader.fragmentShader.replace(
        "#include <opaque_fragment>",
        `vec2 onMap = (place.xz + (vec4(normal, 0.0) * viewMatrix).xz * 0.8 - mapped.xy) / mapped.z;
        float rise = mix(levels.x, levels.y, textureLod(heights, vec2(onMap.x, 1.0 - onMap.y), 2.6).r) - place.y - 0.4;
        bool isMapped = cutAbove > 99.0 && all(lessThan(abs(onMap - 0.5), vec2(0.49)));
        if (isMapped && rise > 0.0) outgoingLight *= 1.0 - 0.42 * rise / (rise + 2.5);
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
