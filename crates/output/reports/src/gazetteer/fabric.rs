//! Wards and pieces put into words, from their parts as they now stand.

use escalade_base::text::{capitalised, listed};
use escalade_castle::{
    BuildingUse, Castle, Crest, DoorKind, FloorKind, Form, GateKind, Guard, KeepShape, Material, Part, Piece,
    PieceKind, TowerShape, Ward,
};
use escalade_lore::Place;
use escalade_lore::prose::{Compass, a, spelt, the};
use escalade_terrain::Polygon;
use escalade_terrain::geometry::{path_length, reach};

/// "12 × 8 m", or "9 m across" for what is round.
pub(super) fn size(outline: &Polygon) -> String {
    const ROUND_FROM_SIDES: usize = 10;
    let extent = |axis| {
        let (near, far) = reach(outline.points(), axis);
        far - near
    };
    let boxes =
        outline.edges().map(|(a, b)| (b - a).normalize_or_zero()).map(|axis| (extent(axis), extent(axis.perp())));
    let (a, b) = boxes.min_by(|a, b| (a.0 * a.1).total_cmp(&(b.0 * b.1))).unwrap_or_default();
    let (length, width) = (a.max(b).round(), a.min(b).round());
    if outline.points().len() >= ROUND_FROM_SIDES && length == width {
        format!("{length} m across")
    } else {
        format!("{length} × {width} m")
    }
}

pub(super) fn measures(piece: &Piece) -> String {
    match &piece.kind {
        PieceKind::Range { back, depth_m, .. } => format!("{:.0} × {depth_m:.0} m", path_length(back)),
        PieceKind::Tower { .. } | PieceKind::Gate(_) | PieceKind::Keep { .. } | PieceKind::Barbican { .. } => {
            format!("{}, {:.0} m high", size(&piece.footprint), piece.height_m)
        }
        _ => size(&piece.footprint),
    }
}

pub(super) fn ward(castle: &Castle, ward: &Ward) -> String {
    let own = || castle.pieces.iter().filter(|piece| piece.ward == Some(ward.id));
    let lengths: Vec<&Piece> = own().filter(|piece| piece.length().is_some()).collect();
    let what = if castle.has_wall(ward.id) { "The ward" } else { "The yard has no wall, and" };
    let mut told = vec![format!("{what} measures {}.", size(&ward.outline))];
    if let Some(wall) = lengths.iter().max_by(|a, b| a.height_m.total_cmp(&b.height_m)) {
        let what = match wall.kind {
            PieceKind::Palisade(_) => "palisade",
            _ if castle.parts_of(wall.id).any(|part| part.material == Material::Earth) => "rampart",
            _ => "wall",
        };
        let stairs = own().filter(|piece| matches!(piece.kind, PieceKind::Stair { .. }) && has_standing(castle, piece));
        let stairs = match stairs.count() as u32 {
            0 => String::new(),
            1 => ", and one open stair leads up to it".into(),
            count => format!(", and {} open stairs lead up to it", spelt(count)),
        };
        told.push(match castle.facts.ruin {
            true => format!("Its {what} has lost its walk, and stands {:.0} m high at most.", wall.height_m),
            false => format!("The walk on its {what} is {:.0} m above the yard{stairs}.", wall.height_m),
        });
    }
    let down = lengths.iter().filter(|piece| !has_standing(castle, piece)).filter_map(|piece| piece.length());
    let down_m: f64 = down.map(|length| path_length(&length.line)).sum();
    told.extend((down_m > 0.0).then(|| format!("Some {down_m:.0} m of it lies in rubble.")));
    for guard in [Guard::Cliff, Guard::Water] {
        let gaps = castle.unbuilt.iter().filter(|gap| gap.ward == ward.id && gap.guarded_by == guard);
        let metres: f64 = gaps.map(|gap| path_length(&gap.line)).sum();
        told.extend((metres > 0.0).then(|| format!("For {metres:.0} m the {guard} serves in place of a wall.")));
    }
    let first = &castle.wards[0];
    let rise_m = ward.level_m - first.level_m;
    told.extend((rise_m >= 2.0).then(|| format!("The yard lies {rise_m:.0} m above {}.", the(&first.name))));
    told.join(" ")
}

