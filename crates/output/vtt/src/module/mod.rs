//! A module for Foundry VTT: one `Adventure` document that imports every floor, journal and token together.

mod art;
mod contents;
mod folder;
mod journal;
mod leveldb;
mod roofs;
mod squares;
mod stage;

use escalade_base::Result;
use escalade_base::text::escaped;
use escalade_castle::Castle;
use escalade_map::{BattleMap, Frame, JPEG_QUALITY};
use escalade_scenery::Light;
use escalade_terrain::{DVec2, Polygon, Region, dvec2};
use serde_json::{Value, json};

pub use contents::{Adventure, Contents, Encounter, Role, Shift, Token};

use crate::area::is_within;
use crate::pack::zipped;
use crate::{Barriers, Extent, Request, Scene};
use folder::Folder;
use journal::{EVERYBODY, Journal, NOBODY, inert};
use squares::Squares;
use stage::{Floor, Pin, Stage};

const README: &str =
    "1. Put this folder, under its own name, in Data/modules of Foundry's user data, and restart Foundry.
2. In your world, switch the module on under Manage Modules.
3. Open its compendium, and press Import Adventure.

Tokens are hidden and journals are the game master's alone, until you show them.
";

/// A ZIP of the module's folder, with one storey or else with all.
pub fn module(castle: &Castle, storey: Option<i8>, request: &Request, contents: &Contents) -> Result<Vec<u8>> {
    let (extent, castle) = (request.area.find(castle)?, &*castle.as_shown(request.players));
    let place = [Some(&castle.name[..]), extent.name].into_iter().flatten().collect::<Vec<_>>().join(", ");
    let title = contents.adventure.as_ref().map_or(&place, |adventure| &adventure.booklet.title);
    let folder = &mut Folder::new(castle, title, request.preset);
    let gazetteer = Journal::of("gazetteer", format!("{}: gazetteer", castle.name), &contents.gazetteer, folder);
    let mut journals = vec![gazetteer.document(if request.players { EVERYBODY } else { NOBODY }, folder)];

    let mut floors = Vec::new();
    for storey in storey.map_or(extent.storeys.clone(), |storey| vec![storey]) {
        let mut floor = floor(castle, storey, &extent, request, &format!("floor{storey}"), folder)?;
        floor.pins = pins(castle, storey, &extent.frame, &gazetteer);
        floors.push(floor);
    }
    let (mut scenes, mut filed) = (Vec::new(), vec![("Scene", "day", "By day"), ("Scene", "night", "By night")]);
    if let Some(adventure) = &contents.adventure {
        let booklet = Journal::of("booklet", title.clone(), &adventure.booklet, folder);
        let handouts = Journal::of("handouts", format!("{title}: handouts"), &adventure.handouts, folder);
        journals.extend([&booklet, &handouts].map(|journal| journal.document(NOBODY, folder)));
        filed.push(("Scene", "encounters", "Scenes"));
        for (nth, it) in adventure.encounters.iter().enumerate() {
            scenes.extend(encounter(nth + 1, it, &booklet, request, folder)?);
            let floor = floors.iter_mut().find(|floor| floor.storey == it.storey);
            let pin = pin(&booklet, &it.id, &it.title, it.start, &extent.frame);
            floor.into_iter().zip(pin).for_each(|(floor, pin)| floor.pins.push(pin));
        }
    }
    scenes.extend(by_day_and_night(castle, &place, &floors, request, contents, folder)?);

    let mut folders =
        vec![filing("Scene", "scenes", title, None, folder), filing("JournalEntry", "journals", title, None, folder)];
    folders.extend(filed.iter().map(|(kind, key, name)| filing(kind, key, name, Some("scenes"), folder)));
    let (id, about) = (folder.id("adventure"), inert(&escaped(&contents.gazetteer.subtitle)));
    let ground = floors.iter().find(|floor| floor.storey == 0).unwrap_or(&floors[0]);
    let adventure = json!({
        "_id": id, "name": title, "img": ground.thumbnail, "description": format!("<p>{about}</p>"),
        "scenes": scenes, "journal": journals, "folders": folders, "_stats": folder.stamp(),
    });
    for (name, bytes) in leveldb::database(&format!("!adventures!{id}"), adventure.to_string().as_bytes()) {
        folder.keep(&format!("packs/castle/{name}"), bytes);
    }
    let manifest = manifest(title, &about, folder);
    folder.keep("module.json", format!("{manifest:#}\n").into_bytes());
    folder.keep("README.txt", format!("{title}\n\n{README}").into_bytes());
    let files = Vec::from_iter(std::mem::take(&mut folder.files));
    Ok(zipped(&folder.name, &files))
}

