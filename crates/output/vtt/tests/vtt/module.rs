//! The Foundry module, read back from its archive.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Cursor, Read};

use escalade_castle::{Castle, End, Form};
use escalade_document::{Block, Document, Text};
use escalade_terrain::DVec2;
use escalade_terrain::geometry::crossing;
use escalade_vtt::module::{Contents, Role, Shift, Token, module};
use escalade_vtt::{Area, Barriers, Preset, Request};
use serde_json::Value;

use crate::castle;

/// Its files by their paths from Foundry's data folder, and its one document.
fn read(zip: Vec<u8>) -> (BTreeMap<String, Vec<u8>>, Value) {
    let (mut zip, mut files) = (zip::ZipArchive::new(Cursor::new(zip)).unwrap(), BTreeMap::new());
    for nth in 0..zip.len() {
        let (mut file, mut bytes) = (zip.by_index(nth).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        files.insert(format!("modules/{}", file.enclosed_name().unwrap().to_string_lossy()), bytes);
    }
    let (_, log) = files.iter().find(|(name, _)| name.ends_with("/packs/castle/000002.log")).unwrap();
    let record: Vec<u8> = log.chunks(32 * 1024).flat_map(|block| &block[7..]).copied().collect();
    let document = serde_json::from_slice(&record[record.windows(2).position(|it| it == b"{\"").unwrap()..]).unwrap();
    (files, document)
}

fn of_keep(castle: &Castle, preset: Preset) -> (BTreeMap<String, Vec<u8>>, Value) {
    let words = Text::link("like-1", "the hall") + " @UUID[Macro.x] [[/r 1d6]] <b>";
    let page = Block::section(format!("piece-{}", castle.refuge().id), "Keep", vec![Block::Paragraph(words)]);
    let gazetteer =
        Document { blocks: vec![page, Block::section("like-1", "Hall", Vec::new())], ..Document::default() };
    let sentry =
        Token { name: "Sentry".into(), role: Role::Sentry, at: castle.refuge().footprint.centroid(), storey: 1 };
    let locked = castle.parts_of(castle.refuge().id).map(|part| part.id).collect();
    let contents = Contents { gazetteer, night: Shift { tokens: vec![sentry; 2], locked }, ..Contents::default() };
    let request =
        Request { area: Area::Building("keep".into()), preset, pixels_per_square: Some(20), ..Request::default() };
    read(module(castle, None, &request, &contents).unwrap())
}

fn all<'a>(documents: &'a Value, list: &'a str) -> impl Iterator<Item = &'a Value> + Clone {
    documents.as_array().unwrap().iter().flat_map(move |document| document[list].as_array().unwrap())
}

#[test]
fn stairs_lead_both_ways_between_every_floor_and_secrets_are_hidden() {
    let castle = castle(1);
    let (files, adventure) = of_keep(&castle, Preset::FoundryModule);
    let (scenes, floors) = (&adventure["scenes"], Area::Building("keep".into()).find(&castle).unwrap().storeys.len());
    assert_eq!(scenes.as_array().unwrap().len(), 2 * floors);
    let mut leads = BTreeMap::new();
    for scene in scenes.as_array().unwrap() {
        assert!(
            files.contains_key(scene["background"]["src"].as_str().unwrap())
                && files.contains_key(scene["thumb"].as_str().unwrap())
        );
        let regions = scene["regions"].as_array().unwrap();
        let places: BTreeSet<String> = regions.iter().map(|region| region["shapes"].to_string()).collect();
        assert!(!regions.is_empty() && places.len() == regions.len(), "{}", scene["name"]);
        for region in regions {
            let own = format!("Scene.{}.Region.{}", scene["_id"].as_str().unwrap(), region["_id"].as_str().unwrap());
            leads.insert(own, region["behaviors"][0]["system"]["destination"].as_str().unwrap());
        }
        let is_locked = scene["walls"].as_array().unwrap().iter().any(|wall| wall["ds"] == 2);
        assert!(!is_locked || scene["environment"]["darknessLevel"] == 0.9);
    }
    assert!(leads.iter().all(|(from, to)| leads[*to] == from));
    let pictured = all(scenes, "tiles").chain(all(scenes, "tokens"));
    assert!(
        pictured.clone().count() > 2 && { pictured }
            .all(|it| files.contains_key(it["texture"]["src"].as_str().unwrap()))
    );
    let [one, other] = all(scenes, "tokens").collect::<Vec<_>>()[..] else { panic!("not two tokens") };
    assert!(one["hidden"] == true && (one["x"] != other["x"] || one["y"] != other["y"]));

    let journal = &adventure["journal"][0];
    let (keep, hall) = (&journal["pages"][1], journal["pages"][2]["_id"].as_str().unwrap());
    assert!(journal["ownership"]["default"] == 0 && all(scenes, "notes").any(|note| note["pageId"] == keep["_id"]));
    let html = keep["text"]["content"].as_str().unwrap();
    assert!(html.contains(&format!("{hall}]{{the hall}}")) && html.matches("@UUID[").count() == 1, "{html}");
    assert!(!html.contains("[[") && !html.contains("<b>"), "{html}");
}

#[test]
fn version_14_has_one_scene_with_a_level_for_each_floor() {
    let (files, adventure) = of_keep(&castle(1), Preset::FoundryModule14);
    let [_, night] = &adventure["scenes"].as_array().unwrap()[..] else { panic!("not a day and a night") };
    let levels = night["levels"].as_array().unwrap();
    assert!(night.get("background").is_none() && night["_stats"]["coreVersion"] == "14.353" && levels.len() > 2);
    for level in levels {
        let is_on = |list: &str| {
            night[list].as_array().unwrap().iter().any(|it| it["levels"].as_array().unwrap().contains(&level["_id"]))
        };
        assert!(is_on("walls") && is_on("regions") && files.contains_key(level["background"]["src"].as_str().unwrap()));
    }
    assert!(levels.iter().any(|it| it["_id"] == night["tokens"][0]["level"] && it["elevation"]["bottom"] == 10));
}

#[test]
fn a_token_can_walk_along_a_wall_and_not_off_it() {
    for castle in [0, 1].map(castle) {
        let frame = Area::Castle.find(&castle).unwrap().frame;
        let walks = castle.parts.iter().filter_map(|part| Some((castle.piece(part.piece).length()?, part.floor()?)));
        let (mut by_storey, mut tried) = (BTreeMap::new(), 0);
        for (length, floor) in walks.filter(|(length, _)| length.line[0].distance(length.line[1]) > 2.0) {
            let barriers =
                by_storey.entry(floor.storey).or_insert_with(|| Barriers::of(&castle, floor.storey, &frame, false));
            let (middle, out) = (floor.outline.centroid(), length.outward());
            let meets = |to: DVec2, [a, b]: [DVec2; 2]| crossing(frame.point(middle), frame.point(to), a, b).is_some();
            assert!(!barriers.edges.iter().any(|&edge| meets(middle + out.perp() * 0.3, edge)));
            let near = castle.parts.iter().filter(|part| castle.piece(part.piece).length().is_none());
            let mut near = near.filter_map(|part| {
                if let Form::Stair(it) = &part.form {
                    Some(&it.outline)
                } else {
                    part.floor().filter(|it| it.storey == floor.storey).map(|it| &it.outline)
                }
            });
            if !near.any(|outline| outline.signed_distance(middle) < 5.0) {
                assert!(
                    [out, -out].iter().all(|&way| barriers.edges.iter().any(|&edge| meets(middle + way * 4.0, edge)))
                );
                tried += 1;
            }
        }
        assert!(tried > 3);
    }
}

#[test]
fn no_edge_bars_a_doorway_or_the_head_of_a_stair() {
    for castle in [0, 1, 2].map(castle) {
        let extent = Area::Castle.find(&castle).unwrap();
        for &storey in extent.storeys.iter().filter(|&&storey| storey > 0) {
            let edges = Barriers::of(&castle, storey, &extent.frame, false).edges;
            let is_here = |end: End| matches!(end, End::Floor(id) if castle.part(id).floor().unwrap().storey == storey);
            for way in castle.parts.iter().flat_map(|part| part.ways()).filter(|way| is_here(way.ends[1])) {
                let [from, to] = [2, 1].map(|back| extent.frame.point(way.path[way.path.len() - back].truncate()));
                assert!(edges.iter().all(|&[a, b]| crossing(from, to, a, b).is_none()), "{way:?}");
            }
        }
    }
}
