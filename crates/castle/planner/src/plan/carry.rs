//! Carries over to an edited castle what its plan does not tell: damage, rooms and furniture.

use std::mem::discriminant;

use escalade_castle::{Castle, Form, Part, PartId, Piece, PieceId, PieceKind};

use super::built::whole_height_m;
use super::labels::kind_of;
use super::piece_id;

/// The piece of an edited castle that a piece of the old one has become. None if it is gone.
pub fn successor(old: &Castle, new: &Castle, id: PieceId) -> Option<PieceId> {
    counterpart(old.piece(id), old, new).map(|piece| piece.id)
}

/// What is listed in a plan is known by its id, and what follows from that by its place.
fn counterpart<'a>(piece: &Piece, own: &Castle, other: &'a Castle) -> Option<&'a Piece> {
    let mut alike = other.pieces.iter().filter(|other| discriminant(&other.kind) == discriminant(&piece.kind));
    if kind_of(piece).is_some() {
        let id = piece_id(piece);
        alike.find(|other| piece_id(other) == id)
    } else if matches!(piece.kind, PieceKind::Dungeon { .. }) {
        alike.find(|cell| piece_id(other.host(cell)) == piece_id(own.host(piece)))
    } else {
        let middle = piece.footprint.centroid();
        let over: Vec<_> = alike.filter(|other| other.footprint.contains(middle)).collect();
        over.iter().find(|other| other.footprint == piece.footprint).or(over.first()).copied()
    }
}

pub fn over(old: &Castle, new: &mut Castle) {
    let was: Vec<Option<&Piece>> = new.pieces.iter().map(|piece| counterpart(piece, new, old)).collect();
    let is_alike = |(piece, was): (&Piece, &Option<&Piece>)| {
        was.is_some_and(|was| {
            (&was.footprint, was.base_m, was.material) == (&piece.footprint, piece.base_m, piece.material)
                && whole_height_m(old, was) == whole_height_m(new, piece)
                && (&old.tradition.name, &old.tradition.text) == (&new.tradition.name, &new.tradition.text)
                && (old.facts.wealth, old.facts.ruin) == (new.facts.wealth, new.facts.ruin)
        })
    };
    let alike: Vec<bool> = new.pieces.iter().zip(&was).map(is_alike).collect();
    let old_parts = old.parts_by_piece();
    let stands_alone = |piece: &Piece| {
        let was = was[piece.id.index()].filter(|was| alike[piece.id.index()] && was.kind == piece.kind)?;
        let is_free = matches!(piece.kind, PieceKind::Building(_) | PieceKind::Range { .. } | PieceKind::Garden);
        is_free.then(|| &old_parts[was.id.index()][..])
    };
    new.parts = spliced(new, stands_alone);
    // What time did to a ruin is not damage to carry into a castle that is whole, nor the other way about.
    if old.facts.ruin != new.facts.ruin {
        return;
    }
    let new_parts: Vec<Vec<_>> = new.parts_by_piece().iter().map(|it| it.iter().map(|p| p.id).collect()).collect();
    for (index, was) in was.iter().enumerate().filter_map(|(index, was)| Some((index, (*was)?))) {
        let (before, now) = (&old_parts[was.id.index()], &new_parts[index]);
        let pairs = paired(before, &now.iter().map(|&id| new.part(id)).collect::<Vec<_>>());
        // In a tower that is alike on both sides, a hair's breadth can send the stair to another corner. A stair of
        // an old file is narrower than one that is built now.
        let is_tower = matches!(was.kind, PieceKind::Tower { .. } | PieceKind::Gate(_));
        let has_strayed = |old: &Part, now: &Part| match (&old.form, &now.form) {
            (Form::Stair(one), Form::Stair(other)) => {
                let is_in_place =
                    matches!(was.kind, PieceKind::Keep { .. }) && other.outline.contains(one.outline.centroid());
                (is_tower || is_in_place) && one.kind == other.kind && !has_same_ways(old, now)
            }
            _ => false,
        };
        let is_same = alike[index]
            && pairs.len() == now.len().max(before.len())
            && pairs.iter().all(|&(old, id)| has_same_ways(old, new.part(id)) || has_strayed(old, new.part(id)));
        let puts_back = is_same && pairs.iter().any(|&(old, id)| has_strayed(old, new.part(id)));
        for &(old, id) in &pairs {
            carry(old, &mut new.parts[id.index()], is_same, &pairs);
            if puts_back {
                put_stair_back(old, &mut new.parts[id.index()]);
            }
        }
        if is_same {
            new.pieces[index].height_m = was.height_m;
        }
    }
    settle(new);
}

