//! `escalade export`: writes a saved castle in other formats.

use std::path::PathBuf;

use escalade_api::folio::{Folio, Format, KitFigures, Presentation, Printing, printer_files};
use escalade_api::spec::Size;

use crate::cli::output::Output;
use crate::cli::picture_options::PictureOptions;
use crate::cli::summary::Summary;
use crate::cli::{ForceFlag, JsonFlag, Outcome, Outputs, console};

pub const OUTPUT_HELP: &str = "Write a file: the map (.png, .svg, .pdf), the gazetteer (.html, .md), the castle itself \
    (.json), its plan (.plan.toml, .geojson), a battle map (.dd2vtt, .foundry.json, .jpg), a pack of every floor or \
    of a kit's plates (.zip) or a model (.glb, .nav.json, .stl, .3mf). May be repeated";

#[derive(clap::Args)]
#[command(after_help = "Examples:
  escalade export castle.json --players -o handout.png
  escalade export castle.json --floor 1 --grid -o first-floor.png
  escalade export castle.json --birds-eye --from SW -o view.png
  escalade export castle.json --tabletop foundry-module -o module.zip
  escalade export castle.json --kit 28 --building keep -o keep.zip
  escalade export castle.json --pdf tiles --building keep -o keep.pdf")]
pub struct Args {
    /// A file written by `escalade castle -o castle.json`
    #[arg(value_name = "CASTLE.json")]
    castle: PathBuf,

    #[arg(short, long, value_name = "FILE", help = OUTPUT_HELP)]
    output: Vec<PathBuf>,

    #[command(flatten)]
    force: ForceFlag,

    #[command(flatten)]
    json: JsonFlag,

    #[command(flatten)]
    picture: PictureOptions,
}

pub fn run(args: &Args) -> Outcome {
    let outputs = Outputs::check(&args.output, Format::BY_EXTENSION, &args.force)?;
    let folio = outputs.reader().read(&args.castle, Size::Data, Folio::open)?;
    tell(&folio, outputs, &args.picture, &args.json)
}

/// Writes a castle's files, and prints its summary.
pub fn tell(folio: &Folio, outputs: Outputs<Format>, picture: &PictureOptions, json: &JsonFlag) -> Outcome {
    let summary = stage(folio, &picture.presentation(), &outputs, outputs.files())?;
    outputs.commit()?;
    summary.print(json)
}

/// Stages a castle's files and any that go beside them, and sums it up. A kit is weighed first.
pub fn stage(
    folio: &Folio,
    shown: &Presentation,
    outputs: &Outputs<Format>,
    files: &[Output<Format>],
) -> Outcome<Summary> {
    let kit = matches!(shown.printing, Printing::Kit(_)).then(|| folio.print(shown)).transpose()?;
    kit.iter().filter(|_| !files.is_empty()).for_each(|kit| console::note(format_args!("The kit is {}.", kit.bulk())));
    let mut names = Vec::new();
    for file in files {
        let name = file.real.file_name().unwrap_or_default().to_string_lossy();
        let export = shown.prints(file.format).and_then(|prints| match kit.as_ref().filter(|_| prints) {
            Some(kit) => Ok(printer_files(kit, &name, file.format)),
            None => folio.export_as(&name, file.format, shown),
        });
        let export = export.map_err(|fault| fault.in_file(file.name.display()))?;
        outputs.stage(file, &export.bytes)?;
        names.push(file.name.clone());
        for (name, bytes) in &export.beside {
            names.push(outputs.stage_beside(file, name, bytes)?);
        }
    }
    Ok(Summary::of(folio, &names, kit.as_ref().map(KitFigures::of)))
}
