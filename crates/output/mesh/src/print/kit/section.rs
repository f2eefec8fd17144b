//! What stands on the table as one thing: a tower, a building or a run of wall, and the layers that it parts into.

use escalade_castle::{Castle, DoorKind, Floor, FloorKind, Part, Piece, PieceId, PieceKind};
use escalade_terrain::geometry::mm;
use escalade_terrain::{Bounds, Polygon};

use super::cavity::{self, Cavity};
use super::walk::Walk;
use super::{Kit, cutting, relief};
use crate::Mesh;
use crate::names::title_of;
use crate::print::casting::{Casting, Hollow, Mould, SEAM_M, prism};
use crate::print::solid::Solid;

/// The gap left between neighbours.
const CLEARANCE_MM: f64 = 0.2;
/// How far battlements rise over a piece's top.
const CREST_M: f64 = 2.8;
/// What is allowed for a hoarding or a ledge when a run of wall is fitted to the bed.
const OVERHANG_M: f64 = 1.5;
/// Left out on each side of a cut, which would otherwise leave a skin of the floor that it runs along.
const KERF_M: f64 = 0.002;
/// Floors nearer to each other than this are of one storey.
const LEAST_STOREY_M: f64 = 2.0;

#[derive(Default)]
pub struct Section<'a> {
    /// The first gives it its name and its level.
    pieces: Vec<&'a Piece>,
    /// Those of their parts that stand.
    parts: Vec<&'a Part>,
    casting: Casting,
    relief: Vec<Mesh>,
    /// The levels of the floors that lift off.
    storeys_m: Vec<f64>,
    /// The room that later sections must leave for it.
    room: Vec<Mesh>,
}

pub struct Layer {
    pub title: String,
    pub solid: Solid,
    /// To be taken out of it once it has been cut up and numbered.
    pub cavities: Vec<Cavity>,
    /// It is printed on its face.
    pub is_leaf: bool,
}

impl<'a> Section<'a> {
    /// Each gives way to those before it. Every wall walk is `walk_m` wide or more.
    pub fn all(mould: Mould<'a>, kit: Kit, walk_m: f64, wanted: &dyn Fn(&Piece) -> bool) -> Vec<Section<'a>> {
        let parts = mould.castle.parts_by_piece();
        let clearance_m = CLEARANCE_MM / kit.mm_per_m() + SEAM_M;
        let section = |pieces: Vec<&'a Piece>| {
            let own = |piece: &Piece| &parts[piece.id.index()];
            let standing = pieces.iter().flat_map(|piece| own(piece)).copied().filter(|part| part.stands()).collect();
            let relief = pieces.iter().flat_map(|piece| relief::of(mould, piece, own(piece), kit.mm_per_m())).collect();
            let mut section = Section { pieces, parts: standing, relief, ..Section::default() };
            for piece in section.pieces.clone() {
                section.add(mould, piece, &parts[piece.id.index()], walk_m, clearance_m);
            }
            section
        };
        groups(mould.castle, kit, wanted).into_iter().map(section).collect()
    }

    fn add(&mut self, mould: Mould, piece: &Piece, parts: &[&Part], walk_m: f64, clearance_m: f64) {
        let bottom_m = piece.base_m - mould.slab_m();
        self.casting.add([prism(&piece.footprint, bottom_m, piece.base_m)]);
        mould.cast(parts, &mut self.casting);
        self.room.push(prism(&piece.footprint.offset(clearance_m), bottom_m - CREST_M, piece.top_m() + CREST_M));
        for walk in parts.iter().filter(|part| part.stands()).filter_map(|part| Walk::of(mould.castle, part)) {
            let (width_m, slab_m) = (walk_m + 2.0 * SEAM_M, mould.slab_m());
            self.casting.add(walk.ledge(width_m, slab_m, 0.0));
            self.casting.add(walk.foot(width_m, bottom_m, piece.base_m));
            self.room.extend(walk.ledge(width_m + clearance_m, slab_m + 2.0 * clearance_m, CREST_M));
            self.room.extend(walk.foot(width_m + clearance_m, bottom_m - CREST_M, piece.base_m + clearance_m));
        }
        let floors = || parts.iter().filter(|part| part.stands()).filter_map(|part| part.floor());
        let is_covered = |floor: &Floor| floor.storey >= 0 && floor.kind == FloorKind::Room;
        let lowest_room_m = floors().filter(|floor| is_covered(floor)).map(|floor| floor.level_m).reduce(f64::min);
        if let Some(mut below_m) = lowest_room_m.filter(|_| mould.hollow == Hollow::All) {
            let mut levels: Vec<f64> = floors().map(|floor| floor.level_m).collect();
            levels.sort_by(f64::total_cmp);
            for level_m in levels {
                if level_m > below_m + LEAST_STOREY_M {
                    self.storeys_m.push(level_m);
                    below_m = level_m;
                }
            }
        }
    }

