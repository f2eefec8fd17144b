//! The files, as their importers read them.

use std::io::{Cursor, Read};

use base64::Engine;
use escalade_castle::Castle;
use escalade_scenery::{Ambience, Light};
use escalade_vtt::{Area, Preset, Request, Scene, pack, picture};
use serde_json::{Value, json};

use crate::castle;

fn of_keep(castle: &Castle, preset: Preset) -> Request {
    let area = Area::Building(castle.refuge().name.clone().unwrap().to_uppercase());
    Request { area, preset, pixels_per_square: Some(20), ..Request::default() }
}

fn universal(castle: &Castle, storey: i8, request: &Request) -> Value {
    serde_json::from_slice(&Scene::for_universal(castle, storey, request).unwrap().universal()).unwrap()
}

/// Width and height, from the header of the frame.
fn jpeg_size(jpeg: &[u8]) -> [u64; 2] {
    let frame = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    [7, 5].map(|at| u16::from_be_bytes([jpeg[frame + at], jpeg[frame + at + 1]]).into())
}

fn list<'a>(file: &'a Value, name: &str) -> &'a [Value] {
    file[name].as_array().unwrap()
}

#[test]
fn universal_vtt_is_square_with_shut_doors_and_a_picture_that_fits() {
    let castle = castle(1);
    let file = universal(&castle, 1, &of_keep(&castle, Preset::Any));
    let side = file["resolution"]["map_size"]["x"].as_u64().unwrap();
    let resolution =
        json!({ "map_origin": { "x": 0, "y": 0 }, "map_size": { "x": side, "y": side }, "pixels_per_grid": 20 });
    assert_eq!(file["resolution"], resolution);
    let picture = base64::engine::general_purpose::STANDARD.decode(file["image"].as_str().unwrap()).unwrap();
    assert_eq!(jpeg_size(&picture), [side * 20; 2]);
    assert!(list(&file, "objects_line_of_sight").is_empty());
    assert!(!list(&file, "lights").is_empty(), "a keep's hall has a fire");
    assert!(list(&file, "lights").iter().all(|light| light["color"].as_str().unwrap().len() == 8));

    let ground = universal(&castle, 0, &of_keep(&castle, Preset::Any));
    assert_eq!(ground["resolution"], resolution, "the floors are aligned");
    assert!(!list(&ground, "portals").is_empty());
    for door in list(&ground, "portals") {
        let middle =
            |axis| (door["bounds"][0][axis].as_f64().unwrap() + door["bounds"][1][axis].as_f64().unwrap()) / 2.0;
        assert!(
            ["x", "y"].into_iter().all(|axis| (door["position"][axis].as_f64().unwrap() - middle(axis)).abs() < 1e-3)
        );
        assert_eq!(door["closed"], true);
    }
}

#[test]
fn slits_are_windows_only_where_the_importer_knows_them_from_open_doors() {
    let castle = castle(1);
    for (preset, windows) in
        [(Preset::Foundry, true), (Preset::Roll20, true), (Preset::Owlbear, false), (Preset::Small, false)]
    {
        let file = universal(&castle, 1, &of_keep(&castle, preset));
        assert_eq!(list(&file, "portals").iter().any(|portal| portal["closed"] == false), windows, "{preset}");
        assert_eq!(file["image"] == "", preset == Preset::Roll20);
    }
}

#[test]
fn a_foundry_scene_has_slits_grilles_and_locks() {
    let castle = castle(1);
    let locked = castle.parts_of(castle.refuge().id).filter(|part| part.door().is_some()).map(|part| part.id).collect();
    let request = Request { pixels_per_square: Some(20), locked, ..Request::default() };
    let scene = Scene::for_foundry(&castle, 0, &request).unwrap();
    let file: Value = serde_json::from_slice(&scene.foundry("maps/a #1.jpg")).unwrap();
    assert_eq!(jpeg_size(&scene.picture), ["width", "height"].map(|side| file[side].as_u64().unwrap()));
    assert_eq!((&file["background"]["src"], &file["padding"]), (&json!("maps/a %231.jpg"), &json!(0)));
    let walls = list(&file, "walls");
    for wall in walls {
        let [x0, y0, x1, y1]: [u32; 4] = serde_json::from_value(wall["c"].clone()).unwrap();
        assert!((x0, y0) != (x1, y1) && wall["move"] == 20, "{wall}");
        assert_eq!(wall["sight"] == 30, wall["threshold"]["sight"].as_f64().is_some_and(|feet| feet > 5.0), "{wall}");
    }
    let has = |sight: u8, door: u8, state: u8| {
        walls.iter().any(|wall| wall["sight"] == sight && wall["door"] == door && wall["ds"] == state)
    };
    assert!(has(20, 0, 0) && has(20, 1, 0) && has(20, 1, 2) && has(30, 0, 0));
}

