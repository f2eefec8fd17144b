//! `escalade replay`: opens a record, checks it, and tells it again.

use std::path::PathBuf;

use escalade_api::folio::Folio;
use escalade_api::spec::Size;
use escalade_base::{Fault, Result};
use escalade_game::{Record, Verification};
use escalade_pdf::{Paper, Scenario};
use escalade_reports::fight::Report;
use escalade_reports::rulebook::scenario_chapters;
use escalade_reports::table::Sheets;

use crate::cli::{Failure, ForceFlag, JsonFlag, Outcome, Outputs, PaperFlag, console};

#[derive(clap::Args)]
pub struct Args {
    /// A record written by `escalade siege -o FILE.json`
    #[arg(value_name = "RECORD.json")]
    record: PathBuf,

    /// Give every order again with the same dice, and fail unless all was checked and the same things happen
    #[arg(long)]
    verify: bool,

    /// Make a .castle.json of the castle on this day of a siege, with the camp, lines and engines about it
    #[arg(long, value_name = "N")]
    day: Option<u32>,
    /// Write a file: the report (.html, .md), the map (.svg, .png), sheets for the table (.pdf) or the record (.json).
    /// May be repeated
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,

    #[command(flatten)]
    force: ForceFlag,

    #[command(flatten)]
    paper: PaperFlag,

    #[command(flatten)]
    json: JsonFlag,
}

/// What a fight can be written as.
#[derive(Clone, Copy, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Format {
    Json,
    Html,
    Md,
    Svg,
    Png,
    Pdf,
    /// The castle as the fight left it.
    #[strum(serialize = "castle.json")]
    Castle,
}

pub fn run(args: &Args) -> Outcome {
    let outputs = Outputs::<Format>::of(&args.output, &args.force)?;
    let record = outputs.reader().read(&args.record, Size::Data, Record::open)?;
    if args.verify {
        match record.verify().map_err(|fault| fault.in_file(args.record.display()))? {
            Verification::Partial(fault) => return Err(Failure::Other(fault.in_file(args.record.display()))),
            whole => console::note(format_args!("{whole}")),
        }
    }
    if args.day.is_some() && !outputs.files().iter().any(|file| matches!(file.format, Format::Castle)) {
        return Err(Fault::new("--day shapes only a .castle.json", "add `-o NAME.castle.json`, or leave it out").into());
    }
    tell(&record, outputs, args.paper.size(), args.day, &args.json)
}

/// Writes a fight's files, and prints its account. With a `day`, its castle is as it was then.
pub fn tell(record: &Record, outputs: Outputs<Format>, paper: Paper, day: Option<u32>, json: &JsonFlag) -> Outcome {
    let report = Report::of(record);
    outputs.write(|format| match format {
        Format::Json => Ok(record.save()),
        Format::Html => Ok(report.html().into_bytes()),
        Format::Md => Ok(report.markdown().into_bytes()),
        Format::Svg => Ok(report.svg().into_bytes()),
        Format::Png => report.png(),
        Format::Pdf => sheets(record, paper),
        Format::Castle => {
            day.map_or_else(|| Folio::after(record), |day| Folio::on_day(record, day)).map(|folio| folio.save())
        }
    })?;
    json.print(report.account(), &record.tale())
}

/// The fight as it stood at the start, to be fought again at the table.
fn sheets(record: &Record, paper: Paper) -> Result<Vec<u8>> {
    if let Some(bout) = record.bouts.first().filter(|bout| bout.setup.before.table.is_some()) {
        return escalade_pdf::sheets(&Sheets::of(&record.battlefield(), &bout.setup, None)?.document(), paper);
    }
    let none = || Fault::new("no armies met in this record", "give the record of an assault, a raid or a battle");
    let besieging = record.siege.as_ref().map(|days| &days.outset.armies);
    let armies = besieging.or(record.bouts.first().map(|bout| &bout.setup.armies));
    let (armies, castle) = (armies.ok_or_else(none)?, record.site.castle());
    let title = castle.map_or("A battle in the field", |castle| &castle.name);
    let chapters = &scenario_chapters(record);
    let scenario = Scenario {
        title,
        castle,
        attacker: &armies.attacker,
        defender: &armies.defender,
        rules: &record.rules,
        chapters,
    };
    escalade_pdf::scenario(&scenario, paper)
}
