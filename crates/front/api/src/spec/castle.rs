//! All that decides a castle.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use escalade_base::{Fault, Result, Seed};
use escalade_campaign::Campaign;
use escalade_castle::{KeepShape, Layout, Moat, Voice};
use escalade_lore::PinnedPeople;
use escalade_planner::Brief;
use escalade_planner::plan::{Exhibit, GALLERY, Plan};
use escalade_realm::{Charter, Realm};
use escalade_terrain::{Climate, DVec2, ReadOptions};
use serde::{Deserialize, Serialize};

use super::files::{Files, Size, built_in, read_land, read_tradition};
use super::values::{Bearing, Ground, PlanSource, Rank};
use super::{idle, rename, within};
use crate::folio::{Commission, Folio, Outline, Setting, checked_name};

/// A saved castle, a realm's, or a new one, whose seed settles all that is not pinned.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ts_rs::TS)]
#[serde(default, deny_unknown_fields)]
pub struct CastleSpec {
    /// A saved castle; or with `hold`, a saved realm or campaign.
    pub file: Option<PathBuf>,
    /// The name of a castle in the realm that `file` or `seed` gives.
    pub hold: Option<String>,
    #[ts(as = "Option<String>")]
    pub seed: Option<Seed>,
    pub name: Option<String>,
    /// A built-in one's name, or a file.
    pub tradition: Option<PathBuf>,
    #[ts(as = "Option<String>")]
    pub climate: Option<Climate>,
    #[ts(as = "Option<String>")]
    pub voice: Option<Voice>,
    #[ts(as = "Option<String>")]
    pub wealth: Option<Rank>,
    #[ts(as = "Option<String>")]
    pub layout: Option<Layout>,
    #[ts(as = "Option<String>")]
    pub keep: Option<KeepShape>,
    /// In levels.
    pub rock: Option<u8>,
    #[ts(as = "Option<String>")]
    pub moat: Option<Moat>,
    /// In storeys.
    pub walls: Option<u8>,
    /// Features, such as `roofs` or `no-roofs`.
    pub style: Vec<String>,
    pub seat: bool,
    pub ruin: bool,
    pub town: bool,
    #[ts(as = "Option<String>")]
    pub ground: Option<Ground>,
    /// In metres east and north of the ground's south-west corner.
    #[ts(as = "Option<[f64; 2]>")]
    pub at: Option<DVec2>,
    /// In degrees north and east.
    pub near: Option<(f64, f64)>,
    /// The side that the road comes from.
    #[ts(as = "Option<f64>")]
    pub road: Option<Bearing>,
    /// The width of the elevation file's cells, in metres.
    pub cell: Option<f64>,
    /// The heights of its lowest and highest values.
    pub heights: Option<(f64, f64)>,
    /// The level of its sea.
    pub sea: Option<f64>,
    pub outline: Option<PathBuf>,
    /// The name, id or number of the one feature of the outline's file that is wanted.
    pub feature: Option<String>,
    /// Its own seed, ground, site and pins count where the spec has none.
    #[ts(type = "string | object | null")]
    pub plan: Option<PlanSource>,
    /// The whole plan of the castle that the rest of the spec gives, as it has been changed by hand.
    #[ts(skip)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edit: Option<Box<Plan>>,
    /// New names for buildings and wards, by the names that they were given.
    pub names: BTreeMap<String, String>,
    /// The castellan's name.
    pub lord: Option<String>,
    /// In place of any that the castellan has.
    pub title: Option<String>,
    pub prisoner: Option<String>,
    /// Edits of people and texts, made in turn: each a field's id and its new value.
    pub lore: Vec<(String, String)>,
}

impl CastleSpec {
    pub fn seed(&self) -> Seed {
        self.seed.clone().unwrap_or_default()
    }

    /// Whether the castle is to be made here, and comes from no saved castle or realm.
    pub fn is_new(&self) -> bool {
        self.file.is_none() && self.hold.is_none()
    }

