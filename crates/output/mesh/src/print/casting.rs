//! A piece's parts as solids that a printer can build: nothing too thin, and each overlapping its neighbours.

use escalade_castle::{Castle, Door, DoorKind, Floor, FloorKind, Form, Material, Part, PieceKind, Slit, Wall};
use escalade_terrain::geometry::{convex, mm};
use escalade_terrain::{DVec3, Polygon};

use super::solid::Solid;
use crate::parts::{battlement, door, floor, roof, rubble, stair, wall};
use crate::{Finish, Mesh};

/// Every solid swells by this much, so that those that only touched are fused.
pub const SEAM_M: f64 = 0.015;
/// How far a floor runs into the walls about it.
const BEARING_M: f64 = 0.12;
const NICHE_M: f64 = 0.6;

/// Which rooms are hollow. A piece with a fallen wall is hollow throughout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hollow {
    None,
    UnderRoofs,
    All,
}

#[derive(Clone, Copy)]
pub struct Mould<'a> {
    pub castle: &'a Castle,
    /// The thinnest thing that will print.
    pub least_m: f64,
    pub hollow: Hollow,
}

#[derive(Default)]
pub struct Casting {
    pub body: Vec<Mesh>,
    /// To be cut out of the body.
    slits: Vec<Mesh>,
    pub roofs: Vec<Mesh>,
    pub doors: Vec<(DoorKind, Mesh)>,
}

impl Casting {
    pub fn add(&mut self, meshes: impl IntoIterator<Item = Mesh>) {
        self.body.extend(meshes.into_iter().map(swollen));
    }

    pub fn fused_body(&self) -> Solid {
        Solid::fused(&self.body).less(&Solid::fused(&self.slits))
    }
}

