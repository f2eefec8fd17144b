//! Every floor for one tabletop, with the papers that go with them, as a ZIP of one folder.

use std::io::{Cursor, Write};

use escalade_base::Result;
use escalade_castle::Castle;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::{Preset, Request, Scene};

/// A name and its contents.
pub type File = (String, Vec<u8>);

/// Of one storey, or else of all. `papers` are the gazetteer and the like.
pub fn pack(castle: &Castle, storey: Option<i8>, request: &Request, papers: Vec<File>) -> Result<Vec<u8>> {
    let extent = request.area.find(castle)?;
    let folder = slug(&format!("{} {}", castle.name, extent.name.unwrap_or_default()));
    let (mut files, mut list) = (papers, String::new());
    // A castle that is too large for the tabletop's own size of square is split, and not shrunk.
    let most = request.preset.longest_side() / request.preset.native_pixels();
    let sheets = extent.sheets(if request.pixels_per_square.is_some() { u32::MAX } else { most });
    let storeys = storey.map_or(extent.storeys.clone(), |storey| vec![storey]);
    for (&storey, ([row, column], sheet)) in storeys.iter().flat_map(|it| sheets.iter().map(move |sheet| (it, sheet))) {
        // Foundry's importer cuts a name at its first dot.
        let stem = if storey < 0 {
            format!("{folder}-cellar{}", -i16::from(storey))
        } else {
            format!("{folder}-floor{storey}")
        };
        let stem = if sheets.len() > 1 { format!("{stem}-row{}-column{}", row + 1, column + 1) } else { stem };
        let is_foundry = request.preset.is_foundry();
        let scene = Scene::of(castle, storey, request, sheet, is_foundry)?;
        let ([across, down], pixels) = (scene.frame.squares, scene.pixels_per_square);
        list += &format!("  {stem}: {across} by {down} squares of {pixels} pixels\n");
        files.push(match is_foundry {
            true => (format!("{stem}.foundry.json"), scene.foundry(&format!("{folder}/{stem}.jpg"))),
            false => (format!("{stem}.dd2vtt"), scene.universal()),
        });
        if is_foundry || !scene.holds_picture() {
            files.push((format!("{stem}.jpg"), scene.picture));
        }
    }
    let about = "A square is 5 ft. The floors are aligned: the same square of each is the same place.";
    let split = if sheets.len() > 1 { " Each is split into sheets, which overlap by two squares." } else { "" };
    let readme = format!("{}\n\n{about}{split}\n\n{list}\n{}", castle.name, steps(request.preset));
    files.insert(0, ("README.txt".to_owned(), readme.into_bytes()));
    Ok(zipped(&folder, &files))
}

/// A name that is safe as a file's and in an address.
pub fn slug(name: &str) -> String {
    let name = name.to_lowercase().replace(['\'', '’'], "");
    let words: Vec<&str> =
        name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "castle".to_owned() } else { words.join("-").chars().take(60).collect() }
}

fn steps(preset: Preset) -> &'static str {
    match preset {
        Preset::Foundry | Preset::FoundryModule | Preset::FoundryModule14 => {
            "Foundry VTT\n\
             1. Put this folder, under its own name, directly in Foundry's Data folder.\n\
             2. For each floor, create a scene, right-click it in the sidebar, and choose Import Data.\n\
             3. Pick the floor's .foundry.json file.\n"
        }
        Preset::Roll20 => {
            "Roll20\n\
             1. For each floor, make a page of the size above, and drop its .jpg on the map layer to fill the page.\n\
             2. Install the UniversalVTTImporter script, which needs a Pro account.\n\
             3. Paste the text of the floor's .dd2vtt file into the picture's GM Notes.\n\
             4. Select the picture, and type !uvtt in the chat.\n"
        }
        Preset::Owlbear => {
            "Owlbear Rodeo\n\
             1. Add the Dynamic Fog and UVTT Importer extensions to your room.\n\
             2. For each floor, open the importer, pick its .dd2vtt file, and choose Create New Scene.\n"
        }
        Preset::Any | Preset::Small => {
            "Each .dd2vtt file holds one floor's picture, walls, doors and lights. Open it with your tabletop's\n\
             importer for Universal VTT or Dungeondraft maps.\n"
        }
    }
}

/// A ZIP of files whose names differ. They are at its top if `folder` is empty.
pub fn zipped(folder: &str, files: &[File]) -> Vec<u8> {
    archive(folder, files).expect("the names differ, and memory takes any write")
}

fn archive(folder: &str, files: &[File]) -> zip::result::ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        // These do not shrink. The default date is fixed, so the bytes are too.
        let options = match name.ends_with(".jpg") || name.ends_with(".3mf") {
            true => SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored),
            false => SimpleFileOptions::DEFAULT.compression_level(Some(1)),
        };
        zip.start_file(format!("{folder}/{name}").trim_start_matches('/'), options)?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