/// A wall that is cut into other lengths meets its towers a hair's breadth from where it did.
fn has_same_ways(old: &Part, new: &Part) -> bool {
    const HAIR_M: f64 = 0.05;
    let [old, new] = [old, new].map(|part| part.ways().iter().flat_map(|way| &way.path).collect::<Vec<_>>());
    old.len() == new.len() && old.iter().zip(new).all(|(old, new)| old.distance(*new) < HAIR_M)
}

/// The castle's parts, with those of some pieces replaced. No other piece may name a part of one that is.
fn spliced<'a>(castle: &Castle, replacement: impl Fn(&Piece) -> Option<&'a [&'a Part]>) -> Vec<Part> {
    let (mut parts, mut now) = (Vec::<Part>::new(), Vec::new());
    let mut own = Vec::new();
    for run in castle.parts.chunk_by(|a, b| a.piece == b.piece) {
        let first = parts.len();
        now.extend((first..first + run.len()).map(PartId::at));
        let Some(old) = replacement(castle.piece(run[0].piece)) else {
            own.extend(first..first + run.len());
            parts.extend_from_slice(run);
            continue;
        };
        let place = |id: PartId| PartId::at(first + old.iter().position(|part| part.id == id).unwrap_or(0));
        for &part in old {
            let mut part = Part { piece: run[0].piece, ..part.clone() };
            part.renumber(|id| Some(place(id)));
            parts.push(part);
        }
    }
    own.into_iter().for_each(|index| parts[index].renumber(|id| Some(now[id.index()])));
    parts
}

/// Each old part of a piece with the new one that stands for it: in order where there are as many of its form, and
/// otherwise only where it has not moved.
fn paired<'a>(old: &[&'a Part], new: &[&Part]) -> Vec<(&'a Part, PartId)> {
    let place = |part: &Part| match &part.form {
        Form::Wall(wall) => wall.blocks.first().map(|block| block.outline.points()[0].extend(block.top_m)),
        Form::Battlement(battlement) => Some(battlement.line[0].extend(battlement.thickness_m)),
        Form::Floor(floor) => Some(floor.outline.centroid().extend(floor.level_m)),
        Form::Roof(roof) => Some(roof.eaves.centroid().extend(roof.eaves_m)),
        _ => part.ways().first().map(|way| way.path[0]),
    };
    let pair = |(at, &part): (usize, &&'a Part)| {
        let is_alike = |other: &&&Part| discriminant(&other.form) == discriminant(&part.form);
        let mut alike = new.iter().filter(is_alike);
        let found = match alike.clone().count() == old.iter().filter(is_alike).count() {
            true => alike.nth(old[..at].iter().filter(is_alike).count()),
            false => alike.find(|other| place(other) == place(part)),
        };
        found.map(|other| (part, other.id))
    };
    old.iter().enumerate().filter_map(pair).collect()
}

/// `is_same` says that the whole piece is built as it was.
fn carry(old: &Part, new: &mut Part, is_same: bool, pairs: &[(&Part, PartId)]) {
    new.damage = if old.stands() { old.damage.min(new.hit_points - 1) } else { new.hit_points };
    match (&old.form, &mut new.form) {
        (Form::Stair(old), Form::Stair(new)) => new.trip_step = old.trip_step,
        (Form::Floor(old), Form::Floor(new)) if is_same => new.room.clone_from(&old.room),
        (Form::Wall(old), Form::Wall(wall)) if is_same => {
            let now = |id: PartId| pairs.iter().find(|(part, _)| part.id == id).map(|&(_, now)| now);
            let slit = |slit: &escalade_castle::Slit| Some(escalade_castle::Slit { floor: now(slit.floor)?, ..*slit });
            wall.slits = old.slits.iter().filter_map(slit).collect();
            // Only a ruin's walls are shaped by chance. Any other's follow the ground under them.
            if old.blocks.len() != wall.blocks.len()
                || old.blocks.iter().zip(&wall.blocks).any(|(a, b)| a.top_m != b.top_m)
            {
                wall.blocks.clone_from(&old.blocks);
            }
        }
        _ => {}
    }
}

/// With the hollow that it takes out of the walls.
fn put_stair_back(old: &Part, new: &mut Part) {
    match (&old.form, &mut new.form) {
        (Form::Stair(old), Form::Stair(new)) => {
            new.way.width_m = old.way.width_m;
            new.way.path.clone_from(&old.way.path);
            new.outline.clone_from(&old.outline);
        }
        (Form::Wall(old), Form::Wall(new)) => new.blocks.clone_from(&old.blocks),
        _ => {}
    }
}

/// Brings down whatever has been built anew on what has fallen.
fn settle(castle: &mut Castle) {
    for index in 0..castle.parts.len() {
        let under = &castle.parts[index].rests_on;
        if !under.is_empty() && 2 * under.iter().filter(|&&id| !castle.part(id).stands()).count() >= under.len() {
            castle.parts[index].damage = castle.parts[index].hit_points;
        }
    }
}