impl Mould<'_> {
    /// Adds all the parts of one piece.
    pub fn cast(mut self, parts: &[&Part], casting: &mut Casting) {
        if parts.iter().any(|part| !part.stands() && matches!(part.form, Form::Wall(_) | Form::Floor(_))) {
            self.hollow = Hollow::All;
        }
        let has_rooms = parts.iter().filter_map(|part| part.floor()).any(|floor| floor.kind == FloorKind::Room);
        for part in parts {
            match &part.form {
                _ if !part.stands() => {
                    casting.add(self.castle.rubble_of(part).iter().flat_map(|heap| rubble::solids(self.castle, heap)));
                }
                Form::Wall(wall) => self.wall(part, wall, parts, casting),
                Form::Battlement(crest) => casting.add(battlement::sturdy(crest, self.least_m)),
                Form::Floor(floor) => self.floor(part, floor, parts, casting),
                Form::Stair(_) if has_rooms && self.hollow != Hollow::All => {}
                Form::Stair(flight) => casting.add(stair::sturdy(flight, self.least_m)),
                Form::Door(leaves) => casting.doors.push((leaves.kind, self.leaf(leaves))),
                Form::Bridge(bridge) => casting.add(door::drawbridge(part, bridge).solids),
                Form::Roof(top) => {
                    casting.roofs.push(swollen(roof::hull(top, Finish::Slate, Finish::Slate)));
                    casting.add(roof::posts(top, parts, (1.5 * self.least_m).max(0.3)));
                }
            }
        }
    }

    pub fn slab_m(self) -> f64 {
        mm((1.5 * self.least_m).max(0.3))
    }

    fn wall(self, part: &Part, wall: &Wall, fellows: &[&Part], casting: &mut Casting) {
        let is_house = matches!(self.castle.piece(part.piece).kind, PieceKind::Building(_) | PieceKind::Range { .. });
        for block in &wall.blocks {
            let lack_m = (self.least_m - convex::breadth(&block.outline).1).max(0.0);
            let bottom_m = block.bottom_m.min(block.top_m - self.least_m);
            let solid = swollen(prism(&block.outline.offset(lack_m / 2.0), bottom_m, block.top_m));
            let stands_on = |other: &&Part| match &other.form {
                Form::Roof(roof) => block.bottom_m > roof.eaves_m - SEAM_M && roof.eaves.meets(&block.outline),
                _ => false,
            };
            // A chimney lifts off with its roof.
            if is_house && fellows.iter().any(stands_on) { &mut casting.roofs } else { &mut casting.body }.push(solid);
            casting.add(
                wall::haunches(block, fellows, self.castle.look.arches).filter(|_| part.material == Material::Stone),
            );
        }
        casting.add(wall.talus.iter().map(wall::talus));
        casting.slits.extend(wall.slits.iter().map(|slit| self.bore(slit)));
    }

    fn bore(self, slit: &Slit) -> Mesh {
        let (width_m, height_m) = wall::opening_m(slit);
        let depth_m = if self.hollow == Hollow::All { slit.depth_m + 0.3 } else { NICHE_M };
        let [outer, inner] = [0.1 + self.least_m / 2.0, -depth_m].map(|out| slit.mouth.truncate() + slit.outward * out);
        let outline = Polygon::strip(outer, inner, width_m.max(0.7 * self.least_m));
        prism(&outline, slit.mouth.z - height_m / 2.0, slit.mouth.z + height_m / 2.0)
    }

    fn floor(self, part: &Part, floor: &Floor, fellows: &[&Part], casting: &mut Casting) {
        let bottom_m = floor.level_m - self.slab_m();
        let whole = floor.outline.offset(BEARING_M);
        let filled_to = ceiling(floor, fellows).filter(|&(_, is_roof)| match self.hollow {
            Hollow::None => true,
            Hollow::UnderRoofs => !is_roof,
            Hollow::All => false,
        });
        match filled_to {
            Some((top_m, _)) if matches!(floor.kind, FloorKind::Room | FloorKind::Deck) => {
                casting.add([prism(&whole, bottom_m, top_m)]);
            }
            _ if self.hollow == Hollow::All => {
                let slabs =
                    floor::slabs(&Vec::from_iter(self.castle.stairs()), &Floor { outline: whole, ..floor.clone() });
                casting.add(slabs.iter().map(|slab| Mesh::prism(slab, bottom_m, floor.level_m, Finish::Paving)));
            }
            _ => casting.add([prism(&whole, bottom_m, floor.level_m)]),
        }
        let stout = |thing: &Mesh| {
            let (min, max) = thing.extent();
            thing.faces[0].finish != Finish::Leaves && (max - min).truncate().min_element() >= self.least_m
        };
        casting.add(floor::open_air_things(self.castle, part, floor).into_iter().filter(stout));
    }

    fn leaf(self, door: &Door) -> Mesh {
        let outline = Polygon::strip(door.leaf[0], door.leaf[1], self.slab_m());
        swollen(prism(&outline, door.sill_m, door.sill_m + door.height_m))
    }
}

/// The height of the next thing over a floor, and whether that is a roof.
fn ceiling(floor: &Floor, fellows: &[&Part]) -> Option<(f64, bool)> {
    let covers = fellows.iter().filter(|part| part.stands()).filter_map(|part| match &part.form {
        Form::Floor(other) => Some((&other.outline, other.level_m, false)),
        Form::Roof(roof) => Some((&roof.eaves, roof.eaves_m, true)),
        _ => None,
    });
    let over = covers.filter(|(outline, level_m, _)| {
        *level_m > floor.level_m + 1.0 && outline.signed_distance(floor.outline.centroid()) < 0.0
    });
    over.map(|(_, level_m, is_roof)| (level_m, is_roof)).min_by(|a, b| a.0.total_cmp(&b.0))
}

pub fn prism(outline: &Polygon, bottom_m: f64, top_m: f64) -> Mesh {
    Mesh::prism(outline.points(), bottom_m, top_m, Finish::Masonry)
}

/// Stretched about its middle. Heights are rounded, so that faces which were level with each other stay so.
fn swollen(mesh: Mesh) -> Mesh {
    let (min, max) = mesh.extent();
    let (middle, half) = (min.midpoint(max), ((max - min) / 2.0).max(DVec3::splat(SEAM_M)));
    mesh.warped(|point| {
        let moved = point + (point - middle) / half * SEAM_M;
        moved.with_z(mm(moved.z))
    })
}