    /// The castle, with any edits by hand.
    pub fn build(&self, files: &mut impl Files) -> Result<Folio> {
        match self.before_last_edit() {
            Some(earlier) => self.edit(&earlier.build(files)?),
            None if self.is_new() => {
                let spec = self.with_plan_read(files)?;
                let mut warnings = Vec::new();
                let folio = spec.commission(files)?.build_noting(&spec.seed(), &mut warnings);
                warnings.into_iter().for_each(|warning| files.warn(warning));
                folio
            }
            None => self.opened(|| match (&self.file, &self.hold) {
                (Some(file), None) => files.open(file, Size::Data, Folio::open),
                (file, hold) => self.held(file, hold.as_deref().unwrap_or_default(), files),
            }),
        }
    }

    /// Reads the files that a new castle needs. The commission then gives the castle of any seed.
    pub fn commission(&self, files: &mut impl Files) -> Result<Commission> {
        let options = ReadOptions { cell_m: self.cell, heights_m: self.heights, sea_m: self.sea };
        let mut commission = match &self.ground {
            Some(Ground::File(file)) => self.commission_on(Setting::Read(read_land(file, &options, files)?))?,
            _ => self.commission_on(self.generated())?,
        };
        let CastleSpec { plan: source, tradition, .. } = self.with_plan_read(files)?;
        commission.pins.tradition = tradition.map(|name| read_tradition(&name, files)).transpose()?;
        if let Some(PlanSource::Read(name, _)) = &source {
            commission.plan_file = Some(name.display().to_string());
        }
        if let Some(PlanSource::Given(mut plan) | PlanSource::Read(_, mut plan)) = source {
            // A site belongs to its ground.
            if self
                .ground
                .as_ref()
                .is_some_and(|ground| plan.ground.is_some_and(|own| *ground != Ground::Generated(own)))
            {
                plan.site = None;
            }
            match (&self.ground, plan.ground) {
                (None, None) => {}
                (None, Some(own)) => commission.setting = Setting::Generated(own),
                (Some(_), _) => plan.built.iter_mut().for_each(|built| built.ground = None),
            }
            commission.plan = Some(plan.into());
        }
        if let Some(file) = &self.outline {
            let rivals = emptied!(self.clone() => layout, plan);
            idle(&rivals, "with an outline, which fixes the wards", "leave out one or the other")?;
            let outline = files.open(file, Size::Typed, |bytes| Outline::read(bytes, self.feature.as_deref()))?;
            commission.plan_file = Some(file.display().to_string());
            for warning in commission.build_on(outline) {
                files.warn(format!("{}: {warning}", file.display()));
            }
        }
        Ok(commission)
    }

    /// The same spec with its plan read, and with the plan's seed and tradition's file if it has none of its own.
    pub fn with_plan_read(&self, files: &impl Files) -> Result<CastleSpec> {
        let mut spec = self.clone();
        if let Some(PlanSource::Named(name)) = &self.plan {
            spec.plan = Some(PlanSource::Read(name.clone(), Box::new(read_plan(name, files)?)));
        }
        if let Some(PlanSource::Given(plan) | PlanSource::Read(_, plan)) = &spec.plan {
            spec.seed = spec.seed.or(plan.seed.clone());
            // A tradition's file is looked for beside the plan that names it.
            let folder = if let Some(PlanSource::Read(file, _)) = &spec.plan { file.parent() } else { None };
            let file = plan.tradition.as_ref().filter(|name| name.ends_with(".toml"));
            spec.tradition = spec.tradition.or(file.map(|file| folder.unwrap_or(Path::new("")).join(file)));
        }
        Ok(spec)
    }

    /// Its ground, unless that is a file's.
    pub fn generated(&self) -> Setting {
        if let Some(Ground::Generated(country)) = self.ground {
            Setting::Generated(country)
        } else {
            Setting::default()
        }
    }

