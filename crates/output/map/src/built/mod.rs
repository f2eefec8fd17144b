//! Draws a castle's parts, from above or cut through at a storey. Each is painted at its own height, the lowest first.

mod battlements;
mod cut;
mod doors;
mod floors;
mod roofs;
mod rubble;
mod stairs;
mod talus;
mod walls;

pub use battlements::{inset, merlons, runs};
pub use cut::{Cut, cut_m};
pub use rubble::within;

use escalade_base::threads::both;
use escalade_castle::{
    Block, BuildingUse, Castle, Door, End, Form, FurnishingKind, Material, Part, Piece, PieceId, PieceKind, Wall,
};
use escalade_scenery::Palette;
use escalade_terrain::{DVec2, Polygon, Region};

use crate::Options;
use crate::draw::{Canvas, Layers, Pen, Svg, Tag};

const FIRES: [FurnishingKind; 3] = [FurnishingKind::Hearth, FurnishingKind::Oven, FurnishingKind::Forge];

/// Which parts a picture shows.
#[derive(Clone, Copy)]
pub struct Section {
    /// None for the view from above.
    pub storey: Option<i8>,
    /// One piece, drawn without its neighbours or its shadow.
    pub alone: Option<PieceId>,
}

impl Section {
    pub const ABOVE: Section = Section { storey: None, alone: None };

    pub fn at(storey: i8) -> Section {
        Section { storey: Some(storey), alone: None }
    }

    /// The standing parts, of those that it shows.
    pub fn parts(self, castle: &Castle) -> impl Iterator<Item = &Part> {
        castle.parts.iter().filter(move |part| part.stands() && self.shows(castle, part))
    }

    fn shows(self, castle: &Castle, part: &Part) -> bool {
        self.alone.is_none_or(|piece| piece == host(castle, part.piece))
    }
}

/// The piece that a piece is drawn with: a dungeon is within the keep.
pub fn host(castle: &Castle, piece: PieceId) -> PieceId {
    castle.host(castle.piece(piece)).id
}

/// The parts that a section shows, under the pieces that they are drawn with.
pub fn by_host(castle: &Castle, section: Section) -> Vec<Vec<&Part>> {
    let mut by_piece = vec![Vec::new(); castle.pieces.len()];
    for part in castle.parts.iter().filter(|part| section.shows(castle, part)) {
        // Above ground, all that shows of the vaults is the head of each stair.
        let is_buried = castle.piece(part.piece).is_vaults() && section.storey.is_none_or(|storey| storey >= 0);
        let piece = match (&part.form, part.ways().first().map(|way| way.ends[1])) {
            _ if !is_buried => part.piece,
            (Form::Stair(_), Some(End::Floor(above))) if section.alone.is_none() => castle.part(above).piece,
            _ => continue,
        };
        by_piece[host(castle, piece).index()].push(part);
    }
    by_piece
}

/// What a secret door passes for. It fills the end of its passage.
pub fn as_wall(door: &Door) -> Block {
    let (middle, back) = (door.leaf[0].midpoint(door.leaf[1]), door.way.path[0].truncate());
    let outline = Polygon::strip(middle, back, door.leaf[0].distance(door.leaf[1]));
    Block { outline, bottom_m: door.sill_m, top_m: door.sill_m + door.height_m }
}

pub fn draw(svg: &mut Svg, canvas: &Canvas, castle: &Castle, section: Section, options: &Options) {
    layers(canvas, &svg.palette, castle, section, options).into_iter().for_each(|layers| svg.layers(layers));
}

/// Draws the parts on what `under` draws, which it may do meanwhile.
pub fn draw_over<T: Send>(
    svg: &mut Svg,
    canvas: &Canvas,
    castle: &Castle,
    section: Section,
    options: &Options,
    under: impl FnOnce(&mut Svg) -> T + Send,
) -> T {
    let palette = svg.palette.clone();
    let (drawn, layers) = both(|| under(svg), || layers(canvas, &palette, castle, section, options));
    layers.into_iter().for_each(|layers| svg.layers(layers));
    drawn
}

