//! A realm or campaign as a file: its map, its atlas, its chronicle or itself.

use escalade_base::Result;
use escalade_document::Document;
use escalade_pdf::Paper;
use escalade_realm::{Hold, Realm};
use escalade_reports::realm::{Edition, atlas, castle_page, chronicle, geojson, map, mapped};
use serde::Deserialize;

use super::Choice;
use crate::folio::Presentation;
use crate::word::{Word, look_up};
use crate::{App, Call, Reply};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Format {
    Json,
    GeoJson,
    Svg,
    Png,
    Pdf,
    Html,
    Md,
}

impl Format {
    /// The map of this realm, or else the saved file or the book.
    pub fn write(
        self,
        (realm, subtitle): (&Realm, &str),
        shown: &Presentation,
        save: impl FnOnce() -> Vec<u8>,
        book: impl FnOnce(Edition) -> Result<Document>,
    ) -> Result<Vec<u8>> {
        match self {
            Format::Json => shown.whole(save),
            Format::GeoJson => Ok(geojson(realm, shown.players)),
            Format::Svg => Ok(map(realm, subtitle).svg.into_bytes()),
            Format::Png => {
                let sheet = map(realm, subtitle);
                escalade_map::png(&sheet.svg, shown.width_px.unwrap_or(sheet.png_width()))
            }
            Format::Pdf => escalade_pdf::poster(&realm.name, &map(realm, subtitle).svg, shown.table.paper),
            Format::Html => Ok(book(Edition { pictures: true, players: shown.players })?.html().into_bytes()),
            Format::Md => Ok(book(Edition { pictures: false, players: shown.players })?.markdown().into_bytes()),
        }
    }
}

const FORMATS: &[(&str, Format)] = &[
    ("png", Format::Png),
    ("svg", Format::Svg),
    ("pdf", Format::Pdf),
    ("geojson", Format::GeoJson),
    ("json", Format::Json),
    ("atlas", Format::Html),
    ("atlas.md", Format::Md),
    ("chronicle", Format::Html),
    ("chronicle.md", Format::Md),
];

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Asked {
    realm: Choice,
    format: String,
    /// For a map: as it was at the end of this year.
    year: Option<u32>,
    players: bool,
    /// Of a PNG, in pixels.
    width: Option<std::num::NonZeroU32>,
    paper: Word<Paper>,
}

pub(super) fn export(app: &mut App, call: &Call) -> Result<Reply> {
    let asked: Asked = call.read()?;
    let (opened, format) = (app.realm(&asked.realm)?, look_up("format", &asked.format, FORMATS)?);
    let (campaign, players, is_campaign) = (&opened.campaign, asked.players, opened.saved.is_some());
    let mut shown = Presentation { players, width_px: asked.width.map(u32::from), ..Presentation::default() };
    shown.table.paper = asked.paper.0;
    let (what, year) = match format {
        Format::Html | Format::Md => (asked.format.replace(".md", ""), None),
        Format::Json => (if is_campaign { "campaign".into() } else { String::new() }, None),
        _ => (asked.year.map(|year| format!("year {year}")).unwrap_or_default(), asked.year),
    };
    let (realm, subtitle) = mapped(campaign, year)?;
    let save = || if is_campaign { campaign.save() } else { campaign.realm.save() };
    let bytes = format.write((&realm, &subtitle), &shown, save, |edition| {
        let page = |hold: &Hold| Ok(castle_page(&realm, hold, &campaign.castle(hold.id)?, edition));
        match what.as_str() {
            "atlas" => Ok(atlas(&realm, realm.castles.iter().map(page).collect::<Result<_>>()?, edition)),
            _ => Ok(chronicle(campaign, edition)),
        }
    })?;
    let title = format!("{} {what} {}", campaign.realm.name, if players { "players" } else { "" });
    Reply::file(&title, &format.to_string(), bytes)
}
