//! The realm file, and the check of one that may have been edited.

use escalade_base::{Fault, Result, saved};
use escalade_rules::Rules;
use escalade_terrain::{Bounds, DVec2, Polygon};
use escalade_tradition::Tradition;

use crate::{HoldId, MOST_CASTLES, MOST_KINGDOMS, Realm};

/// A campaign holds a realm without its label, so a step here is a step of the campaign's format too.
const FILE: saved::Format = saved::Format {
    name: "escalade-realm",
    // Version 1 has no `stored`, which is how a realm is before its first save.
    upgrades: &[|_| Ok(())],
    made_by: "escalade realm -o realm.json",
};
const AUDIT: Audit = Audit(FILE);
const CELLS_M: std::ops::RangeInclusive<f64> = 10.0..=1000.0;
const MOST_SPAN_M: f64 = 1e6;
const MOST_WIDTH_M: f64 = 500.0;
const MOST_HEIGHT_M: f64 = 1e5;
const MOST_PEOPLE: u32 = 1_000_000;
const MOST_LETTERS: usize = 80;

impl Realm {
    pub fn save(&self) -> Vec<u8> {
        self.store_all();
        FILE.write(self)
    }

    /// Opens a saved realm as it stands, generating nothing.
    pub fn open(bytes: &[u8]) -> Result<Realm> {
        let realm: Realm = FILE.read(bytes)?;
        realm.check()?;
        Ok(realm)
    }

    /// Past this check, code follows ids and measures without looking.
    pub fn check(&self) -> Result<()> {
        self.check_survey()?;
        self.check_shapes()?;
        self.check_castles()?;
        AUDIT.need((1..=MOST_KINGDOMS).contains(&self.kingdoms.len()), "kingdoms", "there are none, or too many")?;
        AUDIT.each("kingdoms", &self.kingdoms, "its id, name or seat is wrong", |index, kingdom| {
            kingdom.id.index() == index
                && is_name(&kingdom.name)
                && self.stands(kingdom.seat)
                && self.castle(kingdom.seat).kingdom == kingdom.id
        })?;
        AUDIT.each("kingdoms", &self.kingdoms, "its tradition or its people is unknown", |_, kingdom| {
            Tradition::open(&kingdom.tradition).is_ok() && Rules::standard().people(kingdom.soldiers()).is_ok()
        })?;
        AUDIT.each("places", &self.places, "its id, name, people or claim is wrong", |index, place| {
            place.id.index() == index
                && is_name(&place.name)
                && place.people <= MOST_PEOPLE
                && place.hours >= 0.0
                && self.stands(place.claimed_by)
        })
    }

    /// Whether this is one of the realm's castles, and no ruin.
    pub fn stands(&self, id: HoldId) -> bool {
        self.castles.get(id.index()).is_some_and(|castle| !castle.ruin)
    }

    fn check_survey(&self) -> Result<()> {
        let survey = &self.survey;
        let is_whole = survey.columns.min(survey.rows) >= 2
            && survey.columns.checked_mul(survey.rows) == Some(survey.decimetres.len())
            && survey.decimetres.iter().all(|&height| f64::from(height).abs() <= 10.0 * MOST_HEIGHT_M);
        AUDIT.need(is_whole, "survey", "the heights do not fit its columns and rows")?;
        let span_m = survey.first.abs().max_element() + survey.cell_m * survey.columns.max(survey.rows) as f64;
        AUDIT.need(CELLS_M.contains(&survey.cell_m) && span_m <= MOST_SPAN_M, "survey", "its size is impossible")?;
        let mut cells = 0;
        for &(castle, end) in &survey.claims {
            let fits = end as usize > cells && (end as usize - 1) / survey.columns == cells / survey.columns;
            AUDIT.need(
                fits && self.stands(castle),
                "survey.claims",
                "a run leaves its row, or names no standing castle",
            )?;
            cells = end as usize;
        }
        AUDIT.need(cells == survey.decimetres.len(), "survey.claims", "the claims do not cover the land")
    }