fn has_standing(castle: &Castle, piece: &Piece) -> bool {
    castle.parts_of(piece.id).any(|part| part.stands() && matches!(part.form, Form::Wall(_) | Form::Stair(_)))
}

pub(super) fn piece(castle: &Castle, piece: &Piece) -> String {
    let all: Vec<&Part> = castle.parts_of(piece.id).collect();
    let parts: Vec<&Part> = all.iter().copied().filter(|part| part.stands()).collect();
    let features = if castle.facts.ruin || piece.is_vaults() { Vec::new() } else { features(piece, &parts) };
    let with = if features.is_empty() { String::new() } else { format!(", with {}", listed(&features)) };
    let state = match parts.len() * 4 / all.len().max(1) {
        _ if parts.len() == all.len() => "",
        _ if castle.facts.ruin && has_standing(castle, piece) => "",
        0 => " It is now little more than a heap.",
        1 => " Most of it has fallen.",
        2 => " Much of it has fallen.",
        _ => " Part of it has fallen.",
    };
    let remains = if castle.facts.ruin && parts.len() < all.len() { "the remains of " } else { "" };
    capitalised(&format!("{remains}{}{with}.{state}", what(castle, piece, &all)))
}

fn what(castle: &Castle, piece: &Piece, parts: &[&Part]) -> String {
    let is_stone = piece.material != Some(Material::Timber)
        && parts.iter().any(|part| matches!(part.form, Form::Wall(_)) && part.material == Material::Stone);
    let stuff = if is_stone { "stone" } else { "timber" };
    let roofed =
        match parts.iter().find(|part| part.stands() && matches!(part.form, Form::Roof(_))).map(|it| it.material) {
            Some(Material::Thatch) => format!("thatched {stuff}"),
            Some(Material::Slate) => format!("slated {stuff}"),
            Some(Material::Tile) => format!("tiled {stuff}"),
            Some(Material::Earth) => format!("turf-roofed {stuff}"),
            Some(Material::Iron) => format!("iron-roofed {stuff}"),
            Some(Material::Stone) => format!("flat-roofed {stuff}"),
            _ => stuff.to_owned(),
        };
    let centre = piece.footprint.centroid();
    let middle = piece.ward.map_or(castle.walled_bounds().centre(), |ward| castle.ward(ward).outline.centroid());
    let side = Compass::of(centre - middle);
    let name = |id| Place::Piece(id).name(castle);
    match &piece.kind {
        PieceKind::Tower { shape: TowerShape::D, .. } => format!("a D-shaped {stuff} tower on the {side} side"),
        PieceKind::Tower { shape, .. } => format!("a {shape} {stuff} tower on the {side} side"),
        PieceKind::Gate(gate) => {
            let kind = match gate.kind {
                GateKind::Arch => "an arch through the wall",
                GateKind::Gatehouse => "a gatehouse of twin towers",
                GateKind::Palisade => "a gateway in the palisade",
                GateKind::Postern => "a narrow door through the wall",
            };
            format!("{kind}, facing {}", Compass::of(gate.axis[0] - gate.axis[1]))
        }
        PieceKind::Barbican { gatehouse, .. } => format!("a walled lane before {}", name(*gatehouse)),
        PieceKind::Drawbridge { gate, .. } => format!("the bridge to {}, raised whenever that is shut", name(*gate)),
        PieceKind::Keep { shape, in_wall, door } => {
            let shape = if *shape == KeepShape::Shell {
                "ring of wall about a little yard".into()
            } else {
                format!("{shape} {stuff} keep")
            };
            let stance = if *in_wall { format!("built into the {side} wall") } else { "standing free".into() };
            format!("a {shape}, {stance} and entered from the {}", Compass::of(*door - centre))
        }
        PieceKind::Building(building) => {
            let (what, door) = (a(&roofed), Compass::of(building.door - centre));
            match (building.purpose, piece.ward) {
                (BuildingUse::Well, Some(_)) => format!("a well in the {side} part of the yard"),
                (BuildingUse::Well, None) => format!("a well, {side} of the castle"),
                (_, Some(_)) => format!("{what} building on the {side} side of the yard, entered from the {door}"),
                (_, None) => format!("{what} building {side} of the castle, entered from the {door}"),
            }
        }
        PieceKind::Range { .. } => format!("a long {roofed} range against the {side} wall"),
        PieceKind::Garderobe { walk } => format!("a latrine turret, entered from the top of {}", name(*walk)),
        PieceKind::Dungeon { cellar } => {
            let cellar = if *cellar { ", near a stair that goes down into the dark" } else { "" };
            format!("a barred corner of the ground floor of {}{cellar}", name(castle.host(piece).id))
        }
        PieceKind::Vaults(_) => {
            "unlit chambers and passages under the yard, older than much of what stands on them".into()
        }
        PieceKind::Tiltyard => "a long strip of sand, for jousting".into(),
        PieceKind::Garden => format!("a garden on the {side} side of the yard"),
        PieceKind::Curtain(_) | PieceKind::Palisade(_) => format!("a length of {stuff} wall"),
        PieceKind::Stair { .. } => "an open stair to the wall walk".into(),
    }
}