    /// A commission on ground that is at hand, and with no file of an outline or a tradition.
    pub fn commission_on(&self, setting: Setting) -> Result<Commission> {
        const FURTHEST_M: f64 = 1e8;
        if matches!(setting, Setting::Generated(_)) {
            let scales = emptied!(self.clone() => cell, heights, sea);
            idle(&scales, "on generated ground", "name an elevation file as the ground, or leave that out")
                .map_err(|fault| fault.field("ground"))?;
        }
        if self.outline.is_none() {
            idle(&emptied!(self.clone() => feature), "with no outline", "name an outline file, or leave that out")?;
        }
        let at = match (self.at, self.near) {
            (Some(_), Some(_)) => {
                return Err(Fault::new("the place is given twice", "give metres or degrees").field("at").field("near"));
            }
            (Some(at), _) if !at.is_finite() || at.abs().max_element() > FURTHEST_M => {
                return Err(Fault::new("the site is off the map", "choose one on it").field("at"));
            }
            (_, Some((latitude, longitude))) => Some(setting.locate(latitude, longitude)?),
            (at, None) => at,
        };
        Ok(Commission {
            pins: self.pins()?,
            name: self.name.clone(),
            setting,
            climate: self.climate,
            at,
            ..Commission::default()
        })
    }

    /// This spec, and whatever `under` says of what it leaves open. A saved castle and pins cannot be mixed.
    #[must_use]
    pub fn over(mut self, mut under: CastleSpec) -> CastleSpec {
        if self.is_retold() || under.is_retold() {
            let castle = self.untold().over(under.untold());
            filled!(self, under => lord, title, prisoner);
            let CastleSpec { lord, title, prisoner, lore, .. } = self;
            return CastleSpec { lord, title, prisoner, lore: [under.lore, lore].concat(), ..castle };
        } else if self == CastleSpec::default() {
            return under;
        } else if !self.is_new() || !under.is_new() {
            return self;
        }
        // A place and a scale belong to their ground.
        if self.ground.is_some() {
            emptied!(under => at, near, cell, heights, sea);
        } else if self.at.is_some() || self.near.is_some() {
            emptied!(under => at, near);
        }
        if self.outline.is_some() {
            emptied!(under => feature);
        }
        let feature = |word: &String| word.trim().trim_start_matches("no-").to_owned();
        under.style.retain(|word| !self.style.iter().any(|given| feature(given) == feature(word)));
        self.style.extend(under.style);
        self.names = under.names.into_iter().chain(self.names).collect();
        (self.seat, self.ruin, self.town) = (self.seat || under.seat, self.ruin || under.ruin, self.town || under.town);
        filled!(self, under => seed, name, tradition, climate, voice, wealth, layout, keep, rock, moat, walls);
        filled!(self, under => ground, at, near, road, cell, heights, sea, outline, feature, plan, edit);
        self
    }

    /// The files that it names.
    pub fn files(&mut self) -> Vec<&mut PathBuf> {
        let ground = if let Some(Ground::File(file)) = &mut self.ground { Some(file) } else { None };
        let plan = if let Some(PlanSource::Named(file)) = &mut self.plan { Some(file) } else { None };
        let tradition = self.tradition.as_mut().filter(|name| built_in(name).is_none());
        [self.file.as_mut(), tradition, ground, self.outline.as_mut(), plan].into_iter().flatten().collect()
    }

    /// The spec of the castle that the last edit by hand is made on, if there is any edit.
    pub(crate) fn before_last_edit(&self) -> Option<CastleSpec> {
        if self.is_retold() {
            Some(self.untold())
        } else if !self.names.is_empty() {
            Some(CastleSpec { names: BTreeMap::new(), ..self.clone() })
        } else {
            self.edit.as_ref().map(|_| self.unedited())
        }
    }

    /// Makes that edit.
    pub(crate) fn edit(&self, earlier: &Folio) -> Result<Folio> {
        match &self.edit {
            _ if self.is_retold() => self.retell(earlier.clone()),
            Some(plan) if self.names.is_empty() => Ok(earlier.edit(plan)?),
            _ => rename::renamed(earlier, &self.names),
        }
    }

    /// With no edit by hand at all.
    pub(crate) fn unedited(&self) -> CastleSpec {
        CastleSpec { edit: None, names: BTreeMap::new(), ..self.untold() }
    }

