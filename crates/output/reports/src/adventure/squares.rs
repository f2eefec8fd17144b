//! Finding each figure of a scene a square to stand in.

use escalade_adventure::{Arena, Scene};
use escalade_base::least;
use escalade_castle::{Castle, FloorKind, Form, Furnishing};
use escalade_map::{Frame, SQUARE_M};
use escalade_terrain::{DVec2, dvec2};

/// The things of a row stand this far apart.
const ROW_M: f64 = 6.0;
/// A mine's chamber reaches so many squares along the wall, either way, and so many outward.
const CHAMBER: DVec2 = dvec2(1.5, 2.5);

/// The middles of squares, in the frame's own measure.
pub struct Placing {
    pub frame: Frame,
    /// For each kind of foe, in the encounter's order.
    pub foes: Vec<Vec<DVec2>>,
    pub party: Vec<DVec2>,
    pub things: Vec<(String, DVec2)>,
    /// Those that are dug out, if it is a mine.
    pub galleries: Vec<DVec2>,
}

/// What a man in a square is standing on.
#[derive(Clone, Copy, PartialEq)]
struct Footing {
    is_floor: bool,
    ward: Option<escalade_castle::WardId>,
}

fn footing(castle: &Castle, storey: i8, at: DVec2) -> Option<Footing> {
    let is_under =
        |thing: &Furnishing| !thing.kind.is_flat() && !thing.kind.is_trifle() && thing.outline().contains(at);
    let standing = || castle.parts.iter().filter(|part| part.stands());
    let mut floors = standing().filter_map(|part| part.floor()).filter(|floor| floor.storey == storey);
    if let Some(floor) = floors.find(|floor| floor.outline.signed_distance(at) < 0.15) {
        let is_clear = floor.room.iter().flat_map(|room| &room.furnishings).all(|thing| !is_under(thing));
        let is_floor = storey != 0 || floor.kind == FloorKind::Room;
        return is_clear
            .then_some(Footing { is_floor, ward: castle.ward_at(at).map(|ward| ward.id).filter(|_| !is_floor) });
    }
    let is_built = standing().any(|part| match &part.form {
        Form::Wall(wall) => {
            wall.blocks.iter().any(|block| block.outline.bounds().contains(at) && block.outline.contains(at))
        }
        Form::Floor(floor) => floor.outline.bounds().contains(at) && floor.outline.contains(at),
        _ => false,
    });
    let mut props =
        castle.scenery().props.iter().filter(|prop| prop.floor.is_none() && prop.thing.centre.distance(at) < 8.0);
    let is_open = storey >= 0 && !is_built && !castle.terrain.is_wet(at);
    (is_open && !props.any(|prop| prop.thing.shelter().is_some_and(|it| it.contains(at))))
        .then(|| Footing { is_floor: false, ward: castle.ward_at(at).map(|ward| ward.id) })
}

/// The arena, moved to the prop that it is meant to be beside.
fn settled(castle: &Castle, arena: &Arena) -> Arena {
    let props = castle.scenery().props.iter().filter(|prop| Some(prop.thing.kind) == arena.beside);
    let by = least(props, |prop| prop.thing.centre.distance(arena.focus))
        .map_or(DVec2::ZERO, |it| it.thing.centre - arena.focus);
    Arena { focus: arena.focus + by, party_at: arena.party_at + by, foes_at: arena.foes_at + by, ..arena.clone() }
}

fn framed(castle: &Castle, arena: &Arena, things: &[(String, DVec2)], is_indoors: bool) -> Frame {
    if arena.is_underground {
        let (right, squares) = (arena.along, [19, 11]);
        let frame = Frame { origin: DVec2::ZERO, right, squares };
        return Frame { origin: arena.focus - frame.world(dvec2(7.5, 5.5)), ..frame };
    }
    let piece = castle.piece(arena.piece);
    let mut points = vec![arena.party_at, arena.foes_at, arena.focus];
    points.extend(things.iter().map(|thing| thing.1));
    // The vaults' footprint is only a token.
    let is_indoors = is_indoors && !piece.is_vaults();
    if is_indoors {
        points.extend(piece.footprint.points().iter().map(|&corner| arena.focus.move_towards(corner, 16.0)));
    }
    let frame = Frame::along(castle, piece, points, if is_indoors { 2.0 } else { 7.5 });
    // A page is wider than it is high.
    let more = (frame.squares[1] * 7 / 4).saturating_sub(frame.squares[0]).div_ceil(2);
    let squares = [frame.squares[0] + 2 * more, frame.squares[1]];
    Frame { origin: frame.world(dvec2(-f64::from(more), 0.0)), squares, ..frame }
}

