//! Each part of a castle as closed solids.

pub(crate) mod battlement;
pub(crate) mod door;
pub(crate) mod floor;
pub(crate) mod roof;
pub(crate) mod rubble;
pub(crate) mod stair;
pub(crate) mod wall;

use escalade_castle::{Castle, Form, Material, Part, PartId, PieceKind, Timbering};
use escalade_terrain::DVec3;

use crate::{Finish, Mesh};

/// What moves or falls as one. A part is one body, but for a gate, which is two leaves.
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    pub part: PartId,
    /// This is the heap that the part left, and not the part.
    pub fallen: bool,
    /// On its hinge, or else under its middle.
    pub pivot: DVec3,
    /// Doors are modelled shut, and drawbridges down.
    pub motion: Option<Motion>,
    /// Each is closed and faces outward. They may touch or overlap. Their points are not relative to the pivot.
    pub solids: Vec<Mesh>,
}

/// How a door opens, or a drawbridge is raised.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    /// Anticlockwise, seen from the tip of a unit vector through the pivot.
    Swing {
        axis: DVec3,
        degrees: f64,
    },
    Rise {
        height_m: f64,
    },
}

impl Body {
    fn fixed(part: &Part, solids: Vec<Mesh>) -> Body {
        let points = solids.iter().flat_map(|solid| &solid.points);
        let (min, max) = points.fold((DVec3::MAX, DVec3::MIN), |(min, max), &point| (min.min(point), max.max(point)));
        Body { part: part.id, fallen: !part.stands(), pivot: min.midpoint(max).with_z(min.z), motion: None, solids }
    }

    fn hinged(part: &Part, pivot: DVec3, axis: DVec3, degrees: f64, solids: Vec<Mesh>) -> Body {
        Body { part: part.id, fallen: false, pivot, motion: Some(Motion::Swing { axis, degrees }), solids }
    }
}

/// The bodies of all that stands, and the heaps of what has fallen, in the order of the parts.
pub fn bodies(castle: &Castle) -> Vec<Body> {
    let by_piece = castle.parts_by_piece();
    let (mut bodies, stairs): (_, Vec<_>) = (Vec::new(), castle.stairs().collect());
    for part in &castle.parts {
        let fellows = &by_piece[part.piece.index()];
        let solids = match &part.form {
            _ if !part.stands() => castle.rubble_of(part).map(|heap| rubble::solids(castle, &heap)).unwrap_or_default(),
            Form::Wall(wall) => wall::solids(
                wall,
                fellows,
                castle.piece(part.piece).base_m,
                castle.look.arches,
                wall_finish(castle, part),
            ),
            Form::Battlement(battlement) => {
                battlement::solids(battlement, castle.look.merlons, plain_finish(part.material))
            }
            Form::Floor(floor) => floor::solids(&stairs, part, floor),
            Form::Stair(stair) => stair::solids(stair, part.material),
            Form::Roof(roof) => roof::solids(castle, part, roof, fellows),
            Form::Door(leaves) => {
                bodies.extend(door::leaves(part, leaves));
                continue;
            }
            Form::Bridge(bridge) => {
                bodies.push(door::drawbridge(part, bridge));
                continue;
            }
        };
        if !solids.is_empty() {
            bodies.push(Body::fixed(part, solids));
        }
    }
    bodies
}

fn plain_finish(material: Material) -> Finish {
    match material {
        Material::Stone => Finish::Masonry,
        Material::Timber => Finish::Planks,
        Material::Iron => Finish::Iron,
        Material::Thatch => Finish::Thatch,
        Material::Slate => Finish::Slate,
        Material::Tile => Finish::Tile,
        Material::Earth => Finish::Earth,
    }
}

fn wall_finish(castle: &Castle, part: &Part) -> Finish {
    match (part.material, &castle.piece(part.piece).kind) {
        (Material::Timber, PieceKind::Building(_) | PieceKind::Range { .. }) => match castle.look.timbering {
            Timbering::HalfTimber => Finish::HalfTimber,
            Timbering::Logs => Finish::Logs,
            Timbering::Planks => Finish::Planks,
            Timbering::Daub => Finish::Plaster,
        },
        (Material::Timber, PieceKind::Palisade(_) | PieceKind::Gate(_)) => Finish::Logs,
        (material, _) => plain_finish(material),
    }
}
