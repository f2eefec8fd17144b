//! A realm as GeoJSON, in its own metres.

use escalade_realm::{Hold, Realm, WEALTH_REACH_M};
use escalade_terrain::DVec2;
use escalade_terrain::geometry::mm;
use serde_json::{Value, json};

use crate::geojson::{self, area};

/// With what lies underneath first.
pub fn geojson(realm: &Realm, for_players: bool) -> Vec<u8> {
    let features = nature(realm).chain(borders(realm)).chain(works(realm));
    let facts = json!({ "name": realm.name, "seed": (!for_players).then_some(&realm.seed) });
    geojson::collection(&json!({ "realm": facts }), features)
}

fn nature(realm: &Realm) -> impl Iterator<Item = Value> {
    let tracts = [("land", &realm.lands), ("wood", &realm.woods)].into_iter().flat_map(|(kind, tracts)| {
        numbered(tracts, move |tract, nth| feature(kind, nth, area(&tract.shape), json!({ "name": tract.name })))
    });
    let waters = numbered(&realm.waters, |waters, nth| {
        let facts = json!({ "name": waters.name, "level_m": mm(waters.water.level_m) });
        feature(&waters.water.kind.to_string(), nth, area(&waters.water.shape), facts)
    });
    let rivers = numbered(&realm.rivers, |river, nth| {
        let facts = json!({ "name": river.name, "width_m": river.width_at_mouth_m(), "mouth": river.mouth });
        feature("river", nth, line(&river.path), facts)
    });
    let peaks = numbered(&realm.peaks, |peak, nth| {
        feature("peak", nth, point(peak.at), json!({ "name": peak.name, "elevation_m": peak.height_m }))
    });
    tracts.chain(waters).chain(rivers).chain(peaks)
}

/// A kingdom or claim that has isles is several features.
fn borders(realm: &Realm) -> impl Iterator<Item = Value> {
    let kingdoms = realm.kingdoms.iter().flat_map(|kingdom| {
        let facts =
            json!({ "name": kingdom.name, "monarch": kingdom.crown(), "seat": realm.castle(kingdom.seat).name });
        let shapes = realm.land_of(|id| realm.castle(id).kingdom == kingdom.id);
        shapes.into_iter().map(move |shape| ("kingdom", shape, facts.clone()))
    });
    let claims = realm.standing().flat_map(|castle| {
        realm
            .land_of(|id| id == castle.id)
            .into_iter()
            .map(|shape| ("claim", shape, json!({ "claimed_by": castle.name })))
    });
    kingdoms.chain(claims).zip(0..).map(|((kind, shape, facts), nth)| feature(kind, nth, area(&shape), facts))
}

fn works(realm: &Realm) -> impl Iterator<Item = Value> {
    let ways = numbered(&realm.ways, |way, nth| feature("road", nth, line(&way.path), json!({ "type": way.kind })));
    let crossings = numbered(&realm.crossings, |it, nth| feature(&it.kind.to_string(), nth, point(it.at), json!({})));
    let places = realm.places.iter().map(|place| {
        let lord = realm.castle(place.claimed_by);
        let kingdom = &realm.kingdom(lord.kingdom).name;
        let facts = json!({ "name": place.name, "people": place.people, "claimed_by": lord.name, "kingdom": kingdom });
        feature(&place.kind.to_string(), place.id.0, point(place.at), facts)
    });
    let castles =
        numbered(&realm.castles, |hold, nth| feature("castle", nth, point(hold.at), castle_facts(realm, hold)));
    ways.chain(crossings).chain(places).chain(castles)
}

/// What GeoJSON and `--json` say of a castle.
pub fn castle_facts(realm: &Realm, castle: &Hold) -> Value {
    json!({
        "name": castle.name, "wealth": castle.wealth, "grand": castle.grand, "seat": castle.seat, "ruin": castle.ruin,
        "rock_levels": castle.rock_levels, "on_bank": castle.on_bank, "kingdom": realm.kingdom(castle.kingdom).name,
        "castellan": castle.castellan.as_ref().map(|castellan| &castellan.name),
        "town": castle.town.map(|town| &realm.place(town).name),
        "x_m": castle.at.x, "y_m": castle.at.y, "elevation_m": realm.survey.height_at(castle.at).round(),
        "villages_near": realm.villages_within(castle.at, WEALTH_REACH_M),
    })
}

/// A feature for each item, numbered by its place.
fn numbered<T>(items: &[T], feature: impl Fn(&T, u32) -> Value) -> impl Iterator<Item = Value> {
    items.iter().zip(0..).map(move |(item, nth)| feature(item, nth))
}

fn feature(kind: &str, nth: u32, geometry: Value, facts: Value) -> Value {
    geojson::feature(kind, format!("{kind}-{nth}"), geometry, [facts])
}

fn point(at: DVec2) -> Value {
    json!({ "type": "Point", "coordinates": at })
}

fn line(path: &[DVec2]) -> Value {
    json!({ "type": "LineString", "coordinates": path })
}
