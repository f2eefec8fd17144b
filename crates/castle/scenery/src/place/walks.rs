//! What is kept ready on the walls, and the torches of the gates' passages.

use escalade_castle::{Floor, FloorKind, Form, Part};
use escalade_terrain::{DVec2, Polygon};

use super::room_for::Placer;
use crate::size_m;

/// What may stand together on one length of wall.
#[rustfmt::skip]
const ON_A_WALK: [&[&str]; 9] = [
    &["brazier", "firewood"], &["brazier", "stool"], &["arrow-barrel", "shot"], &["shot", "bucket"], &["weapon-rack"],
    &["shield-rack"], &["barrel", "rope"], &["puddle"], &["brazier", "arrow-barrel"],
];

pub fn arm(placer: &mut Placer) {
    let castle = placer.castle;
    let stairs = castle.parts.iter().filter_map(|part| match &part.form {
        Form::Stair(stair) => Some(stair.outline.offset(0.5)),
        _ => None,
    });
    let ends = castle.parts.iter().flat_map(Part::ways).flat_map(|way| [way.path[0], way.path[way.path.len() - 1]]);
    let (stairs, ends): (Vec<_>, Vec<_>) = (stairs.collect(), ends.collect());
    for part in castle.parts.iter().filter(|part| part.stands()) {
        let Some(floor) = part.floor().filter(|floor| floor.room.is_none()) else { continue };
        placer.turn_to("walks", castle.piece(part.piece).serial() * 64 + floor.storey.unsigned_abs() as u64);
        let names = match floor.kind {
            FloorKind::Walk if placer.stream.chance(0.6) => placer.stream.pick(&ON_A_WALK).to_vec(),
            FloorKind::Deck if floor.outline.area() > 40.0 => {
                vec!["ballista", "shot", "brazier", "arrow-barrel", "weapon-rack", "stool", "puddle"]
            }
            FloorKind::Deck => vec!["brazier", "shot", "arrow-barrel", "firewood", "stool", "rushes"],
            FloorKind::Passage | FloorKind::KillingPassage => vec!["torch"],
            _ => continue,
        };
        let mut taken: Vec<Polygon> = Vec::new();
        for name in names {
            let size_m = size_m(name);
            let is_free = |&(at, facing): &(DVec2, DVec2)| {
                let outline = Polygon::rectangle(at, facing, size_m.y, size_m.x);
                outline.points().iter().all(|&corner| floor.outline.contains(corner))
                    && !stairs.iter().chain(&taken).any(|other| other.meets(&outline))
                    && !ends.iter().any(|end| (end.z - floor.level_m).abs() < 0.5 && at.distance(end.truncate()) < 1.5)
            };
            let mut places = places(floor, name);
            placer.stream.shuffle(&mut places);
            if let Some((at, facing)) = places.into_iter().find(is_free) {
                taken.push(Polygon::rectangle(at, facing, size_m.y, size_m.x));
                placer.force(name, at, if name == "ballista" { -facing } else { facing }, 1.0, Some(part.id));
            }
        }
    }
}

/// Along the edges, but not across a walk or a passage.
fn places(floor: &Floor, name: &str) -> Vec<(DVec2, DVec2)> {
    let off_m = size_m(name).y / 2.0 + if floor.kind == FloorKind::Deck { 0.3 } else { 0.04 };
    let edges = floor.outline.edges().map(|(a, b)| (a, b, (b - a).normalize_or(DVec2::X)));
    let sides = edges.filter(|(.., way)| floor.kind == FloorKind::Deck || way.dot(floor.axis).abs() > 0.9);
    sides
        .flat_map(|(a, b, way)| [0.3, 0.5, 0.7].map(|share| (a.lerp(b, share) + way.perp() * off_m, way.perp())))
        .collect()
}