/// What is overhead, the shadows, and the parts themselves.
fn layers(canvas: &Canvas, palette: &Palette, castle: &Castle, section: Section, options: &Options) -> [Layers; 3] {
    let (mut layers, mut shadows) = (canvas.layers(), canvas.layers());
    // What stands above a plan of the cellars, and has none.
    let mut overhead = Vec::new();
    for (piece, parts) in castle.pieces.iter().zip(by_host(castle, section)) {
        let reach_m = 4.0 + piece.height_m * 0.6;
        if parts.is_empty() || !piece.spread().bounds().grown(reach_m).meets(canvas.window) {
            continue;
        }
        // A page may take any part away, and so needs what is under it.
        let cut = Cut::new(piece, &parts, section.storey, !options.part_ids);
        let mut easel = Easel {
            canvas,
            options,
            layers: &mut layers,
            shadows: &mut shadows,
            piece,
            palette,
            cut_m: cut.height_m,
            cut,
            is_alone: section.alone.is_some(),
            is_ruin: castle.facts.ruin,
            flues: flues(piece, &parts),
        };
        if easel.cut.has_floor || section.storey.is_none_or(|storey| storey >= 0) {
            easel.pit();
            parts.iter().for_each(|part| easel.part(castle, part));
        } else {
            overhead.push(Region::from(piece.footprint.offset(0.05)));
        }
    }
    let mut ghosts = canvas.layers();
    for region in Region::union(&overhead) {
        ghosts.pen(Pen::Ghost).region(&region);
    }
    let has_shadows = section.alone.is_none() && section.storey.is_none_or(|storey| storey >= 0);
    [ghosts, if has_shadows { shadows } else { canvas.layers() }, layers]
}

/// All that is needed to draw one piece.
struct Easel<'a> {
    canvas: &'a Canvas,
    options: &'a Options,
    layers: &'a mut Layers,
    /// Those that fall on the ground.
    shadows: &'a mut Layers,
    piece: &'a Piece,
    /// Infinite in the view from above.
    cut_m: f64,
    cut: Cut<'a>,
    palette: &'a Palette,
    is_alone: bool,
    is_ruin: bool,
    /// Where its fires burn.
    flues: Vec<DVec2>,
}

fn flues(piece: &Piece, parts: &[&Part]) -> Vec<DVec2> {
    let has_chimneys = matches!(piece.kind, PieceKind::Building(_) | PieceKind::Range { .. });
    let rooms =
        parts.iter().filter(|part| has_chimneys && part.stands()).filter_map(|part| part.floor()?.room.as_ref());
    rooms.flat_map(|room| &room.furnishings).filter(|thing| FIRES.contains(&thing.kind)).map(|it| it.centre).collect()
}

impl Easel<'_> {
    /// The dark within a well, or a garderobe's shaft.
    fn pit(&mut self) {
        if self.piece.is_building(BuildingUse::Well) || matches!(self.piece.kind, PieceKind::Garderobe { .. }) {
            self.layers.tag = None;
            self.layers.at_height(self.piece.base_m).pen(Pen::Pit).polygon(self.piece.footprint.offset(-0.1).points());
        }
    }

    /// Pales what lies below the storey that is cut, so that the storey stands out.
    fn sink(&mut self, outline: &Polygon, height_m: f64) {
        if self.cut_m.is_finite() {
            self.layers.at_height(height_m).pen(Pen::Below).polygon(outline.points());
        }
    }

    fn tag(&mut self, tag: Tag) {
        let tag = self.options.part_ids.then_some(tag);
        (self.layers.tag, self.shadows.tag) = (tag, tag);
    }

    fn part(&mut self, castle: &Castle, part: &Part) {
        if !part.stands() {
            self.layers.tag = None;
            return self.wreck(castle, part);
        }
        self.tag(Tag::Part(part.id.0));
        if matches!(part.form, Form::Door(_) | Form::Floor(_)) {
            part.ways().iter().for_each(|way| self.doorway(way));
        }
        match &part.form {
            Form::Wall(wall) => self.wall(part, wall, part.material == Material::Stone),
            Form::Battlement(battlement) => self.battlement(battlement),
            Form::Floor(floor) => self.floor(castle, part, floor),
            Form::Stair(stair) => self.stair(part.material, stair),
            Form::Door(door) if door.secret => {
                self.wall(part, &Wall { blocks: vec![as_wall(door)], ..Wall::default() }, true);
            }
            Form::Door(door) => self.door(door),
            Form::Bridge(bridge) => self.bridge(&bridge.way),
            Form::Roof(roof) => self.roof(part.material, roof),
        }
        if let Some(heap) = self.options.part_ids.then(|| castle.rubble_of(part)).flatten() {
            self.tag(Tag::Rubble(part.id.0));
            self.heap(&heap);
        }
    }
}