impl Placing {
    pub fn of(castle: &Castle, scene: &Scene, heroes: usize) -> Placing {
        let arena = settled(castle, &scene.arena);
        let middle = (arena.things.len() as f64 - 1.0) / 2.0;
        let row = (0..)
            .zip(&arena.things)
            .map(|(nth, name)| (name.clone(), arena.focus + arena.along * (f64::from(nth) - middle) * ROW_M));
        let things: Vec<_> = row.collect();
        let floors =
            castle.parts_of(arena.piece).filter_map(|part| part.floor()).filter(|it| it.storey == arena.storey);
        let is_indoors = { floors }.any(|floor| floor.kind == FloorKind::Room && floor.outline.contains(arena.focus));
        let frame = framed(castle, &arena, &things, is_indoors);
        let all =
            (0..frame.squares[1]).flat_map(|y| (0..frame.squares[0]).map(move |x| dvec2(x.into(), y.into()) + 0.5));
        let is_dug = |square: &DVec2| {
            let from = *square - frame.point(arena.focus);
            from.y.abs() < 0.5 || (from.y.abs() < CHAMBER.y && (-0.5..2.0 * CHAMBER.x - 0.5).contains(&from.x))
        };
        let galleries: Vec<DVec2> = all.clone().filter(|square| arena.is_underground && is_dug(square)).collect();
        let mut free: Vec<(DVec2, Footing)> = match arena.is_underground {
            true => galleries.iter().map(|&square| (square, Footing { is_floor: true, ward: None })).collect(),
            false => {
                all.filter_map(|square| Some((square, footing(castle, arena.storey, frame.world(square))?))).collect()
            }
        };
        let things: Vec<_> = things.into_iter().map(|(name, at)| (name, frame.point(at).floor() + 0.5)).collect();
        free.retain(|(square, _)| things.iter().all(|thing| thing.1 != *square));

        let mut taken: Vec<DVec2> = Vec::new();
        let mut stand = |side_at: DVec2, near: DVec2, count: usize| -> Vec<DVec2> {
            /// What it counts for, in squares, to be on the wrong side of a wall, and to be jostled.
            const ASTRAY: f64 = 12.0;
            const JOSTLED: f64 = 0.7;
            let (side_at, near) = (frame.point(side_at), frame.point(near));
            let is_within = is_indoors || arena.storey != 0;
            let misplaced = |it: &Footing| match (is_within, it.is_floor) {
                (true, false) => 2.0,
                (false, true) => ASTRAY,
                _ => 0.0,
            };
            let home = least(&free, |(square, it)| square.distance(side_at) + misplaced(it)).map(|it| it.1);
            let mut next = || {
                let cost = |&nth: &usize| {
                    let (square, footing) = free[nth];
                    let jostled = taken.iter().filter(|other| other.distance(square) < 1.1).count() as f64;
                    // Those for whom a room is too small wait in the yard, and not beyond the walls.
                    let is_shut_out = is_within && !footing.is_floor && footing.ward.is_none();
                    let astray = f64::from(Some(footing) != home) * (1.0 + f64::from(is_shut_out));
                    square.distance(near) + JOSTLED * jostled + ASTRAY * astray
                };
                let (square, _) = free.swap_remove(least(0..free.len(), cost)?);
                taken.push(square);
                Some(square)
            };
            (0..count).map_while(|_| next()).collect()
        };
        let party = stand(arena.party_at, arena.party_at, heroes);
        let behind = (arena.foes_at - arena.party_at).normalize_or_zero() * SQUARE_M;
        let foes = scene.encounter.foes.iter().map(|foe| {
            let back = if foe.line.missile.is_some() {
                3.0
            } else if foe.is_named {
                1.5
            } else {
                0.0
            };
            stand(arena.foes_at, arena.foes_at + behind * back, foe.count as usize)
        });
        Placing { frame, foes: foes.collect(), party, things, galleries }
    }
}