    fn check_shapes(&self) -> Result<()> {
        let survey = &self.survey;
        let corners = [survey.first, survey.point(survey.decimetres.len() - 1)];
        let surveyed = Bounds::of(corners).grown(2.0 * survey.cell_m + MOST_WIDTH_M);
        let within = |points: &[DVec2], least| points.len() >= least && points.iter().all(|&at| surveyed.contains(at));
        let tracts = self.lands.iter().chain(&self.woods).map(|tract| &tract.shape);
        let shapes = tracts.chain(self.waters.iter().map(|waters| &waters.water.shape)).chain(&self.extent);
        let is_drawn = shapes.flat_map(|shape| shape.rings()).map(Polygon::points).all(|ring| within(ring, 3));
        let is_there = !self.lands.is_empty() && self.bounds().size().min_element() >= survey.cell_m;
        AUDIT.need(
            is_drawn && is_there,
            "extent, lands, waters or woods",
            "a shape is empty, or lies off the survey",
        )?;
        AUDIT.each("waters", &self.waters, "its level is impossible", |_, waters| {
            waters.water.level_m.abs() < MOST_HEIGHT_M
        })?;
        AUDIT.each("rivers", &self.rivers, "its points, widths and levels do not agree", |_, river| {
            within(&river.path, 2)
                && [river.widths_m.len(), river.levels_m.len()] == [river.path.len(); 2]
                && river.widths_m.iter().all(|width| (1.0..=MOST_WIDTH_M).contains(width))
                && river.levels_m.iter().all(|level| level.abs() < MOST_HEIGHT_M)
        })?;
        const OFF: &str = "it lies off the survey";
        AUDIT.each("ways", &self.ways, OFF, |_, way| within(&way.path, 2))?;
        AUDIT.each("crossings", &self.crossings, OFF, |_, crossing| surveyed.contains(crossing.at))?;
        AUDIT.each("peaks", &self.peaks, OFF, |_, peak| surveyed.contains(peak.at))?;
        AUDIT.each("places", &self.places, OFF, |_, place| surveyed.contains(place.at))?;
        AUDIT.each("castles", &self.castles, OFF, |_, castle| self.bounds().contains(castle.at))
    }

    fn check_castles(&self) -> Result<()> {
        AUDIT.need(self.castles.len() <= MOST_CASTLES, "castles", "there are too many")?;
        AUDIT.each("castles", &self.castles, "its id is not its place", |index, castle| castle.id.index() == index)?;
        AUDIT.each("castles", &self.castles, "its name is empty, too long or another castle's", |index, castle| {
            is_name(&castle.name) && self.castle_named(&castle.name).is_ok_and(|first| first.id.index() == index)
        })?;
        AUDIT.each("castles", &self.castles, "its kingdom, town, castellan, rock or marches are wrong", |_, castle| {
            castle.kingdom.index() < self.kingdoms.len()
                && castle.town.is_none_or(|town| town.index() < self.places.len())
                && castle.castellan.is_none() == castle.ruin
                && castle.rock_levels <= 4
                && castle
                    .marches
                    .iter()
                    .all(|march| march.to != castle.id && self.stands(march.to) && march.hours >= 0.0)
        })
    }
}

fn is_name(text: &str) -> bool {
    !text.trim().is_empty() && text.chars().count() <= MOST_LETTERS
}

/// Words the faults found in a saved file of this format.
pub struct Audit(pub saved::Format);

impl Audit {
    pub fn need(&self, holds: bool, place: impl std::fmt::Display, cause: &str) -> Result<()> {
        let remedy = || format!("undo the edit, or make the file again with `{}`", self.0.made_by);
        if holds { Ok(()) } else { Err(Fault::new(cause, remedy()).at(place)) }
    }

    pub fn each<T>(&self, list: &str, items: &[T], cause: &str, is_sound: impl Fn(usize, &T) -> bool) -> Result<()> {
        let mut items = items.iter().enumerate();
        items.try_for_each(|(index, item)| self.need(is_sound(index, item), format_args!("{list}[{index}]"), cause))
    }
}
