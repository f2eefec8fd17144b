//! Fighting a campaign's fights, on the real engine.

use escalade_base::{Fault, Result, Seed};
use escalade_battle::{Battlefield, BySide, Kind, Side, Site};
use escalade_game::{Leader, Plan, Record, Relief, Scenario, Stores};
use escalade_lore::Surroundings;
use escalade_realm::{HoldId, Packed, Walled};
use escalade_rules::{Army, Rule, muster};
use escalade_terrain::Terrain;

use crate::sums::Sums;
use crate::{Aftermath, Campaign, Damage, Fight, Force, Season, Target};

/// The ground on each side of a village, for a raid and for a battle.
const RAID_REACH_M: f64 = 105.0;
const BATTLE_REACH_M: f64 = 180.0;

impl Campaign {
    /// Fights one of a season's fights. It needs nothing of the others, so they can be fought side by side.
    pub fn fight(&self, fight: &Fight) -> Result<Aftermath> {
        let record = self.record(fight)?;
        Ok(Aftermath {
            verdict: record.verdict,
            damage: record.aftermath().castle().map(Damage::to).unwrap_or_default(),
            relief_lost: record.relief_lost(),
            record: Packed::of(&record.save()),
        })
    }

    /// The fight that has this number in the chronicle.
    pub fn fight_numbered(&self, number: u32) -> Result<&Fight> {
        self.fights.iter().find(|fight| fight.number == number).ok_or_else(|| {
            let remedy = match self.fights.len() {
                0 => "there has been none yet: run some years first".to_owned(),
                count => format!("give a number from 1 to {count}, as in the chronicle"),
            };
            Fault::new(format!("there is no fight {number}"), remedy)
        })
    }

    pub fn name_of(&self, target: Target) -> &str {
        match target {
            Target::Castle(id) => self.castle_name(id),
            Target::Town(id) | Target::Village(id) | Target::Field(id) => &self.realm.place(id).name,
        }
    }

    fn record(&self, fight: &Fight) -> Result<Record> {
        let seed = Seed::from(format!("{}/fight-{}", self.seed, fight.number).as_str());
        let is_raid = matches!(fight.target, Target::Village(_));
        let lord = |force: &Force| if is_raid { self.lord_of(force.castle) } else { self.ruler_of(force.kingdom) };
        let raise = |force: &Force, nth: u64| -> Result<Army> {
            let army = muster(&self.rules, &force.people, force.men, &seed.nth(nth))?;
            Ok(Army { name: format!("The men of {}", lord(force)), ..army })
        };
        let army = |side: Side| raise(&fight.forces[side], 1 + side as u64);
        let relief = fight.relief.as_ref().map(|(force, day)| raise(force, 3).map(|army| Relief { day: *day, army }));
        let walled = |site| -> Result<_> {
            let ((castle, mut lore), defenders) = (self.in_full(site)?, &fight.forces.defender);
            let thrown_in = defenders.men.saturating_sub(lore.garrison.army.heads());
            if thrown_in > 0 {
                let soldiers = raise(&self.force(defenders.castle, thrown_in), 4)?;
                let garrison = Some(Army::joined([lore.garrison.army.clone(), soldiers])?);
                lore.resettle(&castle, &Surroundings { garrison, ..Surroundings::default() });
            }
            Ok((Site::Castle(Box::new(castle)), Some(lore)))
        };
        let (site, lore) = match fight.target {
            Target::Castle(id) => walled(Walled::Castle(id))?,
            Target::Town(id) => walled(Walled::Town(id))?,
            Target::Village(id) | Target::Field(id) => {
                let ground =
                    self.realm.ground_at(self.realm.place(id).at, if is_raid { RAID_REACH_M } else { BATTLE_REACH_M });
                (Site::Ground(Terrain::open(ground)), None)
            }
        };
        let armies = |defender| army(Side::Attacker).map(|attacker| BySide { attacker, defender });
        let mut scenario = match &lore {
            Some(lore) => Scenario {
                siege: Some(Plan { relief: relief.transpose()?, ..self.siege_plan(fight) }),
                ..Scenario::new(Kind::Assault, armies(lore.garrison.army.clone())?)
            },
            None => Scenario::new(if is_raid { Kind::Raid } else { Kind::Field }, armies(army(Side::Defender)?)?),
        };
        // A garrison's lore names its own.
        for side in Side::BOTH.into_iter().filter(|&side| side == Side::Attacker || lore.is_none()) {
            let force = &fight.forces[side];
            scenario.leaders[side] =
                Leader { name: Some(lord(force)), tongue: Some(self.realm.kingdom(force.kingdom).tongue) };
        }
        let record = scenario.stage(&Battlefield::new(site, self.rules.clone()).into())?.record(&seed);
        Ok(Record { lore, ..record })
    }

    fn siege_plan(&self, fight: &Fight) -> Plan {
        let (season, service) = match fight.date.season() {
            Season::Autumn => (Season::Autumn, Rule::CampaignHostAutumnDays),
            _ => (Season::Summer, Rule::CampaignHostSummerDays),
        };
        let water_days = self.rules.count_of(Rule::CampaignStoresWater);
        Plan {
            stores: Stores { food_days: fight.stores_days, water_days, ..Stores::default() },
            season,
            deadline: Some(self.rules.count_of(service)),
            ..Plan::default()
        }
    }

    /// The soldiers of a kingdom, from one of its castles.
    pub(crate) fn force(&self, castle: HoldId, men: u32) -> Force {
        let kingdom = self.fief(castle).kingdom;
        Force { kingdom, castle, people: self.realm.kingdom(kingdom).soldiers().to_owned(), men }
    }
}
