//! A castle's plan as GeoJSON, in local metres or in degrees.

use escalade_base::{Fault, Result};
use escalade_castle::{Castle, Floor, FloorKind, Form, KeepShape, Piece, PieceId, PieceKind, Prop};
use escalade_reports::geojson::{self, feature};
use escalade_terrain::geometry::{mm, to_mm};
use escalade_terrain::{DVec2, EarthPlace, Earthwork, EarthworkKind, Region, Surface, Terrain};
use serde_json::{Value, json};

/// Stands in for the yard of a shell keep that has no floor to measure.
const SHELL_WALL_M: f64 = 2.0;

/// The plan, a feature to a line, with what lies underneath first.
pub fn geojson(castle: &Castle, players: bool) -> Vec<u8> {
    let mut head = json!({ "castle": facts(castle, players) });
    if let Some(place) = castle.terrain.ground.earth {
        head["crs"] = json!({ "type": "name", "properties": { "name": place.proj() } });
    }
    geojson::collection(&head, features(castle))
}

/// The same in longitude and latitude, which is all that RFC 7946 allows and that web maps read.
pub fn geojson_in_degrees(castle: &Castle, players: bool) -> Result<Vec<u8>> {
    let place = castle.terrain.ground.earth.ok_or_else(|| {
        let remedy = "keep to metres, or build it on an SRTM tile, a grid in degrees or a GeoTIFF with a projection";
        Fault::new("this castle has no known place on the earth", remedy).field("lonlat")
    })?;
    let in_degrees = |mut feature: Value| {
        to_degrees(&mut feature["geometry"]["coordinates"], place);
        feature["properties"].get_mut("axis").into_iter().for_each(|axis| to_degrees(axis, place));
        feature
    };
    Ok(geojson::collection(&json!({ "castle": facts(castle, players) }), features(castle).map(in_degrees)))
}

/// `points` is a point, or lists of them to any depth.
fn to_degrees(points: &mut Value, place: EarthPlace) {
    match points[0].as_f64().zip(points[1].as_f64()) {
        Some(point) => *points = json!(place.degrees_at(point.into())),
        None => points.as_array_mut().into_iter().flatten().for_each(|inner| to_degrees(inner, place)),
    }
}

fn features(castle: &Castle) -> impl Iterator<Item = Value> {
    land(&castle.terrain).chain(lines(castle)).chain(pieces(castle)).chain(props(castle))
}

fn facts(castle: &Castle, players: bool) -> Value {
    let (facts, seed) = (&castle.facts, (!players).then_some(&castle.seed));
    json!({
        "name": castle.name, "seed": seed, "wealth": facts.wealth, "grand": facts.grand, "seat": facts.seat,
        "ruin": facts.ruin, "town": facts.town, "layout": facts.layout, "rock_levels": facts.rock_levels,
        "moat": facts.moat, "roofed": facts.style.roofed, "hoardings": facts.style.hoardings,
        "earth": castle.terrain.ground.earth,
    })
}

fn land(terrain: &Terrain) -> impl Iterator<Item = Value> {
    let waters = terrain.ground.waters.iter().enumerate().map(|(i, water)| {
        let properties = json!({ "type": water.kind, "level_m": mm(water.level_m) });
        feature("water", format!("water-{i}"), area(&water.shape), [properties])
    });
    let woods = terrain.ground.woods.iter().enumerate();
    let woods = woods
        .map(|(i, wood)| feature("wood", format!("wood-{i}"), area(&wood.shape), [json!({ "dense": wood.dense })]));
    let earthworks = terrain.earthworks.iter().enumerate().filter_map(|(i, earthwork)| {
        let (kind, properties) = match earthwork.kind {
            EarthworkKind::Terrace => ("terrace", json!({})),
            EarthworkKind::Ramp => ("ramp", json!({})),
            EarthworkKind::Path => ("path", json!({})),
            EarthworkKind::Bridge => ("bridge", json!({})),
            EarthworkKind::Ford => ("ford", json!({})),
            EarthworkKind::DryDitch => ("moat", json!({ "wet": false })),
            EarthworkKind::WetDitch => ("moat", json!({ "wet": true })),
            // A ward or a building already shows it.
            EarthworkKind::Yard => return None,
        };
        Some(feature(kind, format!("earthwork-{i}"), area(&earthwork.shape), [rise(terrain, earthwork), properties]))
    });
    waters.chain(woods).chain(earthworks)
}

/// The lowest point of an earthwork's surface, and how far it climbs from there.
fn rise(terrain: &Terrain, earthwork: &Earthwork) -> Value {
    let heights: Vec<f64> = match &earthwork.surface {
        Surface::Slope { centre_line } => centre_line.iter().map(|point| point.z).collect(),
        _ => earthwork.shape.outline.points().iter().map(|&point| terrain.height_on(Some(earthwork), point)).collect(),
    };
    let low = heights.iter().copied().fold(f64::INFINITY, f64::min);
    json!({ "base_m": mm(low), "height_m": mm(heights.into_iter().fold(low, f64::max) - low) })
}