    /// Puts in the pinned people, and makes the edits of lore.
    pub fn retell(&self, mut folio: Folio) -> Result<Folio> {
        let [lord, title, prisoner] = [&self.lord, &self.title, &self.prisoner].map(Option::as_deref);
        folio.lore.pin(&folio.castle, PinnedPeople { lord, title, prisoner })?;
        if !self.lore.is_empty() {
            folio.lore.edit(&folio.castle, &self.lore).map_err(|fault| fault.at("lore"))?;
        }
        Ok(folio)
    }

    fn is_retold(&self) -> bool {
        self.lord.is_some() || self.title.is_some() || self.prisoner.is_some() || !self.lore.is_empty()
    }

    fn untold(&self) -> CastleSpec {
        CastleSpec { lord: None, title: None, prisoner: None, lore: Vec::new(), ..self.clone() }
    }

    /// A castle that is not new, which `open` gives. It can only be renamed.
    pub(crate) fn opened(&self, open: impl FnOnce() -> Result<Folio>) -> Result<Folio> {
        let mut rest = CastleSpec { seed: self.seed.clone().filter(|_| self.file.is_some()), ..self.clone() };
        let pins = [rest.empty_pins(), emptied!(rest => seed, climate, ground, at, near, cell, heights, sea)].concat();
        idle(&pins, "with a castle that is already built", "leave that out, or make a new castle")
            .map_err(|fault| fault.field("file"))?;
        let mut folio = open()?;
        if let Some(name) = &self.name {
            let old = folio.castle.clone();
            escalade_planner::rename(&mut folio.castle, checked_name(name)?);
            folio.lore.follow_names(&old, &folio.castle);
        }
        Ok(folio)
    }

    /// Leaves the ground alone, and lists the fields that were emptied.
    pub(super) fn empty_all_but_ground(&mut self) -> Vec<&'static str> {
        [emptied!(self => file, hold, name, edit, names, lord, title, prisoner, lore), self.empty_pins()].concat()
    }

    fn empty_pins(&mut self) -> Vec<&'static str> {
        emptied!(self => tradition, voice, wealth, layout, keep, rock, moat, walls, style, seat, ruin, town, road, outline, feature, plan)
    }

    fn held(&self, file: &Option<PathBuf>, name: &str, files: &impl Files) -> Result<Folio> {
        let Some(file) = file else { return Folio::of_realm(&Charter::default().make(&self.seed())?, name) };
        files.open(file, Size::Data, |bytes| match Campaign::is_saved_in(bytes) {
            true => Folio::of_campaign(&Campaign::open(bytes)?, name),
            false => Folio::of_realm(&Realm::open(bytes)?, name),
        })
    }

    fn pins(&self) -> Result<Brief> {
        within("rock", self.rock, 0..=4)?;
        within("walls", self.walls, 2..=4)?;
        let mut brief = Brief {
            tradition: self.tradition.as_deref().and_then(built_in),
            voice: self.voice,
            wealth: self.wealth.map(Rank::wealth),
            grand: (self.wealth == Some(Rank::Grand)).then_some(true),
            layout: self.layout,
            keep: self.keep,
            rock_levels: self.rock,
            moat: self.moat,
            wall_storeys: self.walls,
            seat: self.seat,
            ruin: self.ruin,
            town: self.town,
            road_bearing: self.road.map(|Bearing(degrees)| (90.0 - degrees).to_radians()),
            ..Brief::new(self.seed(), "")
        };
        for word in &self.style {
            brief.pin_style(&word.to_lowercase().replace(' ', "")).map_err(|fault| fault.field("style"))?;
        }
        Ok(brief)
    }
}

fn read_plan(name: &Path, files: &impl Files) -> Result<Plan> {
    let word = name.to_string_lossy();
    if word.chars().all(char::is_alphabetic) && !files.has(name) {
        let mut unknown = Fault::unknown("plan", &word, GALLERY.iter().map(|exhibit| exhibit.id)).field("plan");
        unknown.remedy.push_str(", or a plan's file");
        return Exhibit::named(&word).map(|exhibit| exhibit.plan()).ok_or(unknown);
    }
    files.open(name, Size::Typed, |bytes| Ok(Plan::read(bytes)?))
}
