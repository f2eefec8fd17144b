/**
 * Paints the engine's SVG on a canvas. A browser with no graphics card draws an SVG tile by tile, and works through every
 * path again for each tile, after it has styled and laid out every element. This goes through each path once.
 */

export type Half = "lower" | "upper";

type Attributes = Record<string, string | undefined>;

interface Shape {
  name: string;
  own: Attributes;
  children: Shape[];
  /** Where it begins in the text. */
  at: number;
  outline?: Path2D;
}

const PAINTS = ["fill", "fill-opacity", "stroke", "stroke-opacity", "stroke-width", "stroke-dasharray", "opacity"];
const COMMON = [...PAINTS, "id", "stroke-linecap", "stroke-linejoin"];
/** The attributes that each element may have. A picture with any other is left to the browser. */
const KNOWN: Record<string, string[] | undefined> = {
  svg: ["xmlns", "width", "height", "viewBox", "role"],
  title: [],
  defs: [],
  clipPath: ["id"],
  pattern: [...COMMON, "width", "height", "patternUnits"],
  g: [...COMMON, "transform", "clip-path"],
  path: [...COMMON, "d"],
  use: [...COMMON, "href", "x", "y"],
  // These are the unseen words under a label. Words that are meant to be seen name their font.
  text: ["font-size", "textLength", "fill", "fill-opacity"],
};

/** The share of a picture's text that takes half of the time to paint. The ground comes first, and is broad. */
const LOWER_SHARE = 0.4;
/** A line's width in pixels, times its opacity, below which it cannot be seen. */
const FAINTEST = 0.08;

const numbers = (text = "") => text.match(/-?[\d.]+(e-?\d+)?/g)?.map(Number) ?? [];

/** The engine escapes all text, so every `<` begins a tag. */
function parse(svg: string): { root: Shape; byId: Map<string, Shape> } | undefined {
  const [open, byId] = [[{ name: "", own: {}, children: [], at: 0 }] as Shape[], new Map<string, Shape>()];
  for (const { 1: closing, 2: name = "", 3: rest = "", index } of svg.matchAll(/<(\/?)(\w+)([^>]*)>/g)) {
    if (closing) {
      open.pop();
      continue;
    }
    const [shape, known] = [{ name, own: {}, children: [], at: index } as Shape, KNOWN[name]];
    for (const [, key = "", value] of rest.matchAll(/ ([\w:-]+)="([^"]*)"/g)) shape.own[key] = value;
    const isMatrix = shape.own.transform?.startsWith("matrix(") ?? true;
    if (!known || !isMatrix || Object.keys(shape.own).some((key) => !known.includes(key))) return undefined;
    if (shape.own.id) byId.set(`#${shape.own.id}`, shape);
    open.at(-1)?.children.push(shape);
    if (!rest.endsWith("/")) open.push(shape);
  }
  const root = open[0]?.children[0];
  return root && { root, byId };
}

const placing = ({ transform, x = "0", y = "0" }: Attributes) =>
  new DOMMatrix(transform ? numbers(transform) : [1, 0, 0, 1, Number(x), Number(y)]);

class Painter {
  private readonly patterns = new Map<Shape, CanvasPattern | null>();

  /** `zoom` is the pixels to each of the picture's units. A shape that is not wanted is left out, with all that it holds. */
  constructor(
    private readonly pen: OffscreenCanvasRenderingContext2D,
    private readonly byId: Map<string, Shape>,
    private readonly zoom: number,
    private readonly isWanted: (shape: Shape) => boolean = () => true,
  ) {}

  draw(shape: Shape, inherited: Attributes): void {
    const [{ pen }, { name, own }] = [this, shape];
    if (!["svg", "g", "use", "path"].includes(name) || !this.isWanted(shape)) return;
    const [style, clip] = [{ ...inherited, ...own }, this.named(own["clip-path"])];
    const isMoved = Boolean(own.transform ?? own.x ?? own.y ?? clip);
    if (isMoved) {
      const { a, b, c, d, e, f } = placing(own);
      pen.save();
      pen.transform(a, b, c, d, e, f);
      if (clip && !this.isFrame(clip)) pen.clip(this.outline(clip));
    }
    // What is see-through as a whole is painted as one path, so that its parts do not darken each other.
    if (name === "path" || own.opacity) this.paint(shape, style);
    else for (const part of this.parts(shape)) this.draw(part, style);
    if (isMoved) pen.restore();
  }

