//! A realm, and its campaign a season at a time. A realm is taken as a campaign that has not begun.

mod choice;
mod export;
mod state;

use escalade_base::Result;
use escalade_campaign::{Campaign, Decree};
use escalade_reports::realm::{NO_PLAYBACK, annal, mapped};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub(crate) use choice::{Cache, Choice};
pub use export::Format;

use crate::document::{self, Block};
use crate::picture::PlanPicture;
use crate::{App, Call, FileName, Reply, Route};

pub(crate) const ROUTES: &[Route] = &[
    ("realm/map", map),
    ("realm/state", state::state),
    ("realm/save", save),
    ("realm/advance", advance),
    ("realm/decree", decree),
    ("realm/fight", fight),
    ("realm/export", export::export),
];

pub(crate) fn types(file: &mut crate::wire::TypeFile) {
    file.add::<state::RealmState>().add::<RealmMap>().add::<Telling>();
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Asked {
    realm: Choice,
    /// For a map: as it was at the end of this year.
    year: Option<u32>,
    /// A fight's number in the chronicle.
    fight: u32,
    decrees: Vec<Decree>,
}

#[derive(Serialize, TS)]
struct RealmMap {
    picture: PlanPicture,
}

/// A fight of the chronicle: its record's `file`, or else its `account` and the reason.
#[derive(Default, Serialize, TS)]
struct Telling {
    file: Option<FileName>,
    account: Option<Account>,
    caveat: Option<String>,
}

#[derive(Serialize, TS)]
struct Account {
    title: String,
    subtitle: String,
    blocks: Vec<Block>,
}

fn map(app: &mut App, call: &Call) -> Result<Reply> {
    /// The band round the map, in the sheet's units.
    const FRAME: f64 = 45.0;
    let asked: Asked = call.only(&["realm", "year"])?.read()?;
    let (realm, subtitle) = mapped(&app.realm(&asked.realm)?.campaign, asked.year)?;
    let sheet = escalade_reports::realm::map(&realm, &subtitle);
    Reply::json(&RealmMap { picture: PlanPicture::cropped(&sheet, realm.bounds().grown(FRAME / sheet.view.scale())) })
}

fn save(app: &mut App, call: &Call) -> Result<Reply> {
    let choice: Choice = call.sole("realm")?;
    let realm = &app.realm(&choice)?.campaign.realm;
    Reply::saved(choice.file.map_or_else(|| app.store.keep_as(&realm.name, &realm.save()), Ok)?)
}

fn advance(app: &mut App, call: &Call) -> Result<Reply> {
    Reply::saved(app.change_campaign(&call.sole("realm")?, Campaign::advance)?)
}

/// Carries out all of them, or none.
fn decree(app: &mut App, call: &Call) -> Result<Reply> {
    let Asked { realm, decrees, .. } = call.only(&["realm", "decrees"])?.read()?;
    let file = app.change_campaign(&realm, |campaign| decrees.iter().try_for_each(|it| campaign.decree(it)))?;
    Reply::saved(file)
}

/// Saves a fight of the chronicle, to be watched.
fn fight(app: &mut App, call: &Call) -> Result<Reply> {
    let asked: Asked = call.only(&["realm", "fight"])?.read()?;
    let campaign = &app.realm(&asked.realm)?.campaign;
    let fight = campaign.fight_numbered(asked.fight)?;
    if let Some(record) = fight.playback()? {
        let file = app.store.keep_as(&format!("{} fight {}", campaign.realm.name, fight.number), &record.save())?;
        return Reply::json(&Telling { file: Some(file), ..Telling::default() });
    }
    let told = annal(campaign, fight)?;
    let account = Account { title: told.title, subtitle: told.subtitle, blocks: document::blocks(&told.blocks) };
    Reply::json(&Telling { file: None, account: Some(account), caveat: Some(NO_PLAYBACK.into()) })
}