#[test]
fn a_pack_holds_every_floor_at_the_path_that_its_scene_names() {
    let castle = castle(1);
    let request = of_keep(&castle, Preset::Foundry);
    let papers = || vec![("gazetteer.html".to_owned(), b"text".to_vec())];
    let bytes = pack(&castle, None, &request, papers()).unwrap();
    assert!(bytes == pack(&castle, None, &request, papers()).unwrap());
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let mut files = Vec::new();
    for nth in 0..zip.len() {
        let (mut file, mut bytes) = (zip.by_index(nth).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        files.push((file.enclosed_name().unwrap().to_string_lossy().into_owned(), bytes));
    }
    let scenes: Vec<_> = files.iter().filter(|(name, _)| name.ends_with(".foundry.json")).collect();
    assert_eq!(scenes.len(), request.area.find(&castle).unwrap().storeys.len());
    assert!(scenes.len() >= 3 && files.iter().any(|(name, _)| name.ends_with("/gazetteer.html")));
    for (_, scene) in scenes {
        let scene: Value = serde_json::from_slice(scene).unwrap();
        assert!(files.iter().any(|(name, _)| scene["background"]["src"] == **name), "{}", scene["background"]);
    }
}

#[test]
fn a_refusal_names_what_would_fit() {
    let castle = castle(1);
    let refusal = |storey: i8, request: &Request| {
        Scene::for_universal(&castle, storey, request).map(drop).unwrap_err().to_string()
    };
    let small = Request { preset: Preset::Small, pixels_per_square: Some(300), ..Request::default() };
    let words = refusal(0, &small);
    let most: u32 = words.split("`pixels` = ").nth(1).unwrap().parse().unwrap();
    assert!(refusal(0, &Request { pixels_per_square: Some(most + 1), ..small.clone() }).contains("`ward`"));
    let fitting = Request { pixels_per_square: Some(most), ..small };
    let scene = Scene::for_universal(&castle, 0, &fitting).unwrap();
    assert!(jpeg_size(&scene.picture)[0] <= 4096);

    let of = |area: Area| Request { area, ..Request::default() };
    assert_eq!(Area::Building(" Keep".into()).find(&castle).unwrap().name, castle.refuge().name.as_deref());
    assert_eq!(Area::Ward("inner".into()).find(&castle).unwrap().name, Some(&castle.inner_ward().name[..]));
    assert!(refusal(0, &of(Area::Building("kep".into()))).contains("did you mean"));
    assert!(refusal(9, &of(Area::Castle)).contains("its floors are"));
    assert!(refusal(0, &of(Area::Ward("9".into()))).contains("no ward 9"));
    assert!(refusal(0, &of(Area::Building("0".into()))).contains("1 to"));
    assert!(refusal(0, &of(Area::Building("tower".into()))).contains("more than one"));
    assert!(refusal(0, &of(Area::Building("observatory".into()))).contains("unknown building"));
}

#[test]
fn a_square_is_100_pixels_unless_asked() {
    let castle = castle(1);
    let request = Request { pixels_per_square: None, ..of_keep(&castle, Preset::Any) };
    assert_eq!(universal(&castle, 0, &request)["resolution"]["pixels_per_grid"], 100);
}

#[test]
fn sheets_fit_the_limit_and_leave_nothing_out() {
    let castle = castle(2);
    let extent = Area::Castle.find(&castle).unwrap();
    let sheets = extent.sheets(40);
    assert!(sheets.len() > 1 && sheets.iter().all(|(_, sheet)| sheet.frame.squares.iter().all(|&side| side <= 40)));
    let [across, down] = extent.frame.squares;
    for (x, y) in (0..across).flat_map(|x| (0..down).map(move |y| (f64::from(x), f64::from(y)))) {
        let middle = extent.frame.world([x + 0.5, y + 0.5].into());
        let holds = |frame: escalade_map::Frame| {
            frame.point(middle).min_element() > 0.0 && frame.point(middle).max_element() < frame.squares[0].into()
        };
        assert!(sheets.iter().any(|(_, sheet)| holds(sheet.frame)), "{x}, {y}");
    }
}

#[test]
fn night_is_painted_into_a_picture_and_left_to_a_tabletop() {
    let castle = castle(1);
    let day = of_keep(&castle, Preset::Foundry);
    let night = Request { ambience: Ambience { light: Light::Night, ..day.ambience }, ..day.clone() };
    assert!(picture(&castle, 0, &day).unwrap() != picture(&castle, 0, &night).unwrap());
    let [day, night] = [&day, &night].map(|request| Scene::for_foundry(&castle, 0, request).unwrap());
    assert!(day.picture == night.picture);
    let [day, night]: [Value; 2] = [day, night].map(|scene| serde_json::from_slice(&scene.foundry("a.jpg")).unwrap());
    assert!(day["environment"]["darknessLevel"].as_f64() < night["environment"]["darknessLevel"].as_f64());
    assert!(!list(&night, "lights").is_empty());
}
