//! The talus or the bank at the foot of the outer walls.

use escalade_base::least;
use escalade_castle::{Castle, Material, Part, Piece, PieceKind, Talus};
use escalade_terrain::geometry::{along, distance_to_path, mm, outward, path_length};
use escalade_terrain::{DVec2, Polygon};

use crate::mason::{Mason, soundings};
use crate::solid::line_without;

/// Run over rise.
const STONE_BATTER: f64 = 0.45;
const EARTH_BATTER: f64 = 0.75;
/// Any wider, and it would fill the ditch.
const WIDEST_M: f64 = 3.6;

/// Slopes each wall that faces the field, if the tradition does. A slit that the slope covers is stopped up.
pub fn add_talus(mason: &mut Mason) {
    let (castle, build) = (mason.plan, &mason.tradition.build);
    let (material, batter) =
        if build.earthen { (Material::Earth, EARTH_BATTER) } else { (Material::Stone, STONE_BATTER) };
    let is_sloped = |piece: &&Piece| match piece.kind {
        PieceKind::Curtain(_) => true,
        PieceKind::Palisade(_) => build.earthen,
        PieceKind::Tower { .. } | PieceKind::Keep { in_wall: true, .. } => {
            build.earthen || piece.material != Some(Material::Timber)
        }
        _ => false,
    };
    for piece in castle.pieces.iter().filter(|_| build.talus_m > 0.0).filter(is_sloped) {
        let is_stockade = matches!(piece.kind, PieceKind::Palisade(_));
        let height_m = build.talus_m.min(piece.height_m * if build.earthen && !is_stockade { 0.97 } else { 0.7 });
        let (top_m, reach_m) = (mm(piece.base_m + height_m), mm((height_m * batter).clamp(0.1, WIDEST_M)));
        for line in faces_to_the_field(castle, piece) {
            let mut talus = Talus { line, top_m, bottom_m: 0.0, reach_m, material };
            let foot = talus.foot();
            talus.bottom_m = mm(mason.footing_m(piece, soundings(&foot).chain(soundings(&talus.line))));
            if !soundings(&foot).any(|at| is_on_a_road(castle, at)) {
                lean(talus, mason.parts.iter_mut().filter(|part| part.piece == piece.id && part.rests_on.is_empty()));
            }
        }
    }
}

fn faces_to_the_field(castle: &Castle, piece: &Piece) -> Vec<Vec<DVec2>> {
    let near = piece.footprint.bounds().grown(0.1);
    let others = castle.pieces.iter().filter(|other| other.id != piece.id && other.footprint.bounds().meets(near));
    let mut faces = match piece.length() {
        Some(length) => {
            let face = least(piece.footprint.edges(), |&(a, b)| -outward(a, b).dot(length.outward()));
            Vec::from_iter(face.map(|(a, b)| vec![a, b]))
        }
        None => {
            let gaps: Vec<&Polygon> = others.map(|other| &other.footprint).collect();
            line_without(&piece.footprint.ring(), &gaps)
        }
    };
    faces.retain(|line| {
        let (at, way) = along(line, path_length(line) / 2.0);
        // A tower by a cliff has no wall to divide its outer faces from its inner.
        let is_outside = |at: DVec2| castle.ward_at(at).is_none();
        is_outside(at - way.perp()) && (piece.length().is_some() || line.iter().all(|&corner| is_outside(corner)))
    });
    faces
}

fn is_on_a_road(castle: &Castle, at: DVec2) -> bool {
    castle.roads.iter().any(|road| distance_to_path(at, &road.path) < road.width_m / 2.0 + 0.3)
}

/// Gives the slope to the nearest of a piece's walls.
fn lean<'a>(talus: Talus, parts: impl Iterator<Item = &'a mut Part>) {
    let middle = along(&talus.line, path_length(&talus.line) / 2.0).0;
    let mut walls: Vec<_> = parts.filter_map(Part::wall_mut).collect();
    for wall in &mut walls {
        let is_covered = |mouth: DVec2| distance_to_path(mouth, &talus.line) < 0.1;
        wall.slits.retain(|slit| slit.mouth.z > talus.top_m || !is_covered(slit.mouth.truncate()));
    }
    let nearest = least(walls, |wall| {
        wall.blocks.iter().map(|block| block.outline.signed_distance(middle)).fold(f64::MAX, f64::min)
    });
    if let Some(wall) = nearest {
        wall.talus.push(talus);
    }
}
