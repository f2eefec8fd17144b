//! Draws a castle's parts, from above or cut through at a storey. Each is painted at its own height, the lowest first.

mod battlements;
mod doors;
mod floors;
mod furniture;
mod roofs;
mod rubble;
mod sketch;
mod stairs;
mod talus;
mod walls;

use escalade_castle::{BuildingUse, Castle, Form, FurnishingKind, Part, Piece, PieceId, PieceKind, STOREY_M};
use escalade_terrain::{DVec2, Polygon, Region};

use crate::Options;
use crate::draw::{Canvas, Layers, Pass, Pen, Svg, Tag};

const FIRES: [FurnishingKind; 3] = [FurnishingKind::Hearth, FurnishingKind::Oven, FurnishingKind::Forge];

/// The height at which a plan of this storey cuts through a piece: that of a man's chest, and so of slits and doors.
pub fn cut_m(piece: &Piece, storey: i8) -> f64 {
    piece.base_m + f64::from(storey) * STOREY_M + 1.2
}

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

pub fn draw(svg: &mut Svg, canvas: &Canvas, castle: &Castle, section: Section, options: &Options) {
    let mut by_piece = vec![Vec::new(); castle.pieces.len()];
    for part in castle.parts.iter().filter(|part| section.shows(castle, part)) {
        by_piece[host(castle, part.piece).index()].push(part);
    }
    let (mut layers, mut shadows) = (canvas.layers(), canvas.layers());
    // What stands above a plan of the cellars, and has none.
    let mut overhead = Vec::new();
    for (piece, parts) in castle.pieces.iter().zip(by_piece) {
        let reach_m = 4.0 + piece.height_m * 0.6;
        if parts.is_empty() || !piece.footprint.bounds().grown(reach_m).meets(canvas.window) {
            continue;
        }
        let cut_m = section.storey.map_or(f64::INFINITY, |storey| cut_m(piece, storey));
        let mut easel = Easel {
            canvas,
            options,
            layers: &mut layers,
            shadows: &mut shadows,
            piece,
            cut_m,
            is_close: svg.pass != Pass::Whole,
            is_alone: section.alone.is_some(),
            is_ruin: castle.facts.ruin,
            covers: Vec::new(),
            flues: Vec::new(),
            has_floor: false,
        };
        easel.survey(&parts);
        if easel.has_floor || section.storey.is_none_or(|storey| storey >= 0) {
            easel.pit();
            parts.iter().for_each(|part| easel.part(castle, part));
        } else {
            overhead.push(Region::from(piece.footprint.offset(0.05)));
        }
    }
    for region in Region::union(&overhead) {
        svg.path(Pen::Ghost, canvas.path().region(&region));
    }
    if section.alone.is_none() && section.storey.is_none_or(|storey| storey >= 0) {
        svg.layers(shadows);
    }
    svg.layers(layers);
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
    /// It is for a battle map, where even cut walls show their stones.
    is_close: bool,
    is_alone: bool,
    is_ruin: bool,
    /// The walls that are cut, and the floors and roofs under the cut, with their heights. What they hide is left out.
    covers: Vec<(&'a Polygon, f64)>,
    /// Where its fires burn.
    flues: Vec<DVec2>,
    /// The cut passes through one of its storeys.
    has_floor: bool,
}

impl<'a> Easel<'a> {
    fn survey(&mut self, parts: &[&'a Part]) {
        let standing = || parts.iter().filter(|part| part.stands());
        self.has_floor = standing().filter_map(|part| part.floor()).any(|floor| self.is_cut_over(floor.level_m));
        if matches!(self.piece.kind, PieceKind::Building(_) | PieceKind::Range { .. }) {
            let rooms = standing().filter_map(|part| part.floor()?.room.as_ref());
            let fires = rooms.flat_map(|room| &room.furnishings).filter(|thing| FIRES.contains(&thing.kind));
            self.flues = fires.map(|fire| fire.centre).collect();
        }
        // A page may take any part away, and so needs what is under it.
        for part in standing().filter(|_| !self.options.part_ids) {
            match &part.form {
                Form::Floor(floor) if floor.level_m <= self.cut_m => self.covers.push((&floor.outline, floor.level_m)),
                Form::Roof(roof) if self.shows_roof(roof.eaves_m) => self.covers.push((&roof.eaves, roof.eaves_m)),
                Form::Wall(wall) => {
                    let cut = wall.blocks.iter().filter(|block| (block.bottom_m..block.top_m).contains(&self.cut_m));
                    self.covers.extend(cut.map(|block| (&block.outline, self.cut_m)));
                }
                _ => {}
            }
        }
    }

    /// Whether what stands at this level is in the storey that is cut.
    fn is_cut_over(&self, level_m: f64) -> bool {
        (0.0..STOREY_M).contains(&(self.cut_m - level_m))
    }

    /// The roof over a loft is taken off to show it.
    fn shows_roof(&self, eaves_m: f64) -> bool {
        eaves_m < self.cut_m && !(self.has_floor && self.is_cut_over(eaves_m))
    }

    fn is_hidden(&self, point: DVec2, height_m: f64) -> bool {
        self.covers.iter().any(|(cover, cover_m)| *cover_m > height_m + 0.5 && cover.contains(point))
    }

    /// The dark within a well, or a garderobe's shaft.
    fn pit(&mut self) {
        let is_well = matches!(&self.piece.kind, PieceKind::Building(it) if it.purpose == BuildingUse::Well);
        if is_well || matches!(self.piece.kind, PieceKind::Garderobe { .. }) {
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
            Form::Wall(wall) => self.wall(part, wall),
            Form::Battlement(battlement) => self.battlement(battlement),
            Form::Floor(floor) => self.floor(part.material, floor),
            Form::Stair(stair) => self.stair(part.material, stair),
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
