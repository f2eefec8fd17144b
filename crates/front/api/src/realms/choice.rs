//! Which realm or campaign a call is about: making or opening it, and saving what is done to it.

use std::path::PathBuf;
use std::rc::Rc;

use escalade_base::{Result, Seed};
use escalade_campaign::Campaign;
use escalade_castle::Voice;
use escalade_realm::{Charter, Realm};
use escalade_terrain::{Climate, ReadOptions};
use serde::Deserialize;

use crate::recent::Recent;
use crate::spec::{Files, read_tradition};
use crate::{App, FileName, Stamp};

/// By the stamps of the file that it comes from, of the house rules, and of its traditions.
pub(crate) type Cache = Recent<(Choice, Vec<Option<Stamp>>), Opened, 2>;

/// A saved realm or campaign, or else the realm that `escalade realm` makes with the same options.
#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Choice {
    pub file: Option<FileName>,
    pub seed: Seed,
    pub castles: Option<usize>,
    pub kingdoms: Option<usize>,
    /// Built-in ones' names, or files. The kingdoms take them in turn.
    pub tradition: Vec<PathBuf>,
    pub climate: Option<Climate>,
    pub voice: Option<Voice>,
    /// An elevation file, with its `cell`, `heights` and `sea`.
    pub ground: Option<FileName>,
    pub cell: Option<f64>,
    pub heights: Option<(f64, f64)>,
    pub sea: Option<f64>,
    /// For a campaign that has not begun. The default is the realm's own seed.
    pub campaign_seed: Option<Seed>,
}

pub(crate) struct Opened {
    pub campaign: Campaign,
    /// The campaign's own file, as it was read. A realm has none until a season is run or a decree is made.
    pub saved: Option<(FileName, Stamp)>,
}

impl App {
    pub(crate) fn realm(&mut self, choice: &Choice) -> Result<Rc<Opened>> {
        let stamp = choice.file.as_ref().or(choice.ground.as_ref()).map(|file| self.store.find(file)).transpose()?;
        let traditions = choice.tradition.iter().map(|file| self.stamp_of(file));
        let key = (choice.clone(), [stamp, self.rules_stamp()].into_iter().chain(traditions).collect());
        Recent::recall(self, |app| &mut app.realms, key, |app| app.open_realm(choice, stamp))
    }

    fn open_realm(&mut self, choice: &Choice, stamp: Option<Stamp>) -> Result<Opened> {
        let rules = self.rules()?;
        let begin = |realm: Realm| {
            let seed = choice.campaign_seed.clone().unwrap_or_else(|| realm.seed.clone());
            Opened { campaign: Campaign::new(realm, seed, rules.clone()), saved: None }
        };
        let open = |bytes: &[u8]| match Campaign::is_saved_in(bytes) {
            true => Ok(Opened { campaign: Campaign::open(bytes)?, saved: choice.file.clone().zip(stamp) }),
            false => Realm::open(bytes).map(begin),
        };
        match &choice.file {
            Some(file) => self.store.open(file, open),
            None => self.make_realm(choice).map(begin),
        }
    }

    fn make_realm(&mut self, choice: &Choice) -> Result<Realm> {
        let options = ReadOptions { cell_m: choice.cell, heights_m: choice.heights, sea_m: choice.sea };
        let land =
            choice.ground.as_ref().map(|file| self.files().land(file.as_str().as_ref(), &options)).transpose()?;
        let traditions = choice.tradition.iter().map(|name| read_tradition(name, &self.files()));
        let traditions = &traditions.collect::<Result<Vec<_>>>()?;
        let &Choice { castles, kingdoms, climate, voice, .. } = choice;
        Charter { ground: land.as_deref(), castles, kingdoms, traditions, climate, voice }.make(&choice.seed)
    }

    /// The first change begins a campaign's file, and leaves a realm's own as it was.
    pub(super) fn change_campaign(
        &mut self,
        choice: &Choice,
        change: impl FnOnce(&mut Campaign) -> Result<()>,
    ) -> Result<FileName> {
        let opened = self.realm(choice)?;
        let mut campaign = opened.campaign.clone();
        change(&mut campaign)?;
        let bytes = campaign.save();
        let (file, over) = match &opened.saved {
            Some((file, stamp)) => (file.clone(), Some(*stamp)),
            None => (self.store.unused_name(&format!("{} campaign", campaign.realm.name), "json")?, None),
        };
        let stamp = self.store.replace(&file, over, &bytes)?;
        let key = (Choice { file: Some(file.clone()), ..Choice::default() }, vec![Some(stamp), self.rules_stamp()]);
        self.realms.keep(key, Opened { campaign, saved: Some((file.clone(), stamp)) });
        Ok(file)
    }
}
