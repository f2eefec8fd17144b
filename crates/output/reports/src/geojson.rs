//! GeoJSON in local metres, as the plans of castles and realms are written.

use escalade_terrain::{DVec2, Polygon, Region};
use serde_json::{Value, json};

/// A file with a feature to a line, and with the members of the object `head` before them.
pub fn collection(head: &Value, features: impl Iterator<Item = Value>) -> Vec<u8> {
    let features = features.map(|feature| feature.to_string()).collect::<Vec<_>>().join(",\n");
    let head: String = head.as_object().into_iter().flatten().map(|(name, it)| format!("\"{name}\":{it},")).collect();
    format!("{{\"type\":\"FeatureCollection\",{head}\"features\":[\n{features}\n]}}\n").into_bytes()
}

/// `further` are objects whose members join the properties.
pub fn feature(kind: &str, id: String, geometry: Value, further: impl IntoIterator<Item = Value>) -> Value {
    let mut properties = json!({ "kind": kind, "id": id });
    for (name, value) in further.into_iter().filter_map(|object| object.as_object().cloned()).flatten() {
        properties[name] = value;
    }
    json!({ "type": "Feature", "properties": properties, "geometry": geometry })
}

/// The outline runs anticlockwise and holes clockwise, as RFC 7946 asks.
pub fn area(region: &Region) -> Value {
    let mut rings: Vec<Vec<DVec2>> = region.rings().map(Polygon::ring).collect();
    rings[1..].iter_mut().for_each(|hole| hole.reverse());
    json!({ "type": "Polygon", "coordinates": rings })
}
