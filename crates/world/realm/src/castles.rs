//! The realm's castles and walled towns in full. Each is made when it is first wanted, and stored from the first save on.

use escalade_base::{Result, Seed};
use escalade_castle::{Castle, Moat, Wealth};
use escalade_lore::{Lore, Surroundings, file};
use escalade_planner::{Brief, build_on, reach_m};
use escalade_rules::{Rule, Rules, muster};
use escalade_terrain::DVec2;
use escalade_tradition::Tradition;

use crate::{Hold, HoldId, Packed, Place, PlaceId, PlaceKind, Realm, Stored, TOWNSFOLK};

/// How many plans are tried on a site. The map has promised the castle, so its wealth and rock never give way.
const MOST_PLANS: u64 = 8;
/// A town of this many has a wall of stone.
const WALLED_PEOPLE: u32 = 1800;
/// How far from its mark on the map a town's walls may be built, and the room that they need.
const TOWN_ASIDE_M: f64 = 500.0;
const TOWN_RADIUS_M: f64 = 75.0;

/// What can be besieged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Walled {
    Castle(HoldId),
    Town(PlaceId),
}

impl Realm {
    /// Every castle, and then every town.
    pub fn walled(&self) -> Vec<Walled> {
        let towns = self.places_of(PlaceKind::Town).map(|town| Walled::Town(town.id));
        self.castles.iter().map(|hold| Walled::Castle(hold.id)).chain(towns).collect()
    }

    /// Its walls and its lore, as they were before any campaign.
    pub fn in_full(&self, site: Walled) -> Result<(Castle, Lore)> {
        let Some((mut castle, mut lore)) = self.stored(site).transpose()? else { return self.make(site) };
        // A name that has been changed in the realm's file reaches the castle's own.
        let name = match site {
            Walled::Castle(id) => &self.castle(id).name,
            Walled::Town(id) => &self.place(id).name,
        };
        escalade_planner::rename(&mut castle, name.clone());
        lore.resettle(&castle, &self.surroundings(site));
        Ok((castle, lore))
    }

    /// None if it is yet to be made.
    pub fn stored(&self, site: Walled) -> Option<Result<(Castle, Lore)>> {
        let opened = self.slot(site).file()?.unpack().and_then(|bytes| file::open(&bytes));
        Some(opened.map_err(|fault| match site {
            Walled::Castle(id) => fault.at(format_args!("castles[{id}].stored")),
            Walled::Town(id) => fault.at(format_args!("places[{id}].stored")),
        }))
    }

    /// Makes and stores it, unless that has been done. Saving does this for each in turn; a caller with threads can
    /// do it sooner.
    pub fn store(&self, site: Walled) {
        self.slot(site).0.get_or_init(|| {
            let (castle, lore) = self.make(site).ok()?;
            Some(Packed::of(&file::save(&castle, &lore)))
        });
    }

    pub fn store_all(&self) {
        self.walled().into_iter().for_each(|site| self.store(site));
    }

    fn slot(&self, site: Walled) -> &Stored {
        match site {
            Walled::Castle(id) => &self.castle(id).stored,
            Walled::Town(id) => &self.place(id).stored,
        }
    }

    /// It has the men and food that a campaign begins with, so that every view of it gives the same figures.
    fn make(&self, site: Walled) -> Result<(Castle, Lore)> {
        let rules = Rules::standard();
        let (castle, people, men, food) = match site {
            Walled::Castle(id) => {
                let hold = self.castle(id);
                let people = self.kingdom(hold.kingdom).soldiers();
                (self.build(hold)?, people, hold.usual_garrison(&rules), Rule::CampaignStoresCastle)
            }
            Walled::Town(id) => {
                let town = self.place(id);
                (self.build_town(town)?, TOWNSFOLK, town.militia(&rules), Rule::CampaignStoresTown)
            }
        };
        let garrison = (men > 0).then(|| muster(&rules, people, men, &castle.seed)).transpose()?;
        let food_days = Some(rules.number(food) as u32);
        let lore = Lore::within(&castle, &Surroundings { garrison, food_days, ..self.surroundings(site) });
        Ok((castle, lore))
    }

    /// The castle on the realm's own ground, with its gate toward the realm's road.
    fn build(&self, hold: &Hold) -> Result<Castle> {
        let brief = Brief {
            wealth: Some(hold.wealth),
            grand: (hold.wealth == Wealth::Richest).then_some(hold.grand),
            rock_levels: Some(hold.rock_levels),
            moat: hold.on_bank.then_some(Moat::Wet),
            seat: hold.seat,
            ruin: hold.ruin,
            town: hold.town.is_some(),
            road_bearing: Some(hold.road_bearing),
            ..self.brief(hold, hold.seed.clone(), &hold.name)
        };
        self.build_at(hold.at, &brief)
    }

    /// A town's walls, streets and houses, for a siege. A small town has a palisade.
    fn build_town(&self, town: &Place) -> Result<Castle> {
        let seed = Seed::from(format!("{}/town-{}", self.seed, town.id).as_str());
        let wealth = Some(if town.people < WALLED_PEOPLE { Wealth::Poorest } else { Wealth::Middling });
        let brief = Brief {
            borough: true,
            wealth,
            rock_levels: Some(0),
            ..self.brief(self.castle(town.claimed_by), seed, &town.name)
        };
        // The survey is too coarse to show that a harbour lies under a cliff, so the walls may have to stand aside.
        self.build_at(town.at, &brief).or_else(|fault| {
            let sites = self.land_about(town.at, TOWN_ASIDE_M).sites(TOWN_RADIUS_M, &brief.seed).unwrap_or_default();
            sites.iter().find_map(|site| self.build_at(site.at, &brief).ok()).ok_or(fault)
        })
    }

    /// In the tradition of a castle's kingdom.
    fn brief(&self, hold: &Hold, seed: Seed, name: &str) -> Brief {
        let source = &self.kingdom(hold.kingdom).tradition;
        Brief { tradition: Some(Tradition::of(source)), voice: source.voice, ..Brief::new(seed, name) }
    }

    fn build_at(&self, at: DVec2, brief: &Brief) -> Result<Castle> {
        let ground = self.ground_at(at, reach_m(brief)?);
        let attempt = |nth: u64| {
            let road_bearing = brief.road_bearing.filter(|_| nth < MOST_PLANS / 2);
            build_on(ground.clone(), &Brief { seed: brief.seed.nth(nth), road_bearing, ..brief.clone() })
        };
        let built = attempt(0).or_else(|fault| (1..MOST_PLANS).find_map(|nth| attempt(nth).ok()).ok_or(fault));
        built.map_err(|fault| fault.at(&brief.name))
    }
}
