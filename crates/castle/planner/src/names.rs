//! A name for each ward, and for each piece that has a place in the key.

use escalade_castle::{BuildingUse, GateKind, GateRole, KeepShape, Layout, Piece, PieceKind, Wealth};
use escalade_terrain::DVec2;
use escalade_tradition::Tradition;

use crate::draft::Draft;

const POINTS: [&str; 8] = ["East", "North-east", "North", "North-west", "West", "South-west", "South", "South-east"];
const EPITHETS: [&str; 8] = ["Old", "New", "Little", "Long", "Garrison", "Steward's", "Marshal's", "Constable's"];

/// Those that have a name keep it.
pub fn give(draft: &mut Draft) {
    let (count, layout) = (draft.wards.len(), draft.layout);
    for i in (0..count).filter(|&i| draft.wards[i].name.is_empty()).collect::<Vec<_>>() {
        let usual = match draft.stretches.iter().any(|stretch| !stretch.open) {
            false => "Yard".to_owned(),
            true if draft.brief.borough => "Town".to_owned(),
            true => ward_name(i, count, layout, draft),
        };
        let mut names = [usual].into_iter().chain((i + 1..).map(|number| format!("Ward {number}")));
        draft.wards[i].name = names.find(|name| draft.wards.iter().all(|ward| ward.name != *name)).unwrap_or_default();
    }
    let mut stock: Vec<&str> = draft.brief.tradition().called.towers.iter().map(String::as_str).collect();
    draft.brief.seed.stream("tower names").shuffle(&mut stock);
    let mut given: Vec<String> = draft.pieces.iter().filter_map(|piece| piece.name.clone()).collect();
    for i in 0..draft.pieces.len() {
        let piece = &draft.pieces[i];
        let Some(plain) = plain_name(draft, piece).filter(|_| piece.name.is_none()) else { continue };
        let middle = piece.ward.map_or(DVec2::ZERO, |ward| draft.ward(ward).outline.centroid());
        let by_side = format!("{} {plain}", point(piece.footprint.centroid() - middle));
        let numbered = (2..).map(|n| format!("{plain} {n}"));
        let (first, epithets) = match piece.kind {
            PieceKind::Tower { .. } => {
                ((piece.ward == Some(draft.inner_ward().id)).then(|| by_side.clone()), &stock[..])
            }
            PieceKind::Range { .. } => (Some(by_side.clone()), &EPITHETS[..]),
            _ => (Some(plain.clone()), &EPITHETS[..]),
        };
        let sided = Some(by_side).filter(|_| !matches!(piece.kind, PieceKind::Tower { .. }));
        let others = epithets.iter().map(|epithet| format!("{epithet} {plain}"));
        // A great castle has more towers than the stock has names.
        let twins = ["Little", "New", "Old"].into_iter().flat_map(|twin| {
            epithets.iter().filter(|it| !EPITHETS.contains(it)).map(move |epithet| format!("{twin} {epithet} Tower"))
        });
        let name = first
            .into_iter()
            .chain(sided)
            .chain(others)
            .chain(twins)
            .chain(numbered)
            .find(|name| !given.contains(name));
        given.extend(name.clone());
        draft.pieces[i].name = name;
    }
}

fn ward_name(index: usize, count: usize, layout: Layout, draft: &Draft) -> String {
    let names: &[&str] = match (count, layout) {
        (1, _) if draft.choices.wealth == Wealth::Poorest => &["Yard"],
        (1, _) => &[&draft.brief.tradition().called.bailey],
        (2, _) => &["Outer Ward", "Inner Ward"],
        (3, Layout::Enclosed) => &["Outer Ward", "Base Court", "Inner Ward"],
        (3, _) => &["Outer Ward", "Middle Ward", "Inner Ward"],
        _ if index + 1 == count => return "Inner Ward".to_owned(),
        _ => &["Outer Ward", "Lower Ward", "Upper Ward"],
    };
    names.get(index).map_or_else(|| format!("Ward {}", index + 1), |&name| name.to_owned())
}

fn point(way: DVec2) -> &'static str {
    POINTS[((way.to_angle() / std::f64::consts::FRAC_PI_4).round() + 8.0) as usize % 8]
}

fn plain_name(draft: &Draft, piece: &Piece) -> Option<String> {
    let tradition = draft.brief.tradition();
    let called = &tradition.called;
    let name = match &piece.kind {
        PieceKind::Tower { .. } => "Tower",
        PieceKind::Gate(gate) => match gate.role {
            _ if gate.kind == GateKind::Postern => "Postern",
            GateRole::Main if gate.kind == GateKind::Gatehouse => &called.gatehouse,
            GateRole::Main => "Main Gate",
            GateRole::Rear => "Rear Gate",
            GateRole::Field => "Field Gate",
            GateRole::Inner => return Some(format!("{} Gate", draft.ward(piece.ward?).name.replace(" Ward", ""))),
        },
        PieceKind::Barbican { .. } => &called.barbican,
        PieceKind::Keep { shape: KeepShape::Shell, .. } => "Shell Keep",
        PieceKind::Keep { .. } if draft.brief.borough => "Strong House",
        PieceKind::Keep { .. } if draft.stretches.iter().all(|stretch| stretch.open) => "Tower House",
        PieceKind::Keep { .. } => &called.keep,
        PieceKind::Building(building) => match building.purpose {
            BuildingUse::House => return None,
            BuildingUse::Inn => return Some(inn(tradition, &draft.brief.name)),
            purpose => &tradition.buildings.design(purpose).name,
        },
        PieceKind::Range { .. } => &called.range,
        PieceKind::Garderobe { .. } => &called.garderobe,
        PieceKind::Tiltyard => &called.tiltyard,
        PieceKind::Garden => &called.garden,
        PieceKind::Curtain(_)
        | PieceKind::Palisade(_)
        | PieceKind::Drawbridge { .. }
        | PieceKind::Stair { .. }
        | PieceKind::Vaults(_)
        | PieceKind::Dungeon { .. } => return None,
    };
    Some(name.to_owned())
}

/// Renames a castle, and the inn that is called after it.
pub fn rename(castle: &mut escalade_castle::Castle, name: String) {
    let tradition = Tradition::of(&castle.tradition);
    let (old, new) = (inn(&tradition, &castle.name), inn(&tradition, &name));
    if castle.pieces.iter().all(|piece| piece.name.as_ref() != Some(&new)) {
        let names = castle.pieces.iter_mut().filter_map(|piece| piece.name.as_mut());
        names.filter(|name| **name == old).for_each(|name| name.clone_from(&new));
    }
    castle.name = name;
}

fn inn(tradition: &Tradition, castle: &str) -> String {
    let words: Vec<_> = castle.split_whitespace().filter(|word| !["The", "Castle"].contains(word)).collect();
    let after = if words.is_empty() { "Castle".to_owned() } else { words.join(" ") };
    tradition.buildings.design(BuildingUse::Inn).name.replace('*', &after)
}