fn manifest(title: &str, about: &str, folder: &Folder) -> Value {
    let pack = json!({
        "name": "castle", "label": title, "path": "packs/castle", "type": "Adventure",
        "ownership": { "PLAYER": "NONE", "TRUSTED": "NONE", "ASSISTANT": "OWNER" },
    });
    json!({
        "id": folder.name, "title": title, "description": about, "version": "1.0.0",
        "authors": [{ "name": "Escalade" }], "packs": [pack],
        "compatibility": { "minimum": folder.core_version() },
    })
}

/// A folder of one of the sidebar's tabs.
fn filing(kind: &str, key: &str, name: &str, within: Option<&str>, folder: &Folder) -> Value {
    let within = within.map(|key| folder.id(key));
    json!({ "_id": folder.id(key), "name": name, "type": kind, "sorting": "m", "folder": within, "_stats": folder.stamp() })
}

/// The same floors twice, since people move and doors are locked at night.
fn by_day_and_night(
    castle: &Castle,
    place: &str,
    floors: &[Floor],
    request: &Request,
    contents: &Contents,
    folder: &mut Folder,
) -> Result<Vec<Value>> {
    let Scene { frame, pixels_per_square, .. } = floors[0].scene;
    let roofs = roofs::all(castle, &frame, pixels_per_square, &request.by_day().options(), folder)?;
    let (mut squares, asked) = (Squares::new(castle, frame), request.ambience.light);
    let crossings = squares.crossings();
    let day = if asked == Light::Night { Light::Day } else { asked };
    let shifts = [("day", day, &contents.day), ("night", Light::Night, &contents.night)];
    let stage = |(key, light, shift): (&str, Light, &Shift)| {
        let mut squares = squares.clone();
        let tokens = shift.tokens.iter().filter_map(|token| Some((token, squares.stand(token)?))).collect();
        let (title, is_listed, locked) = (format!("{place} by {key}"), light == asked, &shift.locked);
        Stage { key, title, filed: key, is_listed, light, locked, floors, roofs: &roofs, crossings: &crossings, tokens }
            .scenes(folder)
    };
    Ok(shifts.into_iter().flat_map(stage).collect())
}

fn encounter(
    number: usize,
    it: &Encounter,
    booklet: &Journal,
    request: &Request,
    folder: &mut Folder,
) -> Result<Vec<Value>> {
    let (key, extent) = (
        &format!("scene{number}"),
        Extent { name: None, frame: it.frame, storeys: vec![it.storey], pieces: Vec::new() },
    );
    let mut floor = floor(&it.castle, it.storey, &extent, request, key, folder)?;
    floor.opening = it.frame.point(it.start);
    floor.pins.extend(pin(booklet, &it.id, "The party starts here", it.start, &it.frame));
    if !it.galleries.is_empty() {
        let dug =
            it.galleries.iter().map(|&at| Polygon::rectangle(it.frame.point(at).floor() + 0.5, DVec2::X, 1.0, 1.0));
        let dug = Region::union(&dug.map(Region::from).collect::<Vec<_>>());
        let walls: Vec<Vec<DVec2>> = dug.iter().flat_map(Region::rings).map(Polygon::ring).collect();
        folder.files.remove(&format!("maps/{key}.jpg"));
        floor.picture =
            folder.keep(&format!("maps/{key}.svg"), art::mine(it.frame.squares, floor.scene.pixels_per_square, &walls));
        (floor.scene.barriers, floor.scene.lights) = (Barriers { walls, ..Barriers::default() }, Vec::new());
    }
    let mut squares = Squares::new(&it.castle, it.frame);
    let stage = Stage {
        key,
        title: format!("{number}. {}", it.title),
        filed: "encounters",
        is_listed: false,
        light: if it.is_night || !it.galleries.is_empty() { Light::Night } else { Light::Day },
        locked: &request.locked,
        floors: &[floor],
        roofs: &[],
        crossings: &[],
        tokens: it.foes.iter().filter_map(|token| Some((token, squares.stand(token)?))).collect(),
    };
    let mut scenes = stage.scenes(folder);
    scenes[0]["sort"] = number.into();
    Ok(scenes)
}