    /// From the ground up, and then its gates.
    pub fn layers(&self, mould: Mould, earlier: &[Section], mm_per_m: f64) -> Vec<Layer> {
        let body = Solid::sum([self.casting.fused_body(), Solid::of(&Mesh::gathered(&self.relief))]);
        let reach = body.bounds().grown(CREST_M);
        let is_near = |room: &&Mesh| Bounds::of(room.points.iter().map(|corner| corner.truncate())).meets(reach);
        let taken = Solid::sum(earlier.iter().flat_map(|other| &other.room).filter(is_near).map(Solid::of));
        let body = body.less(&taken);
        let (chief, mut layers) = (self.pieces[0], Vec::new());
        let title = title_of(chief);
        let underside = |level_m: f64| mm(level_m - mould.slab_m() - SEAM_M);
        let mut cuts: Vec<f64> = [chief.base_m].iter().chain(&self.storeys_m).copied().map(underside).collect();
        cuts.push(f64::MAX);
        for (storey, span) in cuts.windows(2).enumerate() {
            let title = if self.storeys_m.is_empty() { title.into() } else { format!("{title}, level {storey}") };
            let (solid, cavities) =
                (body.between(span[0] + KERF_M, span[1] - KERF_M), self.cavities([span[0], span[1]], mould, mm_per_m));
            layers.push(Layer { title, solid, cavities, is_leaf: false });
        }
        let roofs = self.casting.roofs.iter().map(Solid::of).map(|roof| {
            // Clear of the wall's head, so that its underside stays flat.
            roof.between(roof.extent().0.z + 3.0 * SEAM_M, f64::MAX)
        });
        let roofs = Solid::sum(roofs).less(&body).less(&taken);
        let hollow = |part: &&Part| cavity::in_roof(part.form.try_as_roof_ref()?, mm_per_m);
        let cavities = self.parts.iter().filter_map(hollow).collect();
        layers.push(Layer { title: format!("{title}, roof"), solid: roofs, cavities, is_leaf: false });
        for (_, leaf) in self.casting.doors.iter().filter(|(kind, _)| *kind == DoorKind::Gate) {
            let leaf = Solid::of(leaf).less(&body);
            let (min, max) = leaf.extent();
            let ease = 1.0 - 2.0 * CLEARANCE_MM / mm_per_m / (max - min).truncate().length();
            let solid = leaf.warped(|point| min.midpoint(max).lerp(point, ease));
            layers.push(Layer { title: format!("{title}, gate"), solid, cavities: Vec::new(), is_leaf: true });
        }
        layers
    }

    /// Those of the walls that rise from the bottom of a layer.
    fn cavities(&self, span: [f64; 2], mould: Mould, mm_per_m: f64) -> Vec<Cavity> {
        let walls = self.parts.iter().filter_map(|part| part.wall());
        let blocks = walls.flat_map(|wall| wall.blocks.iter().map(move |block| (block, &wall.slits)));
        let rising = blocks.filter(|(block, _)| block.bottom_m < span[0] + mould.slab_m() + 0.1);
        rising.flat_map(|(block, slits)| cavity::in_wall(block, slits, span, mm_per_m)).collect()
    }
}

fn groups<'a>(castle: &'a Castle, kit: Kit, wanted: &dyn Fn(&Piece) -> bool) -> Vec<Vec<&'a Piece>> {
    let mut groups = runs(castle, kit, wanted);
    let is_dungeon = |piece: &&Piece| matches!(piece.kind, PieceKind::Dungeon { .. });
    for piece in castle
        .pieces
        .iter()
        .filter(|piece| piece.length().is_none() && !is_dungeon(piece) && !piece.is_vaults() && wanted(piece))
    {
        let within = castle.pieces.iter().filter(is_dungeon).filter(|cell| castle.host(cell).id == piece.id);
        groups.push([piece].into_iter().chain(within).collect());
    }
    groups.sort_by_key(|group| match group[0].kind {
        PieceKind::Keep { .. } => 0,
        PieceKind::Gate(_) => 1,
        PieceKind::Tower { .. } => 2,
        PieceKind::Barbican { .. } => 3,
        PieceKind::Curtain(_) | PieceKind::Palisade(_) => 4,
        _ => 5,
    });
    groups
}

/// Lengths of wall, end to end, as many in each run as fit the bed.
fn runs<'a>(castle: &'a Castle, kit: Kit, wanted: &dyn Fn(&Piece) -> bool) -> Vec<Vec<&'a Piece>> {
    let mut left: Vec<bool> = castle.pieces.iter().map(|piece| piece.length().is_some() && wanted(piece)).collect();
    let met = |piece: &Piece, end: usize| piece.length().and_then(|length| length.meets[end]);
    let is_first = |piece: &&Piece| met(piece, 0).is_none_or(|other| castle.piece(other).length().is_none());
    let mut runs = Vec::new();
    // A wall with no tower or gate in it has no first length.
    for start in castle.pieces.iter().filter(is_first).chain(&castle.pieces) {
        let (mut chain, mut next) = (Vec::new(), Some(start.id));
        while let Some(piece) = next.filter(|id: &PieceId| left[id.index()]).map(|id| castle.piece(id)) {
            left[piece.id.index()] = false;
            chain.push(piece);
            next = met(piece, 1).filter(|&other| castle.piece(other).base_m == piece.base_m);
        }
        let hull = |run: &[&Piece]| Polygon::hull_of(run.iter().map(|piece| &piece.footprint));
        let fits = |run: &[&Piece]| cutting::lies_on_bed(&hull(run).offset(OVERHANG_M), kit);
        let even = |count: usize| chain.chunks(chain.len().div_ceil(count));
        let count = (1..=chain.len()).find(|&count| count == chain.len() || even(count).all(fits));
        runs.extend(count.into_iter().flat_map(even).map(<[_]>::to_vec));
    }
    runs
}