fn lines(castle: &Castle) -> impl Iterator<Item = Value> {
    let wards = castle.wards.iter().map(|ward| {
        let inner = ward.id == castle.inner_ward().id;
        let properties = json!({ "name": ward.name, "inner": inner, "base_m": mm(ward.level_m) });
        feature("ward", format!("ward-{}", ward.id), area(&ward.outline.clone().into()), [properties])
    });
    let roads = castle.roads.iter().enumerate().map(|(i, road)| {
        let properties = json!({ "type": road.kind, "width_m": mm(road.width_m) });
        feature("road", format!("road-{i}"), line(&road.path), [properties])
    });
    let unbuilt = castle.unbuilt.iter().enumerate().map(|(i, unbuilt)| {
        let properties = json!({ "guarded_by": unbuilt.guarded_by, "ward": format!("ward-{}", unbuilt.ward) });
        feature("unbuilt", format!("unbuilt-{i}"), line(&unbuilt.line), [properties])
    });
    wards.chain(roads).chain(unbuilt)
}

fn pieces(castle: &Castle) -> impl Iterator<Item = Value> {
    let key = castle.key();
    castle.pieces.iter().map(move |piece| {
        let (kind, particulars) = particulars(piece);
        let measures = json!({
            "base_m": mm(piece.base_m),
            "height_m": mm(piece.height_m),
            "ward": piece.ward.map(|ward| format!("ward-{ward}")),
            "standing": standing(castle, piece),
        });
        let entry = key.iter().find(|entry| entry.piece.id == piece.id);
        let label = entry.map_or(json!({}), |entry| json!({ "name": entry.name, "key": entry.number }));
        feature(kind, piece_id(piece.id), area(&footprint(castle, piece)), [label, particulars, measures])
    })
}

/// What stands on the ground.
fn props(castle: &Castle) -> impl Iterator<Item = Value> {
    let props = castle.scenery().props.iter().enumerate().filter(|(_, prop)| prop.floor.is_none());
    props.map(|(i, Prop { thing, .. })| {
        let ward = castle.ward_at(thing.centre).map(|ward| format!("ward-{}", ward.id));
        let properties = json!({ "what": thing.kind, "cover": thing.shelter().is_some(), "ward": ward });
        feature("prop", format!("prop-{i}"), area(&thing.outline().into()), [properties])
    })
}

fn particulars(piece: &Piece) -> (&'static str, Value) {
    match &piece.kind {
        PieceKind::Curtain(_) => ("curtain", json!({})),
        PieceKind::Palisade(_) => ("palisade", json!({})),
        PieceKind::Tower { shape, .. } => ("tower", json!({ "shape": shape })),
        PieceKind::Gate(gate) => {
            let (axis, after) = (gate.axis.map(to_mm), gate.after.map(piece_id));
            ("gate", json!({ "type": gate.kind, "role": gate.role, "axis": axis, "after": after }))
        }
        PieceKind::Barbican { gatehouse, axis } => {
            ("barbican", json!({ "gate": piece_id(*gatehouse), "axis": axis.map(to_mm) }))
        }
        PieceKind::Drawbridge { gate, axis } => {
            ("drawbridge", json!({ "gate": piece_id(*gate), "axis": axis.map(to_mm) }))
        }
        PieceKind::Keep { shape, in_wall, .. } => ("keep", json!({ "shape": shape, "in_wall": in_wall })),
        PieceKind::Building(building) => {
            ("building", json!({ "use": building.purpose, "outside": piece.ward.is_none() }))
        }
        PieceKind::Range { .. } => ("range", json!({})),
        PieceKind::Stair { .. } => ("stair", json!({})),
        PieceKind::Garderobe { .. } => ("garderobe", json!({})),
        PieceKind::Dungeon { .. } => ("dungeon", json!({})),
        PieceKind::Vaults(_) => ("vaults", json!({})),
        PieceKind::Tiltyard => ("tiltyard", json!({})),
        PieceKind::Garden => ("garden", json!({})),
    }
}

/// Solid, but for a shell keep's yard.
fn footprint(castle: &Castle, piece: &Piece) -> Region {
    let mut region = Region::from(piece.footprint.clone());
    if matches!(piece.kind, PieceKind::Keep { shape: KeepShape::Shell, .. }) {
        let yard = castle.parts_of(piece.id).find_map(|part| match &part.form {
            Form::Floor(Floor { kind: FloorKind::Court, outline, .. }) => Some(outline.clone()),
            _ => None,
        });
        region.holes.push(yard.unwrap_or_else(|| piece.footprint.offset(-SHELL_WALL_M)));
    }
    region
}

/// The share of a piece's parts that have not fallen.
fn standing(castle: &Castle, piece: &Piece) -> f64 {
    let (all, fallen) =
        castle.parts_of(piece.id).fold((0, 0), |(all, fallen), part| (all + 1, fallen + u32::from(!part.stands())));
    mm(1.0 - f64::from(fallen) / f64::from(all.max(1)))
}

fn piece_id(id: PieceId) -> String {
    format!("piece-{id}")
}

fn line(points: &[DVec2]) -> Value {
    json!({ "type": "LineString", "coordinates": points.iter().copied().map(to_mm).collect::<Vec<_>>() })
}

/// An old save may have hairlines in it.
fn area(region: &Region) -> Value {
    geojson::area(&region.without_hairlines())
}