/// It opens on the way in, or upstairs on the keep. `stem` names its pictures.
fn floor<'a>(
    castle: &Castle,
    storey: i8,
    extent: &Extent,
    request: &'a Request,
    stem: &str,
    folder: &mut Folder,
) -> Result<Floor<'a>> {
    const THUMBNAIL: [u32; 2] = [30, 10];
    const THUMBNAIL_PIXELS: u32 = 10;
    let (mut scene, frame) = (Scene::of(castle, storey, request, extent, true)?, extent.frame);
    let sight = if storey == 0 { castle.entrance().0 } else { castle.refuge() };
    let sight = castle.vaults().filter(|_| storey < 0).map_or(sight, |(vaults, _)| vaults).spread().centroid();
    let opening = Some(frame.point(sight)).filter(|&at| is_within(&frame, at));
    let opening = opening.unwrap_or(DVec2::from(frame.squares.map(f64::from)) / 2.0);
    let corner = opening - dvec2(THUMBNAIL[0].into(), THUMBNAIL[1].into()) / 2.0;
    let small = Frame { origin: frame.world(corner), squares: THUMBNAIL, ..frame };
    let thumbnail = BattleMap::new(castle, storey, &small, THUMBNAIL_PIXELS, &request.by_day().options())?;
    Ok(Floor {
        storey,
        picture: folder.keep(&format!("maps/{stem}.jpg"), std::mem::take(&mut scene.picture)),
        thumbnail: folder.keep(&format!("maps/{stem}-thumb.jpg"), thumbnail.jpeg(JPEG_QUALITY)),
        scene,
        opening,
        pins: Vec::new(),
    })
}

/// Each room of a storey, and on the ground floor each keyed piece. A room with no page leads to its piece's.
fn pins(castle: &Castle, storey: i8, frame: &Frame, gazetteer: &Journal) -> Vec<Pin> {
    let mut pins = Vec::new();
    for entry in castle.key().iter().filter(|entry| storey == 0 && !entry.piece.is_vaults()) {
        // Clear of the pin of a room that fills it.
        let at = entry.piece.footprint.centroid() + frame.right.perp();
        pins.extend(pin(
            gazetteer,
            &format!("piece-{}", entry.piece.id),
            &format!("{}. {}", entry.number, entry.name),
            at,
            frame,
        ));
    }
    for part in castle.parts.iter().filter(|part| part.stands()) {
        let Some((floor, room)) = part.floor().and_then(|floor| Some((floor, floor.room.as_ref()?))) else { continue };
        let at = floor.outline.centroid();
        let own = pin(gazetteer, &format!("room-{}", part.id), &room.name, at, frame);
        let host =
            || pin(gazetteer, &format!("piece-{}", castle.host(castle.piece(part.piece)).id), &room.name, at, frame);
        pins.extend(own.or_else(host).filter(|_| floor.storey == storey));
    }
    pins
}

/// None if the journal has no such section, or the place is off the map.
fn pin(journal: &Journal, section: &str, text: &str, world: DVec2, frame: &Frame) -> Option<Pin> {
    let (page, at) = (journal.page_of(section)?.into(), frame.point(world));
    is_within(frame, at).then(|| Pin { at, text: text.into(), entry: journal.id.clone(), page })
}
