//! From what the user asks for to a castle with its lore.

use std::borrow::Cow;
use std::sync::Arc;

use escalade_base::{Fault, Result, Seed};
use escalade_planner::Brief;
use escalade_planner::plan::{self, Plan, Problems};
use escalade_terrain::{Climate, Country, DVec2, Land, Terrain};
use escalade_tradition::Tradition;

use crate::folio::outline::Footprint;
use crate::folio::{Folio, Outline, checked_name};

/// All that is asked of a castle but its seed, so that one commission serves a whole batch.
#[derive(Clone, Debug, Default)]
pub struct Commission {
    /// Its seed and name are filled in for each castle.
    pub pins: Brief,
    pub name: Option<String>,
    pub setting: Setting,
    /// With none, it is the plan's or else the tradition's.
    pub climate: Option<Climate>,
    /// In the land's metres. With none, the best site is found.
    pub at: Option<DVec2>,
    /// Its name, site and pins count where the commission has none. If it carries its own ground, it is built on that.
    pub plan: Option<Arc<Plan>>,
    /// In place of a plan: what each castle's plan is fitted to.
    pub footprint: Option<Arc<Footprint>>,
    /// The file that the plan or the footprint came from, for faults.
    pub plan_file: Option<String>,
}

/// Where the ground comes from.
#[derive(Clone, Debug)]
pub enum Setting {
    /// Each seed has country of its own.
    Generated(Country),
    Read(Arc<Land>),
}

impl Setting {
    /// Where degrees north and east lie, in the land's metres.
    pub fn locate(&self, latitude: f64, longitude: f64) -> Result<DVec2> {
        match self {
            Setting::Read(land) => land.locate(latitude, longitude),
            Setting::Generated(_) => Err(Fault::new(
                "generated ground has no latitude and longitude",
                "build on an elevation file, or give the place in metres",
            )
            .field("ground")
            .field("at")),
        }
    }

    pub fn land(&self, seed: &Seed, climate: Climate) -> Cow<'_, Land> {
        match self {
            Setting::Generated(country) => Cow::Owned(Land::generate(*country, seed).in_climate(climate)),
            Setting::Read(land) if land.climate() == climate => Cow::Borrowed(land),
            Setting::Read(land) => Cow::Owned(Land::clone(land).in_climate(climate)),
        }
    }
}

impl Default for Setting {
    fn default() -> Self {
        Setting::Generated(Country::default())
    }
}

impl Commission {
    /// Takes the outline's footprint, and its place too if none is set and the ground can say where it is. Returns
    /// warnings.
    pub fn build_on(&mut self, outline: Outline) -> Vec<String> {
        let Outline { footprint, on_earth, mut warnings } = outline;
        self.footprint = Some(footprint.into());
        if let (None, Some(middle), Setting::Read(land)) = (self.at, on_earth, &self.setting) {
            match land.locate(middle.y, middle.x) {
                Ok(at) => self.at = Some(at),
                Err(fault) => warnings.push(format!("{}, so the walls go on the best site", fault.cause)),
            }
        }
        warnings
    }

    /// The country that this seed's castle stands in.
    pub fn land(&self, seed: &Seed) -> Cow<'_, Land> {
        self.setting.land(seed, self.climate.unwrap_or(self.pins.tradition().climate))
    }

    /// The ground alone, for a fight with no castle.
    pub fn open_ground(&self, seed: &Seed) -> Result<Terrain> {
        const REACH_M: f64 = 180.0;
        let land = self.land(seed);
        let at = match self.at {
            Some(at) => land.site_at(at)?.at,
            None => land.dry_field_near(land.sites(REACH_M / 3.0, seed)?[0].at, REACH_M),
        };
        // Flat country is asked for to give neither side an advantage, so its middle is kept clear.
        let is_flat = land.country() == Some(Country::Flat);
        let ground = if is_flat { land.ground_at(at, REACH_M) } else { land.wild_ground_at(at, REACH_M) };
        Ok(Terrain::open(ground))
    }

    pub fn build(&self, seed: &Seed) -> Result<Folio> {
        self.build_noting(seed, &mut Vec::new())
    }

    /// Adds a warning for each way in which the castle departs from its footprint.
    pub fn build_noting(&self, seed: &Seed, warnings: &mut Vec<String>) -> Result<Folio> {
        let in_file = |problems: Problems| Fault { file: self.plan_file.clone(), ..problems.into() };
        if let Some(plan) = &self.plan {
            return self.build_plan(plan, seed).map_err(in_file);
        }
        if let Some(footprint) = &self.footprint {
            // Several plans may be tried, on ground that is made once.
            let mut tries = self.clone();
            if let Cow::Owned(land) = self.land(seed) {
                tries.setting = Setting::Read(land.into());
            }
            let road = self.pins.road_bearing.map(DVec2::from_angle);
            let (folio, departures) = footprint.build(road, |plan| tries.build_plan(plan, seed)).map_err(in_file)?;
            let file = self.plan_file.as_ref().map(|file| format!("{file}: ")).unwrap_or_default();
            warnings.extend(departures.iter().map(|departure| format!("{file}{departure}")));
            return Ok(folio);
        }
        self.build_unplanned(seed)
    }

    /// The castle that the seed and the pins give, with no heed to any plan or footprint.
    pub(crate) fn build_unplanned(&self, seed: &Seed) -> Result<Folio> {
        let (land, brief) = (self.land(seed), self.brief(seed, None, self.pins.tradition.clone())?);
        let castle = match self.at {
            Some(at) => escalade_planner::build(&land, at, &brief)?,
            None => escalade_planner::build_best(&land, &brief)?,
        };
        Ok(Folio::of(castle))
    }

    pub fn build_plan(&self, plan: &Plan, seed: &Seed) -> std::result::Result<Folio, Problems> {
        let brief = self.brief(seed, plan.name.as_deref(), plan.tradition_under(&self.pins)?)?;
        let carried = plan.built.as_ref().and_then(|built| built.ground.as_ref());
        let climate = self.climate.or(plan.climate).or(carried.map(|ground| ground.climate));
        let climate = climate.unwrap_or(brief.tradition().climate);
        let land = carried.is_none().then(|| self.setting.land(seed, climate));
        let plan = &Plan { climate: Some(climate), ..plan.clone() };
        // Another seed has other country.
        let is_own = plan.seed.as_ref().is_none_or(|own| own == seed) || matches!(self.setting, Setting::Read(_));
        let castle = plan::build(plan, &brief, land.as_deref(), self.at.or(plan.site.filter(|_| is_own)))?;
        Problems::check(super::plan::problems(&castle, &plan.clone().with_ids(plan.built.as_deref())))?;
        Ok(Folio::of(castle))
    }

    fn brief(&self, seed: &Seed, usual_name: Option<&str>, tradition: Option<Arc<Tradition>>) -> Result<Brief> {
        let mut brief = Brief { seed: seed.clone(), tradition, ..self.pins.clone() };
        let given = self.name.as_deref().or(usual_name).map(checked_name).transpose()?;
        brief.name = given.unwrap_or_else(|| brief.tradition().people.castle_name(seed));
        Ok(brief)
    }
}