fn features(piece: &Piece, parts: &[&Part]) -> Vec<String> {
    let mut features = Vec::new();
    if matches!(piece.kind, PieceKind::Gate(_) | PieceKind::Barbican { .. }) {
        for (kind, one, many) in [
            (DoorKind::Gate, "a pair of gates", "pairs of gates"),
            (DoorKind::Portcullis, "a portcullis", "portcullises"),
        ] {
            match parts.iter().filter(|part| part.door().is_some_and(|door| door.kind == kind)).count() as u32 {
                0 => {}
                1 => features.push(one.to_owned()),
                count => features.push(format!("{} {many}", spelt(count))),
            }
        }
    }
    if parts.iter().any(|part| part.floor().is_some_and(|floor| floor.kind == FloorKind::KillingPassage)) {
        features.push("arrow slits on the passage".into());
    }
    if parts.iter().any(|part| matches!(&part.form, Form::Battlement(it) if it.crest == Crest::Hoarding)) {
        features.push("a timber hoarding".into());
    }
    if let Some(roof) = parts.iter().find(|part| piece.is_fortified() && matches!(part.form, Form::Roof(_))) {
        features.push(match roof.material {
            _ if is_dome(roof) => "a dome".into(),
            Material::Earth => "a roof of turf".into(),
            material => format!("a roof of {material}"),
        });
    } else if parts.iter().any(|part| is_dome(part)) {
        features.push("a dome".into());
    }
    features.extend(parts.iter().find_map(|part| part.wall()?.talus.first()).map(|talus| match talus.material {
        Material::Earth => "its foot banked with turf".to_owned(),
        _ => "a sloping foot".to_owned(),
    }));
    let passages =
        parts.iter().filter_map(|part| part.floor()).filter(|floor| floor.kind != FloorKind::Room && floor.storey == 0);
    match (&piece.kind, passages.count()) {
        (PieceKind::Barbican { .. }, 2..) => {
            features.push("a wall across the way, which turns twice to pass it".into())
        }
        (PieceKind::Range { .. }, 1..) => features.push("an arcade toward the yard".into()),
        _ => {}
    }
    features
}

/// A cone has one face for each side of its eaves, and a dome several.
pub(super) fn is_dome(part: &Part) -> bool {
    matches!(&part.form, Form::Roof(roof) if roof.faces.len() > 2 * roof.eaves.points().len())
}