  /** Whether a clip is a box that cuts nothing off the canvas. All that is painted through a clip is slower. */
  private isFrame(clip: Shape): boolean {
    const { width, height } = this.pen.canvas;
    const isBox = clip.children.length === 1 && numbers(clip.children[0]?.own.d).length <= 8;
    return (
      isBox &&
      [1, width - 1].every((x) => [1, height - 1].every((y) => this.pen.isPointInPath(this.outline(clip), x, y)))
    );
  }

  private named(link?: string): Shape | undefined {
    return link ? this.byId.get(link.replace(/^url\((.*)\)$/, "$1")) : undefined;
  }

  private parts({ own, children }: Shape): Shape[] {
    const used = this.named(own.href);
    return used ? [used] : children;
  }

  private outline(shape: Shape): Path2D {
    if (!shape.outline) {
      shape.outline = new Path2D(shape.own.d);
      for (const part of this.parts(shape)) shape.outline.addPath(this.outline(part), placing(part.own));
    }
    return shape.outline;
  }

  private paint(shape: Shape, style: Attributes): void {
    const [{ pen }, { fill = "#000", stroke = "none" }] = [this, style];
    const opacity = (of: string) => Number(style.opacity ?? 1) * Number(style[`${of}-opacity`] ?? 1);
    if (fill !== "none") {
      const pattern = this.named(fill);
      pen.globalAlpha = opacity("fill");
      pen.fillStyle = (pattern && this.tiled(pattern)) ?? fill;
      pen.fill(this.outline(shape));
    }
    if (stroke === "none") return;
    const [width, dashes] = [Number(style["stroke-width"] ?? 1), numbers(style["stroke-dasharray"])];
    const pixels = width * this.zoom;
    // From afar, there is no seeing the joints of stones and roof tiles, or a hair's edge of the fill's own colour.
    const isHair = stroke === fill && pixels < 0.3;
    if (isHair || pixels * opacity("stroke") < FAINTEST || (dashes[0] ?? Infinity) * this.zoom < 0.5) return;
    pen.globalAlpha = opacity("stroke");
    pen.strokeStyle = stroke;
    pen.lineWidth = width;
    pen.lineCap = (style["stroke-linecap"] ?? "butt") as CanvasLineCap;
    // Nor whether a thin line's corners are round, which is slow.
    pen.lineJoin = pixels < 3 ? "bevel" : ((style["stroke-linejoin"] ?? "miter") as CanvasLineJoin);
    pen.setLineDash(dashes);
    pen.stroke(this.outline(shape));
  }

  private tiled(pattern: Shape): CanvasPattern | null {
    if (!this.patterns.has(pattern)) {
      const [width = 1, height = 1] = [pattern.own.width, pattern.own.height].map(Number);
      const tile = new OffscreenCanvas(Math.ceil(width * this.zoom), Math.ceil(height * this.zoom));
      const [pen, scale] = [tile.getContext("2d"), new DOMMatrix().scale(tile.width / width, tile.height / height)];
      pen?.setTransform(scale);
      if (pen) for (const part of pattern.children) new Painter(pen, this.byId, this.zoom).draw(part, pattern.own);
      const tiling = this.pen.createPattern(tile, "repeat");
      tiling?.setTransform(scale.inverse());
      this.patterns.set(pattern, tiling);
    }
    return this.patterns.get(pattern) ?? null;
  }
}

/**
 * The lower or the upper half of what a picture is painted with, so many pixels wide; or nothing, if it holds what only
 * the browser can draw.
 */
export function paintedLayer(svg: string, pixels: number, half: Half): ImageBitmap | undefined {
  const picture = parse(svg);
  const [left = 0, top = 0, width = 0, height = 0] = numbers(picture?.root.own.viewBox);
  const zoom = pixels / width;
  if (!picture || !(Math.min(pixels, height * zoom) >= 1)) return undefined;
  const sheet = new OffscreenCanvas(pixels, height * zoom);
  const pen = sheet.getContext("2d");
  if (!pen) return undefined;
  pen.setTransform(zoom, 0, 0, zoom, -left * zoom, -top * zoom);
  // Its patterns are made pixel for pixel.
  pen.imageSmoothingEnabled = false;
  const body = svg.indexOf("</defs>");
  const split = body + (svg.length - body) * LOWER_SHARE;
  const isWanted = ({ at, own, children }: Shape) =>
    at < body || (children.length > 0 && !own.opacity) || at < split === (half === "lower");
  new Painter(pen, picture.byId, zoom, isWanted).draw(picture.root, {});
  return sheet.transferToImageBitmap();
}
